#include "model/form_factor.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "support/error.hpp"

namespace sasbayes {
namespace {

class BuiltIn final : public FormFactor {
public:
    BuiltIn(const Shape& shape, std::span<const DistributedSize> sizes)
        : shape_(shape), ensemble_(shape, sizes) {}

    void prepare(std::span<const double> values, const PointSet& set) override {
        ensemble_.prepare(values, set.highest_q(), set.washed_out());
        volume_ = ensemble_.mean(shape_.volume);
    }

    [[nodiscard]] Detail detail() const override { return ensemble_.detail(); }

    [[nodiscard]] Packing packing() const override {
        const bool hollow = shape_.outer_volume != nullptr && volume_ > 0;
        return {shape_.effective_radius != nullptr ? ensemble_.mean(shape_.effective_radius) : 0,
                hollow ? ensemble_.mean(shape_.outer_volume) / volume_ : 1};
    }

    [[nodiscard]] bool costly() const override { return shape_.costly || ensemble_.distributed(); }

    void evaluate(Points points, double factor, double* out) override {
        if (volume_ == 0) {
            std::fill_n(out, points.count, 0.0);
            return;
        }
        Ensemble::Values values = ensemble_.values();
        const double scale = factor / volume_;
        Job job{values.data(), ensemble_.fades(),       points, scale, false,
                out,           ensemble_.upper_values()};
        ensemble_.for_each(Ensemble::all, values, [&](double weight) {
            job.weight = scale * weight;
            shape_.kernel(job);
            job.add = true;
        });
    }

private:
    const Shape& shape_;
    Ensemble ensemble_;
    double volume_ = 0;
};

class Callback final : public FormFactor {
public:
    explicit Callback(const UserShape& shape) : shape_(shape) {}

    void prepare(std::span<const double> values, const PointSet& /*set*/) override {
        values_ = values.first(shape_.parameters.size());
    }

    // Nothing is known of the formula. Its lengths are taken as radii that add up, and its q's as
    // the widths of peaks, on top of a fine logarithmic grid.
    [[nodiscard]] Detail detail() const override {
        double extent = 0;
        for (std::size_t i = 0; i < values_.size(); ++i) {
            const int power = shape_.parameters[i].length_power;
            if (power != 0 && values_[i] != 0) {
                extent += (power > 0 ? 2 : 4) * std::pow(std::abs(values_[i]), 1.0 / power);
            }
        }
        return {.extent = extent, .lasting = extent, .kinked = true};
    }

    [[nodiscard]] Packing packing() const override { return {}; }
    [[nodiscard]] bool costly() const override { return false; }

    void evaluate(Points points, double factor, double* out) override {
        shape_.intensity({points.q, points.count}, values_, {out, points.count});
        for (std::size_t i = 0; i < points.count; ++i) {
            if (!std::isfinite(out[i])) {
                throw Error(Fault::callback_failed,
                            fmt::format("the shape '{}' gave {} at q = {:.6g} 1/A", shape_.name,
                                        out[i], points.q[i]));
            }
            out[i] *= factor;
        }
    }

private:
    const UserShape& shape_;
    std::span<const double> values_;
};

} // namespace

std::unique_ptr<FormFactor> make_form_factor(const Shape& shape,
                                             std::span<const DistributedSize> sizes) {
    return std::make_unique<BuiltIn>(shape, sizes);
}

std::unique_ptr<FormFactor> make_form_factor(const UserShape& shape) {
    return std::make_unique<Callback>(shape);
}

} // namespace sasbayes
