#include "sampler/round.hpp"

#include <algorithm>
#include <iterator>

namespace sasbayes {

std::optional<RoundSummary> summarise(std::vector<Tally*> tallies, const RoundPlan& plan) {
    std::erase_if(tallies, [&](const Tally* tally) {
        return tally->samples.size() < std::min<std::size_t>(plan.samples, 16);
    });
    if (tallies.empty()) {
        return std::nullopt;
    }
    std::size_t length = plan.samples;
    RoundSummary round;
    for (const Tally* tally : tallies) {
        length = std::min(length, tally->samples.size());
        round.sweeps += tally->sweeps;
    }
    round.chains = tallies.size();
    round.steps = plan.steps;
    round.swap_rates.assign(tallies[0]->rejection.size(), 1);
    round.acceptance_rates.assign(tallies[0]->acceptance.size(), 0);

    const double per_sweep = 1 / static_cast<double>(std::max<std::size_t>(round.sweeps, 1));
    std::vector<const Crossing*> crossings;
    std::vector<Stones> stones;
    for (Tally* tally : tallies) {
        std::move(tally->samples.begin(), tally->samples.begin() + static_cast<long>(length),
                  std::back_inserter(round.samples));
        crossings.push_back(&tally->crossing);
        stones.insert(stones.end(), tally->stones.begin(), tally->stones.end());
        round.acceptance +=
            static_cast<double>(tally->crossing.accepted) /
            static_cast<double>(std::max<std::size_t>(plan.steps, 1) * round.chains);
        for (std::size_t rung = 0; rung < round.acceptance_rates.size(); ++rung) {
            round.acceptance_rates[rung] += per_sweep * tally->acceptance[rung];
        }
        for (std::size_t gap = 0; gap < round.swap_rates.size(); ++gap) {
            round.swap_rates[gap] -= per_sweep * tally->rejection[gap];
        }
    }
    if (round.sweeps == 0) { // a warm run has the cold chain alone
        round.acceptance_rates = {round.acceptance};
    }
    round.bridge = bridge(crossings);
    round.stones = stepping_stones(stones);
    return round;
}

} // namespace sasbayes
