// The library among the host's threads. CI also runs this under ThreadSanitizer.
#include <atomic>
#include <thread>

#include "guest/workload.hpp"

#include "support/cmocka.h"

using namespace client;

namespace {

constexpr std::size_t host_threads = 8;

template <class Body>
void on_host_threads(const Body& body) {
    std::vector<std::thread> threads;
    for (std::size_t index = 0; index < host_threads; ++index) {
        threads.emplace_back(body, index);
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
}

Run endless_run(sasbayes_progress_callback progress, void* user) {
    const Settings options = settings(1, 1, 2);
    call(sasbayes_settings_set_sweeps, options, 10, 100'000'000);
    call(sasbayes_settings_set_progress, options, progress, user);
    return start(simulate(layout(16), "sphere", one_size, 1), models({"sphere"}), nullptr, options);
}

void threads_with_their_own_handles_do_not_meet(void**) {
    std::array<std::string, host_threads> results;
    on_host_threads([&](std::size_t index) { results[index] = small_selection(2, index % 2); });
    const std::array alone{small_selection(1, 0), small_selection(1, 1)};
    for (std::size_t index = 0; index < host_threads; ++index) {
        assert_true(results[index] == alone[index % 2]);
    }
}

void threads_share_handles_that_they_only_read(void**) {
    const Curve curve = simulate(layout(16), "sphere", one_size, 1);
    const Models candidates = models({"sphere"});
    const Priors rules = priors({{"model_error", "0"}});
    const Settings options = settings(1, 1);
    const Result first = select(curve, candidates, rules, options);
    call(sasbayes_settings_set_previous, options, first);
    std::array<std::string, host_threads> results;
    on_host_threads([&](std::size_t index) {
        results[index] = summary(first) + json(select(curve, candidates, rules, options));
    });
    for (const std::string& result : results) {
        assert_true(result == results[0]);
    }
}

void threads_poll_wait_for_and_cancel_one_run(void**) {
    int calls = 0; // a plain int: callbacks never overlap
    const Run run = endless_run(
        [](void* user, double) { return ++*static_cast<int*>(user) < 0 ? 1 : 0; }, &calls);
    std::atomic<std::size_t> cancelled = 0;
    on_host_threads([&](std::size_t index) {
        if (index == 0) {
            make<sasbayes_result>(sasbayes_run_wait, run, 0.1);
            call(sasbayes_run_cancel, run);
        }
        while (index % 2 == 1 && call(sasbayes_run_poll, run, nullptr) == SASBAYES_RUNNING) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        cancelled += text(finish(run), "/status") == "cancelled" ? 1 : 0;
    });
    assert_int_equal(cancelled, host_threads);
    assert_true(calls > 0);
}

void a_run_can_be_destroyed_at_any_moment(void**) {
    for (const double seconds : {0.0, 0.0002, 0.001, 0.005, 0.03}) {
        const Run run = endless_run(nullptr, nullptr);
        sasbayes_result* none = nullptr;
        assert_int_equal(call(sasbayes_run_wait, run, seconds, &none), SASBAYES_RUNNING);
    }
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(threads_with_their_own_handles_do_not_meet),
        cmocka_unit_test(threads_share_handles_that_they_only_read),
        cmocka_unit_test(threads_poll_wait_for_and_cancel_one_run),
        cmocka_unit_test(a_run_can_be_destroyed_at_any_moment),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
