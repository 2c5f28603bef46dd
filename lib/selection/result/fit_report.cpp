#include "selection/result/fit_report.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <gsl/gsl_cdf.h>

#include "stats/chain_summary.hpp"

namespace sasbayes {
namespace {

std::vector<std::size_t> ascending_order(const std::vector<double>& q) {
    std::vector<std::size_t> order(q.size());
    std::iota(order.begin(), order.end(), 0);
    if (!std::is_sorted(q.begin(), q.end())) {
        std::stable_sort(order.begin(), order.end(),
                         [&](std::size_t a, std::size_t b) { return q[a] < q[b]; });
    }
    return order;
}

} // namespace

FitReport::FitReport(const Problem& problem, Evaluator& evaluator, std::span<const double> map,
                     std::size_t curve)
    : evaluator_(evaluator), data_(problem.dataset->measurements[curve].curve),
      model_(problem.curves[curve]), curve_(curve), expected_(data_.q.size()),
      deviation_(data_.q.size()), stated_deviation_(data_.q.size()) {
    // Noise that the user fixed counts as stated. Noise that was inferred is misfit.
    std::vector<double> stated(map.begin(), map.end());
    const auto reset = [&](int index, double value) {
        if (index != Variable::none && !noise_inferred() &&
            (problem.variables[index].free() ||
             problem.variables[index].tied_to != Variable::none)) {
            stated[index] = value;
        }
    };
    reset(model_.error_scale, 1);
    reset(model_.model_error, 0);
    evaluator.predict(stated, curve, expected_, stated_deviation_);
    evaluator.predict(map, curve, expected_, deviation_);
    const std::span<const double> intensity = evaluator.intensity(map, curve);
    intensity_.assign(intensity.begin(), intensity.end());
    for (std::size_t i = 0; i < intensity_.size(); ++i) {
        weight_.push_back(deviation_[i] > 0 ? std::pow(exposure(i) / deviation_[i], 2) : 0);
    }
}

double FitReport::exposure(std::size_t point) const {
    return data_.counts ? data_.exposure[point] : 1;
}

bool FitReport::noise_inferred() const {
    return !data_.counts && data_.sigma.empty();
}

Contribution FitReport::contribution(std::span<const double> values, std::size_t component,
                                     std::span<const double> total) const {
    const double scale = values[model_.components[component].scale];
    const std::span<const double> unit = evaluator_.component(values, curve_, component);
    double signal = 0;
    double weights = 0;
    double mean = 0;
    double squares = 0;
    for (std::size_t i = 0; i < unit.size(); ++i) {
        const double part = scale * unit[i];
        // A negative background can bring the total below its parts.
        signal += part > 0 ? part / std::max(total[i], part) : 0;
        weights += weight_[i];
        mean += weight_[i] * part;
        squares += weight_[i] * part * part;
    }
    return {signal, std::max(0.0, squares - mean * (mean / weights))};
}

void FitReport::add_draw(std::span<const double> values, std::span<Contribution> contributions) {
    const std::span<const double> intensity = evaluator_.intensity(values, curve_);
    draws_.emplace_back(intensity.begin(), intensity.end());
    for (std::size_t component = 0; component < contributions.size(); ++component) {
        const Contribution here = contribution(values, component, draws_.back());
        contributions[component].signal += here.signal;
        contributions[component].chi_squared += here.chi_squared;
    }
}

Value FitReport::fit_tree() const {
    Value::Numbers low;
    Value::Numbers high;
    Value::Numbers residuals;
    std::vector<double> at_point(draws_.size());
    for (std::size_t i = 0; i < intensity_.size(); ++i) {
        std::transform(draws_.begin(), draws_.end(), at_point.begin(),
                       [i](const std::vector<double>& draw) { return draw[i]; });
        low.push_back(quantile(at_point, 0.025));
        high.push_back(quantile(at_point, 0.975));
        residuals.push_back((data_.intensity[i] - expected_[i]) / deviation_[i]);
    }
    Value tree = Value::object();
    tree.add("intensity", intensity_)
        .add("low", std::move(low))
        .add("high", std::move(high))
        .add("expected", expected_)
        .add("residuals", std::move(residuals));
    return tree;
}

// Gelman, Meng and Stern (Statistica Sinica 6, 733, 1996), with the replicates' chi-squared taken
// as the gamma distribution of the same mean and variance.
double FitReport::predictive_p(const Residuals& at_map) const {
    const auto points = static_cast<double>(at_map.variance.size());
    const double scale = chi_squared_variance(at_map) / points;
    double sum = 0;
    for (const std::vector<double>& draw : draws_) {
        double observed = 0;
        for (std::size_t i = 0; i < draw.size(); ++i) {
            const double mean = expected_[i] + exposure(i) * (draw[i] - intensity_[i]);
            const double residual = (data_.intensity[i] - mean) / stated_deviation_[i];
            observed += stated_deviation_[i] > 0 ? residual * residual : 0;
        }
        sum += std::isfinite(observed) ? gsl_cdf_gamma_Q(observed, points / scale, scale) : 0;
    }
    return sum / static_cast<double>(draws_.size());
}

Value FitReport::check_tree(const Value& parameters) const {
    Residuals residuals;
    residuals.counts = data_.counts;
    std::vector<double> standard{0.0};
    for (const std::size_t i : ascending_order(data_.q)) {
        // A count that is certain to be zero tests nothing.
        if (stated_deviation_[i] > 0) {
            residuals.expected.push_back(expected_[i]);
            residuals.difference.push_back(data_.intensity[i] - expected_[i]);
            residuals.variance.push_back(stated_deviation_[i] * stated_deviation_[i]);
            standard.push_back(residuals.difference.back() / deviation_[i]);
        }
    }
    const double correlation = lag_one_autocorrelation(standard);
    const bool systematic = correlation > 3 / std::sqrt(static_cast<double>(standard.size()));
    const bool inferred = noise_inferred();
    if (inferred && correlation > 0) {
        // Without sigmas, only the scatter from point to point is known to be noise.
        for (double& variance : residuals.variance) {
            variance *= 1 - correlation;
        }
    }
    const auto median = [&](int index) {
        return index == Variable::none ? Value() : parameters.item(index)["median"];
    };
    const char* noise = data_.counts ? "poisson" : "stated";
    Value tree = Value::object();
    tree.add("adequate", adequate(residuals))
        .add("noise", inferred ? "inferred" : noise)
        .add("error_scale", median(model_.error_scale))
        .add("model_error", median(model_.model_error))
        .add("chi_squared", inferred ? NAN : chi_squared(residuals))
        .add("misfit", relative_misfit(residuals))
        .add("autocorrelation", correlation)
        .add("systematic", systematic)
        .add("predictive_p", inferred ? NAN : predictive_p(residuals));
    return tree;
}

} // namespace sasbayes
