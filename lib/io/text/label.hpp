// What a column's name, such as "q (1/nm)" or "Err_I", says about the column.
#pragma once

#include <string>
#include <string_view>

#include "io/options.hpp"

namespace sasbayes::io {

struct Label {
    std::string text; // as written
    Role role = Role::ignored;
    std::string unit;
    bool relative = false; // a dq or sigma given as a fraction of q or I, or in per cent
    bool full_width = false;
};

Label parse_label(std::string_view text);

// Whether `text` is a unit on its own, and so belongs to the name before it.
bool is_unit(std::string_view text);

} // namespace sasbayes::io
