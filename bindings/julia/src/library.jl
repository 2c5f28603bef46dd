# Finding the libraries, and the one way in which they are called.

const MAJOR_VERSION = 1
const MESSAGE_SIZE = 512
const RUNNING = 4
const FAILURES = (
    :invalid_argument, :invalid_data, :invalid_model, :invalid_prior, :too_large, :out_of_memory,
    :callback_failed, :file_error, :internal_error,
)

"A failure that the library reports. `kind` is a symbol such as `:invalid_data`."
struct SasbayesError <: Exception
    kind::Symbol
    message::String
end

Base.showerror(io::IO, error::SasbayesError) = print(io, "SasbayesError: ", error.message)

# ccall opens each at its first use, so HDF5 is loaded only when a file is read.
core_library::String = ""
io_library::String = ""

function library_file(name)
    Sys.iswindows() && return "$name.dll"
    return Sys.isapple() ? "lib$name.$MAJOR_VERSION.dylib" : "lib$name.so.$MAJOR_VERSION"
end

function __init__()
    file = joinpath(get(ENV, "SASBAYES_LIBRARY_DIR", ""), library_file("sasbayes"))
    loaded = try
        Libdl.dlopen(file)
    catch failure
        error(sprint(showerror, failure), "\nSet SASBAYES_LIBRARY_DIR to the library's folder.")
    end
    global core_library = abspath(Libdl.dlpath(loaded))
    global io_library = joinpath(dirname(core_library), library_file("sasbayes_io"))
    found = library_version()
    found.major == MAJOR_VERSION ||
        error("this package needs libsasbayes $MAJOR_VERSION, but $core_library is $found")
    return nothing
end

"The version of the loaded library."
function library_version()
    major, minor, patch = Ref{Cint}(), Ref{Cint}(), Ref{Cint}()
    @ccall core_library.sasbayes_version(major::Ref{Cint}, minor::Ref{Cint}, patch::Ref{Cint})::Cint
    return VersionNumber(major[], minor[], patch[])
end

function check(status, message)
    status >= 0 && return status
    cause = GC.@preserve message unsafe_string(pointer(message))
    throw(SasbayesError(get(FAILURES, -status, :internal_error), cause))
end

"""
    @api library.function(value::Type, ...)

Like `@ccall`, but adds the message buffer, throws on failure and returns the status. Arguments
typed `Handle` or `Handles` stay open for the call, and other threads may collect garbage during it.
"""
macro api(call)
    bindings, arguments, handles = Expr[], Expr[], Symbol[]
    for argument in call.args[2:end]
        value, type = argument.args
        name = gensym()
        push!(bindings, :($name = $value))
        if type === :Handle
            push!(handles, name)
            push!(arguments, :(address($name)::Ptr{Cvoid}))
        elseif type === :Handles
            push!(handles, name)
            push!(arguments, :(map(address, $name)::Ptr{Ptr{Cvoid}}))
        else
            push!(arguments, :($name::$type))
        end
    end
    message = gensym()
    foreign = :(@ccall gc_safe = true $(call.args[1])($(arguments...), $message::Ptr{UInt8})::Cint)
    return esc(quote
        let $(bindings...), $message = zeros(UInt8, MESSAGE_SIZE)
            check(holding(() -> $foreign, $(handles...)), $message)
        end
    end)
end

"Passes an output to `call`, and returns what that put there."
function output(call, ::Type{T}) where {T}
    value = Ref{T}()
    call(value)
    return value[]
end

"The same for text that is the caller's to destroy."
function owned_text(call)
    characters = output(call, Cstring)
    text = unsafe_string(characters)
    @ccall core_library.sasbayes_text_destroy(characters::Cstring)::Cvoid
    return text
end

"Contiguous doubles for C. A `Vector{Float64}` is not copied."
doubles(values::AbstractVector{<:Real}) = convert(Vector{Float64}, values)
doubles(::Nothing) = C_NULL

"The same for an array of which C sees only the address, so that its length is checked here."
function doubles(values, name, expected)
    converted = doubles(values)
    values === nothing || length(values) == expected ||
        throw(DimensionMismatch("$name has $(length(values)) elements, not $expected"))
    return converted
end

"The library would count from 0 in its message."
function from_zero(number::Integer, name, last)
    1 <= number <= last || throw(ArgumentError("$name $number is not from 1 to $last"))
    return number - 1
end
