// Runs several targets side by side, and spends the effort on those that can still win.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sampler/estimate.hpp"
#include "sampler/target.hpp"

namespace sasbayes {

struct Contender {
    const Target* target = nullptr;
    std::string name; // for messages
    double weight = 1;
    const std::vector<std::vector<double>>* previous = nullptr; // records to start warm from
};

struct Outcome {
    Estimate estimate;
    std::vector<std::vector<double>> records; // `chains` chains, one after the other
    std::size_t chains = 0;
    std::vector<double> peak;
};

std::vector<Outcome> compare(std::span<const Contender> contenders, const SamplerSettings& settings,
                             const Control& control);

} // namespace sasbayes
