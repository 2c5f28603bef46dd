// The run on one target: a search for its modes, then rounds of sampling that each tune the next.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sampler/round.hpp"
#include "sampler/search.hpp"
#include "sampler/tasks.hpp"

namespace sasbayes {

using Records = std::vector<std::vector<double>>;

class Run {
public:
    // A fixed number, so that results do not depend on the number of threads.
    static constexpr std::size_t replicate_count = 4;

    Run(const Target& target, const SamplerSettings& settings, const Control& control,
        const Tasks& tasks);

    // These throw Stopped, and leave the best estimate so far.
    void start_cold();
    // Searches on, unless the run is warm or has searched as deeply.
    void deepen_search(Search::Depth depth);
    // False if the target has changed too much since the records were drawn.
    bool start_warm(const Records& previous);
    // `tolerance` sizes the round.
    void advance(double tolerance);
    // The paper's algorithm, with the sweeps of the settings.
    void run_plain();

    [[nodiscard]] const LogEvidence& evidence() const { return evidence_; }
    // Whether the tuning has come far enough for the error to mean what it says.
    [[nodiscard]] bool settled() const;
    [[nodiscard]] bool reached(double tolerance) const;
    [[nodiscard]] bool exhausted(double tolerance) const;
    // A warm run has met what its start did not prepare it for.
    [[nodiscard]] bool surprised() const { return surprised_; }

    [[nodiscard]] Estimate estimate() const;
    [[nodiscard]] const std::vector<State>& samples() const { return last_.chains.samples; }
    [[nodiscard]] std::size_t chains() const { return last_.chains.count; }
    // The record at the joint density's peak; after a stop, the best that is at hand.
    [[nodiscard]] std::vector<double> peak();

private:
    void search();
    void restart();
    void retune();
    void fit_proposal(const RoundPlan& plan);
    [[nodiscard]] RoundPlan plan_round(double tolerance) const;
    void sample(const RoundPlan& plan);
    void collect(const RoundPlan& plan);
    [[nodiscard]] std::vector<Tally*> tallies();
    void take_new_modes(std::vector<std::vector<Mode>>& found);
    [[nodiscard]] std::size_t base_steps() const;

    const Target& target_;
    const SamplerSettings& settings_;
    const Tasks& tasks_;
    std::vector<std::unique_ptr<Replicate>> replicates_;

    Modes modes_;
    Search search_;
    Search::Depth depth_ = Search::Depth::usual;
    std::vector<double> focus_;
    Ladder ladder_;
    Proposal proposal_;
    std::vector<State> inherited_; // from the run that a warm one continues
    bool warm_ = false;
    bool surprised_ = false;
    bool unexplored_mode_ = false;

    std::size_t rounds_ = 0; // since the last restart
    std::size_t total_steps_ = 0;
    std::size_t fitted_for_ = 0; // total_steps_ after the round that the proposal was fitted for
    std::size_t total_sweeps_ = 0;
    RoundSummary last_;
    std::vector<double> last_ladder_;
    std::vector<LogEvidence> bridges_; // of the rounds that count
    std::vector<LogEvidence> history_; // of all since the last restart
    LogEvidence evidence_;
};

} // namespace sasbayes
