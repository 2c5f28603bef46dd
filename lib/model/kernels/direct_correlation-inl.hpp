// What the structure factors of spheres share.
#if defined(SASBAYES_MODEL_DIRECT_CORRELATION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SASBAYES_MODEL_DIRECT_CORRELATION_INL
#undef SASBAYES_MODEL_DIRECT_CORRELATION_INL
#else
#define SASBAYES_MODEL_DIRECT_CORRELATION_INL
#endif

#include <algorithm>
#include <cmath>

#include "model/kernels/waves-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

// Spheres cannot fill more.
constexpr double closest_packing = 0.74;

// A factor that makes a kernel NaN where its formula has no meaning.
constexpr double nan_unless(bool meaningful) {
    return meaningful ? 1 : std::numeric_limits<double>::quiet_NaN();
}

// The integral of (a + b s + c s^3) s^2 sin(k s) / (k s) from s = 0 to 1.
HWY_INLINE Vec CoreTransform(Vec k, Vec inverse_k, double a, double b, double c) {
    const auto near = k < Splat(0.4);
    const SineCosine phase = SinCos(k);
    const Vec z = inverse_k * inverse_k;
    const Vec of_sin = inverse_k * Polynomial(z, a + 2 * b + 4 * c, -24 * c);
    const Vec of_cos = Polynomial(z, -a - b - c, 2 * b + 12 * c, -24 * c);
    const Vec closed =
        z * hn::MulAdd(of_sin, phase.sin,
                       hn::MulAdd(of_cos, phase.cos, z * Polynomial(z, -2 * b, 24 * c)));
    if (hn::AllFalse(Doubles(), near)) {
        return closed;
    }
    const auto moment = [=](double n) {
        return a * (1 / (n + 3)) + b * (1 / (n + 4)) + c * (1 / (n + 6));
    };
    return hn::IfThenElse(near,
                          Polynomial(k * k, moment(0), -moment(2) / 6, moment(4) / 120,
                                     -moment(6) / 5040, moment(8) / 362880),
                          closed);
}

// The first peaks narrow as the packing grows, and later ones are broad.
inline Detail liquid_detail(double diameter, double packing) {
    const double sharpness = 2 + 3 / std::pow(1 - std::min(packing, closest_packing), 2.6);
    return {.extent = sharpness * diameter, .phase = 15 * sharpness, .lasting = diameter};
}

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
