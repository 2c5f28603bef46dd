// How far a fitted curve is from its data. docs/verdict.md explains the rule.
#pragma once

#include <vector>

namespace sasbayes {

// One entry per point, in ascending q.
struct Residuals {
    bool counts = false;
    std::vector<double> expected;
    std::vector<double> difference; // datum - expected
    std::vector<double> variance;   // of the stated noise alone
};

// Against the stated noise, per point.
double chi_squared(const Residuals& residuals);

// The variance of the sum that chi_squared averages, if the stated noise is all there is.
double chi_squared_variance(const Residuals& residuals);

// The f for which a variance of stated + (f * expected)^2 explains the residuals best.
double relative_misfit(const Residuals& residuals);

// Whether the residuals are within what a right model shows on real data.
bool adequate(const Residuals& residuals);

double lag_one_autocorrelation(const std::vector<double>& values);

} // namespace sasbayes
