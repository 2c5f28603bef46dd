// The small selection that the tests of this folder run.
#pragma once

#include "support/client.hpp"

// From new handles to JSON.
inline std::string small_selection(int threads, std::uint64_t seed = 1) {
    using namespace client;
    const Curve curve = simulate(layout(16), "sphere", one_size, seed);
    return json(select(curve, models({"sphere", "lorentz"}), priors({{"model_error", "0"}}),
                       settings(seed, 1, threads)));
}
