#include "stats/chain_summary.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace sasbayes {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

double mean_of(std::span<const double> values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double variance_of(std::span<const double> values) {
    const double mean = mean_of(values);
    double sum = 0;
    for (const double value : values) {
        sum += (value - mean) * (value - mean);
    }
    return sum / (static_cast<double>(values.size()) - 1);
}

// Of values centred on the mean of all chains, so that chains that disagree stay correlated.
double autocovariance(std::span<const double> centred, std::size_t length, std::size_t lag) {
    double sum = 0;
    for (std::size_t start = 0; lag < length && start + length <= centred.size(); start += length) {
        const std::span<const double> chain = centred.subspan(start, length);
        sum += std::transform_reduce(chain.begin() + lag, chain.end(), chain.begin(), 0.0);
    }
    return sum / static_cast<double>(centred.size());
}

// Geyer's initial positive sequence (Statistical Science 7, 473, 1992). Where correlations outlast
// a few lags it goes on with means of blocks, which keeps the cost linear.
double variance_of_mean(std::span<const double> centred, std::size_t length) {
    constexpr std::size_t longest_lag = 32;
    constexpr std::size_t block = 8;
    double sum = -autocovariance(centred, length, 0);
    for (std::size_t lag = 0; lag < longest_lag; lag += 2) {
        const double pair =
            autocovariance(centred, length, lag) + autocovariance(centred, length, lag + 1);
        if (!(pair > 0)) {
            return sum / static_cast<double>(centred.size());
        }
        sum += 2 * pair;
    }
    std::vector<double> means;
    for (std::size_t start = 0; start + length <= centred.size(); start += length) {
        for (std::size_t first = 0; first + block <= length; first += block) {
            means.push_back(mean_of(centred.subspan(start + first, block)));
        }
    }
    return variance_of_mean(means, length / block);
}

// Gelman et al., Bayesian Data Analysis, 3rd edition, section 11.4.
double split_r_hat(std::span<const double> samples, std::size_t chains) {
    const std::size_t length = samples.size() / chains;
    const std::size_t half = length / 2;
    std::vector<double> means;
    std::vector<double> variances;
    for (std::size_t part = 0; part < 2 * chains; ++part) {
        const auto values = samples.subspan(part / 2 * length + part % 2 * half, half);
        means.push_back(mean_of(values));
        variances.push_back(variance_of(values));
    }
    return std::sqrt(1 - 1 / static_cast<double>(half) + variance_of(means) / mean_of(variances));
}

} // namespace

double quantile(std::span<double> values, double probability) {
    if (values.empty()) {
        return unknown;
    }
    const double position = probability * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
    std::nth_element(values.begin(), below, values.end());
    const double part = position - std::floor(position);
    return part == 0 ? *below : std::lerp(*below, *std::min_element(below + 1, values.end()), part);
}

Interval interval(std::vector<double> values) {
    return {quantile(values, 0.5), quantile(values, 0.025), quantile(values, 0.975)};
}

ChainSummary summarise_chains(std::span<const double> samples, std::size_t chains) {
    ChainSummary summary{mean_of(samples), std::sqrt(variance_of(samples)), unknown, unknown};
    if (samples.empty()) {
        summary.sd = unknown;
    }
    if (chains == 0 || samples.size() < 4 * chains || !(summary.sd > 0)) {
        return summary;
    }
    std::vector<double> scaled(samples.begin(), samples.end());
    for (double& value : scaled) {
        value = (value - summary.mean) / summary.sd;
    }
    const double least_variance = 1 / static_cast<double>(samples.size());
    summary.effective_size =
        1 / std::max(variance_of_mean(scaled, samples.size() / chains), least_variance);
    summary.r_hat = split_r_hat(scaled, chains);
    return summary;
}

} // namespace sasbayes
