// Loads the library, runs it on several threads and unloads it, over and over.
#include <array>

#include <dlfcn.h>

#include <sasbayes.h>

#include "support/cmocka.h"

#define CALL(name, ...) reinterpret_cast<decltype(&(name))>(dlsym(library, #name))(__VA_ARGS__)

namespace {

double load_run_and_unload() {
    const std::array<double, 6> q{0.01, 0.02, 0.03, 0.04, 0.05, 0.06};
    const std::array<double, 6> counts{930, 745, 505, 288, 131, 43};
    void* const library = dlopen(LIBRARY_FILE, RTLD_NOW | RTLD_LOCAL);
    assert_non_null(library);
    sasbayes_curve* curve = nullptr;
    sasbayes_models* models = nullptr;
    sasbayes_priors* priors = nullptr;
    sasbayes_settings* settings = nullptr;
    sasbayes_result* result = nullptr;
    double free_energy = NAN;
    CALL(sasbayes_curve_create_counts, q.size(), q.data(), counts.data(), nullptr, &curve, nullptr);
    CALL(sasbayes_models_create, &models, nullptr);
    CALL(sasbayes_models_add, models, "sphere", 1, nullptr);
    CALL(sasbayes_priors_create, &priors, nullptr);
    CALL(sasbayes_priors_fix, priors, "model_error", 0, nullptr);
    CALL(sasbayes_settings_create, &settings, nullptr);
    CALL(sasbayes_settings_set_threads, settings, 2, nullptr);
    CALL(sasbayes_settings_set_tolerance, settings, 1, nullptr);
    CALL(sasbayes_select, 1, &curve, models, priors, settings, &result, nullptr);
    CALL(sasbayes_result_candidate, result, 0, nullptr, &free_energy, nullptr, nullptr, nullptr);
    CALL(sasbayes_result_destroy, result);
    CALL(sasbayes_settings_destroy, settings);
    CALL(sasbayes_priors_destroy, priors);
    CALL(sasbayes_models_destroy, models);
    CALL(sasbayes_curve_destroy, curve);
    assert_int_equal(dlclose(library), 0);
    return free_energy;
}

void a_hundred_loads_give_one_answer(void**) {
    const double first = load_run_and_unload();
    for (int load = 1; load < 100; ++load) {
        assert_near(load_run_and_unload(), first, 0);
    }
}

} // namespace

int main() {
    const CMUnitTest tests[] = {cmocka_unit_test(a_hundred_loads_give_one_answer)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
