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

inline void check_candidate(std::size_t index, std::size_t count) {
    if (index >= count) {
        throw Error(Fault::invalid_argument, "there is no candidate " + std::to_string(index) +
                                                 " among " + std::to_string(count));
    }
}

inline void check_capacity(std::size_t needed, std::size_t capacity) {
    if (capacity < needed) {
        throw Error(Fault::invalid_argument, "there are " + std::to_string(needed) +
                                                 " numbers, but room for only " +
                                                 std::to_string(capacity));
    }
}

// For sasbayes_text_destroy to free.
inline char* new_text(const std::string& text) {
    char* copy = new char[text.size() + 1];
    copy[text.copy(copy, text.size())] = '\0';
    return copy;
}

} // namespace sasbayes
