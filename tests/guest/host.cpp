// The host's process is as the library found it, and the library works whatever state it is in.
#include <cfenv>
#include <chrono>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <iterator>
#include <locale>
#include <thread>

#include <gsl/gsl_errno.h>
#include <gsl/gsl_sf_log.h>
#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guest/workload.hpp"

#include "support/cmocka.h"

using namespace client;

namespace {

const std::string& expected() {
    static const std::string result = small_selection(1);
    return result;
}

// Priors that drive GSL's special functions to underflow, for which it calls its handler.
void provoke_gsl() {
    select(simulate(layout(16), "sphere", one_size, 1), models({"sphere"}),
           priors({{"radius", "gamma(0.1,1)"}, {"background", "gamma(0.01,1)"}}), settings(1, 1));
}

void no_thread_outlives_a_run(void**) {
    const auto threads = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
    };
    const auto before = threads();
    small_selection(4);
    // OpenMP tells its threads to end, but does not wait for them.
    for (int patience = 1000; patience > 0 && threads() != before; --patience) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    assert_int_equal(threads(), before);
}

void it_runs_inside_the_hosts_parallel_region(void**) {
    omp_set_num_threads(3);
    omp_set_schedule(omp_sched_guided, 7);
    const int levels = omp_get_max_active_levels();
    std::array<std::string, 3> results;
#pragma omp parallel for
    for (std::string& result : results) {
        result = small_selection(2);
    }
    for (const std::string& result : results) {
        assert_true(result == expected());
    }
    small_selection(2);
    omp_sched_t schedule{};
    int chunk = 0;
    omp_get_schedule(&schedule, &chunk);
    assert_true(schedule == omp_sched_guided && chunk == 7);
    assert_int_equal(omp_get_max_threads(), 3);
    assert_int_equal(omp_get_max_active_levels(), levels);
}

// After the parallel regions above, a child that used this thread's OpenMP team would hang.
void it_runs_in_a_forked_child(void**) {
    assert_true(small_selection(2) == expected());
    const pid_t child = fork();
    if (child == 0) {
        alarm(120);
        _exit(small_selection(2) == expected() ? 0 : 1);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

int gsl_errors = 0;

void the_hosts_gsl_handler_is_its_own(void**) {
    gsl_error_handler_t* const counting = [](const char*, const char*, int, int) { ++gsl_errors; };
    gsl_set_error_handler(counting);
    provoke_gsl();
    assert_int_equal(gsl_errors, 0);
    gsl_sf_log(-1);
    assert_true(gsl_errors > 0);
    assert_true(gsl_set_error_handler(nullptr) == counting);
    provoke_gsl(); // GSL's default handler would abort
}

void a_decimal_comma_changes_nothing(void**) {
    const std::string plain = summary(from_json(expected()));
    std::locale::global(std::locale("de_DE"));
    assert_string_equal(std::localeconv()->decimal_point, ",");
    assert_true(small_selection(2) == expected());
    assert_true(json(from_json(expected())) == expected());
    assert_true(summary(from_json(expected())) == plain);
    const Curve curve =
        simulate(layout(5), "sphere", {{"scale", "0"}, {"background", "0.25"}}, 1, 1e-12);
    assert_near(number(describe(curve), "/intensity/0"), 0.25, 1e-9);
    assert_string_equal(std::setlocale(LC_ALL, nullptr), "de_DE");
    std::locale::global(std::locale::classic());
}

void the_floating_point_mode_neither_matters_nor_changes(void**) {
    const Curve curve = simulate(layout(16), "sphere", one_size, 1);
    const Models candidates = models({"sphere"});
    const std::string usual = json(select(curve, candidates, nullptr, settings(1, 1, 2)));
    std::feclearexcept(FE_ALL_EXCEPT);
    std::fesetround(FE_UPWARD);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    const int traps = fegetexcept();
    const std::string strict = json(select(curve, candidates, nullptr, settings(1, 1, 2)));
    const bool as_found = std::fegetround() == FE_UPWARD && fegetexcept() == traps &&
                          std::fetestexcept(FE_ALL_EXCEPT) == 0;
    const volatile double smallest = 0x1p-1070;
    const bool keeps_subnormals = smallest / 2 > 0;
    std::fesetenv(FE_DFL_ENV);
    assert_true(as_found && keeps_subnormals);
    assert_true(strict == usual);
}

void signal_handlers_and_the_mask_stay(void**) {
    const auto state = [] {
        sigset_t blocked;
        pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
        std::vector<std::pair<void (*)(int), int>> all;
        for (int number = 1; number < 32; ++number) {
            struct sigaction action {};
            sigaction(number, nullptr, &action);
            all.emplace_back(action.sa_handler, sigismember(&blocked, number));
        }
        return all;
    };
    std::signal(SIGINT, [](int) {});
    const auto before = state();
    small_selection(2);
    assert_true(state() == before);
    std::signal(SIGINT, SIG_DFL);
}

void nothing_is_printed(void**) {
    std::fflush(nullptr);
    std::FILE* const captured = std::tmpfile();
    const std::array saved{dup(STDOUT_FILENO), dup(STDERR_FILENO)};
    dup2(fileno(captured), STDOUT_FILENO);
    dup2(fileno(captured), STDERR_FILENO);
    small_selection(2);
    provoke_gsl();
    sasbayes_models_add(models({}), "nonsense", 1, nullptr);
    std::fflush(nullptr);
    dup2(saved[0], STDOUT_FILENO);
    dup2(saved[1], STDERR_FILENO);
    assert_int_equal(lseek(fileno(captured), 0, SEEK_END), 0);
    std::fclose(captured);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(no_thread_outlives_a_run),
        cmocka_unit_test(it_runs_inside_the_hosts_parallel_region),
        cmocka_unit_test(it_runs_in_a_forked_child),
        cmocka_unit_test(the_hosts_gsl_handler_is_its_own),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(the_floating_point_mode_neither_matters_nor_changes),
        cmocka_unit_test(signal_handlers_and_the_mask_stay),
        cmocka_unit_test(nothing_is_printed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
