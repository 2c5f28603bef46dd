#include "model/ensemble.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sasbayes {
namespace {

// Over a distribution of scale w in ln s, an oscillation of phase p averages to about
// exp(-(p w)^2 / 2). These are values of p w.
constexpr double fade_depth = 4.8;      // the fade itself starts gently
constexpr double alias_depth = 5.3;     // of the trapezoid rule's first alias
constexpr double resolved_depth = 3;    // beyond it, a grid in q may sample more coarsely
constexpr double smooth_bandwidth = 14; // in ln s, of kernels that do not oscillate

} // namespace

Ensemble::Ensemble(const Shape& shape, std::span<const DistributedSize> sizes)
    : shape_(&shape), sizes_(sizes.begin(), sizes.end()) {}

void Ensemble::prepare(std::span<const double> values, double highest_q, double washed_out) {
    const std::size_t count = shape_->parameters.size();
    std::copy_n(values.begin(), count, values_.begin());
    upper_values_ = values_;
    visible_phases_.fill(0);
    fades_.fill({washed_out});
    distributed_ = 0;
    for (std::size_t i = 0; i < sizes_.size(); ++i) {
        const std::size_t parameter = sizes_[i].parameter;
        const ParameterSpec& spec = shape_->parameters[parameter];
        const Spread spread{sizes_[i].distribution, values[parameter], values[count + i]};
        if (spread.width < least_width) {
            continue;
        }
        distributed_ |= 1U << parameter;
        const double scale = spread.log_scale();
        const double fade =
            std::min(std::max(fade_depth / scale, shape_->earliest_fade), washed_out);
        fades_[parameter].start = fade;
        visible_phases_[parameter] = std::min(resolved_depth / scale, washed_out / 2);
        upper_values_[parameter] *= spread.upper_ratio();
        const double faded =
            std::max(fade + 1.25 * fades_[parameter].length, shape_->faded_bandwidth);
        const double phase = std::min(highest_q * extent_alone(parameter), faded);
        const double bandwidth = alias_depth / scale + std::max(phase, smooth_bandwidth);
        spread.fill_nodes(2 * pi / bandwidth, spec.least_power, 1 / highest_q, nodes_[parameter]);
    }
}

double Ensemble::extent_alone(std::size_t parameter) const {
    Values alone = upper_values_;
    for (std::size_t other = 0; other < shape_->parameters.size(); ++other) {
        if (other != parameter && shape_->parameters[other].is_size) {
            alone[other] = 0;
        }
    }
    return shape_->detail(alone.data()).extent;
}

Detail Ensemble::detail() const {
    Detail detail = shape_->detail(upper_values_.data());
    if (distributed_ != 0) {
        Values sharp = values_;
        for (std::size_t parameter = 0; parameter < sharp.size(); ++parameter) {
            if (distributed(parameter)) {
                sharp[parameter] = 0;
                detail.phase += visible_phases_[parameter];
            }
        }
        detail.lasting = shape_->detail(sharp.data()).lasting;
    }
    return detail;
}

Bandwidth Ensemble::bandwidth() const {
    Bandwidth result{detail()};
    // Beats between sizes outlast their own oscillations.
    if (std::has_single_bit(distributed_) && shape_->detail(values_.data()).phase == 0) {
        const auto parameter = static_cast<std::size_t>(std::countr_zero(distributed_));
        const double least_extent =
            extent_alone(parameter) * nodes_[parameter].front().size / upper_values_[parameter];
        result.quiet_q = (fades_[parameter].start + fades_[parameter].length) / least_extent;
    }
    result.detail.phase += distributed() ? smooth_bandwidth : 0;
    return result;
}

double Ensemble::mean(Shape::Measure measure) const {
    if (measure == nullptr) {
        return 1;
    }
    Values values = values_;
    double sum = 0;
    for_each(all, values, [&](double weight) { sum += weight * measure(values.data()); });
    return sum;
}

} // namespace sasbayes
