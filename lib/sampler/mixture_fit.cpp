#include "sampler/mixture_fit.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "stats/column_algebra.hpp"
#include "support/order.hpp"

namespace sasbayes {
namespace {

// The cloud is held as one column per coordinate, so that every loop runs over the points.
class Fit {
public:
    explicit Fit(const Cloud& cloud)
        : size_(cloud.size()), dimension_(cloud.dimension), weights_(padded_copy(cloud.weights)),
          prior_densities_(padded_copy(cloud.prior_densities)),
          columns_(dimension_, AlignedVector(weights_.size())), offsets_(columns_),
          ones_(weights_.size(), 1), scratch_(weights_.size()) {
        for (std::size_t axis = 0; axis < dimension_; ++axis) {
            for (std::size_t i = 0; i < size_; ++i) {
                columns_[axis][i] = cloud.point(i)[axis];
            }
            terms_.push_back(offsets_[axis].data());
        }
        terms_.push_back(ones_.data());
    }

    // Seeds are spread evenly over the ranks of one coordinate, so that no mode goes without. Each
    // part starts from its seed's neighbours, and so with the local scale, which in one posterior
    // can differ by many orders of magnitude.
    void seed(std::size_t count, Random& random) {
        const Matrix overall = moments(point(0), weights_).spread;
        const std::vector<std::size_t> order = ascending_order({columns_[0].data(), size_});
        const std::size_t stratum = size_ / count;
        closeness_.assign(count, scratch_);
        densities_ = closeness_;
        for (std::size_t part = 0; part < count; ++part) {
            const Student metric(point(order[part * stratum + random.index(stratum)]), overall);
            AlignedVector& near = closeness_[part];
            measure(metric, near);
            std::vector<double> ranked(near.begin(), near.begin() + static_cast<long>(size_));
            const auto edge = ranked.end() - static_cast<long>(stratum);
            std::nth_element(ranked.begin(), edge, ranked.end());
            for (std::size_t i = 0; i < near.size(); ++i) {
                near[i] = i < size_ && near[i] >= *edge ? 1 : 0;
            }
            Moments local = moments(metric.centre(), near);
            mixture.parts.emplace_back(std::move(local.mean), local.spread);
            spreads_.push_back(std::move(local.spread));
        }
        mixture.prior_share = 0.1;
        mixture.shares.assign(count, (1 - mixture.prior_share) / static_cast<double>(count));
    }

    void iterate() {
        const std::size_t count = mixture.parts.size();
        AlignedVector per_density = prior_densities_;
        for (double& density : per_density) {
            density *= mixture.prior_share;
        }
        for (std::size_t part = 0; part < count; ++part) {
            measure(mixture.parts[part], closeness_[part]);
            mixture.parts[part].densities_at(closeness_[part], mixture.shares[part],
                                             densities_[part]);
            std::transform(per_density.begin(), per_density.end(), densities_[part].begin(),
                           per_density.begin(), std::plus<>());
        }
        for (std::size_t i = 0; i < per_density.size(); ++i) {
            per_density[i] = per_density[i] > 1e-290 ? weights_[i] / per_density[i] : 0;
        }
        mixture.prior_share *= std::transform_reduce(per_density.begin(), per_density.end(),
                                                     prior_densities_.begin(), 0.0);
        for (std::size_t part = 0; part < count; ++part) {
            AlignedVector& membership = densities_[part];
            std::transform(membership.begin(), membership.end(), per_density.begin(),
                           membership.begin(), std::multiplies<>());
            refit(part, membership);
        }
        const double total =
            std::accumulate(mixture.shares.begin(), mixture.shares.end(), mixture.prior_share);
        mixture.prior_share = total > 0 ? mixture.prior_share / total : 1;
        for (double& share : mixture.shares) {
            share = total > 0 ? share / total : 0;
        }
    }

    StudentMixture mixture;

private:
    struct Moments {
        std::vector<double> mean;
        Matrix spread;
    };

    [[nodiscard]] std::vector<double> point(std::size_t i) const {
        std::vector<double> coordinates;
        coordinates.reserve(dimension_);
        for (const AlignedVector& column : columns_) {
            coordinates.push_back(column[i]);
        }
        return coordinates;
    }

