#include "sampler/search.hpp"

#include <algorithm>
#include <utility>

#include <gsl/gsl_statistics_double.h>

#include "support/error.hpp"

namespace sasbayes {
namespace {

constexpr std::size_t most_modes = 8;
constexpr double negligible_nats = 15;

// Within two standard deviations of each other, by the first one's curvature.
bool same_peak(const Mode& first, const Mode& second) {
    const Matrix precision = first.precision(1);
    double distance = 0;
    for (std::size_t row = 0; row < precision.size(); ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            distance += (row == column ? 1 : 2) * precision(row, column) *
                        (first.state.u[row] - second.state.u[row]) *
                        (first.state.u[column] - second.state.u[column]);
        }
    }
    return distance < 4;
}

// The best of several states that differ from `state` by a prior draw of one block.
State best_redraw(Walker& walker, const State& state, const Space::Block& block) {
    State best;
    State trial = state;
    for (std::size_t draw = 0; draw < 4 + 4 * block.group.size; ++draw) {
        trial.u = state.u;
        walker.space.draw(trial.u, block.start(), block.group.size, walker.random);
        walker.evaluate(trial);
        if (draw == 0 || trial.log_weight > best.log_weight) {
            best = trial;
        }
    }
    return best;
}

// The best of many draws, improved block by block.
State promising_start(Walker& walker, State best) {
    const auto keep_better = [&](State trial) {
        if (trial.log_weight > best.log_weight) {
            best = std::move(trial);
        }
    };
    for (std::size_t draw = 0; draw < 4 * walker.space.dimension(); ++draw) {
        keep_better(walker.draw_from_prior());
    }
    for (const Space::Block& block : walker.space.blocks) {
        keep_better(best_redraw(walker, best, block));
    }
    return best;
}

struct Foray {
    double prior_weight = impossible; // of a plain draw
    Mode fresh;                       // from the prior
    Mode varied;                      // from the highest mode so far, with one block moved
    double independent_height = impossible;
};

// A choosy start finds the main mode sooner, but favours wide modes over narrow ones.
Foray foray(Walker& walker, const Modes& known, bool choosy) {
    Foray result;
    walker.focus({});
    State start = walker.draw_from_prior();
    result.prior_weight = start.log_weight;
    if (choosy || !(start.log_weight > impossible)) {
        start = promising_start(walker, std::move(start));
    }
    result.fresh = climb(walker, std::move(start), {}, Goal::mass, known.floor());
    result.independent_height = result.fresh.state.log_density();

    const bool independent = known.empty() || result.independent_height > known.height();
    const Mode& base = independent ? result.fresh : known.best();
    const std::vector<Space::Block>& blocks = walker.space.blocks;
    if (blocks.size() > 1 && base.state.log_weight > impossible) {
        walker.focus(base.state.record);
        start = best_redraw(walker, base.state, blocks[walker.random.index(blocks.size())]);
        result.varied = climb(walker, std::move(start), base.state.record, Goal::mass,
                              base.log_mass - negligible_nats);
        if (independent) {
            result.independent_height =
                std::max(result.independent_height, result.varied.state.log_density());
        }
    }
    return result;
}

// `heights` are those that independent climbs reached, and the last real rise came after
// `last_rise` of them. Where the fit is perfect, a few that agree suffice. Elsewhere a far higher
// mode may hide behind a small basin, and the more levels have shown, the more climbs it takes to
// have seen them all (Boender and Rinnooy Kan, Math. Programming 37, 59, 1987).
bool searched_enough(const Space& space, std::vector<double> heights, double highest,
                     std::size_t last_rise, bool perfect) {
    std::size_t widest_block = 1;
    for (const Group& group : space.groups) {
        widest_block = std::max(widest_block, group.size);
    }
    std::sort(heights.begin(), heights.end());
    std::size_t levels = 0;
    std::size_t agreeing = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        levels += i == 0 || heights[i] > heights[i - 1] + significant_nats ? 1 : 0;
        agreeing += heights[i] > highest - 2 * significant_nats ? 1 : 0;
    }
    const std::size_t climbs = heights.size();
    const std::size_t affordable = 16 * std::clamp<std::size_t>(space.dimension(), 2, 10);
    const std::size_t wanted =
        perfect ? (agreeing >= 3 ? 0 : affordable / 2) : 2 * levels * levels + 3 * levels + 2;
    const std::size_t least = 4 + 8 * widest_block;
    return climbs >= 3 * affordable ||
           (highest > impossible &&
            climbs >= std::max({least, std::min(wanted, affordable), last_rise * 3 / 2}));
}

} // namespace

bool Modes::add(Mode mode) {
    if (!(mode.state.log_weight > impossible) || mode.state.log_density() < floor()) {
        return false;
    }
    const auto known = std::find_if(modes_.begin(), modes_.end(), [&](const Mode& other) {
        return same_peak(other, mode) && same_peak(mode, other);
    });
    const bool is_new = known == modes_.end();
    if (is_new) {
        modes_.push_back(std::move(mode));
    } else if (mode.state.log_density() > known->state.log_density()) {
        *known = std::move(mode);
    }
    std::stable_sort(modes_.begin(), modes_.end(), [](const Mode& a, const Mode& b) {
        return a.state.log_density() > b.state.log_density();
    });
    std::erase_if(modes_, [lowest = floor()](const Mode& other) {
        return other.state.log_density() < lowest;
    });
    if (modes_.size() > most_modes) {
        modes_.erase(
            std::min_element(modes_.begin() + 1, modes_.end(),
                             [](const Mode& a, const Mode& b) { return a.log_mass < b.log_mass; }));
    }
    return is_new;
}

double Modes::height() const {
    return empty() ? impossible : best().state.log_density();
}

double Modes::floor() const {
    // A lower peak can hold as much mass if it is wider, but no mode is wider than the prior.
    return empty() ? impossible : std::min(height(), best().log_mass) - negligible_nats;
}

Survey survey(std::span<Walker* const> walkers, const Tasks& tasks) {
    Modes modes;
    std::vector<double> prior_weights;
    std::vector<double> independent_heights;
    for (std::size_t batch = 0, last_rise = 0;; ++batch) {
        std::vector<Foray> forays(walkers.size());
        tasks.inner(walkers.size(), [&](std::size_t i) {
            forays[i] = foray(*walkers[i], modes, (i + batch) % 2 == 0);
        });
        const double before = modes.height();
        for (Foray& done : forays) {
            if (done.prior_weight > impossible) {
                prior_weights.push_back(done.prior_weight);
            }
            independent_heights.push_back(done.independent_height);
            modes.add(std::move(done.fresh));
            modes.add(std::move(done.varied));
        }
        if (modes.height() > before + significant_nats) {
            last_rise = independent_heights.size();
        }
        const bool perfect = !modes.empty() && walkers[0]->fits_perfectly(modes.best().state);
        if (searched_enough(walkers[0]->space, independent_heights, modes.height(), last_rise,
                            perfect)) {
            break;
        }
    }
    if (modes.empty()) {
        throw Error(Fault::invalid_model,
                    "its likelihood is zero or undefined wherever it was tried");
    }
    const double depth = prior_weights.empty()
                             ? 0
                             : modes.best().state.log_weight -
                                   gsl_stats_median(prior_weights.data(), 1, prior_weights.size());
    return {std::move(modes), depth};
}

} // namespace sasbayes
