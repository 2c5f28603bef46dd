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

// One of `panels` equal parts of the angles from 0 to pi / 2.
inline std::span<const Direction> panel_directions(std::size_t panel, std::size_t panels,
                                                   std::array<Direction, panel_nodes>& directions) {
    const std::span<const GaussNode> rule = panel_rule();
    const double width = pi / 2 / static_cast<double>(panels);
    double sin[panel_nodes];
    double cos[panel_nodes];
    for (std::size_t i = 0; i < panel_nodes; ++i) {
        sin[i] = width * (static_cast<double>(panel) + rule[i].x);
    }
    for (std::size_t i = 0; i < panel_nodes; i += lanes) {
        const SineCosine angle = SinCos(Read(sin + i));
        Write(angle.sin, sin + i);
        Write(angle.cos, cos + i);
    }
    for (std::size_t i = 0; i < panel_nodes; ++i) {
        directions[i] = {sin[i], cos[i], width * rule[i].weight * sin[i]};
    }
    return directions;
}

// The mean of integrand(sin, cos) over the angle to an axis. Its phase changes with that angle no
// faster than q * extent.
template <typename Integrand>
HWY_INLINE Vec AverageAboutAxis(Vec q, double extent, const Integrand& integrand) {
    const double phase = Highest(q) * extent;
    if (!(phase <= greatest_orientation_phase)) {
        return Splat(std::numeric_limits<double>::quiet_NaN());
    }
    const std::span<const Direction> whole = orientation_rule(phase);
    const std::size_t panels =
        whole.empty() ? static_cast<std::size_t>(phase * pi / 2 / panel_phase) + 1 : 1;
    std::array<Direction, panel_nodes> buffer;
    Vec sum = Splat(0);
    for (std::size_t panel = 0; panel < panels; ++panel) {
        for (const Direction& direction :
             whole.empty() ? panel_directions(panel, panels, buffer) : whole) {
            sum = hn::MulAdd(Splat(direction.weight), integrand(direction.sin, direction.cos), sum);
        }
    }
    return sum;
}

// The same over the azimuth, for an integrand with two mirror planes. The midpoint rule is a Gauss
// rule here.
template <typename Integrand>
HWY_INLINE Vec AverageInPlane(Vec q, double extent, const Integrand& integrand) {
    const double phase = Highest(q) * extent;
    if (!(phase <= greatest_orientation_phase)) {
        return Splat(std::numeric_limits<double>::quiet_NaN());
    }
    const auto count = static_cast<std::size_t>(0.25 * phase + 0.5 * std::sqrt(phase) + 3);
    const double step = pi / 2 / static_cast<double>(count);
    Vec sum = Splat(0);
    for (std::size_t first = 0; first < count; first += lanes) {
        const SineCosine angles =
            SinCos(hn::Iota(Doubles(), static_cast<double>(first) + 0.5) * Splat(step));
        double sin[lanes];
        double cos[lanes];
        Write(angles.sin, sin);
        Write(angles.cos, cos);
        for (std::size_t i = 0; i < std::min(lanes, count - first); ++i) {
            sum = sum + integrand(sin[i], cos[i]);
        }
    }
    return sum * Splat(1 / static_cast<double>(count));
}

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
