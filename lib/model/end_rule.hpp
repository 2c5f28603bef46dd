// Quadrature for what one end contributes to the integral of a fast oscillation.
#pragma once

#include <cstddef>
#include <vector>

namespace sasbayes {

struct EndNode {
    double s;
    double real; // of the weight
    double imaginary;
};

// The weighted sum of f(s) is the integral of f(s) exp(is) from 0 to infinity, exactly if f is
// s^power times a polynomial in s^step with `count` terms. This is Watson's lemma, with the
// derivatives taken from values.
std::vector<EndNode> end_rule(double power, double step, std::size_t count);

} // namespace sasbayes
