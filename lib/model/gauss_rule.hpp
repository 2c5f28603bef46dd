// Gauss-Legendre quadrature.
#pragma once

#include <cstddef>
#include <vector>

namespace sasbayes {

struct GaussNode {
    double x;
    double weight;
};

// On [0, 1], ascending, so the weights sum to 1.
std::vector<GaussNode> gauss_rule(std::size_t count);

} // namespace sasbayes
