#include "sampler/run.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sampler/starts.hpp"

namespace sasbayes {
namespace {

constexpr std::size_t samples_per_chain = 250;
constexpr double surprising_nats = 12; // a warm run that rises by this has met another sample

} // namespace

Run::Run(const Target& target, const SamplerSettings& settings, const Control& control,
         const Tasks& tasks)
    : target_(target), settings_(settings), tasks_(tasks), replicates_(replicate_count),
      proposal_(target.space) {
    // A stream does not depend on the target's place in the list, so a candidate's first rounds are
    // the same in any company.
    for (std::size_t i = 0; i < replicate_count; ++i) {
        const Random stream{settings.seed, i, target.space.dimension(), target.record_size};
        replicates_[i] = std::make_unique<Replicate>(target, control, stream);
    }
}

void Run::start_cold() {
    search();
    restart();
}

void Run::deepen_search(Search::Depth depth) {
    if (warm_ || depth <= depth_) {
        return;
    }
    depth_ = depth;
    const double height = modes_.height();
    search();
    if (modes_.height() > height + significant_nats) {
        restart();
    }
}

void Run::search() {
    std::vector<Walker*> walkers;
    walkers.reserve(replicate_count);
    for (const auto& replicate : replicates_) {
        walkers.push_back(&replicate->walker);
    }
    search_.extend(walkers, tasks_, depth_, modes_);
}

// Begins the tuning anew from the highest mode.
void Run::restart() {
    const Mode& best = modes_.best();
    focus_ = best.state.record;
    std::vector<double> betas = settings_.ladder;
    if (warm_) {
        betas = {1};
    } else if (betas.empty()) {
        betas = first_temperatures(best.state.log_weight - search_.typical_prior_weight(),
                                   target_.space.dimension());
    }
    ladder_ = make_ladder(betas, target_.space, best);
    seed_archives(ladder_, target_.space, best, replicates_[0]->walker.random);
    for (std::size_t i = 0; i < inherited_.size(); i += 4) {
        ladder_.back().archive.push_back(inherited_[i].u);
    }
    rounds_ = 0;
    bridges_.clear();
    history_.clear();
    last_.acceptance = 0;
}

bool Run::start_warm(const Records& previous) {
    warm_ = true;
    Walker& walker = replicates_[0]->walker;
    for (const std::vector<double>& record :
         thinned(std::span(previous), 120 * (1 + target_.space.dimension()))) {
        inherited_.push_back(walker.state_of(record));
    }
    if (inherited_.empty() || !modes_.add(climb(walker, inherited_[inherited_.size() / 2], {}))) {
        return false;
    }
    // A population that has just appeared would take the place of a surplus one.
    const State& old = modes_.best().state;
    const double height = modes_.height();
    if (target_.space.log_orderings > 0) {
        walker.focus(old.record);
        modes_.add(climb(walker, best_single_redraw(walker, old), old.record, Goal::mass, height));
    }
    restart();
    return modes_.height() < height + surprising_nats;
}

std::size_t Run::base_steps() const {
    return 40 + 30 * target_.space.dimension();
}

RoundPlan Run::plan_round(double tolerance) const {
    constexpr double most_steps = 250'000;
    auto steps = static_cast<double>(base_steps());
    if (rounds_ > 0) {
        // What the tolerance still needs, with a margin; but a better proposal will need less.
        const double ratio = evidence_.error / tolerance;
        const double needed = evidence_.effort / replicate_count * (1.5 * ratio * ratio - 1);
        const auto last = static_cast<double>(last_.steps);
        steps = std::min(std::clamp(std::isfinite(needed) ? needed : 0, 1.3 * last, 2 * last),
                         most_steps);
    }
    RoundPlan plan;
    plan.steps = static_cast<std::size_t>(steps);
    plan.samples =
        std::min(plan.steps, std::clamp<std::size_t>(plan.steps / 8, samples_per_chain, 1500));
    // The worse the proposal, the more the chain needs its local moves and the ladder.
    plan.local_rate = std::clamp(1 - 2.5 * last_.acceptance, 0.2, 1.0);
    const auto sweep_cost =
        static_cast<double>(ladder_.size() * std::max<std::size_t>(target_.space.blocks.size(), 1));
    plan.sweeps =
        warm_ ? 0
              : std::max<std::size_t>(
                    2 * batches, static_cast<std::size_t>(steps * plan.local_rate / sweep_cost));
    return plan;
}

void Run::advance(double tolerance) {
    const RoundPlan plan = plan_round(tolerance);
    // A fit costs as much as hundreds of steps, so it waits until there is much more to learn from.
    if (rounds_ == 0 || unexplored_mode_ || total_steps_ + plan.steps >= 2 * fitted_for_) {
        fit_proposal(plan);
        fitted_for_ = total_steps_ + plan.steps;
    }
    sample(plan);
}

void Run::fit_proposal(const RoundPlan& plan) {
    std::vector<State> training = inherited_;
    if (rounds_ > 0) {
        const std::vector<State> own = thinned(std::span<const State>(last_.chains.samples),
                                               std::max(plan.steps / 2, base_steps() * 3));
        training.insert(training.end(), own.begin(), own.end());
    }
    tasks_.inner(2, [&](std::size_t i) {
        Random& random = replicates_[i]->walker.random;
        if (i == 0) {
            proposal_.fit_slots(training, modes_, random);
        } else {
            proposal_.fit_joint(training, modes_, random);
        }
    });
}

void Run::run_plain() {
    // The burn-in goes in rounds of doubling length, each of which tunes the next.
    std::size_t left = settings_.burn_in;
    for (std::size_t sweeps = 16; left > 0; sweeps *= 2) {
        const std::size_t now = left < 3 * sweeps ? left : sweeps;
        sample({now, 0, std::min(now, samples_per_chain), 0});
        left -= now;
    }
    const std::size_t sweeps = std::max((settings_.sweeps - 1) / replicate_count + 1, batches);
    sample({sweeps, 0, std::min(sweeps, 4 * samples_per_chain), 0});
}

void Run::sample(const RoundPlan& plan) {
    const std::vector<double> old_betas = temperatures(ladder_);
    if (rounds_ > 0) {
        retune();
    }
    for (Rung& rung : ladder_) {
        rung.guide = plan.steps > 0 && rung.beta > 0.1 ? &proposal_ : nullptr;
    }
    for (const auto& replicate : replicates_) {
        replicate->tally = {};
    }
    std::vector<std::vector<Mode>> found(replicate_count);
    try {
        tasks_.inner(replicate_count, [&](std::size_t i) {
            Replicate& replicate = *replicates_[i];
            Walker& walker = replicate.walker;
            if (rounds_ == 0) {
                replicate.start(ladder_, modes_.best());
            } else {
                walker.focus(focus_);
                replicate.move_to(ladder_, old_betas);
            }
            const std::size_t before = walker.evaluations;
            replicate.run(ladder_, proposal_, plan);
            if (plan.steps > 0) {
                found[i] = look_around(replicate, modes_, focus_,
                                       warm_ ? 0 : (walker.evaluations - before) / 8);
            }
        });
    } catch (const Stopped&) {
        if (last_.chains.count == 0 || plan.steps == 0) {
            collect(plan);
        }
        throw;
    }
    collect(plan);
    take_new_modes(found);
}

// Tunes the ladder and the moves to what the last round saw.
void Run::retune() {
    const std::vector<double> old_betas = temperatures(ladder_);
    std::vector<double> betas = old_betas;
    if (!warm_ && settings_.ladder.empty()) {
        std::vector<double> rejection;
        for (const double rate : last_.swap_rates) {
            rejection.push_back(1 - rate);
        }
        betas = equalised_temperatures(old_betas, rejection);
    }
    ladder_ = make_ladder(betas, target_.space, modes_.best());
    for (Rung& rung : ladder_) {
        for (const auto& replicate : replicates_) {
            const std::size_t old =
                std::max<std::size_t>(nearest_rung(old_betas, rung.beta), warm_ ? 0 : 1);
            const Points& points = replicate->tally.archives[old];
            rung.archive.insert(rung.archive.end(), points.begin(), points.end());
        }
    }
    for (std::size_t i = 0; i < last_.chains.samples.size(); i += 4) {
        ladder_.back().archive.push_back(last_.chains.samples[i].u);
    }
}

void Run::collect(const RoundPlan& plan) {
    std::optional<RoundSummary> round = summarise(tallies(), plan);
    if (!round) {
        return;
    }
    if (rounds_ == 1 && !warm_) { // the first round started off balance, and only tunes
        bridges_.clear();
    }
    const Chains earlier = std::exchange(last_, std::move(*round)).chains;
    last_ladder_ = temperatures(ladder_);
    if (plan.steps == 0) {
        evidence_ = last_.stones;
    } else {
        bridges_.push_back(last_.bridge);
        if (warm_ && rounds_ == 1) { // the inherited proposal lagged behind the data
            history_.clear();
        }
        history_.push_back(last_.bridge);
        evidence_ = pool(bridges_);
        const double doubt = drift(history_);
        evidence_.error = std::hypot(evidence_.error, doubt);
        if (bridges_.size() > 1 && doubt == 0) {
            last_.chains.prepend(earlier);
        }
    }
    ++rounds_;
    total_sweeps_ += last_.sweeps;
    total_steps_ += plan.steps;
}

std::vector<Tally*> Run::tallies() {
    std::vector<Tally*> all;
    all.reserve(replicate_count);
    for (const auto& replicate : replicates_) {
        all.push_back(&replicate->tally);
    }
    return all;
}

void Run::take_new_modes(std::vector<std::vector<Mode>>& found) {
    double highest_sample = impossible;
    for (const State& state : last_.chains.samples) {
        highest_sample = std::max(highest_sample, state.log_density());
    }
    const double height = modes_.height();
    unexplored_mode_ = false;
    for (std::vector<Mode>& some : found) {
        for (Mode& mode : some) {
            // It holds mass, and the proposal would hardly ever have gone there.
            const bool unexplored =
                mode.log_mass > evidence_.value - significant_nats &&
                mode.state.log_density() - proposal_.log_density(mode.state) > evidence_.value + 6;
            unexplored_mode_ |= modes_.add(std::move(mode)) && unexplored;
        }
    }
    if (unexplored_mode_) {
        bridges_.clear();
    }
    const double rise = modes_.height() - height;
    surprised_ = warm_ && (rise > surprising_nats || (rounds_ > 3 && last_.acceptance < 0.02));
    if (rise > 3 * significant_nats ||
        (unexplored_mode_ && modes_.height() > highest_sample + significant_nats)) {
        restart();
    }
}

bool Run::settled() const {
    const std::size_t tuning_rounds = warm_ ? 0 : 1;
    // The bridge can fail only by missing mass. Stepping stones that find far more, on a ladder
    // that has had time to mix, are a sign of that.
    const bool contradicted =
        last_.sweeps >= 256 && last_.stones.value - evidence_.value >
                                   1 + 6 * std::hypot(last_.stones.error, evidence_.error);
    return rounds_ > tuning_rounds && !unexplored_mode_ && !contradicted &&
           std::isfinite(evidence_.error) &&
           (last_.acceptance > (warm_ ? 0.3 : 0.5) || rounds_ > tuning_rounds + 1);
}

bool Run::reached(double tolerance) const {
    if (settings_.sweeps > 0) {
        return evidence_.error <= tolerance;
    }
    // A chain that has mixed too little misses mass without showing it in the error. A warm one
    // starts from a proposal that has seen that mass.
    const double size = std::min(100.0, 1 / (tolerance * tolerance)) * (warm_ ? 0.3 : 1);
    return settled() && evidence_.error <= tolerance &&
           static_cast<double>(last_.chains.moves) >= 3 * size &&
           last_.chains.mixed(size, 1 + std::max(tolerance, 0.1));
}

bool Run::exhausted(double tolerance) const {
    const double allowance = 400 * std::max(1.0, 0.01 / (tolerance * tolerance));
    return static_cast<double>(total_steps_) > allowance * static_cast<double>(base_steps());
}

Estimate Run::estimate() const {
    Estimate estimate;
    estimate.ladder = last_ladder_;
    estimate.swap_rates = last_.swap_rates;
    estimate.acceptance_rates = last_.acceptance_rates;
    estimate.sweeps = total_sweeps_;
    const auto known = [](double value) {
        return std::isfinite(value) ? value : Estimate::unknown;
    };
    if (std::isfinite(evidence_.error)) {
        estimate.free_energy = -evidence_.value;
        // While the chains still settle, their scatter understates the error.
        const bool tuning = settings_.sweeps == 0 && !settled();
        estimate.error = tuning ? std::hypot(2 * evidence_.error, 0.3) : evidence_.error;
    }
    for (const auto& replicate : replicates_) {
        estimate.round_trips += replicate->round_trips;
        estimate.evaluations += replicate->walker.evaluations;
    }
    // Until states have crossed the ladder, the stones still remember where the rungs started.
    if (estimate.round_trips > 0 || settings_.sweeps > 0) {
        estimate.stepping_stone_energy = known(-last_.stones.value);
        estimate.stepping_stone_error = known(last_.stones.error);
    }
    return estimate;
}

std::vector<double> Run::peak() {
    Walker& walker = replicates_[0]->walker;
    try {
        const Mode top =
            climb(walker, modes_.best().state, modes_.best().state.record, Goal::density);
        if (top.state.log_weight > impossible) {
            return top.state.record;
        }
    } catch (const Stopped&) {
    }
    return modes_.best().state.record;
}

} // namespace sasbayes
