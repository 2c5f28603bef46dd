#include "selection/result/misfit.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>

namespace sasbayes {
namespace {

// On measured curves, right shapes need a relative error under 1% and sigmas scaled by less than
// 1.3. Clearly wrong ones need 7%, or a scale above 2.5. Poisson noise needs no scale.
constexpr double tolerated_misfit = 0.02;
constexpr double tolerated_error_scale = 1.5;
constexpr double alarm_level = 3; // standard deviations

double square(double value) {
    return value * value;
}

// The variance of a squared standard residual. It is larger for a few counts than for normal noise.
double spread_of_square(const Residuals& residuals, std::size_t i) {
    return residuals.counts ? 2 + 1 / residuals.expected[i] : 2;
}

// Rao's score test for one component of the variance being larger than assumed.
class Score {
public:
    void add(double share_of_variance, double excess, double spread) {
        sum_ += share_of_variance * excess / spread;
        information_ += square(share_of_variance) / spread;
    }
    [[nodiscard]] bool quiet() const { return sum_ <= alarm_level * std::sqrt(information_); }

private:
    double sum_ = 0;
    double information_ = 0;
};

} // namespace

double chi_squared(const Residuals& residuals) {
    double sum = 0;
    for (std::size_t i = 0; i < residuals.variance.size(); ++i) {
        sum += square(residuals.difference[i]) / residuals.variance[i];
    }
    return sum / static_cast<double>(residuals.variance.size());
}

double chi_squared_variance(const Residuals& residuals) {
    double sum = 0;
    for (std::size_t i = 0; i < residuals.variance.size(); ++i) {
        sum += spread_of_square(residuals, i);
    }
    return sum;
}

// Fisher scoring on f^2, from above. Halving the logarithm's steps keeps it from cycling.
double relative_misfit(const Residuals& residuals) {
    constexpr int steps = 16;
    double misfit_squared = 1e-2;
    double estimate = 0;
    for (int step = 0; step < steps; ++step) {
        double excess = 0;
        double weight = 0;
        for (std::size_t i = 0; i < residuals.variance.size(); ++i) {
            const double level = square(residuals.expected[i]);
            const double precision = 1 / (residuals.variance[i] + misfit_squared * level);
            const double unexplained = square(residuals.difference[i]) - residuals.variance[i];
            excess += (level * precision) * (unexplained * precision);
            weight += square(level * precision);
        }
        estimate = std::max(excess / weight, 0.0);
        misfit_squared = std::sqrt(misfit_squared * std::max(estimate, misfit_squared / 100));
    }
    return std::sqrt(estimate);
}

// Precise points test the relative error and noisy ones the scale, so neither hides the other.
bool adequate(const Residuals& residuals) {
    const double scale_squared = residuals.counts ? 1 : square(tolerated_error_scale);
    Score precise;
    Score noisy;
    for (std::size_t i = 0; i < residuals.variance.size(); ++i) {
        const double relative = square(tolerated_misfit * residuals.expected[i]);
        const double tolerated = scale_squared * residuals.variance[i] + relative;
        const double excess = square(residuals.difference[i]) / tolerated - 1;
        precise.add(relative / tolerated, excess, spread_of_square(residuals, i));
        noisy.add(1 - relative / tolerated, excess, spread_of_square(residuals, i));
    }
    return precise.quiet() && noisy.quiet();
}

// About zero, not about the mean: an offset is a systematic residual too.
double lag_one_autocorrelation(const std::vector<double>& values) {
    return std::inner_product(values.begin() + 1, values.end(), values.begin(), 0.0) /
           std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

} // namespace sasbayes
