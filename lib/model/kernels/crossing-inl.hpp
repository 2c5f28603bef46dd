// An integral across a body's shorter dimension of a wave that has crossed its longer one.
#if defined(SASBAYES_MODEL_CROSSING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SASBAYES_MODEL_CROSSING_INL
#undef SASBAYES_MODEL_CROSSING_INL
#else
#define SASBAYES_MODEL_CROSSING_INL
#endif

#include "model/end_rule.hpp"
#include "model/kernels/orientation-inl.hpp"
#include "model/kernels/waves-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

// The wave's phase is q r + shift, with r^2 = longer^2 + (shorter u)^2 and u from 0 to 1.
class Crossing {
public:
    Crossing(double longer, double shorter, Fade longer_fade, Fade shorter_fade, double shift)
        : longer_(longer), shorter_(shorter), shift_(shift),
          range_(square(shorter) / (longer + std::sqrt(square(longer) + square(shorter)))),
          longer_fade_(longer_fade),
          // The range is quadratic in the shorter size, so it changes twice as fast with it.
          // At the earliest fade, rods and discs lose the diagonal's wave alike where they meet.
          range_fade_{std::max((shorter_fade.start - 22) / 2, ends_phase), 29} {}

    static constexpr double earliest_fade = 64;
    static constexpr double faded_bandwidth = 160;

    // amplitude(u, r) gives a Harmonic, and `last_rule` suits how that vanishes at u = 1.
    template <typename Amplitude>
    [[nodiscard]] HWY_INLINE Vec integrate(Vec q, Vec inverse_q, std::span<const EndNode> last_rule,
                                           const Amplitude& amplitude) const {
        if (HasFaded(q * Splat(longer_), longer_fade_)) {
            return Splat(0);
        }
        const auto few_periods = q * Splat(range_) < Splat(ends_phase);
        Vec sum = Splat(0);
        if (!hn::AllTrue(Doubles(), few_periods)) {
            static const std::vector<EndNode> first_rule = end_rule(-0.5, 0.5, 8);
            const Vec step = hn::Min(inverse_q, Splat(range_ / ends_phase));
            sum = end(q, step, 0, 1, first_rule, amplitude);
            const Vec phase = q * Splat(range_);
            if (!HasFaded(phase, range_fade_)) {
                sum = hn::MulAdd(Splat(1) - Loss(phase, range_fade_),
                                 end(q, step, range_, -1, last_rule, amplitude), sum);
            }
        }
        if (!hn::AllFalse(Doubles(), few_periods)) {
            sum = hn::IfThenElse(few_periods, whole(q, amplitude), sum);
        }
        return hn::NegMulAdd(Loss(q * Splat(longer_), longer_fade_), sum, sum);
    }

private:
    // From this q range on, only the two ends count.
    static constexpr double ends_phase = 21;

    // With u = t (3 - t^2) / 2, half powers of 1 - u are smooth in t.
    template <typename Amplitude>
    [[nodiscard]] HWY_INLINE Vec whole(Vec q, const Amplitude& amplitude) const {
        const double phase = std::min(Highest(q) * range_, ends_phase);
        return IntegrateChirp(0, 1, 1.8 * phase + 4, [&](double t) HWY_ATTR {
            const double u = t * (1.5 - 0.5 * t * t);
            const Vec r = Splat(std::sqrt(square(longer_) + square(shorter_ * u)));
            return Splat(1.5 * (1 - t * t)) *
                   amplitude(Splat(u), r).at(SinCos(hn::MulAdd(q, r, Splat(shift_))));
        });
    }

    // That at r = longer + offset, from which r runs in `direction` by `step` a radian.
    template <typename Amplitude>
    [[nodiscard]] HWY_INLINE Vec end(Vec q, Vec step, double offset, double direction,
                                     std::span<const EndNode> rule,
                                     const Amplitude& amplitude) const {
        const Vec inverse_shorter = Splat(1 / shorter_);
        Harmonic sum{Splat(0), Splat(0)};
        for (const EndNode& node : rule) {
            const Vec excess = hn::MulAdd(step, Splat(direction * node.s), Splat(offset));
            const Vec r = excess + Splat(longer_);
            const Vec u = hn::Sqrt(excess * (r + Splat(longer_))) * inverse_shorter;
            const Vec real = r / u * Splat(node.real);
            const Vec imaginary = r / u * Splat(direction * node.imaginary);
            const Harmonic value = amplitude(u, r);
            sum.of_cos =
                hn::MulAdd(real, value.of_cos, hn::MulAdd(imaginary, value.of_sin, sum.of_cos));
            sum.of_sin =
                hn::MulAdd(real, value.of_sin, hn::NegMulAdd(imaginary, value.of_cos, sum.of_sin));
        }
        return step * Square(inverse_shorter) *
               sum.at(SinCos(hn::MulAdd(q, Splat(longer_ + offset), Splat(shift_))));
    }

    double longer_;
    double shorter_;
    double shift_;
    double range_; // of r
    Fade longer_fade_;
    Fade range_fade_;
};

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
