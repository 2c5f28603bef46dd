// Model expressions: "sphere + cylinder", "1..4*sphere(radius~lognormal)", "sphere@hardsphere".
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/term.hpp"

namespace sasbayes {

constexpr std::size_t max_terms = 8;

struct UserShape {
    std::string name;
    std::vector<Parameter> parameters;
    bool thread_safe = false;
    // Throws Error on failure.
    std::function<void(std::span<const double> q, std::span<const double> values,
                       std::span<double> intensity)>
        intensity;
};

// The candidates of an expression, in order. Throws Error.
std::vector<Mixture> parse_expression(std::string_view expression,
                                      std::span<const UserShape> user_shapes = {});

// Whether the two differ at most in the order of their shapes, which changes no parameter's name.
bool same_model(const Mixture& one, const Mixture& other);

// The expressions that are compared when the user names none.
std::vector<std::string> default_expressions();

} // namespace sasbayes
