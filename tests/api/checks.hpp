// Assertions on statuses, messages and texts. Include this last.
#pragma once

#include "support/client.hpp"

#include "support/cmocka.h"

inline void check_contains(const std::string& whole, const std::string& part, int line) {
    if (whole.find(part) == std::string::npos) {
        fail_msg("line %d: \"%s\" is not in: %.900s", line, part.c_str(), whole.c_str());
    }
}
#define assert_contains(whole, part) check_contains(whole, part, __LINE__)
#define assert_text(result, path, expected)                                                        \
    assert_string_equal(client::text(result, path).c_str(), expected)

// The call must fail with this status, and with a message that holds `cause`.
#define assert_refused(status, cause, function, ...)                                               \
    do {                                                                                           \
        std::array<char, SASBAYES_MESSAGE_SIZE> message_{};                                        \
        assert_int_equal(function(__VA_ARGS__, message_.data()), status);                          \
        assert_contains(message_.data(), cause);                                                   \
    } while (0)
