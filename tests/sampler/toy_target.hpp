// A target from a plain function, without latent variables.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "sampler/target.hpp"

namespace sasbayes {

struct ToyTarget final : Target {
    using LogLikelihood = std::function<double(std::span<const double>)>;

    // `count` exchangeable blocks of `size` coordinates. `width` is the scale of the likelihood's
    // features, which stands in for the residuals' curvature.
    ToyTarget(const char* prior, std::size_t size, std::size_t count, double width,
              LogLikelihood log_likelihood)
        : width(width), width_above_zero(width), log_likelihood(std::move(log_likelihood)) {
        space.add_group(std::vector<Prior>(size, Prior::parse(prior)), count, 0);
        record_size = space.dimension();
    }

    struct ToyProbe final : Probe {
        explicit ToyProbe(const ToyTarget& target) : target(target) {}

        double log_weight(std::span<const double> x, Random& /*random*/,
                          std::span<double> record) override {
            std::copy(x.begin(), x.end(), record.begin());
            return target.log_likelihood(x);
        }
        double profile(std::span<const double> x, Goal /*goal*/, std::span<double> record,
                       AlignedVector& residuals) override {
            residuals.assign(padded(x.size()), 0);
            std::transform(x.begin(), x.end(), residuals.begin(), [&](double value) {
                return value / (x[0] < 0 ? target.width : target.width_above_zero);
            });
            std::copy(x.begin(), x.end(), record.begin());
            return target.log_likelihood(x);
        }
        void coordinates_of(std::span<const double> record, std::span<double> x) override {
            std::copy(record.begin(), record.end(), x.begin());
        }

        const ToyTarget& target;
    };

    [[nodiscard]] std::unique_ptr<Probe> probe() const override {
        return std::make_unique<ToyProbe>(*this);
    }

    double width;
    double width_above_zero;
    LogLikelihood log_likelihood;
};

} // namespace sasbayes
