#include "sampler/compare.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <utility>

#include "sampler/run.hpp"
#include "support/error.hpp"

namespace sasbayes {
namespace {

constexpr double out_of_the_race = 10; // nats behind the leader
constexpr std::size_t most_samples_per_chain = 250;

// A mode still unseen often gains tens of nats, and seldom hundreds.
Search::Depth depth_for(double nats_behind) {
    using Depth = Search::Depth;
    return nats_behind < 30 ? Depth::thorough : nats_behind < 300 ? Depth::extended : Depth::usual;
}

class Race {
public:
    Race(std::span<const Contender> contenders, const SamplerSettings& settings,
         const Control& control, const Tasks& tasks)
        : contenders_(contenders), settings_(settings), control_(control), tasks_(tasks),
          runs_(contenders.size()), order_(contenders.size()) {
        // The largest first, so that the small ones fill the threads' last gaps.
        std::iota(order_.begin(), order_.end(), 0);
        std::stable_sort(order_.begin(), order_.end(), [&](std::size_t a, std::size_t b) {
            return contenders[a].target->space.dimension() >
                   contenders[b].target->space.dimension();
        });
    }

    // False if a warm start met a surprise. That voids all runs, as the sample itself has changed.
    bool run(bool warm) {
        std::vector<char> started(runs_.size(), 1);
        for_each(order_, [&](std::size_t i) {
            runs_[i] = std::make_unique<Run>(*contenders_[i].target, settings_, control_, tasks_);
            if (warm) {
                started[i] = runs_[i]->start_warm(*contenders_[i].previous) ? 1 : 0;
            } else {
                runs_[i]->start_cold();
            }
            if (settings_.sweeps > 0) {
                runs_[i]->run_plain();
            } else if (started[i] != 0) {
                runs_[i]->advance(settings_.tolerance);
            }
        });
        while (settings_.sweeps == 0) {
            std::vector<std::size_t> active;
            for (const std::size_t i : order_) {
                if (started[i] == 0 || runs_[i]->surprised()) {
                    return false;
                }
                if (!done(i) && !runs_[i]->exhausted(needed(behind(i)))) {
                    active.push_back(i);
                }
            }
            report_progress();
            if (active.empty()) {
                break;
            }
            std::vector<double> gaps(runs_.size());
            for (const std::size_t i : active) {
                gaps[i] = behind(i);
            }
            for_each(active, [&](std::size_t i) {
                runs_[i]->deepen_search(depth_for(gaps[i]));
                runs_[i]->advance(needed(gaps[i]));
            });
        }
        return true;
    }

    std::vector<Outcome> finish() {
        std::vector<Outcome> outcomes(runs_.size());
        for (std::size_t i = 0; i < runs_.size(); ++i) {
            if (runs_[i]) {
                outcomes[i].estimate = runs_[i]->estimate();
                outcomes[i].estimate.converged = done(i);
            }
        }
        for_each(order_, [&](std::size_t i) {
            if (!runs_[i] || runs_[i]->chains() == 0) {
                return;
            }
            Outcome& outcome = outcomes[i];
            const std::vector<State>& samples = runs_[i]->samples();
            outcome.chains = runs_[i]->chains();
            const std::size_t count =
                settings_.sweeps > 0 ? samples.size() : most_samples_per_chain * outcome.chains;
            for (State& state : thinned(std::span(samples), count)) {
                outcome.records.push_back(std::move(state.record));
            }
            outcome.peak = runs_[i]->peak();
            runs_[i].reset();
        });
        return outcomes;
    }

private:
    void for_each(const std::vector<std::size_t>& indices, const Tasks::Body& body) {
        tasks_.inner(indices.size(), [&](std::size_t k) {
            try {
                body(indices[k]);
            } catch (const Error& error) {
                throw Error(error.fault(), contenders_[indices[k]].name + ": " + error.what());
            }
        });
    }

    [[nodiscard]] double log_posterior(std::size_t i) const {
        return runs_[i]->evidence().value + std::log(contenders_[i].weight);
    }

    // In nats, with the benefit of the leader's doubt.
    [[nodiscard]] double behind(std::size_t i) const {
        double gap = 0;
        for (std::size_t other = 0; other < runs_.size(); ++other) {
            if (runs_[other] && std::isfinite(runs_[other]->evidence().error)) {
                const double doubt = 3 * runs_[other]->evidence().error;
                gap = std::max(gap, log_posterior(other) - doubt - log_posterior(i));
            }
        }
        return gap;
    }

    // A contender far behind needs only an error that is small beside its distance.
    [[nodiscard]] double needed(double gap) const {
        return std::max(settings_.tolerance, std::min((gap - out_of_the_race) / 10, 0.5));
    }

    [[nodiscard]] bool done(std::size_t i) const { return runs_[i]->reached(needed(behind(i))); }

    void report_progress() {
        if (!control_.progress) {
            return;
        }
        double sum = 0;
        for (std::size_t i = 0; i < runs_.size(); ++i) {
            const double ratio = needed(behind(i)) / runs_[i]->evidence().error;
            sum += done(i) ? 1 : 0.2 + 0.6 * std::min(ratio * ratio, 1.0);
        }
        progress_ = std::max(progress_, sum / static_cast<double>(runs_.size()));
        control_.progress(progress_);
    }

    std::span<const Contender> contenders_;
    const SamplerSettings& settings_;
    const Control& control_;
    const Tasks& tasks_;
    std::vector<std::unique_ptr<Run>> runs_;
    std::vector<std::size_t> order_;
    double progress_ = 0;
};

} // namespace

std::vector<Outcome> compare(std::span<const Contender> contenders, const SamplerSettings& settings,
                             const Control& control) {
    const Tasks tasks(settings.threads);
    Race race(contenders, settings, control, tasks);
    const bool warm = settings.sweeps == 0 && contenders.front().previous != nullptr;
    std::vector<Outcome> outcomes;
    // One team serves the whole race, because OpenMP's barriers are slow on a busy machine.
    tasks.outer(1, [&](std::size_t /*only*/) {
        try {
            if (!warm || !race.run(true)) {
                race.run(false);
            }
        } catch (const Stopped&) {
        }
        outcomes = race.finish();
    });
    return outcomes;
}

} // namespace sasbayes
