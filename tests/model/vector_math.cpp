// The vector functions against libm, on every target.
#include <cmath>
#include <limits>

#include "simd/target.hpp"
#include "support/random.hpp"

#include "simd/dispatch.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/vector_math.cpp"
#include <hwy/foreach_target.h>

#include "simd/math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

double sine(double x) {
    return hn::GetLane(SinCos(Splat(x)).sin);
}
double cosine(double x) {
    return hn::GetLane(SinCos(Splat(x)).cos);
}
double logarithm(double x) {
    return hn::GetLane(Log(Splat(x)));
}
double exponential(double x) {
    return hn::GetLane(Exp(Splat(x)));
}

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "support/cmocka.h"

namespace sasbayes {

HWY_EXPORT(sine);
HWY_EXPORT(cosine);
HWY_EXPORT(logarithm);
HWY_EXPORT(exponential);

constexpr double infinity = std::numeric_limits<double>::infinity();

static void functions_match_libm(void** /*state*/) {
    Random random{1};
    for (int i = 0; i < 100000; ++i) {
        const double sign = i % 2 == 0 ? 1 : -1;
        const double angle = sign * std::exp(36 * random.uniform() - 18);
        assert_near(HWY_DYNAMIC_DISPATCH(sine)(angle), std::sin(angle),
                    2e-15 * std::fmin(1, std::abs(angle)));
        assert_near(HWY_DYNAMIC_DISPATCH(cosine)(angle), std::cos(angle), 2e-15);
        const double power = sign * 700 * std::pow(random.uniform(), 4);
        const double x = std::exp(power);
        assert_near(HWY_DYNAMIC_DISPATCH(exponential)(power), x, 1e-15 * x);
        assert_near(HWY_DYNAMIC_DISPATCH(logarithm)(x), std::log(x), 1e-15 * (1 + std::abs(power)));
    }
}

static void domains_are_guarded(void** /*state*/) {
    const auto log = HWY_DYNAMIC_DISPATCH(logarithm);
    assert_true(log(1) == 0);
    assert_true(log(0) == -infinity);
    assert_true(log(infinity) == infinity);
    assert_true(std::isnan(log(-1)));
    assert_true(std::isnan(log(NAN)));
    assert_near(log(1e-320), std::log(1e-320), 1e-12);
    const auto exp = HWY_DYNAMIC_DISPATCH(exponential);
    assert_true(exp(-800) == 0 && exp(-infinity) == 0);
    assert_true(exp(800) == infinity && exp(infinity) == infinity);
    assert_true(std::isnan(exp(NAN)));
    assert_true(std::isnan(HWY_DYNAMIC_DISPATCH(sine)(1e20)));
    assert_true(std::isnan(HWY_DYNAMIC_DISPATCH(cosine)(infinity)));
}

static int run() {
    const CMUnitTest tests[] = {cmocka_unit_test(functions_match_libm),
                                cmocka_unit_test(domains_are_guarded)};
    int failures = 0;
    for (const auto& target : vector_targets()) {
        force_vector_target(target);
        failures += static_cast<int>(vector_target() != target);
        failures += cmocka_run_group_tests_name(target.c_str(), tests, nullptr, nullptr);
    }
    return failures;
}

} // namespace sasbayes

int main() {
    return sasbayes::run();
}
#endif
