// What the handles for curves and results hold, and how new ones reach the caller.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "api/barrier.hpp"
#include "data/curve.hpp"
#include "data/value.hpp"

struct sasbayes_curve {
    sasbayes::Curve curve;
};

struct sasbayes_result {
    std::shared_ptr<const sasbayes::Value> tree;
};

namespace sasbayes {

inline sasbayes_result* new_result(Value tree) {
    auto shared = std::make_shared<const Value>(std::move(tree));
    return new sasbayes_result{std::move(shared)};
}

inline const Value& tree_of(const sasbayes_result* result) {
    return *required(result, "result")->tree;
}

// For sasbayes_text_destroy to free.
inline char* new_text(const std::string& text) {
    char* copy = new char[text.size() + 1];
    copy[text.copy(copy, text.size())] = '\0';
    return copy;
}

} // namespace sasbayes
