# Ownership of the library's objects.

"""
An address that is destroyed when it is closed or collected, but never during a call that uses it.
`keep` holds the Julia objects that the library may call back.
"""
mutable struct Handle
    const address::Ptr{Cvoid}
    const kind::Symbol
    const keep::Any
    @atomic users::Int # the calls under way, and one more until it is closed
    @atomic open::Bool
end

"Passes an output to `create`, and owns what that put there."
Handle(create::Function, kind::Symbol, keep = nothing) = adopt(output(create, Ptr{Cvoid}), kind, keep)

adopt(address, kind, keep) = finalizer(close, Handle(address, kind, keep, 1, true))

function destroy(handle::Handle)
    kind, it = handle.kind, handle.address
    kind === :curve && @ccall core_library.sasbayes_curve_destroy(it::Ptr{Cvoid})::Cvoid
    kind === :models && @ccall core_library.sasbayes_models_destroy(it::Ptr{Cvoid})::Cvoid
    kind === :priors && @ccall core_library.sasbayes_priors_destroy(it::Ptr{Cvoid})::Cvoid
    kind === :settings && @ccall core_library.sasbayes_settings_destroy(it::Ptr{Cvoid})::Cvoid
    kind === :run && @ccall core_library.sasbayes_run_destroy(it::Ptr{Cvoid})::Cvoid
    kind === :result && @ccall core_library.sasbayes_result_destroy(it::Ptr{Cvoid})::Cvoid
    kind === :problem && @ccall core_library.sasbayes_problem_destroy(it::Ptr{Cvoid})::Cvoid
    kind === :reader && @ccall io_library.sasbayes_reader_destroy(it::Ptr{Cvoid})::Cvoid
    kind === :file && @ccall io_library.sasbayes_file_destroy(it::Ptr{Cvoid})::Cvoid
    return nothing
end

# Serialization sets addresses to null.
Base.isopen(handle::Handle) = (@atomic handle.open) && handle.address != C_NULL

function Base.close(handle::Handle)
    (@atomicswap handle.open = false) && release(handle)
    return nothing
end

function acquire(handle::Handle)
    while isopen(handle)
        users = @atomic handle.users
        users > 0 && (@atomicreplace handle.users users => users + 1).success && return
    end
    throw(ArgumentError("the $(handle.kind) is closed"))
end

release(handle::Handle) = (@atomic handle.users -= 1) == 0 && destroy(handle)

Base.deepcopy_internal(handle::Handle, ::IdDict) =
    throw(ArgumentError("a $(handle.kind) cannot be copied"))

"A public type around a `handle`."
abstract type Owner end

handle(owner::Owner) = getfield(owner, :handle)
handle(it::Handle) = it
address(it) = handle(it).address
address(::Nothing) = C_NULL

Base.close(owner::Owner) = close(handle(owner))
Base.isopen(owner::Owner) = isopen(handle(owner))

"Runs `action` while the handles cannot be destroyed."
function holding(action, handles...)
    @nospecialize
    held = Handle[]
    try
        for group in handles, each in (group isa Vector ? group : (group,))
            each === nothing && continue
            acquire(handle(each))
            push!(held, handle(each))
        end
        return action()
    finally
        foreach(release, held)
    end
end

"Runs `action` on temporary handles, and frees them at once: the collector cannot see their size."
function closing(action, handles...)
    try
        return action(handles...)
    finally
        foreach(close, handles)
    end
end
