// What a result holds, and that it survives JSON, files and repeating.
#include <algorithm>
#include <numeric>

#include "api/checks.hpp"

using namespace client;

namespace {

const Curve& counts() {
    static const Curve curve = simulate(layout(80), "2*sphere", two_sizes, 1);
    return curve;
}

Result two_candidates(int threads) {
    const Priors rules = priors({{"radius", "gamma(1.2,20)"}, {"model_error", "0"}});
    return select(counts(), models({"1..2*sphere"}), rules, settings(UINT64_MAX - 1, 0.3, threads));
}

const Result& example() {
    static const Result result = two_candidates(1);
    return result;
}

std::string parameter(const sasbayes_result* result, std::size_t index, const std::string& name) {
    for (std::size_t i = 0;; ++i) {
        std::string path = candidate(index, "parameters/" + std::to_string(i));
        if (text(result, path + "/name") == name) {
            return path;
        }
    }
}

void summaries_are_those_of_the_samples(void**) {
    const std::string radius = parameter(example(), 1, "sphere_2.radius");
    const std::vector<double> samples = numbers(example(), radius + "/samples");
    const auto count = static_cast<double>(samples.size());
    const auto share_below = [&](const char* field) {
        const double bound = number(example(), radius + field);
        return std::count_if(samples.begin(), samples.end(), [&](double x) { return x < bound; }) /
               count;
    };
    assert_near(count, number(example(), candidate(1, "diagnostics/samples")), 0);
    assert_near(share_below("/low"), 0.025, 0.02);
    assert_near(share_below("/median"), 0.5, 0.02);
    assert_near(share_below("/high"), 0.975, 0.02);
    assert_near(number(example(), radius + "/mean"),
                std::reduce(samples.begin(), samples.end()) / count, 1e-9);
    assert_near(number(example(), radius + "/median"), 10, 5 * number(example(), radius + "/sd"));
    assert_text(example(), radius + "/unit", "nm");
    assert_text(example(), radius + "/prior", "gamma(1.2,20)");
    assert_int_equal(size(example(), parameter(example(), 1, "model_error") + "/samples"), 0);
}

void the_cost_and_residuals_are_poisson_at_the_map(void**) {
    const std::vector<double> data = numbers(example(), "/data/0/intensity");
    const std::vector<double> mean = numbers(example(), candidate(1, "fits/0/expected"));
    const std::vector<double> residuals = numbers(example(), candidate(1, "fits/0/residuals"));
    const std::vector<double> low = numbers(example(), candidate(1, "fits/0/low"));
    const std::vector<double> high = numbers(example(), candidate(1, "fits/0/high"));
    const std::vector<double> truth =
        numbers(describe(make<sasbayes_curve>(sasbayes_simulate, counts(), models({"2*sphere"}),
                                              priors(two_sizes), SASBAYES_NOISE_NONE, 0.0, 0)),
                "/intensity");
    double cost = 0;
    for (std::size_t i = 0; i < data.size(); ++i) {
        cost += mean[i] - data[i] * std::log(mean[i]) + std::lgamma(data[i] + 1);
        assert_near(residuals[i], (data[i] - mean[i]) / std::sqrt(mean[i]), 1e-9);
        assert_true(low[i] < mean[i] && mean[i] < high[i]);
        assert_near(truth[i], mean[i], 1.2 * (high[i] - low[i]));
    }
    assert_near(number(example(), candidate(1, "cost")), cost / data.size(), 1e-9);
}

void probabilities_follow_from_weights_and_free_energies(void**) {
    const Models weighted = models({});
    call(sasbayes_models_add, weighted, "sphere", 1e307);
    call(sasbayes_models_add, weighted, "2*sphere", 17e307);
    const Result result =
        select(simulate(layout(40), "sphere", one_size, 2), weighted, nullptr, settings(1, 0.5));
    const double gap =
        number(result, candidate(1, "free_energy")) - number(result, candidate(0, "free_energy"));
    assert_near(number(result, candidate(0, "prior_probability")), 1.0 / 18, 1e-12);
    assert_near(number(result, candidate(0, "probability")), 1 / (1 + 17 * std::exp(-gap)), 1e-9);
}

void one_seed_gives_one_json_through_threads_storage_and_repeats(void**) {
    const std::string stored = json(example());
    assert_text(example(), "/request/seed", "18446744073709551614");
    assert_true(json(two_candidates(3)) == stored);
    const Result loaded = from_json(stored);
    assert_true(json(loaded) == stored);
    assert_true(summary(loaded) == summary(example()));
    assert_true(json(make<sasbayes_result>(sasbayes_repeat, loaded, nullptr)) == stored);
}

void every_input_changes_the_fingerprint(void**) {
    const Curve curve = simulate(layout(20), "sphere", one_size, 1);
    const Models candidates = models({"sphere"});
    const Priors rules = priors({});
    const Settings options = settings(0, 1);
    std::vector<std::string> seen;
    const auto is_new = [&] {
        const sasbayes_curve* one = curve;
        seen.emplace_back(
            make<char>(sasbayes_fingerprint, 1, &one, candidates, rules, options).get());
        return std::count(seen.begin(), seen.end(), seen.back()) == 1;
    };
    assert_true(is_new());
    const Result result = select(curve, candidates, rules, options);
    assert_true(text(result, "/fingerprint") == seen.back());
    call(sasbayes_settings_set_threads, options, 2);
    assert_false(is_new());

    const double width = 0.01;
    const std::array<double, 2> ladder{0, 1};
#define assert_counts(...) assert_true((call(__VA_ARGS__), is_new()))
    assert_counts(sasbayes_settings_set_previous, options, result);
    assert_counts(sasbayes_curve_set_q_range, curve, 0.2, HUGE_VAL);
    assert_counts(sasbayes_curve_set_resolution, curve, SASBAYES_RESOLUTION_SLIT, 1, &width);
    assert_counts(sasbayes_priors_fix, rules, "background", 3.0);
    assert_counts(sasbayes_priors_tie, rules, "scale", "background", 2.0);
    assert_counts(sasbayes_settings_set_previous, options, nullptr);
    assert_counts(sasbayes_curve_set_q_unit, curve, SASBAYES_Q_PER_ANGSTROM);
    assert_counts(sasbayes_models_add, candidates, "cylinder", 1.0);
    assert_counts(sasbayes_settings_set_seed, options, 1ULL << 63U);
    assert_counts(sasbayes_settings_set_tolerance, options, 0.5);
    assert_counts(sasbayes_settings_set_ladder, options, 2, ladder.data());
    assert_counts(sasbayes_settings_set_sweeps, options, 10, 10);
    assert_counts(sasbayes_settings_set_decision, options, 0.9, 100.0);
#undef assert_counts
    add_frame(curve, curve);
    assert_true(is_new());
}

void one_mask_serves_the_fit_and_its_statistics(void**) {
    const std::vector<double> q = numbers(describe(counts()), "/q");
    std::vector<double> spoiled =
        numbers(describe(simulate(layout(80), "sphere", one_size, 3)), "/intensity");
    std::fill(spoiled.begin(), spoiled.begin() + 5, 0.0);
    const Curve curve =
        make<sasbayes_curve>(sasbayes_curve_create_counts, 80, q.data(), spoiled.data(), nullptr);
    call(sasbayes_curve_set_q_range, curve, q[5], HUGE_VAL);
    const Result result = select(curve, models({"sphere"}), nullptr, settings(1, 0.5));
    assert_int_equal(size(result, candidate(0, "fits/0/residuals")), 75);
    assert_int_equal(size(result, "/request/curves/0/q"), 80);
    assert_near(number(result, candidate(0, "fit_check/0/chi_squared")), 1, 0.6);
    assert_text(result, "/length_unit", "1/q");
    assert_contains(json(result, "/verdict/warnings"), "unit_unstated");
    assert_true(json(make<sasbayes_result>(sasbayes_repeat, from_json(json(result)), nullptr)) ==
                json(result));
}

void a_problem_gives_the_likelihood_of_the_selection(void**) {
    const sasbayes_curve* curve = counts();
    const auto problem =
        make<sasbayes_problem>(sasbayes_problem_create, 1, &curve, models({"1..2*sphere"}), 1,
                               priors({{"model_error", "0"}, {"radius", "uniform(1,21)"}}));
    const Result described = make<sasbayes_result>(sasbayes_problem_describe, problem);
    std::vector<double> values;
    for (std::size_t i = 0; i < size(described, "/parameters"); ++i) {
        const std::string name = text(described, "/parameters/" + std::to_string(i) + "/name");
        values.push_back(number(example(), parameter(example(), 1, name) + "/map"));
    }
    assert_int_equal(values.size(), 5);
    double log_likelihood = 0;
    std::vector<double> intensity(80);
    call(sasbayes_problem_log_likelihood, problem, 5, values.data(), &log_likelihood);
    call(sasbayes_problem_intensity, problem, 5, values.data(), 0, 80, intensity.data());
    assert_near(-log_likelihood / 80, number(example(), candidate(1, "cost")), 1e-12);
    assert_true(intensity == numbers(example(), candidate(1, "fits/0/intensity")));

    const std::vector<double> unit{0.25, 0, 1, 1, 0};
    call(sasbayes_problem_from_unit, problem, 5, unit.data(), values.data());
    assert_near(values[0], 6, 1e-12);
    assert_true(
        std::all_of(values.begin(), values.end(), [](double x) { return std::isfinite(x); }));
    values[0] = -1;
    call(sasbayes_problem_log_likelihood, problem, 5, values.data(), &log_likelihood);
    assert_true(log_likelihood == -HUGE_VAL);
    assert_refused(SASBAYES_INVALID_ARGUMENT, "5 free", sasbayes_problem_log_likelihood, problem, 4,
                   values.data(), &log_likelihood);
}

void the_catalogue_lists_what_expressions_accept(void**) {
    const Result catalogue = make<sasbayes_result>(sasbayes_catalogue);
    assert_true(size(catalogue, "/shapes") >= 21);
    for (std::size_t i = 0; i < size(catalogue, "/shapes"); ++i) {
        const std::string name = text(catalogue, "/shapes/" + std::to_string(i) + "/name");
        assert_true(
            number(describe(simulate(layout(5), name.c_str(), {{"background", "1e-9"}}, 0, 1e-3)),
                   "/intensity/0") > 0);
    }
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(summaries_are_those_of_the_samples),
        cmocka_unit_test(the_cost_and_residuals_are_poisson_at_the_map),
        cmocka_unit_test(probabilities_follow_from_weights_and_free_energies),
        cmocka_unit_test(one_seed_gives_one_json_through_threads_storage_and_repeats),
        cmocka_unit_test(every_input_changes_the_fingerprint),
        cmocka_unit_test(one_mask_serves_the_fit_and_its_statistics),
        cmocka_unit_test(a_problem_gives_the_likelihood_of_the_selection),
        cmocka_unit_test(the_catalogue_lists_what_expressions_accept),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
