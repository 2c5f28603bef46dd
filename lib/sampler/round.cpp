#include "sampler/round.hpp"

#include <algorithm>
#include <iterator>

#include "stats/chain_summary.hpp"

namespace sasbayes {

void Chains::prepend(const Chains& earlier) {
    const std::size_t length = samples.size() / count;
    const std::size_t earlier_length = earlier.samples.size() / count;
    std::vector<State> joined;
    for (std::size_t chain = 0; chain < count; ++chain) {
        std::vector<State> before =
            thinned(std::span(earlier.samples).subspan(chain * earlier_length, earlier_length),
                    std::min(length * earlier.steps / steps, 3 * length));
        std::move(before.begin(), before.end(), std::back_inserter(joined));
        const std::span own = std::span(samples).subspan(chain * length, length);
        std::move(own.begin(), own.end(), std::back_inserter(joined));
    }
    samples = std::move(joined);
    steps += earlier.steps;
    moves += earlier.moves;
}

bool Chains::mixed(double least_size, double largest_r_hat) const {
    std::vector<double> values(samples.size());
    for (std::size_t i = 0; i < samples.front().u.size(); ++i) {
        std::transform(samples.begin(), samples.end(), values.begin(),
                       [i](const State& state) { return state.u[i]; });
        const ChainSummary summary = summarise_chains(values, count);
        if (summary.effective_size < least_size || summary.r_hat > largest_r_hat) {
            return false;
        }
    }
    return true;
}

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
    round.chains.count = tallies.size();
    round.steps = round.chains.steps = plan.steps;
    round.swap_rates.assign(tallies[0]->rejection.size(), 1);
    round.acceptance_rates.assign(tallies[0]->acceptance.size(), 0);

    const double per_sweep = 1 / static_cast<double>(std::max<std::size_t>(round.sweeps, 1));
    std::vector<const Crossing*> crossings;
    std::vector<Stones> stones;
    for (Tally* tally : tallies) {
        std::move(tally->samples.begin(), tally->samples.begin() + static_cast<long>(length),
                  std::back_inserter(round.chains.samples));
        crossings.push_back(&tally->crossing);
        stones.insert(stones.end(), tally->stones.begin(), tally->stones.end());
        round.chains.moves += tally->crossing.accepted;
        for (std::size_t rung = 0; rung < round.acceptance_rates.size(); ++rung) {
            round.acceptance_rates[rung] += per_sweep * tally->acceptance[rung];
        }
        for (std::size_t gap = 0; gap < round.swap_rates.size(); ++gap) {
            round.swap_rates[gap] -= per_sweep * tally->rejection[gap];
        }
    }
    round.acceptance = static_cast<double>(round.chains.moves) /
                       static_cast<double>(std::max<std::size_t>(plan.steps, 1) * tallies.size());
    if (round.sweeps == 0) { // a warm run has the cold chain alone
        round.acceptance_rates = {round.acceptance};
    }
    round.bridge = bridge(crossings);
    round.stones = stepping_stones(stones);
    return round;
}

} // namespace sasbayes
