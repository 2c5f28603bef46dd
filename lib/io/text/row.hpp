// One line of a text file, read as cells.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "io/limits.hpp"

namespace sasbayes::io {

using ColumnSet = std::uint64_t; // bit i stands for column i
static_assert(max_columns <= 64);

constexpr ColumnSet column_bit(std::size_t column) {
    return ColumnSet{1} << column;
}

// How numbers are written. Only a whole table tells whether 1,234 has a decimal comma.
struct Notation {
    bool point = false;
    bool decimal_comma = false;  // as in 0,25, where the comma can be nothing else
    bool doubtful_comma = false; // as in 1,234
};

struct Row {
    std::size_t width = 0;
    std::array<double, max_columns> values{}; // NaN where a cell holds no number
    std::array<std::string_view, max_columns> cells;
    ColumnSet numbers = 0;
    ColumnSet text = 0;   // neither a number nor a spelling of "missing"
    ColumnSet filled = 0; // not empty
    bool too_wide = false;
    char separator = ' ';
    Notation notation;
};

// The separator that a line uses: ';', '|', ',', or ' ' for runs of spaces and tabs.
char separator_of(std::string_view line);

// Overwrites `row`, whose cells then point into `line`.
void parse_row(std::string_view line, char separator, Row& row);

bool is_comment(std::string_view trimmed_line);
std::string_view without_comment(std::string_view line);

} // namespace sasbayes::io
