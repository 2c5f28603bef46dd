// Simulation-based calibration (Talts et al., arXiv:1804.06788): with the truth drawn from the
// prior, its rank among the posterior's samples is uniform, and probabilities mean what they say.
#include <array>

#include <gsl/gsl_cdf.h>

#include "helpers.hpp"

#include "support/cmocka.h"
#include "support/effort.h"

using namespace sasbayes;

namespace {

// Few counts, so that ghosts, splits and the priors all matter.
const std::vector<Rule> rules{rule("radius", "lognormal(4,0.6)"), rule("scale", "gamma(1.05,4)"),
                              rule("background", "gamma(2,1)"),
                              rule("model_error", "uniform(0,0.2)")};
constexpr std::size_t points = 40;

void ranks_are_uniform(void** /*state*/) {
    constexpr std::size_t bins = 8;
    const int trials = 240 * test_effort();
    Random random{14};
    std::vector<std::array<double, bins>> counts;
    std::vector<Variable> variables;
    for (int trial = 0; trial < trials; ++trial) {
        auto [curve, truth] = simulate(points, "2*sphere", rules, random);
        const auto problems = problems_of({curve}, "2*sphere", rules);
        variables = problems[0].variables;
        const auto first = truth.begin();
        const auto second = first + problems[0].variables_of(1).front();
        if (*first > *second) { // samples come in ascending size
            std::swap_ranges(first, second, second);
        }
        const Samples samples = solve(problems, trial, 0.15)[0].samples;
        counts.resize(variables.size());
        for (std::size_t i = 0; i < variables.size(); ++i) {
            std::size_t rank = 0;
            for (std::size_t draw = 0; draw + 1 < bins; ++draw) {
                rank += samples[(2 * draw + 1) * samples.size() / (2 * bins)][i] < truth[i] ? 1 : 0;
            }
            ++counts[i][rank];
        }
    }
    for (std::size_t i = 0; i < variables.size(); ++i) {
        double chi_square = 0;
        for (const double count : counts[i]) {
            chi_square += std::pow(count * bins - trials, 2) / (bins * trials);
        }
        if (variables[i].free() && gsl_cdf_chisq_Q(chi_square, bins - 1) < 2e-4) {
            fail_msg("the ranks of %s have chi^2 = %.1f", variables[i].name.c_str(), chi_square);
        }
    }
}

void probabilities_are_frequencies(void** /*state*/) {
    struct Bin {
        double expected = 0, variance = 0, right = 0, cases = 0;
    };
    std::array<Bin, 4> bins;
    Random random{15};
    for (int trial = 0; trial < 200 * test_effort(); ++trial) {
        const std::size_t truth = random.index(3);
        const Curve curve =
            simulate(points, std::to_string(truth + 1) + "*sphere", rules, random).curve;
        const std::vector<Posterior> posteriors =
            solve(problems_of({curve}, "1..3*sphere", rules), trial, 0.2);
        for (std::size_t candidate = 0; candidate < 3; ++candidate) {
            const double p = probability(posteriors, candidate);
            Bin& bin = bins.at(static_cast<std::size_t>(p * 3.999));
            bin.expected += p;
            bin.variance += p * (1 - p);
            bin.right += candidate == truth ? 1 : 0;
            ++bin.cases;
        }
    }
    for (const Bin& bin : bins) {
        print_message("mean probability %.3f: right in %.3f of %.0f\n", bin.expected / bin.cases,
                      bin.right / bin.cases, bin.cases);
        assert_true(bin.cases >= 20);
        assert_near(bin.right, bin.expected, 3.5 * std::sqrt(bin.variance));
    }
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(ranks_are_uniform),
        cmocka_unit_test(probabilities_are_frequencies),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
