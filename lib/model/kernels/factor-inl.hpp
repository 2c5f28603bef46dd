// In a prism, F^2 is a factor across the axis times one along it, or a sum of such products. Each
// depends on one component of q, so it is averaged over its sizes once and tabulated, and the
// distributions add to the cost instead of multiplying it.
#if defined(SASBAYES_MODEL_FACTOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SASBAYES_MODEL_FACTOR_INL
#undef SASBAYES_MODEL_FACTOR_INL
#else
#define SASBAYES_MODEL_FACTOR_INL
#endif

#include <optional>
#include <type_traits>

#include "model/kernels/orientation-inl.hpp"
#include "model/kernels/table-inl.hpp"
#include "model/kernels/waves-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

// An `outer` factor is a product of `inner` ones. These average over its sizes, and it is slow
// enough to tabulate in any case.
enum class Nesting { none, inner, outer };

// formula(values, x, 1 / x) gives an array with a Vec for each product.
template <typename Formula>
class Factor {
public:
    using Terms = std::invoke_result_t<Formula, const double*, Vec, Vec>;

    // The formula depends on `sizes`.
    Factor(const Job& job, std::size_t bench, Ensemble::Selection sizes, Formula formula,
           Nesting nesting = Nesting::none)
        : detail(job.workshop->ensemble->factor_detail(job.values, sizes,
                                                       job.workshop->ensemble->separable())),
          bench(job.workshop->benches[bench]), values_(job.values), formula_(formula) {
        const Ensemble::Selection averaged = sizes & job.workshop->ensemble->separable();
        const double highest =
            job.points.highest() * (nesting == Nesting::inner ? Table::overshoot : 1);
        if (nesting == Nesting::outer || job.workshop->ensemble->distributed(averaged)) {
            table_.emplace(job, highest, detail, nesting == Nesting::outer ? 0 : averaged,
                           std::tuple_size_v<Terms>, this->bench.table,
                           [this](const Job& part) { add(part); });
        }
    }

    HWY_INLINE Terms operator()(Vec x, Vec inverse_x) const {
        return table_ ? table_->template at<std::tuple_size_v<Terms>>(x)
                      : formula_(values_, x, inverse_x);
    }

    Detail detail;
    Workshop::Bench& bench;

private:
    HWY_NOINLINE void add(const Job& job) const {
        const Points points = job.points;
        for (std::size_t i = 0; i < points.count; i += lanes) {
            double* to = job.out + i;
            for (const Vec term :
                 formula_(job.values, Read(points.q + i), Read(points.inverse_q + i))) {
                Write(hn::MulAdd(Splat(job.weight), term, Read(to)), to);
                to += points.count;
            }
        }
    }

    const double* values_;
    Formula formula_;
    std::optional<Table> table_;
};

// The square of half the amplitude of a slab whose thickness is this parameter.
HWY_INLINE auto SlabFactor(const Job& job, std::size_t bench, std::size_t thickness,
                           Nesting nesting = Nesting::none) {
    return Factor(
        job, bench, Ensemble::only(thickness),
        [thickness, fade = job.fades[thickness]](const double* v, Vec z, Vec inverse_z)
            HWY_ATTR { return std::array{SquaredSlab(z, v[thickness], fade) * Square(inverse_z)}; },
        nesting);
}

// The mean of across(q sin a) along(q cos a), over the sphere or a circle.
template <typename Across, typename Along>
HWY_INLINE Vec AverageProduct(Vec q, Vec inverse_q, Orientations orientations, const Across& across,
                              const Along& along) {
    const std::span<const Direction> rule =
        product_rule(orientations, Highest(q), across.detail, along.detail, along.bench.directions);
    return Average(rule, [&](double sin, double cos) HWY_ATTR {
        const double inverse = 1 / (sin * cos);
        const auto first = across(q * Splat(sin), inverse_q * Splat(inverse * cos));
        const auto second = along(q * Splat(cos), inverse_q * Splat(inverse * sin));
        Vec sum = first[0] * second[0];
        for (std::size_t k = 1; k < first.size(); ++k) {
            sum = hn::MulAdd(first[k], second[k], sum);
        }
        return sum;
    });
}

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
