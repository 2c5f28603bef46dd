// What all replicates together saw in one round.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "sampler/replicate.hpp"

namespace sasbayes {

// `count` of them, evenly spread, or all.
template <typename T>
std::vector<T> thinned(std::span<const T> all, std::size_t count) {
    count = std::min(count, all.size());
    std::vector<T> some;
    some.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        some.push_back(all[i * all.size() / count]);
    }
    return some;
}

// Equal chains of cold states, one after the other.
struct Chains {
    std::vector<State> samples;
    std::size_t count = 0;
    std::size_t steps = 0; // that each chain stands for
    std::size_t moves = 0; // independent draws that all have accepted

    // Puts before each chain as much of its earlier course as gives every step the same weight,
    // up to three times its own length.
    void prepend(const Chains& earlier);
    // Whether every coordinate has this effective sample size, and a split R-hat within this.
    [[nodiscard]] bool mixed(double least_size, double largest_r_hat) const;
};

struct RoundSummary {
    Chains chains;
    std::size_t steps = 0;  // of each chain
    std::size_t sweeps = 0; // of all
    double acceptance = 0;  // of the proposal's draws
    std::vector<double> swap_rates;
    std::vector<double> acceptance_rates;
    LogEvidence bridge;
    LogEvidence stones;
};

// Takes the tallies' samples. A stop may have left them short; nothing if all are too short.
std::optional<RoundSummary> summarise(std::vector<Tally*> tallies, const RoundPlan& plan);

} // namespace sasbayes
