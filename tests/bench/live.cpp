// Wall-clock figures for a running instrument: latencies, warm updates and a busy machine.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <thread>

#include "support/client.hpp"

using namespace client;

namespace {

constexpr int repeats = 15;
constexpr std::size_t points = 400;

template <class Action>
double milliseconds(const Action& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

template <class Action>
double cpu_milliseconds(const Action& action) {
    const std::clock_t start = std::clock();
    action();
    return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void pause_for(double duration) {
    std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(duration));
}

// Returns the median.
double report(const std::string& name, std::vector<double> times) {
    std::sort(times.begin(), times.end());
    std::printf("%-46s median %8.3f ms, longest %8.3f ms\n", name.c_str(), times[times.size() / 2],
                times.back());
    return times[times.size() / 2];
}

// Stops fall at moments from the start of a run to well into it.
void latencies(const std::string& name, const Curve& curve, const Models& candidates) {
    std::vector<double> starting;
    std::vector<double> polling;
    std::vector<double> cancelling;
    std::vector<double> overrun;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        const double moment = std::pow(1.6, repeat);
        const Settings options = settings(repeat, 1e-4, 0);
        Run run;
        starting.push_back(milliseconds([&] { run = start(curve, candidates, nullptr, options); }));
        pause_for(moment);
        polling.push_back(milliseconds([&] { call(sasbayes_run_poll, run, nullptr); }));
        cancelling.push_back(milliseconds([&] {
            call(sasbayes_run_cancel, run);
            finish(run);
        }));
        call(sasbayes_settings_set_deadline, options, moment / 1e3);
        overrun.push_back(milliseconds([&] { select(curve, candidates, nullptr, options); }) -
                          moment);
    }
    report(name + ": start", starting);
    report(name + ": poll", polling);
    report(name + ": cancel to result", cancelling);
    report(name + ": deadline to result", overrun);
}

void warm_updates(const std::string& name, const Models& candidates, const Priors& rules) {
    const Curve total = simulate(layout(points), "2*sphere", two_sizes, 0);
    Result last = select(total, candidates, rules, nullptr);
    std::vector<double> warm;
    std::vector<double> cold;
    for (int frame = 1; frame <= repeats; ++frame) {
        add_frame(total, simulate(layout(points), "2*sphere", two_sizes, frame));
        const Settings options = settings(frame, 0.1);
        cold.push_back(cpu_milliseconds([&] { select(total, candidates, rules, options); }));
        call(sasbayes_settings_set_previous, options, last);
        warm.push_back(cpu_milliseconds([&] { last = select(total, candidates, rules, options); }));
    }
    const double slow = report(name + ": cold run, CPU", cold);
    std::printf("  a warm update is %.1f times cheaper\n",
                slow / report(name + ": warm update, CPU", warm));
}

void busy_core(const Curve& curve, const Models& candidates) {
    const auto runs = [&] {
        std::vector<double> times(repeats);
        for (int seed = 0; seed < repeats; ++seed) {
            times[seed] =
                milliseconds([&] { select(curve, candidates, nullptr, settings(seed, 0.1, 0)); });
        }
        return times;
    };
    const double quiet = report("on a quiet machine", runs());
    report("CPU used in the 200 ms after a run", {cpu_milliseconds([] { pause_for(200); })});
    std::atomic<bool> finished = false;
    std::thread rival([&] {
        while (!finished) {
        }
    });
    std::printf("  which takes %.2f times as long\n",
                report("with one core kept busy", runs()) / quiet);
    finished = true;
    rival.join();
}

} // namespace

int main() {
    const Curve curve = simulate(layout(points), "2*sphere", two_sizes, 0);
    const Curve smeared = simulate(layout(1000), "2*sphere", two_sizes, 0, 0.02);
    const double width = 0.02;
    call(sasbayes_curve_set_resolution, smeared, SASBAYES_RESOLUTION_PINHOLE, 1, &width);
    const Models spheres = models({"1..4*sphere"});
    latencies("1..4*sphere", curve, spheres);
    latencies("default set, smeared", smeared, models({}));
    latencies("polydisperse cylinder", smeared,
              models({"cylinder(radius~lognormal,length~lognormal)"}));
    warm_updates("default priors", spheres, priors({}));
    warm_updates("pure Poisson", spheres, priors({{"model_error", "0"}}));
    busy_core(curve, spheres);
}
