// Averages over the orientations of a particle.
#if defined(SASBAYES_MODEL_ORIENTATION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SASBAYES_MODEL_ORIENTATION_INL
#undef SASBAYES_MODEL_ORIENTATION_INL
#else
#define SASBAYES_MODEL_ORIENTATION_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "model/kernels/job-inl.hpp"
#include "model/orientation_rule.hpp"

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

HWY_INLINE double Highest(Vec x) {
    return hn::GetLane(hn::MaxOfLanes(Doubles(), x));
}

HWY_INLINE double Lowest(Vec x) {
    return hn::GetLane(hn::MinOfLanes(Doubles(), x));
}

// The integral of an integrand whose phase changes by `phase` in all, at most quadratically.
template <typename Integrand>
HWY_INLINE Vec IntegrateChirp(double from, double to, double phase, const Integrand& integrand) {
    if (!(phase <= greatest_orientation_phase)) {
        return Splat(std::numeric_limits<double>::quiet_NaN());
    }
    const auto panels = static_cast<std::size_t>(phase / 200) + 1;
    const double share = panels == 1 ? phase : 300; // of the steepest panel
    const std::span<const GaussNode> rule =
        interval_rule(0.33 * share + 0.6 * std::sqrt(share) + 4);
    const double width = (to - from) / static_cast<double>(panels);
    Vec sum = Splat(0);
    for (std::size_t panel = 0; panel < panels; ++panel) {
        const double start = from + width * static_cast<double>(panel);
        for (const GaussNode& node : rule) {
            sum = hn::MulAdd(Splat(node.weight), integrand(start + width * node.x), sum);
        }
    }
    return sum * Splat(std::abs(width));
}

// The mean of integrand(sin, cos); NaN if there is no rule.
template <typename Integrand>
HWY_INLINE Vec Average(std::span<const Direction> rule, const Integrand& integrand) {
    Vec sum = Splat(rule.empty() ? std::numeric_limits<double>::quiet_NaN() : 0);
    for (const Direction& direction : rule) {
        sum = hn::MulAdd(Splat(direction.weight), integrand(direction.sin, direction.cos), sum);
    }
    return sum;
}

// That over the sphere, if the phase changes with the angle no faster than q * extent.
template <typename Integrand>
HWY_INLINE Vec AverageAboutAxis(Vec q, double extent, const Integrand& integrand) {
    std::vector<Direction> storage;
    return Average(orientation_rule(Orientations::sphere, Highest(q) * extent, storage), integrand);
}

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
