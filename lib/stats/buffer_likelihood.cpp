// A bin's counts are the sample's own plus the buffer's. The buffer's true level has an exponential
// prior about the mean of the neighbouring bins (a flat one would add a count to every bin), so
// given its n measured counts it is gamma with shape n + 1, and its share of the sample's counts is
// negative binomial. The likelihood is that of the sample's counts, given the buffer's.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <vector>

#include "stats/likelihood.hpp"
#include "stats/noise_kernels.hpp"

namespace sasbayes {
namespace {

// Its generating function is ((1 - p) / (1 - p z))^shape.
struct NegativeBinomial {
    NegativeBinomial(double mean, double shape)
        : shape(shape), dispersion(mean / shape), rate(mean / (1 + dispersion)), p(rate / shape) {}

    [[nodiscard]] double log_generating(double z) const {
        return -shape * std::log1p(dispersion * (1 - z));
    }

    double shape;
    double dispersion;
    double rate; // shape * p
    double p;
};

// The exact recurrence that follows from the generating function's differential equation.
double log_sum_exactly(int counts, const NegativeBinomial& a, const NegativeBinomial& b) {
    double before = 0;
    double now = 1;
    double factorial = 1; // kept apart, so that the loop has no division
    for (int k = 0; k < counts; ++k) {
        const double next = ((a.p + b.p) * k + a.rate + b.rate) * now -
                            k * (a.p * b.p * (k - 1) + a.p * b.rate + b.p * a.rate) * before;
        before = now;
        now = next;
        factorial *= k + 1;
    }
    return a.log_generating(0) + b.log_generating(0) + std::log(now / factorial);
}

// The saddlepoint approximation with its second-order term (Daniels, Ann. Math. Statist. 25, 631,
// 1954). Here the saddlepoint z solves a quadratic.
double log_sum_by_saddlepoint(double counts, const NegativeBinomial& a, const NegativeBinomial& b) {
    const double first = a.rate / counts;
    const double second = b.rate / counts;
    const double gap = a.p - b.p + first - second;
    const double inverse_z =
        (a.p + b.p + first + second + std::sqrt(gap * gap + 4 * first * second)) / 2;
    double k2 = 0;
    double k3 = 0;
    double k4 = 0;
    double log_generating = 0;
    for (const NegativeBinomial* part : {&a, &b}) {
        const double mean = part->rate / (inverse_z - part->p);
        const double dispersion = mean / part->shape;
        const double variance = mean * (1 + dispersion);
        k2 += variance;
        k3 += variance * (1 + 2 * dispersion);
        k4 += variance * (1 + 6 * dispersion * (1 + dispersion));
        log_generating += part->log_generating(1 / inverse_z);
    }
    return log_generating + counts * std::log(inverse_z) - std::log(2 * std::numbers::pi * k2) / 2 +
           (3 * k4 * k2 - 5 * k3 * k3) / (24 * k2 * k2 * k2);
}

class BufferedCounts final : public Likelihood {
public:
    explicit BufferedCounts(const Curve& curve)
        : counts_(curve.intensity), exposure_(curve.exposure), level_(counts_.size()),
          shape_(counts_.size()), inverse_exposure_(padded(counts_.size()), 1),
          start_(padded(counts_.size())),
          one_count_(1 / std::accumulate(exposure_.begin(), exposure_.end(), 0.0)) {
        constexpr std::size_t reach = 5;
        std::vector<std::size_t> by_q(counts_.size());
        std::iota(by_q.begin(), by_q.end(), 0);
        std::stable_sort(by_q.begin(), by_q.end(),
                         [&](std::size_t a, std::size_t b) { return curve.q[a] < curve.q[b]; });
        for (std::size_t rank = 0; rank < by_q.size(); ++rank) {
            double near_counts = 0.5;
            double near_exposure = 0;
            const std::size_t end = std::min(rank + reach + 1, by_q.size());
            for (std::size_t other = rank - std::min(rank, reach); other < end; ++other) {
                near_counts += curve.buffer_counts[by_q[other]];
                near_exposure += curve.buffer_exposure[by_q[other]];
            }
            const std::size_t i = by_q[rank];
            shape_[i] = curve.buffer_counts[i] + 1;
            level_[i] = shape_[i] / (curve.buffer_exposure[i] + near_exposure / near_counts);
            inverse_exposure_[i] = 1 / exposure_[i];
            start_[i] = std::max((counts_[i] + 0.5) / exposure_[i] - level_[i], 0.0);
        }
    }

    [[nodiscard]] double log_likelihood(const AlignedVector& intensity,
                                        const Noise& noise) const override {
        constexpr double most_exact_counts = 24;
        const double shape = 1 / std::max(noise.model_error * noise.model_error, 1e-30);
        double sum = 0;
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            if (intensity[i] < 0) {
                return -std::numeric_limits<double>::infinity();
            }
            const NegativeBinomial own(exposure_[i] * intensity[i], shape);
            const NegativeBinomial buffer(exposure_[i] * noise.transmission * level_[i], shape_[i]);
            sum += counts_[i] <= most_exact_counts
                       ? log_sum_exactly(static_cast<int>(counts_[i]), own, buffer)
                       : log_sum_by_saddlepoint(counts_[i], own, buffer);
        }
        return sum;
    }

    void expand(const AlignedVector& about, const Noise& noise,
                Quadratic& quadratic) const override {
        AlignedVector& net = quadratic.target;
        AlignedVector& variance = quadratic.weight;
        for (std::size_t i = 0; i < net.size(); ++i) {
            const bool measured = i < counts_.size();
            net[i] = measured ? counts_[i] / exposure_[i] - noise.transmission * level_[i] : 0;
            variance[i] = measured ? buffer_variance(i, noise) : 0;
        }
        expand_about(net.data(), about.data(), one_count_,
                     {variance.data(), 1, inverse_exposure_.data(), noise.model_error}, net.size(),
                     quadratic.weight.data(), quadratic.target.data());
    }

    [[nodiscard]] const AlignedVector& observed() const override { return start_; }

    void moments(const AlignedVector& intensity, const Noise& noise, std::span<double> mean,
                 std::span<double> deviation) const override {
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            const double relative = noise.model_error * intensity[i];
            mean[i] = exposure_[i] * (intensity[i] + noise.transmission * level_[i]);
            deviation[i] =
                exposure_[i] * std::sqrt(intensity[i] * inverse_exposure_[i] + relative * relative +
                                         buffer_variance(i, noise));
        }
    }

private:
    // In units of the intensity: the buffer's counting noise, and the doubt about its level.
    [[nodiscard]] double buffer_variance(std::size_t i, const Noise& noise) const {
        const double level = noise.transmission * level_[i];
        return level * (inverse_exposure_[i] + level / shape_[i]);
    }

    std::vector<double> counts_;
    std::vector<double> exposure_;
    std::vector<double> level_; // the posterior mean of the buffer's
    std::vector<double> shape_;
    AlignedVector inverse_exposure_;
    AlignedVector start_;
    double one_count_;
};

} // namespace

std::shared_ptr<const Likelihood> buffer_likelihood(const Curve& curve) {
    return std::make_shared<BufferedCounts>(curve);
}

} // namespace sasbayes
