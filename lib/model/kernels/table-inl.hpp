// Functions of x from 0 up, averaged over sizes and tabulated for random access.
#if defined(SASBAYES_MODEL_TABLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SASBAYES_MODEL_TABLE_INL
#undef SASBAYES_MODEL_TABLE_INL
#else
#define SASBAYES_MODEL_TABLE_INL
#endif

#include <functional>
#include <numeric>

#include "model/kernels/job-inl.hpp"
#include "model/lagrange.hpp"
#include "model/workshop.hpp"
#include "support/checkpoint.hpp"

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

// Node i lies where lasting x + phase ln(1 + x scale) = i.
class Table {
public:
    // Its last nodes lie beyond the highest x that is asked for, by up to this factor.
    static constexpr double overshoot = 1.5;

    // add(job) adds each function to `out` in turn, at a padded number of points.
    HWY_NOINLINE Table(const Job& job, double highest, const Detail& detail,
                       Ensemble::Selection averaged, std::size_t functions, AlignedVector& storage,
                       const std::function<void(const Job&)>& add)
        : lasting_(std::max(per_radian * detail.lasting,
                            (order + max_lanes) / ((overshoot - 1) * highest))),
          phase_(per_radian * 2 * std::max(detail.phase, 1.0)),
          scale_(per_radian * (detail.extent - detail.lasting) / phase_),
          count_(padded(static_cast<std::size_t>(hn::GetLane(position(Splat(highest)))) + order)) {
        Workshop& workshop = *job.workshop;
        const Points nodes = place_nodes(workshop);
        const bool in_pieces = workshop.pieces.plan(nodes, {detail});
        const Points samples = in_pieces ? workshop.pieces.samples() : nodes;
        AlignedVector& sums = in_pieces ? workshop.sampled : storage;
        sums.assign(functions * samples.count, 0);
        Ensemble::Values values{};
        std::copy_n(job.values, values.size(), values.begin());
        workshop.ensemble->for_each(averaged, values, [&](double weight) {
            checkpoint();
            add({values.data(), job.fades, samples, weight, true, sums.data()});
        });
        storage.resize(functions * count_);
        for (std::size_t k = 0; in_pieces && k < functions; ++k) {
            workshop.pieces.interpolate(&sums[k * samples.count], &storage[k * count_]);
        }
        values_ = storage.data();
    }

    // Gathers are slow, so each lane takes its turn, with the stencil across the lanes.
    template <std::size_t functions>
    [[nodiscard]] HWY_INLINE std::array<Vec, functions> at(Vec x) const {
        const Vec place = position(x) - Splat((order - 1) / 2.0);
        const Vec first = hn::Round(hn::Max(place, Splat(0)));
        double firsts[lanes];
        double offsets[lanes];
        double results[functions][lanes];
        Write(first, firsts);
        Write(place - first, offsets);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const double* const stencil = values_ + static_cast<std::ptrdiff_t>(firsts[lane]);
            std::array<Vec, functions> sums{};
            sums.fill(Splat(0));
            for (std::size_t j = 0; j < order; j += lanes) {
                Vec weights = Read(&basis_[order - 1][j]);
                for (std::size_t power = order - 1; power-- > 0;) {
                    weights = hn::MulAdd(weights, Splat(offsets[lane]), Read(&basis_[power][j]));
                }
                for (std::size_t k = 0; k < functions; ++k) {
                    sums[k] = hn::MulAdd(weights, Read(stencil + k * count_ + j), sums[k]);
                }
            }
            for (std::size_t k = 0; k < functions; ++k) {
                results[k][lane] = Sum(sums[k]);
            }
        }
        std::array<Vec, functions> terms{};
        for (std::size_t k = 0; k < functions; ++k) {
            terms[k] = Read(results[k]);
        }
        return terms;
    }

private:
    // Good to 1e-7 of an oscillation, which deep minima need.
    static constexpr std::size_t order = 8;
    static constexpr double per_radian = 3.2;
    using Basis = std::array<std::array<double, order>, order>; // by power, then node

    static const Basis& lagrange_basis() {
        static const Basis basis = [] {
            std::array<double, order> places{};
            std::iota(places.begin(), places.end(), -(order - 1.0) / 2);
            Basis transposed{};
            for (std::size_t j = 0; j < order; ++j) {
                const std::vector<double> polynomial = lagrange_polynomial(places, j);
                for (std::size_t power = 0; power < order; ++power) {
                    transposed[power][j] = polynomial[power];
                }
            }
            return transposed;
        }();
        return basis;
    }

    [[nodiscard]] HWY_INLINE Vec position(Vec x) const {
        const Vec even = x * Splat(lasting_);
        return scale_ > 0
                   ? hn::MulAdd(Splat(phase_), Log(hn::MulAdd(x, Splat(scale_), Splat(1))), even)
                   : even;
    }

    Points place_nodes(Workshop& workshop) const {
        workshop.nodes.resize(count_);
        workshop.inverse_nodes.resize(count_);
        // The position is concave, so Newton's method converges from below.
        Vec x = Splat(0);
        for (std::size_t i = 0; i < count_; i += lanes) {
            const Vec target = hn::Max(hn::Iota(Doubles(), static_cast<double>(i)), Splat(1e-5));
            Vec miss;
            do {
                miss = target - position(x);
                const Vec stretch = hn::MulAdd(x, Splat(scale_), Splat(1));
                x = x +
                    miss * stretch / hn::MulAdd(stretch, Splat(lasting_), Splat(phase_ * scale_));
            } while (!AllBelow(hn::Abs(miss), 1e-3));
            Write(x, &workshop.nodes[i]);
            Write(Splat(1) / x, &workshop.inverse_nodes[i]);
        }
        return {workshop.nodes.data(), workshop.inverse_nodes.data(), count_};
    }

    double lasting_;
    double phase_;
    double scale_;
    std::size_t count_;
    const double* values_ = nullptr;
    const Basis& basis_ = lagrange_basis();
};

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
