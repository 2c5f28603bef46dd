// The polynomial through given values.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace sasbayes {

// The coefficients, from the constant up, of the polynomial that is 1 at places[index] and 0 at the
// other places.
inline std::vector<double> lagrange_polynomial(std::span<const double> places, std::size_t index) {
    // They are large and alternate in sign, so every digit counts.
    std::vector<long double> product(places.size());
    product[0] = 1;
    for (std::size_t other = 0; other < places.size(); ++other) {
        if (other != index) {
            const long double gap = static_cast<long double>(places[index]) - places[other];
            for (std::size_t k = places.size(); k-- > 0;) {
                product[k] = ((k > 0 ? product[k - 1] : 0) - places[other] * product[k]) / gap;
            }
        }
    }
    return {product.begin(), product.end()};
}

} // namespace sasbayes
