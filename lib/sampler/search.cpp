#include "sampler/search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <gsl/gsl_statistics_double.h>

#include "support/error.hpp"

namespace sasbayes {
namespace {

// The best of several states that differ from `state` by a prior draw of some coordinates.
State best_redraw(Walker& walker, const State& state, std::size_t begin, std::size_t count,
                  std::size_t draws) {
    State best;
    State trial = state;
    for (std::size_t draw = 0; draw < draws; ++draw) {
        trial.u = state.u;
        walker.space.draw(trial.u, begin, count, walker.random);
        walker.evaluate(trial);
        if (draw == 0 || trial.log_weight > best.log_weight) {
            best = trial;
        }
    }
    return best;
}

State best_redraw(Walker& walker, const State& state, const Space::Block& block) {
    return best_redraw(walker, state, block.start(), block.group.size, 4 + 4 * block.group.size);
}

// The best of many draws, improved block by block.
State promising_start(Walker& walker, State best) {
    const auto keep_better = [&](State trial) {
        if (trial.log_weight > best.log_weight) {
            best = std::move(trial);
        }
    };
    keep_better(best_redraw(walker, best, 0, best.u.size(), 1 + 4 * best.u.size()));
    for (const Space::Block& block : walker.space.blocks) {
        keep_better(best_redraw(walker, best, block));
    }
    return best;
}

// The mode with one block moved elsewhere, with one coordinate moved elsewhere, or shaken: the
// modes of an oscillating model lie side by side.
State variation(Walker& walker, const Mode& mode) {
    const Space& space = walker.space;
    const double choice = walker.random.uniform();
    if (choice < 0.4) {
        return best_redraw(walker, mode.state,
                           space.blocks[walker.random.index(space.blocks.size())]);
    }
    if (choice < 0.7) {
        return best_redraw(walker, mode.state, walker.random.index(space.dimension()), 1, 1);
    }
    State shaken = mode.state;
    const double size = 0.03 * std::pow(30, walker.random.uniform());
    for (double& u : shaken.u) {
        u += size * walker.random.normal();
    }
    return shaken;
}

struct Foray {
    double prior_weight = impossible; // of a plain draw
    Mode fresh;                       // from the prior
    Mode varied;                      // from a high mode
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
    const std::size_t rank = choosy ? 0 : walker.random.index(known.all().size());
    const Mode& base = independent ? result.fresh : known.all()[rank];
    if (walker.space.dimension() > 1 && base.state.log_weight > impossible) {
        walker.focus(base.state.record);
        result.varied = climb(walker, variation(walker, base), base.state.record, Goal::mass,
                              base.log_mass - negligible_nats);
        if (independent) {
            result.independent_height =
                std::max(result.independent_height, result.varied.state.log_density());
        }
    }
    return result;
}

} // namespace

void Search::extend(std::span<Walker* const> walkers, const Tasks& tasks, Depth depth,
                    Modes& modes) {
    while (!enough(walkers[0]->space, modes.height(),
                   !modes.empty() && walkers[0]->fits_perfectly(modes.best().state), depth)) {
        const std::size_t batch = heights_.size() / walkers.size();
        std::vector<Foray> forays(walkers.size());
        tasks.inner(walkers.size(), [&](std::size_t i) {
            forays[i] = foray(*walkers[i], modes, (i + batch) % 2 == 0);
        });
        const double before = modes.height();
        for (Foray& done : forays) {
            if (done.prior_weight > impossible) {
                prior_weights_.push_back(done.prior_weight);
            }
            heights_.push_back(done.independent_height);
            modes.add(std::move(done.fresh));
            modes.add(std::move(done.varied));
        }
        if (modes.height() > before + significant_nats) {
            last_rise_ = heights_.size();
        }
    }
    if (modes.empty()) {
        throw Error(Fault::invalid_model,
                    "its likelihood is zero or undefined wherever it was tried");
    }
}

// Where the fit is perfect, a few climbs that agree suffice. Elsewhere a far higher mode may hide
// behind a small basin, and the more levels have shown, the more climbs it takes to have seen them
// all (Boender and Rinnooy Kan, Math. Programming 37, 59, 1987).
bool Search::enough(const Space& space, double highest, bool perfect, Depth depth) const {
    std::size_t widest_block = 1;
    for (const Group& group : space.groups) {
        widest_block = std::max(widest_block, group.size);
    }
    std::vector<double> heights = heights_;
    std::sort(heights.begin(), heights.end());
    std::size_t levels = 0;
    std::size_t agreeing = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        levels += i == 0 || heights[i] > heights[i - 1] + significant_nats ? 1 : 0;
        agreeing += heights[i] > highest - 2 * significant_nats ? 1 : 0;
    }
    const std::size_t usual = 12 * std::clamp<std::size_t>(space.dimension(), 2, 10);
    const std::size_t affordable = depth == Depth::thorough ? 5 * usual : usual;
    const std::size_t wanted = !perfect       ? 2 * levels * levels + 3 * levels + 2
                               : agreeing < 3 ? usual
                                              : 0;
    const std::size_t least = std::min(4 + 8 * widest_block, usual);
    return heights.size() >= 2 * affordable ||
           (highest > impossible &&
            heights.size() >= std::max({least, std::min(wanted, affordable), last_rise_ * 3 / 2}));
}

double Search::typical_prior_weight() const {
    std::vector<double> weights = prior_weights_;
    return weights.empty() ? impossible : gsl_stats_median(weights.data(), 1, weights.size());
}

} // namespace sasbayes
