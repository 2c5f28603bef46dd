// Reproducible random streams. The standard fixes the engine's bits; GSL gives the distributions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>

namespace sasbayes {

class Random {
public:
    // Streams with different keys are independent, for example {seed, candidate, replicate}.
    Random(std::initializer_list<std::uint64_t> keys);

    std::uint64_t bits() { return engine_(); }
    // Strictly between 0 and 1.
    double uniform() { return (static_cast<double>(engine_() >> 12U) + 0.5) * 0x1p-52; }
    std::size_t index(std::size_t count) {
        return static_cast<std::size_t>(uniform() * static_cast<double>(count));
    }
    double normal();
    double gamma(double shape); // with scale 1
    double poisson(double mean);

private:
    std::mt19937_64 engine_;
};

} // namespace sasbayes
