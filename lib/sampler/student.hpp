// A multivariate Student distribution: the heavy-tailed building block of all proposals.
#pragma once

#include <span>
#include <vector>

#include "simd/padded.hpp"
#include "stats/matrix.hpp"
#include "support/random.hpp"

namespace sasbayes {

// It has dimension + 4 degrees of freedom, which costs little against a Gaussian in any dimension
// and makes the density a whole power, free of logarithms.
class Student {
public:
    Student(std::vector<double> centre, const Matrix& spread);

    [[nodiscard]] Student widened(double factor) const;
    void draw(Random& random, std::span<double> point) const;
    // Moves the point by `size` times a Gaussian draw of this shape.
    void shift(Random& random, double size, std::span<double> point) const;

    [[nodiscard]] double density(const double* point) const {
        const std::size_t size = centre_.size();
        double square = 0;
        for (std::size_t row = 0; row < size; ++row) {
            double whitened = 0;
            for (std::size_t column = 0; column <= row; ++column) {
                whitened += whitening_(row, column) * (point[column] - centre_[column]);
            }
            square += whitened * whitened;
        }
        const double closeness = freedom() / (freedom() + square);
        // Each coordinate's share of the constant goes in with its factor, against underflow.
        double result = closeness * closeness;
        for (std::size_t i = 0; i < size; ++i) {
            result *= closeness * peak_per_coordinate_;
        }
        return result;
    }

    // The same in two steps, for many points with a column of offsets from the centre for each
    // coordinate. Closeness is 1 at the centre, and 0 far away.
    void closeness_of(std::span<const double* const> offsets, AlignedVector& scratch,
                      AlignedVector& closeness) const;
    void densities_at(const AlignedVector& closeness, double factor,
                      AlignedVector& densities) const;

    // The geometric mean over its axes, roughly.
    [[nodiscard]] double width() const { return 0.4 / peak_per_coordinate_; }
    [[nodiscard]] double freedom() const { return static_cast<double>(centre_.size()) + 4; }
    [[nodiscard]] const std::vector<double>& centre() const { return centre_; }

private:
    std::vector<double> centre_;
    Matrix whitening_; // the inverse of the spread's Cholesky factor
    double peak_per_coordinate_ = 1;
};

} // namespace sasbayes
