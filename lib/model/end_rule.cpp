#include "model/end_rule.hpp"

#include <cmath>
#include <complex>
#include <numbers>

#include "model/lagrange.hpp"

namespace sasbayes {

std::vector<EndNode> end_rule(double power, double step, std::size_t count) {
    // Closer nodes would lose digits, and farther ones need a larger phase.
    constexpr double reach = 1.5;
    std::vector<double> places(count); // s^step
    for (std::size_t j = 0; j < count; ++j) {
        places[j] = reach * (static_cast<double>(j) + 0.5) / static_cast<double>(count);
    }
    std::vector<EndNode> rule;
    for (std::size_t j = 0; j < count; ++j) {
        const std::vector<double> lagrange = lagrange_polynomial(places, j);
        std::complex<double> weight;
        for (std::size_t k = 0; k < count; ++k) {
            const double order = power + step * static_cast<double>(k) + 1;
            weight += lagrange[k] * std::polar(std::tgamma(order), order * std::numbers::pi / 2);
        }
        const double s = std::pow(places[j], 1 / step);
        weight /= std::pow(s, power);
        rule.push_back({s, weight.real(), weight.imag()});
    }
    return rule;
}

} // namespace sasbayes
