// Two concentric balls, each with the step in SLD at its surface.
#if defined(SASBAYES_MODEL_LAYERED_BALL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SASBAYES_MODEL_LAYERED_BALL_INL
#undef SASBAYES_MODEL_LAYERED_BALL_INL
#else
#define SASBAYES_MODEL_LAYERED_BALL_INL
#endif

#include "model/kernels/waves-inl.hpp"
#include "model/workshop.hpp"

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

struct LayeredBall {
    Layers layers;
    double factor;
    double inner_step;
    double outer_step;

    // `core` and `shell` are the places of the two sizes among the parameters.
    HWY_NOINLINE void evaluate(const Job& job, std::size_t core, std::size_t shell) const {
        if (job.workshop != nullptr && job.workshop->ensemble->separable() != 0) {
            const Ensemble& ensemble = *job.workshop->ensemble;
            return average(job, ensemble.nodes(core), ensemble.nodes(shell));
        }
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

private:
    // With B(x) = sin x - x cos x, the amplitude is the scalar product of
    //     (B(x), x sin x, cos x, sin x)   and   outer_step (cos t, sin t, B(t), t sin t),
    // with inner_step added to that cos t. So its mean square needs only each vector's mean outer
    // product, and nothing cancels at small x or t.
    using Waves = std::array<Wave, 4>;
    using Products = std::array<Vec, 10>; // the lower triangle

    struct Basis {
        Wave ball;
        Wave sin;
        Wave cos;

        HWY_INLINE Basis(Vec q, double size) {
            const BallPhase at = BallAt(q, Splat(size / pi));
            const Vec sign =
                hn::BitCast(Doubles(), hn::ShiftLeft<63>(hn::BitCast(Integers(), at.shifted)));
            const Vec signed_pi = hn::Xor(Splat(pi), sign);
            sin = {hn::MulAdd(at.r, at.cos, at.g) * signed_pi, hn::Xor(at.cos, sign)};
            cos = {sin.quadrature, hn::Neg(sin.value)};
            ball = {at.unsigned_value * signed_pi,
                    hn::MulAdd(q * Splat(size), sin.value, cos.value)};
        }
    };

    static HWY_INLINE void add_products(const Waves& waves, Vec loss, double weight,
                                        Products& sums) {
        const Vec of_quadrature = loss * Splat(weight / 2);
        const Vec of_value = Splat(weight) - of_quadrature;
        for (std::size_t i = 0, k = 0; i < waves.size(); ++i) {
            const Wave weighted{waves[i].value * of_value, waves[i].quadrature * of_quadrature};
            for (std::size_t j = 0; j <= i; ++j, ++k) {
                sums[k] = hn::MulAdd(weighted.value, waves[j].value,
                                     hn::MulAdd(weighted.quadrature, waves[j].quadrature, sums[k]));
            }
        }
    }

    [[nodiscard]] HWY_INLINE Products of_cores(Vec q, std::span<const SizeNode> cores) const {
        Products sums{};
        sums.fill(Splat(0));
        for (const SizeNode& node : cores) {
            const Vec x = q * Splat(node.size);
            const Basis at(q, node.size);
            add_products({at.ball, Scaled(at.sin, x), at.cos, at.sin},
                         Loss(x + x, layers.core_fade), node.weight, sums);
        }
        return sums;
    }

    [[nodiscard]] HWY_INLINE Products of_shells(Vec q, std::span<const SizeNode> shells) const {
        Products sums{};
        sums.fill(Splat(0));
        const Vec inner = Splat(inner_step);
        const Vec outer = Splat(outer_step);
        for (const SizeNode& node : shells) {
            const Vec t = q * Splat(node.size);
            const Basis at(q, node.size);
            Waves waves{Scaled(at.cos, outer), Scaled(at.sin, outer), Scaled(at.ball, outer),
                        Scaled(at.sin, t * outer)};
            const Vec outer_part = waves[0].value;
            waves[0].value = outer_part + inner;
            const Vec loss = Loss(t + t, layers.shell_fade);
            add_products(waves, loss, node.weight, sums);
            // That took inner_step for part of a wave. Its own square never fades, and its products
            // with waves fade at half the phase.
            const Vec weighted = Splat(node.weight) * inner;
            const Vec mended = weighted * (Splat(0.5) * loss - Loss(t, layers.shell_fade));
            sums[0] =
                sums[0] + Splat(2) * mended * outer_part + Splat(0.5) * loss * weighted * inner;
            for (std::size_t i = 1; i < waves.size(); ++i) {
                sums[i * (i + 1) / 2] = hn::MulAdd(mended, waves[i].value, sums[i * (i + 1) / 2]);
            }
        }
        return sums;
    }

    HWY_NOINLINE void average(const Job& job, std::span<const SizeNode> cores,
                              std::span<const SizeNode> shells) const {
        Evaluate(job, intensity_unit * square(ball_factor / pi) * factor,
                 [&](Vec q, Vec inverse_q) HWY_ATTR {
                     const Products first = of_cores(q, cores);
                     const Products second = of_shells(q, shells);
                     Vec sum = Splat(0);
                     for (std::size_t i = 0, k = 0; i < std::tuple_size_v<Waves>; ++i) {
                         for (std::size_t j = 0; j <= i; ++j, ++k) {
                             sum = hn::MulAdd(first[k] * second[k], Splat(i == j ? 1 : 2), sum);
                         }
                     }
                     return sum * Square(Cube(inverse_q));
                 });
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
