#include "stats/matrix.hpp"

#include <cmath>

#include <gsl/gsl_linalg.h>

namespace sasbayes {
namespace {

gsl_matrix_view view(Matrix& matrix) {
    return gsl_matrix_view_array(matrix.data(), matrix.size(), matrix.size());
}

} // namespace

Matrix cholesky(const Matrix& symmetric) {
    const std::size_t size = symmetric.size();
    for (const double excess : {0.0, 1e-12, 1e-8, 1e-4, 1.0}) {
        Matrix factor = symmetric;
        for (std::size_t i = 0; i < size; ++i) {
            factor(i, i) *= 1 + excess;
        }
        gsl_matrix_view whole = view(factor);
        if (size == 0 || (gsl_linalg_cholesky_decomp1(&whole.matrix) == GSL_SUCCESS &&
                          std::isfinite(log_determinant_of_triangle(factor)))) {
            return factor;
        }
    }
    Matrix identity(size);
    for (std::size_t i = 0; i < size; ++i) {
        identity(i, i) = 1;
    }
    return identity;
}

Matrix invert_triangle(Matrix factor) {
    if (factor.size() > 0) {
        gsl_matrix_view whole = view(factor);
        gsl_linalg_tri_invert(CblasLower, CblasNonUnit, &whole.matrix);
    }
    return factor;
}

Matrix invert_from_cholesky(Matrix factor) {
    if (factor.size() > 0) {
        gsl_matrix_view whole = view(factor);
        gsl_linalg_cholesky_invert(&whole.matrix);
    }
    return factor;
}

std::vector<double> solve_from_cholesky(const Matrix& factor, std::vector<double> right_side) {
    if (factor.size() > 0) {
        const gsl_matrix_const_view whole =
            gsl_matrix_const_view_array(factor.data(), factor.size(), factor.size());
        gsl_vector_view solution = gsl_vector_view_array(right_side.data(), right_side.size());
        gsl_linalg_cholesky_svx(&whole.matrix, &solution.vector);
    }
    return right_side;
}

double log_determinant_of_triangle(const Matrix& factor) {
    double sum = 0;
    for (std::size_t i = 0; i < factor.size(); ++i) {
        sum += std::log(factor(i, i));
    }
    return sum;
}

} // namespace sasbayes
