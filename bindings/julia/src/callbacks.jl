# Julia code that the library calls. It runs only on the caller's thread and task, and no exception
# may unwind through C: each is stored in the task and thrown when the call has returned.

"""
    Parameter(name, value, lower, upper; length_power = 0)

A parameter of a `Shape`. Its default prior is uniform from `lower` to `upper`, and a simulation
takes `value`. `length_power` is 1 for a length (in Å) and -1 for a q; these may have `upper = Inf`.
"""
struct Parameter
    name::String
    value::Float64
    lower::Float64
    upper::Float64
    length_power::Int
end

Parameter(name, value, lower, upper; length_power = 0) =
    Parameter(String(name), value, lower, upper, length_power)

"""
    Shape(intensity, name, parameters)

The caller's own shape. `intensity(q, values...)` gets a vector of q in 1/Å and one number per
parameter, and returns the vector I(q) for scale 1 and no background.
"""
mutable struct Shape # mutable, to have an address
    const intensity::Any
    const name::String
    const parameters::Vector{Parameter}
end

Base.show(io::IO, shape::Shape) =
    print(io, "Shape(", shape.name, ": ", join((each.name for each in shape.parameters), ", "), ")")

const PENDING = :sasbayes_pending_exception

"Runs `action` for C: 0 if it returns, 1 if it throws or is interrupted."
function guarded(action)::Cint
    try
        reenable_sigint(action)
        return 0
    catch exception
        get!(task_local_storage(), PENDING, exception)
        return 1
    end
end

function call_shape(user, points, q, count, parameters, intensity, message)::Cint
    return guarded() do
        shape = unsafe_pointer_to_objref(user)::Shape
        # A copy, since the function may keep or change it.
        own_q = copy(unsafe_wrap(Array, q, points))
        values = shape.intensity(own_q, unsafe_wrap(Array, parameters, count)...)
        copyto!(unsafe_wrap(Array, intensity, points),
                doubles(values::Numbers, "the intensity of $(shape.name)", Int(points)))
    end
end

shape_callback() = @cfunction(
    call_shape, Cint,
    (Ptr{Cvoid}, Csize_t, Ptr{Cdouble}, Csize_t, Ptr{Cdouble}, Ptr{Cdouble}, Ptr{UInt8}))

# Always set, because it is where Ctrl-C reaches a run.
function call_progress(user, fraction)::Cint
    cancelled = Ref(false)
    failed = guarded() do
        report = (unsafe_pointer_to_objref(user)::Base.RefValue{Any})[]
        cancelled[] = report !== nothing && report(fraction) === :cancel
    end
    return failed | cancelled[]
end

progress_callback() = @cfunction(call_progress, Cint, (Ptr{Cvoid}, Cdouble))

"Runs a call that may call back, and throws what a callback threw."
function with_callbacks(action)
    task = current_task()
    sticky = task.sticky
    task.sticky = true # a callback that yields must resume on the thread of the C frames
    try
        return disable_sigint(action)
    finally
        task.sticky = sticky
        pending = pop!(task_local_storage(), PENDING, nothing)
        pending === nothing || throw(pending)
    end
end
