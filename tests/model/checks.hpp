// Assertions and a main loop for the model tests. Include it last, as it brings in cmocka.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

#include "model/samples.hpp"
#include "simd/target.hpp"

#include "support/effort.h"

#include "support/cmocka.h"

namespace sasbayes::test {

// The accuracy that docs/models.md promises.
constexpr double promised = 1e-4;

// A Gaussian factor falls below any background, and is not followed all the way.
inline double tail_floor(const std::string& expression, const Values& values) {
    if (expression.starts_with("fuzzy_sphere")) {
        return 1e-14 * intensity(expression, values, {1e-9})[0];
    }
    return expression == "gaussian_peak" ? 1e-3 : 0;
}

// Gathers the relative errors of one model, and fails at the end with the worst case.
class Errors {
public:
    // Intensities below `floor` count as that much.
    void add(double actual, double expected, double q, const std::string& where, double floor = 0) {
        const double error =
            std::abs(actual - expected) / std::max({std::abs(expected), floor, 1e-300});
        if (!(error <= worst_) && !std::isnan(worst_)) {
            worst_ = error;
            where_ = where + " q=" + std::to_string(q);
        }
    }

    [[nodiscard]] bool within(double tolerance) const {
        print_message("%s %.1e %s\n", worst_ <= tolerance ? "   " : "BAD", worst_, where_.c_str());
        return worst_ <= tolerance && !where_.empty();
    }

private:
    double worst_ = -1;
    std::string where_;
};

template <std::size_t count>
int run_on_every_target(const CMUnitTest (&tests)[count]) {
    int failures = 0;
    for (const std::string& target : vector_targets()) {
        force_vector_target(target);
        print_message("Vector target %s\n", target.c_str());
        failures += cmocka_run_group_tests(tests, nullptr, nullptr);
    }
    return failures;
}

// On the best target only, unless the tests are asked for more effort.
template <std::size_t count>
int run_slow(const CMUnitTest (&tests)[count]) {
    return test_effort() > 1 ? run_on_every_target(tests)
                             : cmocka_run_group_tests(tests, nullptr, nullptr);
}

} // namespace sasbayes::test
