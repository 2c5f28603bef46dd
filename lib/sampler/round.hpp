// What all replicates together saw in one round.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sampler/replicate.hpp"

namespace sasbayes {

struct RoundSummary {
    std::vector<State> samples; // `chains` equal chains, one after the other
    std::size_t chains = 0;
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
