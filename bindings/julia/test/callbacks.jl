guinier(q, rg) = @. exp(-(q * rg)^2 / 3)
own(intensity) = Shape(intensity, "own", [Parameter("rg", 20, 10, 30; length_power = 1)])
const FIXED = (scale = 1000, background = 2, model_error = 0)

@testset "own shapes" begin
    curve = simulate(Q, "own"; shapes = own(guinier), values = FIXED, noise = :poisson)
    task = current_task()
    on_this_task = Ref(true)
    shape = own() do q, rg
        on_this_task[] &= current_task() === task
        guinier(q, rg)
    end
    result = select_model(curve, "own"; shapes = shape, priors = FIXED, tolerance = 0.3)
    @test parameter(result, 1, :rg).median ≈ 20 atol = 0.5
    @test on_this_task[]

    failing(intensity) = select_model(curve, "own"; shapes = own(intensity))
    @test_throws DomainError failing((q, rg) -> sqrt.(-q))
    @test_throws DimensionMismatch failing((q, rg) -> [rg])
    @test_throws TypeError failing((q, rg) -> nothing)
    @test_throws SasbayesError failing((q, rg) -> NaN * q)
    @test_throws SasbayesError start_selection(curve, "own"; shapes = shape)
end

@testset "a problem keeps its shape, and outlives a close from inside" begin
    closer = Ref{Any}(nothing)
    problem = Problem(SPHERES, "own"; priors = FIXED, shapes = own() do q, rg
        closer[] === nothing || close(closer[])
        guinier(q, rg)
    end)
    GC.gc()
    @test from_unit(problem, [0.5]) ≈ [20]
    @test intensity(problem, [20]) ≈ 1000guinier(Q, 20) .+ 2
    @test_throws SasbayesError log_likelihood(problem, [20, 1])
    @test_throws ArgumentError intensity(problem, [20]; curve = 2)
    closer[] = problem
    @test isfinite(log_likelihood(problem, [21]))
    @test_throws "the problem is closed" log_likelihood(problem, [21])
end

@testset "progress cancels, or throws" begin
    run(progress) = select_model(SPHERES, "2*sphere"; ENDLESS..., progress)
    @test run(fraction -> (yield(); :cancel)).status == "cancelled"
    @test_throws "my own" run(fraction -> error("my own"))
end

@testset "Ctrl-C ends a run" begin
    Base.exit_on_sigint(false)
    armed = Ref(true)
    # The signal arrives a moment after the callback has returned.
    function send_once(fraction)
        armed[] && run(`sh -c "sleep 0.3; kill -INT $(getpid())"`; wait = false)
        armed[] = false
    end
    @test_throws InterruptException select_model(
        SPHERES, "2*sphere"; ENDLESS..., deadline = 60, progress = send_once)
    Base.exit_on_sigint(true)
end

@testset "another thread collects garbage during a run" begin
    started, collected = Base.Event(), Threads.Atomic{Bool}(false)
    watch(fraction) = (notify(started); yield(); collected[] ? :cancel : nothing)
    run = Threads.@spawn select_model(SPHERES, "2*sphere"; ENDLESS..., deadline = 60, progress = watch)
    wait(started)
    GC.gc()
    collected[] = true
    @test fetch(run).status == "cancelled"
end
