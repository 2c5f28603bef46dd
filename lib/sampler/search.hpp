// Global search for the posterior's modes. It only gives the chains a good start and the proposal
// a first shape, so nothing here has to keep a distribution invariant.
#pragma once

#include <span>
#include <vector>

#include "sampler/modes.hpp"
#include "sampler/tasks.hpp"

namespace sasbayes {

// Climbs from a variation of the state, and gives up as `climb` does.
Mode climb_beside(Walker& walker, const State& state, double worthwhile);

class Search {
public:
    enum class Depth { usual, thorough };

    // Climbs from many starts, with all walkers at once, going on from any earlier call. Throws
    // Error if no state is possible. It leaves the walkers' focus anywhere.
    void extend(std::span<Walker* const> walkers, const Tasks& tasks, Depth depth, Modes& modes);

    [[nodiscard]] double typical_prior_weight() const;

private:
    [[nodiscard]] bool enough(const Space& space, double highest, bool perfect, Depth depth) const;

    std::vector<double> prior_weights_;
    std::vector<double> heights_; // that independent climbs reached
    std::size_t last_rise_ = 0;   // how many of them came before the last real improvement
};

} // namespace sasbayes
