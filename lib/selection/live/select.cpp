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

std::vector<Standing> standings_of(std::span<const Posterior> posteriors,
                                   std::span<const double> priors) {
    std::vector<double> scores;
    std::vector<double> errors;
    for (std::size_t i = 0; i < posteriors.size(); ++i) {
        scores.push_back(std::log(priors[i]) - posteriors[i].estimate.free_energy);
        errors.push_back(posteriors[i].estimate.error);
    }
    const std::vector<double> probabilities = normalised(scores);
    std::vector<Standing> standings;
    for (std::size_t i = 0; i < posteriors.size(); ++i) {
        standings.push_back(
            {priors[i], probabilities[i], probability_error(probabilities, errors, i)});
    }
    return standings;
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
    const std::vector<Standing> standings = standings_of(posteriors, priors);

    Value::List candidates(problems.size());
    std::vector<std::vector<SizeDraw>> sizes(problems.size());
    Tasks(request.sampler.threads).outer(problems.size(), [&](std::size_t i) {
        candidates[i] = candidate_tree(problems[i], posteriors[i], standings[i], watch, sizes[i]);
    });

    std::vector<double> probabilities(standings.size());
    std::transform(standings.begin(), standings.end(), probabilities.begin(),
                   [](const Standing& standing) { return standing.probability; });
    const bool converged =
        std::all_of(posteriors.begin(), posteriors.end(),
                    [](const Posterior& posterior) { return posterior.estimate.converged; });

    Value tree = begin_result(Format::selection, identity, status_after(watch.stop(), converged));
    tree.add("q_unit", q_unit_tree(dataset->q_unit))
        .add("length_unit", unit_name(dataset->q_unit, 1))
        .add("best", most_probable(probabilities))
        .add("candidates", std::move(candidates))
        .add("size_distribution",
             size_distribution_tree(pool_draws(sizes, probabilities), dataset->q_unit))
        .add("data", std::move(data))
        .add("request", std::move(inputs));
    tree.add("verdict", verdict_tree(tree));
    tree.add("advice", advice_tree(tree, request.decision));
    return tree;
}

} // namespace sasbayes
