// What the fuzz targets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "support/error.hpp"

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

inline void require(bool holds, const char* property) {
    if (!holds) {
        std::fprintf(stderr, "does not hold: %s\n", property);
        std::abort();
    }
}

// What `parse` returns, or nothing if it refuses the input. Any other exception is a finding.
template <class Parse>
auto unless_refused(const Parse& parse) -> std::optional<decltype(parse())> {
    try {
        return parse();
    } catch (const sasbayes::Error& error) {
        require(error.fault() != sasbayes::Fault::internal_error, "bad input is no internal error");
        require(*error.what() != '\0', "a refusal names its cause");
        return std::nullopt;
    }
}
