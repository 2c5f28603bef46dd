// Buffers, joint fits and ties, from the inputs to the verdict.
#include <algorithm>
#include <functional>

#include "api/checks.hpp"

using namespace client;

namespace {

std::vector<double> counts_of(const Curve& curve) {
    return numbers(describe(curve), "/intensity");
}

void a_buffer_with_a_peak_leaves_the_sample_a_sphere(void**) {
    const Curve grid = layout(80);
    const auto peak = [&](const char* height, std::uint64_t seed) {
        return simulate(
            grid, "gaussian_peak",
            {{"peak_pos", "1.5"}, {"sigma", "0.2"}, {"scale", height}, {"background", height}},
            seed);
    };
    const Curve sample = simulate(grid, "sphere", one_size, 1);
    std::vector<double> counts = counts_of(peak("400", 2));
    std::transform(counts.begin(), counts.end(), counts_of(sample).begin(), counts.begin(),
                   std::plus());
    const Curve measured =
        make<sasbayes_curve>(sasbayes_curve_create_counts, 80, numbers(describe(grid), "/q").data(),
                             counts.data(), nullptr);
    call(sasbayes_curve_set_q_unit, measured, SASBAYES_Q_PER_NANOMETRE);
    const Models sphere = models({"sphere"});
    assert_text(select(measured, sphere, nullptr, settings(1, 0.5)), "/verdict/outcome",
                "no_candidate_fits");

    call(sasbayes_curve_set_buffer, measured, 80, counts_of(peak("500", 3)).data(), nullptr);
    const Result result = select(measured, sphere, nullptr, settings(1, 0.5));
    assert_text(result, "/verdict/outcome", "winner");
    assert_near(median(result, 0, "radius"), 6, 0.2);
    assert_near(median(result, 0, "transmission"), 0.8, 0.05);
    assert_near(number(result, candidate(0, "fit_check/0/chi_squared")), 1, 0.5);
}

// Here the background and the transmission can stand in for one another.
void a_flat_buffer_raises_no_false_alarm(void**) {
    const Curve grid = layout(80);
    const Rules flat{{"scale", "0"}, {"background", "1000"}};
    Rules values = one_size;
    values.emplace_back("background", "1000");
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const Curve sample = simulate(grid, "sphere", values, seed);
        const std::vector<double> exposure(80, 100);
        call(sasbayes_curve_set_buffer, sample, 80,
             counts_of(simulate(layout(80, 100), "sphere", flat, 10 + seed)).data(),
             exposure.data());
        const Result result = select(sample, models({"sphere"}), nullptr, settings(1, 0.5));
        assert_text(result, "/verdict/outcome", "winner");
        assert_near(number(result, candidate(0, "fit_check/0/chi_squared")), 1, 0.5);
    }
}

// A tenth of the buffer's own shape is many deviations, but a transmission of 0.9 would cancel it.
void a_component_that_the_transmission_cancels_is_not_seen(void**) {
    const Curve grid = layout(80, 100);
    const Curve sample = simulate(grid, "sphere", one_size, 1);
    const std::vector<double> exposure(80, 100);
    call(sasbayes_curve_set_buffer, sample, 80,
         counts_of(simulate(grid, "sphere", one_size, 2)).data(), exposure.data());
    const auto featureless = [&](const char* transmission) {
        const Rules rules{{"radius", "6"}, {"scale", "5"}, {"transmission", transmission}};
        return json(select(sample, models({"sphere"}), priors(rules), settings(1, 0.5)),
                    candidate(0, "featureless"));
    };
    assert_true(featureless("lognormal(1,0.2)") == "true");
    assert_true(featureless("normal(0.9,0.001)") == "false");
    assert_true(featureless("0.9") == "false");
}

void a_buffer_of_a_few_counts_makes_no_population(void**) {
    const Curve grid = layout(400);
    const Rules buffer{{"power", "2"}, {"scale", "0.1"}, {"background", "2"}};
    const Rules both{{"power", "2"},
                     {"power_law.scale", "0.1"},
                     {"background", "2"},
                     {"radius", "5"},
                     {"sphere.scale", "10"}};
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Curve sample = simulate(grid, "sphere + power_law", both, seed);
        call(sasbayes_curve_set_buffer, sample, 400,
             counts_of(simulate(grid, "power_law", buffer, 10 + seed)).data(), nullptr);
        const Result result = select(sample, models({"1..2*sphere"}), nullptr, settings(1, 0.5));
        assert_true(number(result, candidate(0, "probability")) > 0.2);
        assert_near(median(result, 0, "transmission"), 1, 0.1);
    }
}

void a_joint_fit_checks_each_curve(void**) {
    const auto with_second = [](const char* radius) {
        std::vector<Curve> curves;
        curves.push_back(simulate(layout(60, 10), "sphere", one_size, 1));
        curves.push_back(simulate(layout(40), "sphere",
                                  {{"radius", radius}, {"scale", "5"}, {"background", "9"}}, 2,
                                  0.03));
        return select_jointly(curves, models({"sphere"}), nullptr, settings(1, 0.5));
    };
    const Result alike = with_second("6");
    assert_text(alike, "/verdict/outcome", "winner");
    assert_near(median(alike, 0, "curve_1.scale"), 50, 1);
    assert_near(median(alike, 0, "curve_2.scale"), 5, 0.3);

    const Result unlike = with_second("4");
    assert_text(unlike, "/verdict/outcome", "no_candidate_fits");
    assert_true(json(unlike, candidate(0, "fit_check/0/adequate")) == "true");
    assert_true(json(unlike, candidate(0, "fit_check/1/adequate")) == "false");
}

void a_true_tie_raises_the_evidence_and_a_false_one_misfits(void**) {
    const Curve curve = simulate(layout(60), "2*sphere", two_sizes, 1);
    const auto tied = [&](double factor) {
        const Priors rules = priors({});
        call(sasbayes_priors_tie, rules, "sphere_2.radius", "sphere_1.radius", factor);
        return select(curve, models({"2*sphere"}), rules, settings(1, 0.5));
    };
    const Result right = tied(5);
    const Result free = select(curve, models({"2*sphere"}), nullptr, settings(1, 0.5));
    assert_true(number(right, candidate(0, "free_energy")) <
                number(free, candidate(0, "free_energy")));
    assert_near(median(right, 0, "sphere_2.radius"), 5 * median(right, 0, "sphere_1.radius"), 1e-9);
    assert_contains(summary(right), "tied(5*sphere_1.radius)");
    assert_text(tied(2), "/verdict/outcome", "no_candidate_fits");
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_with_a_peak_leaves_the_sample_a_sphere),
        cmocka_unit_test(a_flat_buffer_raises_no_false_alarm),
        cmocka_unit_test(a_component_that_the_transmission_cancels_is_not_seen),
        cmocka_unit_test(a_buffer_of_a_few_counts_makes_no_population),
        cmocka_unit_test(a_joint_fit_checks_each_curve),
        cmocka_unit_test(a_true_tie_raises_the_evidence_and_a_false_one_misfits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
