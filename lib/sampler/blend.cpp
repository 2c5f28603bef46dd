#include "sampler/blend.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace sasbayes {
namespace {

// Weighted moments about an origin close to their mean, so that narrow parts keep their digits.
class Moments {
public:
    explicit Moments(std::vector<double> origin)
        : origin_(std::move(origin)), offset_(origin_.size()), first_(origin_.size()),
          second_(origin_.size()) {}

    void add(const double* point, double weight) {
        total_ += weight;
        for (std::size_t row = 0; row < origin_.size(); ++row) {
            offset_[row] = point[row] - origin_[row];
            const double weighted = weight * offset_[row];
            first_[row] += weighted;
            for (std::size_t column = 0; column <= row; ++column) {
                second_(row, column) += weighted * offset_[column];
            }
        }
    }

    [[nodiscard]] std::vector<double> mean() const {
        std::vector<double> result = origin_;
        for (std::size_t i = 0; i < result.size(); ++i) {
            result[i] += first_[i] / total_;
        }
        return result;
    }

    // The covariance, moved by the fraction `pull` toward the anchor.
    [[nodiscard]] Matrix spread(const Matrix& anchor, double pull) const {
        Matrix result(origin_.size());
        for (std::size_t row = 0; row < result.size(); ++row) {
            for (std::size_t column = 0; column <= row; ++column) {
                const double own =
                    (second_(row, column) - first_[row] * first_[column] / total_) / total_;
                result(row, column) = own + pull * (anchor(row, column) - own);
            }
            result(row, row) = std::max(result(row, row), 1e-24);
        }
        return result;
    }

private:
    std::vector<double> origin_;
    std::vector<double> offset_;
    double total_ = 0;
    std::vector<double> first_;
    Matrix second_;
};

std::vector<double> copy_of(const Cloud& cloud, std::size_t i) {
    return {cloud.point(i), cloud.point(i) + cloud.dimension};
}

// The `count` points closest to the metric's centre. Seeding parts so gives each the local scale,
// which in one posterior can differ by many orders of magnitude.
Moments neighbourhood(const Cloud& cloud, const Student& metric, std::size_t count) {
    std::vector<std::pair<double, std::size_t>> ranked(cloud.size());
    for (std::size_t i = 0; i < cloud.size(); ++i) {
        ranked[i] = {-metric.closeness(cloud.point(i)), i};
    }
    std::nth_element(ranked.begin(), ranked.begin() + static_cast<long>(count) - 1, ranked.end());
    Moments moments(metric.centre());
    for (std::size_t i = 0; i < count; ++i) {
        moments.add(cloud.point(ranked[i].second), 1);
    }
    return moments;
}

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

Blend::Blend(const Cloud& cloud, Random& random) {
    const std::size_t dimension = cloud.dimension;
    if (dimension == 0 || cloud.size() < 2 * dimension + 4) {
        return;
    }
    const std::size_t affordable = cloud.size() / (12 * (dimension + 2));
    const auto wanted = static_cast<std::size_t>(std::sqrt(static_cast<double>(cloud.size())) / 3);
    const std::size_t count = std::clamp<std::size_t>(std::min(affordable, wanted), 1, 24);

    Moments all(copy_of(cloud, 0));
    for (std::size_t i = 0; i < cloud.size(); ++i) {
        all.add(cloud.point(i), cloud.weights[i]);
    }
    const Matrix none(dimension);
    const Matrix overall = all.spread(none, 0);

    // Seeds are spread evenly over the ranks of one coordinate, so that no mode goes without.
    std::vector<std::size_t> order(cloud.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(cloud.point(a)[0], a) < std::pair(cloud.point(b)[0], b);
    });
    std::vector<Matrix> anchors;
    const std::size_t stratum = cloud.size() / count;
    for (std::size_t part = 0; part < count; ++part) {
        const std::size_t seed = order[part * stratum + random.index(stratum)];
        const Moments near = neighbourhood(cloud, Student(copy_of(cloud, seed), overall), stratum);
        anchors.push_back(near.spread(none, 0));
        parts_.emplace_back(near.mean(), anchors.back());
    }
    prior_share_ = 0.1;
    shares_.assign(count, (1 - prior_share_) / static_cast<double>(count));
    // Many parts take longer to line up along a ridge.
    const std::size_t iterations =
        count == 1 ? 2 : std::max<std::size_t>(5, dimension > 2 ? 3 * count / 2 : 0);
    for (std::size_t iteration = 0; iteration < iterations; ++iteration) {
        refit(cloud, anchors);
    }
}

