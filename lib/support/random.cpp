#include "support/random.hpp"

#include <cmath>
#include <vector>

#include <gsl/gsl_randist.h>

namespace sasbayes {
namespace {

unsigned long next_word(void* state) {
    return static_cast<unsigned long>(static_cast<Random*>(state)->bits() >> 32U);
}

double next_uniform(void* state) {
    return static_cast<Random*>(state)->uniform();
}

constexpr gsl_rng_type adapter{"sasbayes", 0xffffffffUL, 0, 0, nullptr, next_word, next_uniform};

} // namespace

Random::Random(std::initializer_list<std::uint64_t> keys) {
    std::vector<std::uint32_t> words;
    for (const std::uint64_t key : keys) {
        words.push_back(static_cast<std::uint32_t>(key));
        words.push_back(static_cast<std::uint32_t>(key >> 32U));
    }
    std::seed_seq sequence(words.begin(), words.end());
    engine_.seed(sequence);
}

double Random::normal() {
    const gsl_rng source{&adapter, this};
    return gsl_ran_gaussian_ziggurat(&source, 1.0);
}

double Random::gamma(double shape) {
    const gsl_rng source{&adapter, this};
    return gsl_ran_gamma(&source, shape, 1.0);
}

double Random::poisson(double mean) {
    // GSL counts in 32 bits. Above this mean the skewness is under 4e-5, and a normal draw serves.
    if (mean > 1e9) {
        return std::round(mean + std::sqrt(mean) * normal());
    }
    const gsl_rng source{&adapter, this};
    return gsl_ran_poisson(&source, mean);
}

} // namespace sasbayes
