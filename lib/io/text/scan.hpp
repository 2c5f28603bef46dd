// Cuts a text file into tables: runs of rows of one width.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "io/options.hpp"
#include "io/text/row.hpp"

namespace sasbayes::io {

// A line that is neither a row, a comment nor blank. `number` is 0 if there is none.
struct TextLine {
    std::string_view text;
    std::uint32_t number = 0;
};

struct Table {
    std::vector<std::vector<double>> columns;
    std::vector<std::uint32_t> lines; // each row's line number
    std::string_view source;          // from the first row to the last
    std::size_t axis_column = 0;      // the one named q, or else the first that is not empty
    ColumnSet filled = 0;
    char separator = ' ';
    // The first line with each notation, or 0.
    std::uint32_t point_line = 0;
    std::uint32_t decimal_comma_line = 0;
    std::uint32_t doubtful_comma_line = 0;
    TextLine before; // the last text since the previous table
    TextLine after;  // the first text until the next

    [[nodiscard]] std::size_t rows() const { return lines.size(); }
    [[nodiscard]] std::size_t width() const { return columns.size(); }
    [[nodiscard]] int used_columns() const { return std::popcount(filled); }
    [[nodiscard]] const std::vector<double>& axis() const { return columns[axis_column]; }
};

// Lines end in LF or CR LF. Numbers in a header or footer make tables too.
std::vector<Table> scan_tables(std::string_view text, const Options& options);

} // namespace sasbayes::io
