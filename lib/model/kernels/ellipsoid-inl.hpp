// The orientation average of an ellipsoid of revolution. At the cosine u of the angle to its axis
// it scatters like a ball of radius r, with r^2 = equatorial^2 + (polar^2 - equatorial^2) u^2.
#if defined(SASBAYES_MODEL_ELLIPSOID_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SASBAYES_MODEL_ELLIPSOID_INL
#undef SASBAYES_MODEL_ELLIPSOID_INL
#else
#define SASBAYES_MODEL_ELLIPSOID_INL
#endif

#include "model/kernels/orientation-inl.hpp"
#include "model/kernels/waves-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

// Each average is of BallWave(q, r)^2 / r^6.
struct Ellipsoid {
    double polar;
    double equatorial;
    Fade polar_fade;
    Fade equatorial_fade;

    [[nodiscard]] HWY_INLINE Vec average(Vec q) const {
        const double range = std::abs(polar - equatorial);
        const double window = (Fade::length + unfaded_phase) / (2 * Lowest(q));
        if (range > 4 * window) {
            return by_ends(q, window);
        }
        const Vec loss = Loss(q * Splat(2 * std::min(polar, equatorial)), polar_fade);
        const bool faded = !AllBelow(loss, 1e-9);
        return AverageAboutAxis(q, 2 * range, [&](double sin, double cos) HWY_ATTR {
            const double r2 = square(equatorial * sin) + square(polar * cos);
            const Wave wave = BallWave(q, Splat(std::sqrt(r2)));
            return Splat(1 / (r2 * r2 * r2)) *
                   (faded ? FadedProduct(wave, wave, loss) : Square(wave.value));
        });
    }

    // Each size fades an oscillation by its own share of the phase. That is abrupt in the angle,
    // and only the sum over sizes is smooth, so `extent` must be the same for all of them.
    [[nodiscard]] HWY_INLINE Vec average_in_distribution(Vec q, double extent) const {
        return AverageAboutAxis(q, extent, [&](double sin, double cos) HWY_ATTR {
            const double r2 = square(equatorial * sin) + square(polar * cos);
            const double r = std::sqrt(r2);
            const double inverse_r2 = 1 / r2;
            const Vec phase = q * Splat(2 * r * inverse_r2);
            // A small share grows as the size's square, so the fade is stretched to last as long.
            const auto kept = [&](double part, Fade fade) HWY_ATTR {
                return Splat(1) - Loss(phase * Splat(square(part) / 2), {fade.start / 2});
            };
            const Vec loss =
                Splat(1) - kept(equatorial * sin, equatorial_fade) * kept(polar * cos, polar_fade);
            const Wave wave = BallWave(q, Splat(r));
            return Splat(inverse_r2 * inverse_r2 * inverse_r2) * FadedProduct(wave, wave, loss);
        });
    }

private:
    // The slow and the fast part of a ball's intensity cancel near q r = 0, so they stay together.
    static constexpr double unfaded_phase = 4;

    [[nodiscard]] double slope() const { return (polar - equatorial) * (polar + equatorial); }
    [[nodiscard]] double cosine_at(double r) const {
        return std::sqrt((r - equatorial) * (r + equatorial) / slope());
    }

    // When q r passes through many periods, the fast part counts only near the two ends.
    [[nodiscard]] HWY_NOINLINE Vec by_ends(Vec q, double window) const {
        const double least = std::min(polar, equatorial);
        const double most = std::max(polar, equatorial);
        const double phase = 2 * Highest(q) * window;
        const auto over = [&](double from, double to, const auto& integrand) HWY_ATTR {
            return IntegrateChirp(cosine_at(from), cosine_at(to), phase, [&](double u) HWY_ATTR {
                const double r2 = square(equatorial) * (1 - u) * (1 + u) + square(polar * u);
                const double r = std::sqrt(r2);
                const Vec loss = Loss(q * Splat(2 * std::abs(r - from)), {unfaded_phase});
                return Splat(1 / (r2 * r2 * r2)) * integrand(BallWave(q, Splat(r)), loss);
            });
        };
        const Vec least_kept = Splat(1) - Loss(q * Splat(2 * least), polar_fade);
        const Vec most_kept = Splat(1) - Loss(q * Splat(2 * most), polar_fade);
        const Vec near = over(least, least + window, [&](Wave wave, Vec loss) HWY_ATTR {
            return FadedProduct(wave, wave, Splat(1) - least_kept * (Splat(1) - loss));
        });
        const Vec far = AllBelow(most_kept, 1e-9)
                            ? Splat(0)
                            : over(most, most - window, [&](Wave wave, Vec loss) HWY_ATTR {
                                  return (loss - Splat(1)) * Ripple(wave, wave);
                              });
        const Moments from = moments(least + window, least + window);
        const Moments to = moments(most, least + window);
        const Vec slow = hn::MulAdd(q * q, Splat(std::abs(to.fourth - from.fourth)),
                                    Splat(std::abs(to.sixth - from.sixth)));
        return near + most_kept * far + slow * Splat(0.5 / (pi * pi));
    }

    struct Moments {
        double fourth;
        double sixth;
    };

    // Antiderivatives in u of r^-4 and r^-6, for use from the radius `start` up.
    [[nodiscard]] Moments moments(double r, double start) const {
        const double a = square(equatorial);
        const double root = std::sqrt(std::abs(slope()));
        const double z = 1 / (r * r);
        if (equatorial < 0.05 * start) {
            // On a needle the closed forms cancel.
            const double t = a * z;
            return {z / (r * root) * (1. / 3 + t / 10 + 3 * t * t / 56),
                    z * z / (r * root) * (1. / 5 + t / 14 + t * t / 24)};
        }
        const double u = cosine_at(r);
        const double second =
            (polar > equatorial ? std::atan(u * root / equatorial) : std::asinh(u * root / r)) /
            (equatorial * root);
        const double fourth = (u * z + second) / (2 * a);
        return {fourth, (u * z * z + 3 * fourth) / (4 * a)};
    }
};

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
