// The parser of model expressions, and what terms do with values at and beyond their limits.
#include <thread>

#include "model/catalogue.hpp"
#include "support/checkpoint.hpp"
#include "support/error.hpp"

#include "model/checks.hpp"

using namespace sasbayes;
using namespace sasbayes::test;

namespace {

std::string candidates_of(const std::string& expression) {
    std::string texts;
    for (const Mixture& mixture : parse_expression(expression)) {
        texts += (texts.empty() ? "" : "; ") + mixture.text;
        assert_true(parse_expression(mixture.text).at(0).text == mixture.text);
    }
    return texts;
}

void expressions_expand_to_canonical_candidates(void** /*state*/) {
    const std::pair<const char*, const char*> cases[] = {
        {" sphere\t", "sphere"},
        {"1*sphere", "sphere"},
        {"sphere+sphere", "2*sphere"},
        {"1 .. 3 * sphere", "sphere; 2*sphere; 3*sphere"},
        {"sphere + 0..1*power_law", "sphere; sphere + power_law"},
        {"1..2*sphere + 1..2*sphere", "2*sphere; 3*sphere; 4*sphere"},
        {"cylinder( length ~ schulz , radius~gaussian ) @ hardsphere",
         "cylinder(radius~gaussian,length~schulz)@hardsphere"},
        {"2*sphere@squarewell + sphere", "2*sphere@squarewell + sphere"}};
    for (const auto& [expression, expected] : cases) {
        const std::string actual = candidates_of(expression);
        assert_string_equal(actual.c_str(), expected);
    }
    for (const std::string& expression : default_expressions()) {
        assert_true(candidates_of(expression) == expression);
    }
}

void a_bad_expression_names_its_cause(void** /*state*/) {
    const std::pair<std::string, const char*> cases[] = {
        {"", "expected a shape at character 1"},
        {"sphere +", "expected a shape at character 9"},
        {"sphere cylinder", "'+' or the end at character 8"},
        {"Sphere", "unknown shape 'Sphere'; choose from sphere"},
        {"hardsphere", "write sphere@hardsphere"},
        {"sphere@sphere", "unknown structure factor"},
        {"sphere@hardsphere@hardsphere", "'+' or the end"},
        {"2 sphere", "expected '*'"},
        {"1..*sphere", "expected a count"},
        {"-1*sphere", "expected a shape"},
        {"1.5*sphere", "expected '*'"},
        {"3..2*sphere", "must rise"},
        {"0*sphere", "must rise"},
        {"0..2*sphere", "at least one component"},
        {"9*sphere", "at most 8 components"},
        {"99999999999999999999999*sphere", "at most 8 components"},
        {"sphere + 0..1*lorentz + 0..1*fractal + 0..1*vesicle + 0..1*lamellar + 0..1*cylinder + "
         "0..1*ellipsoid + 0..1*power_law",
         "at most 64 candidates"},
        {"sphere(sld~schulz)", "unknown sphere size 'sld'; choose from radius"},
        {"sphere(radius)", "expected '~'"},
        {"sphere(radius~normal)", "choose from lognormal, schulz, gaussian"},
        {"sphere(radius~schulz", "expected ')'"},
        {"sphere(radius~schulz,radius~schulz)", "two distributions"},
        {"power_law(power~schulz)", "has no size"},
        {std::string(2001, ' '), "at most 2000 characters"}};
    for (const auto& [expression, cause] : cases) {
        std::string message = "no error";
        try {
            parse_expression(expression);
        } catch (const Error& error) {
            message = error.what();
        }
        if (message.find(cause) == std::string::npos) {
            fail_msg("'%s' gave: %s", expression.c_str(), message.c_str());
        }
    }
}

void a_term_lists_shape_then_widths_then_structure(void** /*state*/) {
    std::string names;
    const auto term = term_of("vesicle(thickness~schulz)@hardsphere");
    for (const Parameter& parameter : term->parameters()) {
        names += parameter.name + " ";
    }
    assert_string_equal(
        names.c_str(),
        "radius thickness sld sld_solvent volfraction thickness_pd radius_effective ");
}

void values_beyond_the_limits_give_nan(void** /*state*/) {
    const std::pair<const char*, Values> cases[] = {
        {"sphere", {{"radius", -1}}},
        {"sphere", {{"radius", 1e300}}},
        {"cylinder", {{"length", NAN}}},
        {"sphere(radius~schulz)", {{"radius_pd", 2.5}}},
        {"sphere@hardsphere", {{"volfraction", 0.8}}},
        {"sphere@stickyhardsphere", {{"stickiness", 0.01}}}};
    for (const auto& [expression, values] : cases) {
        assert_true(std::isnan(intensity(expression, values, {0.01})[0]));
        assert_true(std::isnan(intensity(expression, values, {0.01}, Resolution::slit, {0.1})[0]));
    }
}

// A prior may reach down to 0.
void a_size_of_zero_is_the_limit_of_small_ones(void** /*state*/) {
    const Numbers q{0.003, 0.02, 0.3};
    for (const CatalogueEntry& shape : shape_catalogue()) {
        const Numbers usual = intensity(shape.name, {}, q);
        for (const std::string& size : shape.sizes) {
            for (const std::string& expression :
                 {shape.name, shape.name + "(" + size + "~schulz)"}) {
                const Numbers zero = intensity(expression, {{size, 0}}, q);
                const Numbers small = intensity(expression, {{size, 1e-7}}, q);
                Errors errors;
                for (std::size_t i = 0; i < q.size(); ++i) {
                    errors.add(zero[i], small[i], q[i], expression + " " + size, usual[i]);
                }
                // The blocks of a fractal cannot vanish, as their number then diverges.
                assert_true(shape.name == "fractal" || errors.within(promised));
            }
        }
    }
}

// Threads race to build the same grids.
void an_intensity_does_not_depend_on_earlier_calls_or_threads(void** /*state*/) {
    const Numbers q = log_spaced(1e-4, 5e-3, 30);
    const Numbers slit(q.size(), 0.1);
    for (const std::string& expression : default_expressions()) {
        const auto term = term_of(expression);
        Random random{1};
        std::vector<Values> cases(6);
        for (Values& values : cases) {
            values = draw(*term, q.front(), q.back(), random);
        }
        const auto shared = term->on(make_instrument(q, Resolution::slit, slit));
        std::vector<Numbers> results(2, Numbers(q.size()));
        const auto work = [&](std::size_t thread) {
            const auto own = shared->clone();
            for (std::size_t i = thread; i < cases.size(); ++i) {
                own->evaluate(ordered(*term, cases[i]), results[thread]);
            }
        };
        std::thread other(work, 1);
        work(0);
        other.join();
        assert_true(results[0] == results[1]);
        assert_true(results[0] == intensity(expression, cases.back(), q, Resolution::slit, slit));
    }
}

// Each of these would take a second or more.
void a_slow_evaluation_can_be_stopped_and_leaves_no_trace(void** /*state*/) {
    const std::pair<const char*, Values> cases[] = {
        {"parallelepiped", {{"length_a", 1e5}, {"length_b", 1e5}, {"length_c", 1e5}}},
        {"hollow_cylinder(radius~schulz)", {{"length", 1e6}}},
        {"ellipsoid(radius_polar~lognormal)", {{"radius_equatorial", 1e5}}}};
    const Numbers q = even_spaced(0.001, 0.5, 2000);
    for (const auto& [expression, values] : cases) {
        const auto term = term_of(expression);
        const auto curve = term->on(make_instrument(q, Resolution::none, {}));
        Numbers result(q.size());
        int questions = 0;
        const StopScope::Question stop_requested = [&] { return ++questions == 5; };
        try {
            const StopScope scope(&stop_requested);
            curve->evaluate(ordered(*term, values), result);
            fail_msg("%s was not stopped", expression);
        } catch (const Stopped&) {
            curve->evaluate(ordered(*term, {}), result);
        }
        assert_true(result == intensity(expression, {}, q));
    }
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(expressions_expand_to_canonical_candidates),
        cmocka_unit_test(a_bad_expression_names_its_cause),
        cmocka_unit_test(a_term_lists_shape_then_widths_then_structure),
        cmocka_unit_test(values_beyond_the_limits_give_nan),
        cmocka_unit_test(a_size_of_zero_is_the_limit_of_small_ones),
        cmocka_unit_test(a_slow_evaluation_can_be_stopped_and_leaves_no_trace),
        cmocka_unit_test(an_intensity_does_not_depend_on_earlier_calls_or_threads)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
