// Looks at where each curve starts and ends, so that no row is lost to a header or footer and no
// header becomes a row.
#pragma once

#include <cstddef>
#include <string_view>

#include "io/text/scan.hpp"

namespace sasbayes::io {

// No header of a known format has more rows of numbers in a run.
constexpr std::size_t most_header_rows = 5;

// Refuses a curve whose neighbouring line of text is a damaged row of it.
void check_text_around(const Table& curve);

// Refuses two neighbouring tables, one of them a curve, that are the halves of one.
void check_not_broken(const Table& first, const Table& second, bool ends_file);

// Removes leading rows that belong to the header although they are as wide as the curve.
void remove_header_numbers(Table& curve);

// Refuses a few rows at either end that a gap parts from a sorted curve, and that break its order.
void check_rows_set_apart(const Table& curve);

// For a file without a curve. It names the first damaged row, if there is one.
[[noreturn]] void refuse_without_curve(std::string_view text);

} // namespace sasbayes::io
