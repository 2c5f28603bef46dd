#include "sampler/student.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include <gsl/gsl_sf_gamma.h>

#include "sampler/space.hpp"
#include "stats/column_algebra.hpp"

namespace sasbayes {

Student::Student(std::vector<double> centre, const Matrix& spread)
    : centre_(std::move(centre)), whitening_(invert_triangle(cholesky(spread))) {
    if (!centre_.empty()) {
        const auto size = static_cast<double>(centre_.size());
        const double log_peak = gsl_sf_lngamma((freedom() + size) / 2) -
                                gsl_sf_lngamma(freedom() / 2) -
                                size / 2 * std::log(freedom() * std::numbers::pi) +
                                log_determinant_of_triangle(whitening_);
        peak_per_coordinate_ = std::exp(log_peak / size);
    }
}

Student Student::widened(double factor) const {
    Student wide = *this;
    for (std::size_t row = 0; row < centre_.size(); ++row) {
        for (std::size_t column = 0; column <= row; ++column) {
            wide.whitening_(row, column) /= factor;
        }
    }
    wide.peak_per_coordinate_ /= factor;
    return wide;
}

void Student::draw(Random& random, std::span<double> point) const {
    std::copy(centre_.begin(), centre_.end(), point.begin());
    shift(random, std::sqrt(freedom() / (2 * random.gamma(freedom() / 2))), point);
}

void Student::shift(Random& random, double size, std::span<double> point) const {
    std::array<double, Space::most_coordinates> offsets;
    for (std::size_t row = 0; row < centre_.size(); ++row) {
        double offset = size * random.normal();
        for (std::size_t column = 0; column < row; ++column) {
            offset -= whitening_(row, column) * offsets[column];
        }
        offsets[row] = offset / whitening_(row, row);
        point[row] += offsets[row];
    }
}

void Student::closeness_of(std::span<const double* const> offsets, AlignedVector& scratch,
                           AlignedVector& closeness) const {
    const double degrees = freedom();
    std::fill(closeness.begin(), closeness.end(), degrees);
    for (std::size_t row = 0; row < centre_.size(); ++row) {
        combine(offsets.first(row + 1), whitening_.data() + row * centre_.size(), scratch);
        for (std::size_t i = 0; i < closeness.size(); ++i) {
            closeness[i] += scratch[i] * scratch[i];
        }
    }
    for (double& value : closeness) {
        value = degrees / value;
    }
}

void Student::densities_at(const AlignedVector& closeness, double factor,
                           AlignedVector& densities) const {
    const double peak = peak_per_coordinate_;
    for (std::size_t i = 0; i < closeness.size(); ++i) {
        densities[i] = factor * closeness[i] * closeness[i];
    }
    for (std::size_t axis = 0; axis < centre_.size(); ++axis) {
        for (std::size_t i = 0; i < closeness.size(); ++i) {
            densities[i] *= closeness[i] * peak;
        }
    }
}

} // namespace sasbayes