// One step of EM. Each part is pulled toward its anchor, the spread that it had before, by as much
// as a few points would, so that it cannot collapse on a state where the chain stuck.
void Blend::refit(const Cloud& cloud, std::vector<Matrix>& anchors) {
    const std::size_t count = parts_.size();
    std::vector<Moments> moments;
    moments.reserve(count);
    for (const Student& part : parts_) {
        moments.emplace_back(part.centre());
    }
    std::vector<double> mass(count);
    std::vector<double> square_mass(count);
    std::vector<double> closeness(count);
    std::vector<double> density(count);
    double prior_mass = 0;
    for (std::size_t i = 0; i < cloud.size(); ++i) {
        double total = prior_share_ * cloud.prior_densities[i];
        for (std::size_t part = 0; part < count; ++part) {
            closeness[part] = parts_[part].closeness(cloud.point(i));
            density[part] = shares_[part] * parts_[part].density_at(closeness[part]);
            total += density[part];
        }
        if (!(total > 0 && std::isfinite(total))) {
            continue;
        }
        const double per_density = cloud.weights[i] / total;
        prior_mass += prior_share_ * cloud.prior_densities[i] * per_density;
        for (std::size_t part = 0; part < count; ++part) {
            const double weight = density[part] * per_density;
            if (weight > 1e-3) {
                mass[part] += weight;
                square_mass[part] += weight * cloud.weights[i];
                moments[part].add(cloud.point(i), weight * closeness[part]);
            }
        }
    }
    const double total = std::accumulate(mass.begin(), mass.end(), prior_mass);
    if (!(total > 0)) {
        return;
    }
    const auto pseudo_points = static_cast<double>(cloud.dimension) + 2;
    for (std::size_t part = 0; part < count; ++part) {
        shares_[part] = mass[part] / total;
        if (mass[part] > 0) {
            const double distinct_points = mass[part] * mass[part] / square_mass[part];
            anchors[part] = moments[part].spread(anchors[part],
                                                 pseudo_points / (pseudo_points + distinct_points));
            parts_[part] = Student(moments[part].mean(), anchors[part]);
        }
    }
    prior_share_ = prior_mass / total;
}

void Blend::add(Student part, double share) {
    for (double& other : shares_) {
        other *= 1 - share;
    }
    prior_share_ *= 1 - share;
    parts_.push_back(std::move(part));
    shares_.push_back(share);
}

void Blend::keep_prior_share(double least) {
    if (prior_share_ < least) {
        for (double& share : shares_) {
            share *= (1 - least) / (1 - prior_share_);
        }
        prior_share_ = least;
    }
}

void Blend::add_skirts() {
    if (!parts_.empty()) {
        const Student core = *heaviest();
        add(core.widened(6), 0.02);
        add(core.widened(36), 0.01);
    }
}

const Student* Blend::heaviest() const {
    const auto index = std::max_element(shares_.begin(), shares_.end()) - shares_.begin();
    return parts_.empty() ? nullptr : &parts_[static_cast<std::size_t>(index)];
}

bool Blend::draw(Random& random, std::span<double> point) const {
    double choice = random.uniform();
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        choice -= shares_[part];
        if (choice < 0) {
            parts_[part].draw(random, point);
            return true;
        }
    }
    return false;
}

double Blend::density(const double* point, double prior_density) const {
    double total = prior_share_ * prior_density;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        total += shares_[part] * parts_[part].density(point);
    }
    return total;
}

double Blend::step(Random& random, double size, std::span<double> point) const {
    // One pass picks a part: each replaces the choice with its share of the sum so far.
    std::size_t chosen = parts_.size();
    double own = 0;
    double total = 0;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
        const double density = shares_[part] * parts_[part].density(point.data());
        total += density;
        if (random.uniform() * total < density) {
            chosen = part;
            own = density;
        }
    }
    if (chosen == parts_.size()) {
        return -std::numeric_limits<double>::infinity();
    }
    parts_[chosen].shift(random, size, point);
    const double back =
        shares_[chosen] * parts_[chosen].density(point.data()) / density(point.data(), 0);
    return std::log(back * total / own);
}

} // namespace sasbayes
