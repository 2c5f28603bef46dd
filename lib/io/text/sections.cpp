#include "io/text/sections.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "io/refuse.hpp"
#include "io/strings.hpp"
#include "io/text/heading.hpp"

namespace sasbayes::io {
namespace {

// No header of a known format has more rows of numbers in a run.
constexpr std::size_t most_header_rows = 5;

int columns_of(const Table& table) {
    return std::popcount(table.filled);
}

std::string_view between(std::string_view earlier, std::string_view later) {
    return {earlier.data() + earlier.size(), later.data()};
}

Row row_of(std::string_view line) {
    Row row;
    line = without_comment(line);
    parse_row(line, separator_of(line), row);
    return row;
}

// Whether `next` could be the q after `edge`, in a run that moves by about `step`.
bool follows(double edge, double step, double next) {
    const double advance = step < 0 ? edge - next : next - edge;
    return next > 0 && advance >= 0 && advance <= std::max(3 * std::abs(step), edge / 2);
}

bool could_follow(const Table& table, double next) {
    const std::vector<double>& q = table.axis();
    return q.size() >= 2 && follows(q.back(), q.back() - q[q.size() - 2], next);
}

bool could_precede(const Table& table, double previous) {
    const std::vector<double>& q = table.axis();
    return q.size() >= 2 && follows(q[0], q[0] - q[1], previous);
}

// A fractional q and mostly numbers, but with a cell such as "1 234,5" or "12.5x".
bool is_damaged_row(std::string_view line) {
    const Row row = row_of(line);
    const auto numeric =
        std::count_if(row.cells.begin(), row.cells.begin() + row.width, [](std::string_view cell) {
            const std::size_t start = cell.find_first_not_of("+-.(");
            return start != std::string_view::npos && is_digit(cell[start]);
        });
    const std::string_view first = row.cells[0];
    return row.numbers != 0 && 2 * numeric > std::popcount(row.filled) && !first.empty() &&
           is_digit(first[0]) && first.find_first_of(".,eE") != std::string_view::npos;
}

[[noreturn]] void refuse_line(const TextLine& line) {
    const Row row = row_of(line.text);
    refuse("line {}: {} is not a number (is it truncated, or has it a unit or a thousands "
           "separator?); correct it, or start the line with # if it is not data",
           line.number, quote(row.cells[static_cast<std::size_t>(std::countr_zero(row.text))]));
}

void check_text_around(const Table& curve) {
    if (curve.before.number != 0 && is_damaged_row(curve.before.text)) {
        refuse_line(curve.before);
    }
    if (curve.after.number != 0 &&
        (is_damaged_row(curve.after.text) ||
         could_follow(curve, row_of(curve.after.text).values[curve.axis_column]))) {
        refuse_line(curve.after);
    }
}

// Two neighbouring tables, one of them a curve, must not be the halves of one.
void check_not_broken(const Table& first, const Table& second, bool ends_file) {
    if (!find_heading(between(first.source, second.source), second.width()).empty()) {
        return;
    }
    const bool continued =
        could_follow(first, second.axis().front()) || could_precede(second, first.axis().back());
    const bool same_width = columns_of(first) == columns_of(second);
    if (first.after.number != 0) {
        if (continued && same_width) {
            refuse_line(first.after);
        }
        return;
    }
    const bool adjacent = second.lines.front() == first.lines.back() + 1;
    const bool narrower = columns_of(second) < columns_of(first);
    if (adjacent && narrower && ends_file && second.rows() == 1) {
        refuse("the file is truncated: its last line, {}, has only {} of {} columns",
               second.lines.front(), columns_of(second), columns_of(first));
    }
    const bool after_curve = first.rows() > most_header_rows && columns_of(second) >= 2;
    if (!same_width && (continued || (adjacent && after_curve))) {
        refuse("line {} has {} columns, but line {} has {}; is a value missing, or has a number a "
               "thousands separator?",
               second.lines.front(), columns_of(second), first.lines.back(), columns_of(first));
    }
}

// A header line may have as many numbers as the curve has columns. It then stands far above the
// rising q that follows it.
void remove_header_numbers(Table& table) {
    const std::vector<double>& q = table.axis();
    if (q.size() < 2 * most_header_rows) {
        return;
    }
    const auto start =
        std::min_element(q.begin(), q.begin() + most_header_rows + 1,
                         [](double a, double b) { return a > 0 && (b <= 0 || a < b); });
    const auto count = start - q.begin();
    if (count == 0 || !std::is_sorted(start, start + 4) ||
        !(*std::max_element(q.begin(), start) > 2 * *std::max_element(start, q.end()))) {
        return;
    }
    const auto is_whole = [](double value) { return value == std::floor(value); };
    for (const std::vector<double>& column : table.columns) {
        if (!std::all_of(column.begin(), column.begin() + count,
                         [&](double value) { return is_whole(value) || std::isnan(value); })) {
            refuse("line {} is ambiguous: it could be a header or a point far above all other q; "
                   "start it with # or move it to the end",
                   table.lines.front());
        }
    }
    for (std::vector<double>& column : table.columns) {
        column.erase(column.begin(), column.begin() + count);
    }
    for (std::uint32_t line = table.lines.front(); line < table.lines[count]; ++line) {
        take_line(table.source);
    }
    table.lines.erase(table.lines.begin(), table.lines.begin() + count);
}

[[noreturn]] void refuse_without_table(std::string_view text) {
    for (TextLine line; !text.empty();) {
        line = {take_line(text), line.number + 1};
        if (!is_comment(trim(line.text)) && is_damaged_row(line.text) &&
            row_of(line.text).text != 0) {
            refuse_line(line);
        }
    }
    refuse("the file holds no curve: it has no table of numbers with at least two columns and "
           "three rows");
}

bool is_curve(const Table& table, const Table& longest) {
    const bool alike = columns_of(table) == columns_of(longest);
    const std::vector<double>& q = table.axis();
    return &table == &longest ||
           (columns_of(table) >= 2 && table.rows() >= (alike ? 3 : 2 * most_header_rows) &&
            q.front() != q.back());
}

} // namespace

std::vector<Section> find_sections(std::string_view text, std::vector<Table> tables,
                                   std::vector<std::string>& remarks) {
    const Table* longest = nullptr;
    for (const Table& table : tables) {
        if (columns_of(table) >= 2 && (longest == nullptr || table.rows() >= longest->rows())) {
            longest = &table;
        }
    }
    // Two lines of numbers among text are likelier to be parameters than a curve.
    if (longest == nullptr || longest->rows() < 2 ||
        (longest->rows() == 2 && longest->before.number != 0 &&
         find_heading(longest->before.text, longest->width()).empty())) {
        refuse_without_table(text);
    }

    std::vector<bool> curves;
    std::size_t rows_left_out = 0;
    for (std::size_t i = 0; i < tables.size(); ++i) {
        curves.push_back(is_curve(tables[i], *longest));
        if (curves[i]) {
            check_text_around(tables[i]);
        } else {
            rows_left_out += tables[i].rows();
        }
        if (i > 0 && (curves[i] || curves[i - 1])) {
            check_not_broken(tables[i - 1], tables[i], text.ends_with(tables[i].source));
        }
    }

    std::vector<Section> sections;
    std::string_view previous = text.substr(0, 0);
    for (std::size_t i = 0; i < tables.size(); ++i) {
        if (!curves[i]) {
            continue;
        }
        Table& table = tables[i];
        rows_left_out += table.rows();
        remove_header_numbers(table);
        rows_left_out -= table.rows();
        const std::string_view header = between(previous, table.source);
        if (!sections.empty()) {
            sections.back().footer = {}; // what lies between two curves heads the second
        }
        previous = table.source;
        sections.push_back({header, std::move(table), between(previous, text.substr(text.size()))});
    }
    if (rows_left_out > 0) {
        remarks.push_back(
            fmt::format("lines of numbers taken as header or footer: {}", rows_left_out));
    }
    return sections;
}

} // namespace sasbayes::io
