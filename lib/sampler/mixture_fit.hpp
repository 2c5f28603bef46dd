// Fits Student distributions and the prior to a chain's points, by expectation-maximisation (Peel
// and McLachlan, Stat. Comput. 10, 339, 2000).
#pragma once

#include <vector>

#include "sampler/student.hpp"

namespace sasbayes {

// Points of a chain. A repeat of the last point adds to its weight.
struct Cloud {
    std::size_t dimension = 0;
    std::vector<double> coordinates;
    std::vector<double> weights;
    std::vector<double> prior_densities;

    void add(const double* point, double log_prior);
    [[nodiscard]] std::size_t size() const { return weights.size(); }
    [[nodiscard]] const double* point(std::size_t i) const {
        return coordinates.data() + i * dimension;
    }
};

struct StudentMixture {
    std::vector<Student> parts;
    std::vector<double> shares;
    double prior_share = 1;
};

// The more points, the more parts. Too few give the prior alone.
StudentMixture fit_mixture(const Cloud& cloud, Random& random);

} // namespace sasbayes
