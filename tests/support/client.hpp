// The C interface with owning handles, for tests, studies and benchmarks. A failed call throws.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <sasbayes.h>

namespace client {

struct Destroy {
    void operator()(sasbayes_curve* handle) const { sasbayes_curve_destroy(handle); }
    void operator()(sasbayes_models* handle) const { sasbayes_models_destroy(handle); }
    void operator()(sasbayes_priors* handle) const { sasbayes_priors_destroy(handle); }
    void operator()(sasbayes_settings* handle) const { sasbayes_settings_destroy(handle); }
    void operator()(sasbayes_run* handle) const { sasbayes_run_destroy(handle); }
    void operator()(sasbayes_result* handle) const { sasbayes_result_destroy(handle); }
    void operator()(sasbayes_problem* handle) const { sasbayes_problem_destroy(handle); }
    void operator()(char* text) const { sasbayes_text_destroy(text); }
};

// Converts to its pointer, so that it goes straight into a call.
template <class T>
struct Owned : std::unique_ptr<T, Destroy> {
    using std::unique_ptr<T, Destroy>::unique_ptr;
    operator T*() const { return this->get(); }
};
using Curve = Owned<sasbayes_curve>;
using Models = Owned<sasbayes_models>;
using Priors = Owned<sasbayes_priors>;
using Settings = Owned<sasbayes_settings>;
using Run = Owned<sasbayes_run>;
using Result = Owned<sasbayes_result>;

// Calls function(arguments..., message).
template <class Function, class... Arguments>
sasbayes_status call(Function function, const Arguments&... arguments) {
    std::array<char, SASBAYES_MESSAGE_SIZE> message{};
    const sasbayes_status status = function(arguments..., message.data());
    if (status < 0) {
        throw std::runtime_error(message.data());
    }
    return status;
}

// Calls function(arguments..., &handle, message).
template <class T, class Function, class... Arguments>
Owned<T> make(Function function, const Arguments&... arguments) {
    T* handle = nullptr;
    call(function, arguments..., &handle);
    return Owned<T>(handle);
}

inline Models models(std::initializer_list<const char*> expressions) {
    Models made = make<sasbayes_models>(sasbayes_models_create);
    for (const char* expression : expressions) {
        call(sasbayes_models_add, made, expression, 1.0);
    }
    return made;
}

using Rules = std::vector<std::pair<std::string, std::string>>;

// Each rule is a distribution, or a bare number to fix the parameter at.
inline Priors priors(const Rules& rules) {
    Priors made = make<sasbayes_priors>(sasbayes_priors_create);
    for (const auto& [name, rule] : rules) {
        const std::string text = rule.back() == ')' ? rule : "fixed(" + rule + ")";
        call(sasbayes_priors_set, made, name.c_str(), text.c_str());
    }
    return made;
}

inline Settings settings(std::uint64_t seed, double tolerance, int threads = 1) {
    Settings made = make<sasbayes_settings>(sasbayes_settings_create);
    call(sasbayes_settings_set_seed, made, seed);
    call(sasbayes_settings_set_tolerance, made, tolerance);
    call(sasbayes_settings_set_threads, made, threads);
    return made;
}

// An empty count curve from 0.1 to 3 1/nm.
inline Curve layout(std::size_t points, double exposure = 1) {
    std::vector<double> q(points);
    for (std::size_t i = 0; i < points; ++i) {
        q[i] = 0.1 + 2.9 * static_cast<double>(i) / static_cast<double>(points - 1);
    }
    const std::vector<double> zeros(points, 0.0);
    const std::vector<double> exposures(points, exposure);
    Curve made = make<sasbayes_curve>(sasbayes_curve_create_counts, points, q.data(), zeros.data(),
                                      exposures.data());
    call(sasbayes_curve_set_q_unit, made, SASBAYES_Q_PER_NANOMETRE);
    return made;
}

// Counts, or with a `level` reduced data with that relative noise.
inline Curve simulate(const sasbayes_curve* on, const char* sample, const Rules& values,
                      std::uint64_t seed, double level = 0) {
    return make<sasbayes_curve>(sasbayes_simulate, on, models({sample}), priors(values),
                                level > 0 ? SASBAYES_NOISE_RELATIVE : SASBAYES_NOISE_POISSON, level,
                                seed);
}

inline const Rules one_size{{"radius", "6"}, {"scale", "50"}, {"background", "3"}};
inline const Rules two_sizes{{"sphere_1.radius", "2"},
                             {"sphere_1.scale", "400"},
                             {"sphere_2.radius", "10"},
                             {"sphere_2.scale", "150"},
                             {"background", "3"}};

inline Result select(const sasbayes_curve* curve, const sasbayes_models* candidates,
                     const sasbayes_priors* rules, const sasbayes_settings* options) {
    return make<sasbayes_result>(sasbayes_select, std::size_t{1}, &curve, candidates, rules,
                                 options);
}

inline Result select_jointly(const std::vector<Curve>& curves, const sasbayes_models* candidates,
                             const sasbayes_priors* rules, const sasbayes_settings* options) {
    const std::vector<const sasbayes_curve*> pointers(curves.begin(), curves.end());
    return make<sasbayes_result>(sasbayes_select, pointers.size(), pointers.data(), candidates,
                                 rules, options);
}

inline Run start(const sasbayes_curve* curve, const sasbayes_models* candidates,
                 const sasbayes_priors* rules, const sasbayes_settings* options) {
    return make<sasbayes_run>(sasbayes_run_start, std::size_t{1}, &curve, candidates, rules,
                              options);
}

inline Result finish(sasbayes_run* run) {
    return make<sasbayes_result>(sasbayes_run_wait, run, HUGE_VAL);
}

inline Result describe(const sasbayes_curve* curve) {
    return make<sasbayes_result>(sasbayes_curve_describe, curve);
}

inline std::size_t size(const sasbayes_result* result, const std::string& path) {
    std::size_t entries = 0;
    call(sasbayes_result_kind, result, path.c_str(), nullptr, &entries);
    return entries;
}

inline double number(const sasbayes_result* result, const std::string& path) {
    double value = 0;
    call(sasbayes_result_number, result, path.c_str(), &value);
    return value;
}

inline std::vector<double> numbers(const sasbayes_result* result, const std::string& path) {
    std::vector<double> values(size(result, path));
    call(sasbayes_result_numbers, result, path.c_str(), values.size(), values.data());
    return values;
}

inline std::string text(const sasbayes_result* result, const std::string& path) {
    const char* value = nullptr;
    call(sasbayes_result_text, result, path.c_str(), &value);
    return value;
}

inline std::string json(const sasbayes_result* result, const std::string& path = "") {
    return make<char>(sasbayes_result_to_json, result, path.c_str()).get();
}

inline Result from_json(const std::string& stored) {
    return make<sasbayes_result>(sasbayes_result_from_json, stored.data(), stored.size());
}

inline std::string summary(const sasbayes_result* result) {
    return make<char>(sasbayes_result_summary, result).get();
}

inline std::string candidate(std::size_t index, const std::string& field) {
    return "/candidates/" + std::to_string(index) + "/" + field;
}

inline double median(const sasbayes_result* result, std::size_t index, const char* name) {
    double value = 0;
    call(sasbayes_result_parameter, result, index, name, nullptr, &value, nullptr, nullptr);
    return value;
}

inline void add_frame(sasbayes_curve* total, const sasbayes_curve* frame) {
    const Result described = describe(frame);
    const std::vector<double> counts = numbers(described, "/intensity");
    call(sasbayes_curve_add_frame, total, counts.size(), counts.data(),
         numbers(described, "/exposure").data());
}

} // namespace client
