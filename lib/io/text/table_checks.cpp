#include "io/text/table_checks.hpp"

#include <algorithm>

#include <cmath>
#include <functional>

#include "io/refuse.hpp"
#include "io/strings.hpp"
#include "io/text/heading.hpp"

namespace sasbayes::io {
namespace {

std::string_view last_cell(std::string_view line) {
    line = trim(line);
    return line.substr(line.find_last_of(" \t,;") + 1);
}

// The characters from the exponent's letter on.
std::size_t exponent_length(std::string_view cell) {
    return cell.size() - std::min(cell.find_first_of("eEdD"), cell.size());
}

// `fast` runs through the same values again and again, while `slow` moves between the runs.
bool is_raster(const std::vector<double>& fast, const std::vector<double>& slow) {
    const bool rising = fast[1] > fast[0];
    const auto turn = std::adjacent_find(
        fast.begin(), fast.end(), [&](double a, double b) { return rising ? b <= a : b >= a; });
    const auto period = static_cast<std::size_t>(turn - fast.begin()) + 1;
    if (period < 3 || fast.size() < 3 * period) {
        return false;
    }
    std::size_t repeats = 0;
    for (std::size_t i = period; i < fast.size(); ++i) {
        repeats += std::abs(fast[i] - fast[i % period]) < std::abs(fast[1] - fast[0]) / 2 ? 1 : 0;
    }
    const auto [low, high] = std::minmax_element(slow.begin(), slow.begin() + period);
    return 10 * repeats >= 9 * (fast.size() - period) &&
           4 * (*high - *low) < std::abs(slow[period] - slow[0]);
}

bool is_often_negative(const std::vector<double>& column) {
    const auto negative =
        std::count_if(column.begin(), column.end(), [](double x) { return x < 0; });
    return 5 * negative >= std::ssize(column);
}

} // namespace

void check_notation(const Table& table) {
    const std::uint32_t comma_line =
        table.doubtful_comma_line != 0 ? table.doubtful_comma_line : table.decimal_comma_line;
    if (comma_line != 0 && table.point_line != 0) {
        refuse("the numbers are ambiguous: line {} has a comma in one and line {} a point; use one "
               "decimal mark and no thousands separators",
               comma_line, table.point_line);
    }
    if (comma_line != 0 && table.decimal_comma_line == 0) {
        refuse("line {} is ambiguous: its comma could be a decimal mark or a thousands separator; "
               "use decimal points",
               comma_line);
    }
    // "0,25,3,5" may be two numbers.
    if (table.separator == ',' && table.used_columns() >= 4 && table.point_line == 0 &&
        comma_line == 0 && table.axis().front() == table.axis()[1]) {
        refuse("line {} is ambiguous: commas seem to be both separators and decimal marks; "
               "separate the columns with semicolons",
               table.lines.front());
    }
}

void check_last_cell(const Table& table) {
    constexpr std::size_t rows_compared = 5;
    const std::vector<std::string_view> lines = last_lines(table.source, rows_compared + 1);
    if (lines.size() <= rows_compared || table.rows() <= rows_compared) {
        return;
    }
    const std::size_t usual = exponent_length(last_cell(lines[1]));
    const bool regular = std::all_of(lines.begin() + 1, lines.end(), [&](std::string_view line) {
        return exponent_length(last_cell(line)) == usual;
    });
    // Some writers use an exponent only for small numbers, so the value must jump as well.
    const std::vector<double>& column = table.columns.back();
    const double ratio = std::abs(column.back() / column[column.size() - 2]);
    if (regular && exponent_length(last_cell(lines[0])) < usual && column.back() != 0 &&
        (ratio > 4 || ratio < 0.25)) {
        refuse("the file is truncated: it ends within the number {} on line {}",
               quote(last_cell(lines[0])), table.lines.back());
    }
}

bool is_image(const Table& table) {
    if (table.width() < 3 || table.rows() < 2) {
        return false;
    }
    const std::vector<double>& x = table.columns[0];
    const std::vector<double>& y = table.columns[1];
    // A mask breaks the raster, but leaves an x that keeps coming back. A cut through the beam
    // centre has negative q too, but passes each value once.
    const bool monotonic =
        std::adjacent_find(x.begin(), x.end(), std::greater_equal()) == x.end() ||
        std::adjacent_find(x.begin(), x.end(), std::less_equal()) == x.end();
    return is_raster(x, y) || is_raster(y, x) ||
           (is_often_negative(x) && is_often_negative(y) && !monotonic);
}

} // namespace sasbayes::io
