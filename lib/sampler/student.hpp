// A multivariate Student distribution: the heavy-tailed building block of all proposals.
#pragma once

#include <span>
#include <vector>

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

    // 1 / (1 + squared distance / freedom): 1 at the centre, and 0 far away.
    [[nodiscard]] double closeness(const double* point) const {
        const std::size_t size = centre_.size();
        double square = 0;
        for (std::size_t row = 0; row < size; ++row) {
            double whitened = 0;
            for (std::size_t column = 0; column <= row; ++column) {
                whitened += whitening_(row, column) * (point[column] - centre_[column]);
            }
            square += whitened * whitened;
        }
        return freedom() / (freedom() + square);
    }

    [[nodiscard]] double density_at(double closeness) const {
        // Each coordinate's share of the constant goes in with its factor, against underflow.
        const double factor = closeness * peak_per_coordinate_;
        double result = closeness * closeness;
        for (std::size_t i = 0; i < centre_.size(); ++i) {
            result *= factor;
        }
        return result;
    }

    [[nodiscard]] double density(const double* point) const { return density_at(closeness(point)); }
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
