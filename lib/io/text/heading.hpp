// Finds the column names among the lines above a table.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/label.hpp"

namespace sasbayes::io {

// The last lines of `text` that hold anything, nearest to the end first.
std::vector<std::string_view> last_lines(std::string_view text, std::size_t most);

// One label per column, or none if `line` does not name `width` columns.
std::vector<Label> parse_heading(std::string_view line, std::size_t width);

// The labels of the nearest heading in `header`, with the units of a row below it. A heading that
// does not match the table's width gives only its first two labels.
std::vector<Label> find_heading(std::string_view header, std::size_t width);

// Whether a line such as "x-axis: 2theta" or "unit = 2th_deg" is among the header's.
bool states_two_theta_axis(std::string_view header);

// The q unit that free text states, as in "q [1/nm]" or "Q unit: 1/A". Empty unless all agree.
std::string q_unit_in(std::string_view header, std::string_view footer);

} // namespace sasbayes::io
