// How the readers give up on a file.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "support/error.hpp"

namespace sasbayes::io {

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
    throw Error(Fault::invalid_data, fmt::format(cause, std::forward<Arguments>(arguments)...));
}

[[noreturn]] inline void refuse_over(std::size_t limit, std::string_view what) {
    throw Error(Fault::too_large, fmt::format("the file is over the limit of {} {}", limit, what));
}

inline void check_limit(std::size_t amount, std::size_t limit, std::string_view what) {
    if (amount > limit) {
        refuse_over(limit, what);
    }
}

[[noreturn]] inline void refuse_two_dimensional() {
    refuse("this is 2-D data (I over Qx and Qy); average it to a 1-D curve first");
}

[[noreturn]] inline void refuse_sesans() {
    refuse("this is SESANS data (depolarisation against spin-echo length), not I(q)");
}

} // namespace sasbayes::io
