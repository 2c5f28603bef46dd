# See select_once.c.
using Sasbayes

const curve = only(read_curves(ARGS[1])).curve
once() = select_model(curve, ARGS[2]; seed = typemax(UInt64) - 2)

println(to_json(once()))
for _ in 1:parse(Int, get(ARGS, 3, "0"))
    println(stderr, @elapsed once())
end
