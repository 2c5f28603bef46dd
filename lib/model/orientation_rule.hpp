// Quadrature over the angle between q and a particle's axis, for an integrand that is even in its
// cosine and oscillates by at most `phase` radians a radian.
#pragma once

#include <cstddef>
#include <span>

#include "model/gauss_rule.hpp"

namespace sasbayes {

struct Direction {
    double sin;
    double cos;
    double weight;
};

// Half a Gauss-Legendre rule in the cosine, good to about 1e-7. It is empty beyond the largest one
// that is kept; the angle is then cut into panels.
std::span<const Direction> orientation_rule(double phase);

// A whole rule on [0, 1] with at least `count` nodes, up to panel_nodes.
std::span<const GaussNode> interval_rule(double count);

constexpr std::size_t panel_nodes = 128;
constexpr double panel_phase = 420; // what one panel can follow
std::span<const GaussNode> panel_rule();

// An average would take seconds beyond this, so it is NaN.
constexpr double greatest_orientation_phase = 2e6;

} // namespace sasbayes
