// Global search for the posterior's modes. It only gives the chains a good start and the proposal
// a first shape, so nothing here has to keep a distribution invariant.
#pragma once

#include <span>
#include <vector>

#include "sampler/climb.hpp"
#include "sampler/tasks.hpp"

namespace sasbayes {

// A rise of the highest mode by less than this is no news.
constexpr double significant_nats = 3;

// The distinct modes that matter, the highest first.
class Modes {
public:
    // False if the mode is known or negligible.
    bool add(Mode mode);

    [[nodiscard]] const std::vector<Mode>& all() const { return modes_; }
    [[nodiscard]] bool empty() const { return modes_.empty(); }
    [[nodiscard]] const Mode& best() const { return modes_.front(); }
    [[nodiscard]] double height() const;
    // A mode below this log density is negligible.
    [[nodiscard]] double floor() const;

private:
    std::vector<Mode> modes_;
};

struct Survey {
    Modes modes;
    double depth = 0; // how far a typical ln W of the prior lies below the highest mode's
};

// Climbs from many starts, with all walkers at once. Throws Error if no state is possible.
Survey survey(std::span<Walker* const> walkers, const Tasks& tasks);

} // namespace sasbayes
