using Sasbayes
using Test

const Q = 0.003:0.003:0.18
const TRUTH = (radius = 50, scale = 100, background = 5)
const SPHERES = simulate(Q, "sphere"; values = TRUTH, noise = :poisson, seed = 1, q_unit = :A)
const RESULT = select_model(SPHERES, "1..2*sphere"; tolerance = 0.3)
const ENDLESS = (tolerance = 1e-6, threads = 1)

@testset "Sasbayes" begin
    include("curves.jl")
    include("selections.jl")
    include("callbacks.jl")
end
