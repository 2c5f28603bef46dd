// Counts and fails the process's allocations, by standing in front of glibc's allocator.
//
// With SASBAYES_TEST_EFFORT above 1, no allocation of a run is skipped, and every cycle runs to its
// end.
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <functional>

#include <malloc.h>

#include "support/client.hpp"
#include "support/effort.h"

#include "support/cmocka.h"

namespace {

std::atomic<long> live_blocks = 0;
std::atomic<long> until_failure = 0; // the allocation that brings this to 0 fails

template <class Allocate>
void* counted(const Allocate& allocate) {
    if (--until_failure == 0) {
        errno = ENOMEM;
        return nullptr;
    }
    ++live_blocks;
    return allocate();
}

} // namespace

#pragma GCC visibility push(default)
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved names
extern "C" {
void* __libc_malloc(size_t size);
void* __libc_calloc(size_t count, size_t size);
void* __libc_memalign(size_t alignment, size_t size);
void* __libc_realloc(void* block, size_t size);
void __libc_free(void* block);

void* malloc(size_t size) noexcept {
    return counted([&] { return __libc_malloc(size); });
}
void* calloc(size_t count, size_t size) noexcept {
    return counted([&] { return __libc_calloc(count, size); });
}
void* memalign(size_t alignment, size_t size) noexcept {
    return counted([&] { return __libc_memalign(alignment, size); });
}
void* aligned_alloc(size_t alignment, size_t size) noexcept {
    return memalign(alignment, size);
}
int posix_memalign(void** block, size_t alignment, size_t size) noexcept {
    *block = memalign(alignment, size);
    return *block == nullptr ? ENOMEM : 0;
}
void* realloc(void* block, size_t size) noexcept {
    return block == nullptr ? malloc(size) : __libc_realloc(block, size);
}
void free(void* block) noexcept {
    live_blocks -= block == nullptr ? 0 : 1;
    __libc_free(block);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility pop

using namespace client;

namespace {

const bool exhaustive = test_effort() > 1;

// `attempt` makes one call, destroys what that gave, and returns its status. Past the first
// `in_turn` allocations, ever more are skipped.
void fail_each_allocation(const std::function<sasbayes_status()>& attempt, long in_turn = 100'000) {
    assert_true(attempt() >= 0);
    long refusals = 0;
    bool reached = true;
    for (long which = 1; reached; which += exhaustive ? 1 : 1 + which / in_turn) {
        const long before = live_blocks;
        until_failure = which;
        const sasbayes_status status = attempt();
        reached = until_failure.exchange(0) <= 0;
        // Some failures are survived, as when a sort does without its buffer.
        if (live_blocks != before || (status < 0 && status != SASBAYES_OUT_OF_MEMORY)) {
            fail_msg("failing allocation %ld gave status %d and left %ld blocks", which, status,
                     live_blocks - before);
        }
        refusals += status < 0 ? 1 : 0;
    }
    assert_true(refusals > 0);
}

// For a function whose last arguments are a new handle and the message.
template <class T, class Function, class... Arguments>
std::function<sasbayes_status()> making(Function function, const Arguments&... arguments) {
    return [function, &arguments...] {
        T* handle = nullptr;
        const sasbayes_status status = function(arguments..., &handle, nullptr);
        assert_true((status < 0) == (handle == nullptr));
        Destroy()(handle);
        return status;
    };
}

struct Inputs {
    Curve owned = simulate(layout(8), "sphere", one_size, 1);
    const sasbayes_curve* curve = owned;
    Models sphere = models({"sphere"});
    Priors rules = priors({{"model_error", "0"}});
    Settings options = settings(1, 1);
};

void failed_allocations_in_inputs_and_results_give_a_status(void**) {
    const Inputs in;
    const Result result = select(in.curve, in.sphere, in.rules, in.options);
    const std::string stored = json(result);
    const std::vector<double> q = numbers(describe(in.curve), "/q");
    fail_each_allocation(
        making<sasbayes_curve>(sasbayes_curve_create, 8, q.data(), q.data(), q.data()));
    fail_each_allocation(making<sasbayes_result>(sasbayes_curve_describe, in.curve));
    fail_each_allocation(making<sasbayes_result>(sasbayes_catalogue));
    fail_each_allocation(making<char>(sasbayes_result_summary, result));
    fail_each_allocation(making<char>(sasbayes_result_to_json, result, ""));
    fail_each_allocation(
        making<sasbayes_result>(sasbayes_result_from_json, stored.data(), stored.size()));
    fail_each_allocation(
        making<sasbayes_problem>(sasbayes_problem_create, 1, &in.curve, in.sphere, 0, in.rules));

    const Curve smeared = layout(8);
    call(sasbayes_curve_set_resolution, smeared, SASBAYES_RESOLUTION_PINHOLE, 1, q.data());
    fail_each_allocation(making<sasbayes_curve>(
        sasbayes_simulate, smeared, models({"cylinder(radius~schulz) + sphere@hardsphere"}),
        nullptr, SASBAYES_NOISE_POISSON, 0.0, 1));
    fail_each_allocation([] {
        sasbayes_models* handle = nullptr;
        const sasbayes_status created = sasbayes_models_create(&handle, nullptr);
        const Models candidates(handle);
        if (created < 0) {
            return created;
        }
        const sasbayes_status status = sasbayes_models_add(candidates, "1..2*sphere", 1, nullptr);
        std::size_t count = 9;
        sasbayes_models_count(candidates, &count, nullptr);
        assert_int_equal(count, status < 0 ? 0 : 2);
        return status;
    });
}

void failed_allocations_in_a_run_give_a_status(void**) {
    const Inputs in;
    const auto selection = [&](const Models& candidates, const sasbayes_priors* rules) {
        fail_each_allocation(
            making<sasbayes_result>(sasbayes_select, 1, &in.curve, candidates, rules, in.options),
            40);
    };
    selection(models({"1..2*sphere"}), nullptr);
    call(sasbayes_settings_set_previous, in.options,
         select(in.curve, in.sphere, in.rules, in.options));
    selection(in.sphere, in.rules);
}

// It fails or gives NaN once the run is well under way.
struct Faulty {
    bool gives_nan;
    int calls_left = 200;

    static int intensity(void* user, size_t points, const double* q, size_t /*count*/,
                         const double* values, double* out, char* /*message*/) {
        Faulty& self = *static_cast<Faulty*>(user);
        const bool failed = --self.calls_left < 0;
        for (std::size_t i = 0; i < points; ++i) {
            out[i] = failed && self.gives_nan ? NAN : std::exp(-q[i] * values[0]);
        }
        return failed && !self.gives_nan ? 1 : 0;
    }
};

void a_failed_callback_leaks_nothing(void**) {
    const Inputs in;
    const auto attempt = [&](bool gives_nan) {
        Faulty shape{gives_nan};
        const Models broken = models({"sphere"});
        call(sasbayes_models_define_shape, broken, "broken", Faulty::intensity, &shape, 1);
        call(sasbayes_models_define_parameter, broken, "broken", "size", 1, 1.0, 0.0, HUGE_VAL);
        call(sasbayes_models_add, broken, "broken", 1.0);
        sasbayes_result* result = nullptr;
        assert_int_equal(
            sasbayes_select(1, &in.curve, broken, nullptr, in.options, &result, nullptr),
            SASBAYES_CALLBACK_FAILED);
    };
    attempt(false);
    const long before = live_blocks;
    attempt(false);
    attempt(true);
    assert_int_equal(live_blocks, before);
}

void ten_thousand_cycles_keep_memory_flat(void**) {
    long blocks = 0;
    std::size_t heap = 0;
    for (int cycle = 0; cycle < 10'000; ++cycle) {
        {
            const Inputs in;
            if (!exhaustive && cycle % 100 != 0) {
                call(sasbayes_settings_set_deadline, in.options, 0.0);
            }
            select(in.curve, in.sphere, in.rules, in.options);
        }
        if (cycle == 1000) {
            blocks = live_blocks;
            heap = mallinfo2().uordblks;
        }
    }
    assert_int_equal(live_blocks, blocks);
    assert_true(mallinfo2().uordblks < heap + 200'000);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(failed_allocations_in_inputs_and_results_give_a_status),
        cmocka_unit_test(failed_allocations_in_a_run_give_a_status),
        cmocka_unit_test(a_failed_callback_leaks_nothing),
        cmocka_unit_test(ten_thousand_cycles_keep_memory_flat),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
