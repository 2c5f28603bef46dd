// Two convex bodies exclude each other from 2 V + 2 S M on average, with S the surface and M the
// mean radius of curvature (Isihara, J. Chem. Phys. 18, 1446, 1950).
#include "model/excluded_volume.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "model/shape.hpp"

namespace sasbayes {
namespace {

double effective_radius(double volume, double surface, double curvature_radius) {
    return std::cbrt(3 / (16 * pi) * (volume + surface * curvature_radius));
}

} // namespace

double cylinder_effective_radius(double radius, double length) {
    return effective_radius(pi * radius * radius * length, 2 * pi * radius * (radius + length),
                            (length + pi * radius) / 4);
}

double ellipsoid_effective_radius(double polar, double equatorial) {
    if (polar == equatorial || polar * equatorial == 0) {
        return std::min(polar, equatorial);
    }
    const double ratio = std::min(polar, equatorial) / std::max(polar, equatorial);
    const double eccentricity = std::sqrt((1 - ratio) * (1 + ratio));
    const double volume = 4 * pi / 3 * polar * equatorial * equatorial;
    // S M / V is the same for a prolate and an oblate body.
    const double circular = 1 + std::asin(eccentricity) / (eccentricity * ratio);
    const double hyperbolic = 1 + ratio * ratio * std::asinh(eccentricity / ratio) / eccentricity;
    return effective_radius(volume, 0.75 * volume * circular, hyperbolic);
}

double box_effective_radius(double a, double b, double c) {
    std::array edges{a, b, c};
    std::sort(edges.begin(), edges.end());
    if (edges[1] - edges[0] > edges[2] - edges[1]) {
        std::swap(edges[0], edges[2]);
    }
    return cylinder_effective_radius(std::sqrt(edges[0] * edges[1] / pi), edges[2]);
}

} // namespace sasbayes
