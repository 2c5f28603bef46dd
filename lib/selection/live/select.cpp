#include "selection/live/select.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "data/curve_tree.hpp"
#include "sampler/tasks.hpp"
#include "selection/live/advice.hpp"
#include "selection/live/warm_start.hpp"
#include "selection/request/request_tree.hpp"
#include "selection/result/candidate.hpp"
#include "selection/result/format.hpp"
#include "selection/result/probabilities.hpp"
#include "selection/result/standings.hpp"
#include "selection/result/verdict.hpp"

namespace sasbayes {
namespace {

// Through logarithms, as the weights' sum may overflow.
std::vector<double> prior_probabilities(std::vector<double> weights) {
    std::transform(weights.begin(), weights.end(), weights.begin(),
                   [](double weight) { return std::log(weight); });
    return normalised(weights);
}

std::vector<Posterior> sample(const Request& request, std::span<const Problem> problems,
                              std::span<const double> priors, Watch& watch) {
    Control control;
    control.stop_requested = [&] { return watch.stop_requested(); };
    // Only a finished result counts as 1.
    control.progress = [&](double fraction) { watch.advance(std::min(fraction, 0.99)); };
    const std::vector<Samples> previous =
        request.previous ? previous_samples(*request.previous, problems) : std::vector<Samples>();
    return infer(problems, priors, request.sampler, control, previous);
}

} // namespace

Value select_among(const Request& request, Watch& watch) {
    const std::shared_ptr<const Dataset> dataset = make_dataset(request.curves, request.frozen);
    const std::vector<Problem> problems =
        make_problems(dataset, request.candidates.mixtures, request.rules);
    const std::vector<Measurement>& measurements = dataset->measurements;

    // What needs no samples is done first, so that it does not delay a stop.
    Value inputs = request_tree(request);
    const std::string identity = fingerprint(inputs);
    inputs.add("prior_basis", list_of(measurements, [](const Measurement& measurement) {
                   return basis_tree(measurement.basis);
               }));
    Value data = list_of(
        measurements, [](const Measurement& measurement) { return curve_tree(measurement.curve); });

    const std::vector<double> priors = prior_probabilities(request.candidates.weights);
    const std::vector<Posterior> posteriors = sample(request, problems, priors, watch);

    Value::List candidates(problems.size());
    std::vector<std::vector<SizeDraw>> sizes(problems.size());
    Tasks(request.sampler.threads).outer(problems.size(), [&](std::size_t i) {
        candidates[i] = candidate_tree(problems[i], posteriors[i], priors[i], watch, sizes[i]);
    });

    std::vector<Estimate> estimates(posteriors.size());
    std::transform(posteriors.begin(), posteriors.end(), estimates.begin(),
                   [](const Posterior& posterior) { return posterior.estimate; });
    const Odds odds = weigh(candidates, estimates, data);
    const bool converged = std::all_of(estimates.begin(), estimates.end(),
                                       [](const Estimate& estimate) { return estimate.converged; });

    Value tree = begin_result(Format::selection, identity, status_after(watch.stop(), converged));
    tree.add("q_unit", q_unit_tree(dataset->q_unit))
        .add("length_unit", unit_name(dataset->q_unit, 1))
        .add("best", most_probable(odds.probabilities))
        .add("likelihood_weight", odds.likelihood_weight)
        .add("candidates", std::move(candidates))
        .add("size_distribution",
             size_distribution_tree(pool_draws(sizes, odds.probabilities), dataset->q_unit))
        .add("data", std::move(data))
        .add("request", std::move(inputs));
    tree.add("verdict", verdict_tree(tree));
    tree.add("advice", advice_tree(tree, request.decision));
    return tree;
}

} // namespace sasbayes