    // Sums are taken about an origin close to the mean, so that narrow parts keep their digits.
    void centre_on(const std::vector<double>& origin) {
        for (std::size_t axis = 0; axis < dimension_; ++axis) {
            std::transform(columns_[axis].begin(), columns_[axis].end(), offsets_[axis].begin(),
                           [centre = origin[axis]](double value) { return value - centre; });
        }
    }

    void measure(const Student& part, AlignedVector& closeness) {
        centre_on(part.centre());
        part.closeness_of(terms_, scratch_, closeness);
    }

    Moments moments(std::vector<double> origin, const AlignedVector& weights) {
        centre_on(origin);
        Matrix sums(dimension_ + 1);
        gram(terms_, weights.data(), weights.size(), sums.data(), sums.size());
        const double total = sums(dimension_, dimension_);
        Moments result{std::move(origin), Matrix(dimension_)};
        for (std::size_t row = 0; row < dimension_; ++row) {
            const double offset = sums(dimension_, row) / total;
            result.mean[row] += offset;
            for (std::size_t column = 0; column <= row; ++column) {
                result.spread(row, column) =
                    (sums(row, column) - offset * sums(dimension_, column)) / total;
            }
            result.spread(row, row) = std::max(result.spread(row, row), 1e-24);
        }
        return result;
    }

    // The part keeps as much of the spread that it had as a few points would give it, so that it
    // cannot collapse on a state where the chain stuck. Its share is left to be normalised.
    void refit(std::size_t part, AlignedVector& membership) {
        const double mass = std::reduce(membership.begin(), membership.end());
        mixture.shares[part] = mass;
        if (!(mass > 1e-3)) {
            return;
        }
        const double distinct_points =
            mass * mass /
            std::transform_reduce(membership.begin(), membership.end(), weights_.begin(), 0.0);
        const auto pseudo_points = static_cast<double>(dimension_) + 2;
        const double learnt = distinct_points / (pseudo_points + distinct_points);
        std::transform(membership.begin(), membership.end(), closeness_[part].begin(),
                       membership.begin(), std::multiplies<>());
        Moments own = moments(mixture.parts[part].centre(), membership);
        Matrix& spread = spreads_[part];
        for (std::size_t row = 0; row < dimension_; ++row) {
            for (std::size_t column = 0; column <= row; ++column) {
                spread(row, column) += learnt * (own.spread(row, column) - spread(row, column));
            }
        }
        mixture.parts[part] = Student(std::move(own.mean), spread);
    }

    std::size_t size_;
    std::size_t dimension_;
    AlignedVector weights_;
    AlignedVector prior_densities_;
    std::vector<AlignedVector> columns_;
    std::vector<AlignedVector> offsets_;
    AlignedVector ones_;
    AlignedVector scratch_;
    std::vector<const double*> terms_; // the offsets, and the ones
    std::vector<Matrix> spreads_;      // per part, as are the next two
    std::vector<AlignedVector> closeness_;
    std::vector<AlignedVector> densities_;
};

} // namespace

void Cloud::add(const double* point, double log_prior) {
    if (size() > 0 && std::equal(point, point + dimension, this->point(size() - 1))) {
        ++weights.back();
        return;
    }
    coordinates.insert(coordinates.end(), point, point + dimension);
    weights.push_back(1);
    prior_densities.push_back(std::exp(log_prior));
}

StudentMixture fit_mixture(const Cloud& cloud, Random& random) {
    const std::size_t dimension = cloud.dimension;
    if (dimension == 0 || cloud.size() < 2 * dimension + 4) {
        return {};
    }
    const std::size_t affordable = cloud.size() / (12 * (dimension + 2));
    const auto wanted = static_cast<std::size_t>(std::sqrt(static_cast<double>(cloud.size())) / 3);
    const std::size_t count = std::clamp<std::size_t>(std::min(affordable, wanted), 1, 24);
    Fit fit(cloud);
    fit.seed(count, random);
    // Many parts take longer to line up along a ridge.
    const std::size_t iterations =
        count == 1 ? 2 : std::max<std::size_t>(5, dimension > 2 ? 3 * count / 2 : 0);
    for (std::size_t iteration = 0; iteration < iterations; ++iteration) {
        fit.iterate();
    }
    return std::move(fit.mixture);
}

} // namespace sasbayes
