// The paper's model and likelihood as anyone would first write them: scalar loops on libm.
#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <vector>

struct PlainSpheres {
    PlainSpheres(std::span<const double> q, std::span<const double> counts)
        : q(q.begin(), q.end()), counts(counts.begin(), counts.end()) {
        for (const double count : counts) {
            log_factorials += std::lgamma(count + 1);
        }
    }

    // The values are radius (nm) and scale for each sphere, then the background.
    [[nodiscard]] double log_likelihood(std::span<const double> values) const {
        double sum = -log_factorials;
        for (std::size_t i = 0; i < q.size(); ++i) {
            double mean = values.back();
            for (std::size_t k = 0; k + 1 < values.size(); k += 2) {
                const double radius = values[k];
                const double x = q[i] * radius;
                const double f = (std::sin(x) - x * std::cos(x)) / (x * x * x);
                mean += values[k + 1] * 1.2 * std::numbers::pi * radius * radius * radius * f * f;
            }
            sum += counts[i] * std::log(mean) - mean;
        }
        return sum;
    }

    std::vector<double> q;
    std::vector<double> counts;
    double log_factorials = 0;
};
