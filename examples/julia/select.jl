# How many populations of spheres does a curve show?
#
#     SASBAYES_LIBRARY_DIR=build/lib julia --project=bindings/julia examples/julia/select.jl
using Sasbayes

curve = read_curve(joinpath(@__DIR__, "..", "two_populations.dat"))
result = select_model(curve, "1..3*sphere")

display(result)
println("\nMost probable: ", result.candidates[result.best].model)
