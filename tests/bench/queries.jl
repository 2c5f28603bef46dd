# Julia's part of queries.py: prints the seconds of each action on a stored selection.
using Sasbayes

const result = load_result(ARGS[1])
const q, counts = result.data[1].q, result.data[1].intensity
const actions = [
    "make a curve" => () -> count_curve(q, counts),
    "all fitted curves" => () -> [each.fits[1].intensity for each in result.candidates],
    "all samples" => () -> [p.samples for each in result.candidates for p in each.parameters],
    "load" => () -> load_result(ARGS[1]),
]
for (name, action) in actions
    println(name, '\t', minimum(@elapsed(action()) for _ in 1:5))
end
