#include <array>
#include <cmath>

#include "cases.hpp"
#include "stats/amplitudes.hpp"

#include "support/cmocka.h"

using namespace sasbayes;

namespace {

// Two amplitudes with unit Gram diagonal, whose unconstrained optimum is `best`.
struct Case {
    double overlap;
    std::array<double, 2> best;
    std::array<const char*, 2> priors;
};

double log_integrand(const Case& c, const std::array<Prior, 2>& priors, double x, double y) {
    const double dx = x - c.best[0];
    const double dy = y - c.best[1];
    return priors[0].log_density(x) + priors[1].log_density(y) -
           (dx * dx + 2 * c.overlap * dx * dy + dy * dy) / 2;
}

} // namespace

// The mean weight is the integral only if the stated density is the one drawn from, and the
// effective sample size shows that the proposal is good where the limits bite.
void amplitude_weights_integrate_the_cut_gaussian(void** /*state*/) {
    const Case cases[] = {
        {0.3, {10, 12}, {"gamma(1.05,50)", "share(30)"}},     // both well inside
        {0.8, {12, -4}, {"share(30)", "share(30)"}},          // a ghost
        {1.0, {9, 9}, {"share(30)", "gamma(1.05,50)"}},       // a split
        {0.5, {14, 3}, {"uniform(0,10)", "normal(0,4)"}},     // pressed on an upper limit
        {0.0, {15, 2}, {"gamma(1.05,0.2)", "gamma(30,0.3)"}}, // far out in narrow priors
    };
    Random random{7};
    for (const Case& c : cases) {
        const std::array priors{Prior::parse(c.priors[0]), Prior::parse(c.priors[1])};
        constexpr double step = 0.04;
        double integral = 0;
        for (int i = 0; i < 750; ++i) {
            for (int j = -200; j < 750; ++j) {
                integral += step * step *
                            std::exp(log_integrand(c, priors, (i + 0.5) * step, (j + 0.5) * step));
            }
        }
        Amplitudes amplitudes(2);
        double* const gram = amplitudes.gram();
        gram[0] = gram[Amplitudes::stride + 1] = 1;
        gram[Amplitudes::stride] = c.overlap;
        for (std::size_t k = 0; k < 2; ++k) {
            gram[2 * Amplitudes::stride + k] = c.best[k] + c.overlap * c.best[1 - k];
            amplitudes.set_prior(k, priors[k], 1);
        }
        constexpr int draws = 20000;
        double mean = 0;
        double mean_square = 0;
        for (int i = 0; i < draws; ++i) {
            std::array<double, 2> drawn{};
            const double log_density = amplitudes.draw(random, drawn.data());
            const double weight =
                std::exp(log_integrand(c, priors, drawn[0], drawn[1]) - log_density);
            mean += weight / integral / draws;
            mean_square += std::pow(weight / integral, 2) / draws;
        }
        assert_near(mean, 1, 0.025);
        assert_true(mean_square < 2);
    }
}
