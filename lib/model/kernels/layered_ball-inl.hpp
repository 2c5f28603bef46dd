// Two concentric balls, each with the step in SLD at its surface.
#if defined(SASBAYES_MODEL_LAYERED_BALL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SASBAYES_MODEL_LAYERED_BALL_INL
#undef SASBAYES_MODEL_LAYERED_BALL_INL
#else
#define SASBAYES_MODEL_LAYERED_BALL_INL
#endif

#include "model/kernels/waves-inl.hpp"
#include "simd/padded.hpp"

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

struct LayeredBall {
    Layers layers;
    double factor;
    double inner_step;
    double outer_step;

    HWY_NOINLINE void evaluate(const Job& job) const {
        Evaluate(job, intensity_unit * square(ball_factor) * factor,
                 [*this](Vec q, Vec inverse_q) HWY_ATTR {
                     const Wave inner = Scaled(BallWave(q, Splat(layers.core)), Splat(inner_step));
                     const Wave outer =
                         Scaled(BallWave(q, Splat(layers.core + layers.shell)), Splat(outer_step));
                     return layers.squared_sum(q, inner, outer) * Square(Cube(inverse_q));
                 });
    }

    // With x = q core and t = q shell, the outer ball's wave is c cos t + s sin t, where c and s
    // are the inner ball's value and quadrature, plus t (-cos x, sin x). The factors are times q^6.
    HWY_NOINLINE void add_harmonics(const Job& job) const {
        const LayeredBall ball = *this;
        const Points points = job.points;
        double* const out = job.out;
        const Vec weight = Splat(job.weight * intensity_unit * square(ball_factor) * factor);
        for (std::size_t i = 0; i < points.count; i += lanes) {
            const auto add = [&](std::size_t harmonic, Vec value) HWY_ATTR {
                double* const to = out + harmonic * points.count + i;
                Write(hn::MulAdd(weight, value, Read(to)), to);
            };
            const Vec q = Read(points.q + i);
            const Vec x = q * Splat(ball.layers.core);
            const Vec t = q * Splat(ball.layers.shell);
            if (HasFaded(x + x, ball.layers.core_fade)) {
                const Vec mixed = Splat(ball.inner_step * ball.outer_step / (pi * pi));
                add(0, Splat(square(ball.inner_step / pi) / 2) * hn::MulAdd(x, x, Splat(1)) +
                           Splat(square(ball.outer_step / pi) / 2) * (Square(x + t) + Splat(1)));
                add(1, mixed * hn::MulAdd(x, x + t, Splat(1)));
                add(2, mixed * t);
                continue;
            }
            const BallPhase at = BallAt(q, Splat(ball.layers.core / pi));
            const Vec sin = hn::MulAdd(at.r, at.cos, at.g); // these three are over pi
            const Vec cos = at.cos * Splat(1 / pi);
            const Wave core{at.unsigned_value, hn::MulAdd(x, sin, cos)};
            const Wave inner = Scaled(core, Splat(ball.inner_step));
            const Vec c = hn::NegMulAdd(t, cos, core.value) * Splat(ball.outer_step);
            const Vec s = hn::MulAdd(t, sin, core.quadrature) * Splat(ball.outer_step);
            const Vec loss = Loss(x + x, ball.layers.core_fade);
            const Vec kept = Splat(1) - loss;
            add(0, hn::MulAdd(Splat(0.5), c * c + s * s, FadedProduct(inner, inner, loss)));
            add(1, Splat(2) * FadedProduct(inner, {c, s}, loss));
            add(2, Splat(2) * FadedProduct(inner, {s, hn::Neg(c)}, loss));
            add(3, Splat(0.5) * kept * (c * c - s * s));
            add(4, kept * c * s);
        }
    }
};

inline void assemble_layered_ball(const Job& job, std::size_t shell, const double* harmonics) {
    const Vec thickness = Splat(job.values[shell]);
    const Fade fade = job.fades[shell];
    const std::size_t stride = padded(job.points.count);
    Evaluate(job, 1, [&](Vec q, Vec inverse_q) HWY_ATTR {
        const Vec t = q * thickness;
        const SineCosine once = SinCos(t);
        const SineCosine twice{Splat(2) * once.sin * once.cos, Square(once.cos) - Square(once.sin)};
        const auto factor = [&](std::size_t k) HWY_ATTR { return Read(harmonics + k * stride); };
        const Vec sum = factor(0) +
                        (Splat(1) - Loss(t, fade)) * Harmonic{factor(1), factor(2)}.at(once) +
                        (Splat(1) - Loss(t + t, fade)) * Harmonic{factor(3), factor(4)}.at(twice);
        harmonics += lanes;
        return sum * Square(Cube(inverse_q));
    });
}

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
