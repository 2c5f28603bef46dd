#include "io/text/boundaries.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "io/refuse.hpp"
#include "io/strings.hpp"
#include "io/text/heading.hpp"

namespace sasbayes::io {
namespace {

enum class End { first, last };

// How the digits of an East Asian keyboard start in UTF-8.
constexpr std::string_view full_width_form = "\xEF\xBC";

bool is_whole(double value) {
    return value == std::floor(value) || std::isnan(value);
}

// Text can hide a line's separator, so that of the table beside it comes first.
Row row_of(std::string_view line, char likely_separator = ' ') {
    Row row;
    line = without_comment(line);
    const bool as_likely = likely_separator != ' ' && contains(line, {&likely_separator, 1});
    parse_row(line, as_likely ? likely_separator : separator_of(line), row);
    return row;
}

// Whether `next` could be the q just beyond one end of a table.
bool continues(const Table& table, End end, double next) {
    const std::vector<double>& q = table.axis();
    if (q.size() < 2) {
        return false;
    }
    const double edge = end == End::first ? q.front() : q.back();
    const double step = edge - (end == End::first ? q[1] : q[q.size() - 2]);
    const double advance = step < 0 ? edge - next : next - edge;
    return next > 0 && advance >= 0 && advance <= std::max(3 * std::abs(step), edge / 2);
}

bool starts_like_a_number(std::string_view cell) {
    const std::size_t start = cell.find_first_not_of("+-.(");
    return cell.empty() || (start != std::string_view::npos && is_digit(cell[start]));
}

// A fractional q, and a number at the start of every cell, as in "0.1; 1 234,5; 12x".
bool is_spoilt_row(const Row& row) {
    return row.text != 0 && row.numbers != 0 &&
           row.cells[0].find_first_of(".,eE") != std::string_view::npos &&
           std::all_of(row.cells.begin(), row.cells.begin() + row.width, starts_like_a_number);
}

// Whether only q is damaged: the other cells are numbers like those at that end of the curve.
bool has_spoilt_q(const Row& row, const Table& curve, End end) {
    const std::size_t others = curve.width() - 1;
    if (row.width != curve.width() && row.width != curve.width() + 1) {
        return false;
    }
    // However steep the curve is, the remains of a q that would continue it give the row away.
    const std::string_view q = row.cells[row.width - others - 1];
    const auto remains = parse_number(q.substr(q.find_last_not_of("0123456789.eE+-") + 1));
    const bool rest_are_numbers = row.text >> (row.width - others) == 0;
    if (rest_are_numbers && (q.starts_with(full_width_form) ||
                             (remains && !is_whole(*remains) && continues(curve, end, *remains)))) {
        return true;
    }
    for (std::size_t i = 0; i < others; ++i) {
        const std::vector<double>& column = curve.columns[1 + i];
        const double ratio = row.values[row.width - others + i] /
                             (end == End::first ? column.front() : column.back());
        if (!(ratio > 0.25 && ratio < 4)) {
            return false;
        }
    }
    // One number is thin evidence, so "Temperature 25" needs the remains of a q as well.
    return others > 1 || q.find_first_of(".,") < q.size() - 1;
}

bool is_damaged_row(const TextLine& line, const Table& curve, End end) {
    if (line.number == 0) {
        return false;
    }
    const Row row = row_of(line.text, curve.separator);
    const bool adjacent = end == End::first ? line.number + 1 == curve.lines.front()
                                            : line.number == curve.lines.back() + 1;
    const bool one_bad_cell = row.width == curve.width() && std::popcount(row.text) == 1;
    return is_spoilt_row(row) ||
           (one_bad_cell && continues(curve, end, row.values[curve.axis_column])) ||
           (adjacent && has_spoilt_q(row, curve, end));
}

[[noreturn]] void refuse_line(const TextLine& line, char separator) {
    const Row row = row_of(line.text, separator);
    const auto culprit = static_cast<std::size_t>(std::countr_zero(row.text));
    refuse("line {}: {} is not a number (is it truncated, or has it a unit or a thousands "
           "separator?); correct it, or start the line with # if it is not data",
           line.number, quote(culprit < row.width ? row.cells[culprit] : line.text));
}

} // namespace

void check_text_around(const Table& curve) {
    if (is_damaged_row(curve.before, curve, End::first)) {
        refuse_line(curve.before, curve.separator);
    }
    if (is_damaged_row(curve.after, curve, End::last)) {
        refuse_line(curve.after, curve.separator);
    }
}

void check_not_broken(const Table& first, const Table& second, bool ends_file) {
    if (!find_heading(between(first.source, second.source), second.width()).empty()) {
        return;
    }
    const bool continued = continues(first, End::last, second.axis().front()) ||
                           continues(second, End::first, first.axis().back());
    const bool same_width = first.used_columns() == second.used_columns();
    if (first.after.number != 0) {
        if (continued && same_width) {
            refuse_line(first.after, first.separator);
        }
        return;
    }
    const bool adjacent = second.lines.front() == first.lines.back() + 1;
    const bool narrower = second.used_columns() < first.used_columns();
    if (adjacent && narrower && ends_file && second.rows() == 1) {
        refuse("the file is truncated: its last line, {}, has only {} of {} columns",
               second.lines.front(), second.used_columns(), first.used_columns());
    }
    const bool after_curve = first.rows() > most_header_rows && second.used_columns() >= 2;
    if (!same_width && (continued || (adjacent && after_curve))) {
        refuse("line {} has {} columns, but line {} has {}; is a value missing, or has a number a "
               "thousands separator?",
               second.lines.front(), second.used_columns(), first.lines.back(),
               first.used_columns());
    }
}

void remove_header_numbers(Table& curve) {
    // The suspects are the rows before q falls to the start of a rising run.
    const std::vector<double>& q = curve.axis();
    const auto searched = q.begin() + std::min(q.size(), most_header_rows + 1);
    const auto start = std::min_element(
        q.begin(), searched, [](double a, double b) { return a > 0 && (b <= 0 || a < b); });
    const auto count = start - q.begin();
    const double highest = *std::max_element(q.begin(), std::max(start, q.begin() + 1));
    const auto rising = std::is_sorted_until(start, q.end());
    if (count == 0 || rising - start < 3 || is_whole(*start) || !std::isfinite(highest) ||
        highest <= *start) {
        return;
    }
    const bool far_above = highest > 2 * *std::max_element(start, q.end());
    const bool whole =
        std::all_of(curve.columns.begin(), curve.columns.end(), [&](const auto& column) {
            return std::all_of(column.begin(), column.begin() + count, is_whole);
        });
    if (!whole && far_above && q.size() >= 2 * most_header_rows) {
        refuse("line {} is ambiguous: it could be a header or a point far above all other q; "
               "start it with # or move it to the end",
               curve.lines.front());
    }
    if (!whole || !(far_above || rising == q.end())) {
        return;
    }
    for (std::vector<double>& column : curve.columns) {
        column.erase(column.begin(), column.begin() + count);
    }
    for (std::uint32_t line = curve.lines.front(); line < curve.lines[count]; ++line) {
        take_line(curve.source);
    }
    curve.lines.erase(curve.lines.begin(), curve.lines.begin() + count);
}

void check_rows_set_apart(const Table& curve) {
    constexpr std::size_t most_apart = 3;
    const std::vector<std::uint32_t>& lines = curve.lines;
    const auto has_gap = [](std::uint32_t line, std::uint32_t next) { return next != line + 1; };
    const auto gap = std::adjacent_find(lines.begin(), lines.end(), has_gap);
    if (curve.rows() < 2 * most_header_rows || gap == lines.end() ||
        std::adjacent_find(gap + 1, lines.end(), has_gap) != lines.end()) {
        return;
    }
    const std::vector<double>& q = curve.axis();
    const auto after = static_cast<std::size_t>(gap - lines.begin()) + 1;
    const auto second_part = q.begin() + static_cast<std::ptrdiff_t>(after);
    const bool falls = q[after] > 0 && q[after] < q[after - 1];
    const bool header = after <= most_apart && falls && std::is_sorted(second_part, q.end());
    const bool footer = q.size() - after <= most_apart && std::is_sorted(q.begin(), second_part) &&
                        (falls || q[after] > 3 * q[after - 1]);
    if (header || footer) {
        refuse("line {} is ambiguous: it is set apart from the curve and does not continue its q; "
               "start it with # if it is not data, or else close the gap",
               lines[header ? 0 : after]);
    }
}

void refuse_without_curve(std::string_view text) {
    for (TextLine line; !text.empty();) {
        line = {take_line(text), line.number + 1};
        if (trim(line.text).empty() || is_comment(trim(line.text))) {
            continue;
        }
        const Row row = row_of(line.text);
        if (is_spoilt_row(row) || (row.text != 0 && !is_whole(row.values[0]))) {
            refuse_line(line, row.separator);
        }
    }
    refuse("the file holds no curve: it has no table of numbers with at least two columns and "
           "three rows");
}

} // namespace sasbayes::io
