#include "io/text/scan.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "io/refuse.hpp"
#include "io/reserve.hpp"
#include "io/strings.hpp"
#include "io/text/heading.hpp"

namespace sasbayes::io {
namespace {

constexpr std::size_t rows_before_reserving = 20'000;

std::size_t used_width(ColumnSet filled) {
    return static_cast<std::size_t>(std::bit_width(filled));
}

// Trailing separators add empty cells, which may come and go from row to row.
bool fits(const Row& row, const Table& table) {
    return used_width(row.filled) <= table.width() && used_width(table.filled) <= row.width;
}

class Scanner {
public:
    Scanner(std::string_view text, const Options& options) : text_(text), options_(options) {}

    void take(std::string_view line) {
        ++number_;
        if (open_ && is_plain_row_of(tables_.back(), line)) {
            add_row(line);
        } else if (const std::string_view trimmed = trim(line); trimmed.empty()) {
            after_blank_ = true;
        } else if (is_comment(trimmed)) {
            note_text(line);
            last_comment_ = line;
        } else {
            take_cells(line);
        }
    }

    std::vector<Table> tables() && { return std::move(tables_); }

private:
    // Nearly every line is like the one before, and needs no search for comments and separators.
    bool is_plain_row_of(const Table& table, std::string_view line) {
        if (table.decimal_comma_line != 0 || table.used_columns() != std::ssize(table.columns)) {
            return false;
        }
        parse_row(line, table.separator, row_);
        return row_.width == table.width() && row_.numbers == table.filled &&
               !row_.notation.decimal_comma && !row_.notation.doubtful_comma;
    }

    void take_cells(std::string_view line) {
        const std::string_view cells = without_comment(line);
        parse_row(cells, separator_of(cells), row_);
        if (row_.numbers == 0 && row_.text == 0) {
            note_size(line);
            after_blank_ = true; // only separators, or a rule of dashes
            return;
        }
        if (open_ && row_.separator == ' ' && !fits(row_, tables_.back())) {
            reread_with_empty_cells(cells);
        }
        if (row_.text == 0 || has_text_in_ignored_columns_only()) {
            add_row(line);
            return;
        }
        note_text(line);
        last_text_ = {line, number_};
        if (open_) {
            tables_.back().after = last_text_;
        }
        open_ = false;
    }

    // Two tabs in a row usually align columns, but a spreadsheet writes an empty cell so.
    void reread_with_empty_cells(std::string_view cells) {
        parse_row(cells, '\t', row_);
        if (row_.width != tables_.back().width() || row_.text != 0) {
            parse_row(cells, ' ', row_);
        }
    }

    [[nodiscard]] std::vector<Role> roles_under(const std::vector<Label>& heading) const {
        std::vector<Role> roles(heading.size());
        std::transform(heading.begin(), heading.end(), roles.begin(),
                       [](const Label& label) { return label.role; });
        return options_.columns.empty() ? roles : options_.columns;
    }

    bool has_text_in_ignored_columns_only() {
        if (std::popcount(row_.numbers) < 2) {
            return false;
        }
        if (ignored_for_width_ != row_.width) {
            ignored_for_width_ = row_.width;
            const std::vector<Role> roles = roles_under(parse_heading(heading_, row_.width));
            ignored_ = 0;
            for (std::size_t column = 0; roles.size() == row_.width && column < row_.width;
                 ++column) {
                ignored_ |= roles[column] == Role::ignored ? column_bit(column) : 0;
            }
        }
        return (row_.text & ~ignored_) == 0;
    }

    void note_size(std::string_view line) {
        check_limit(text_bytes_ += line.size(), max_text_bytes, "bytes of header and comments");
    }

    void note_text(std::string_view line) {
        note_size(line);
        check_limit(++text_lines_, max_text_lines, "lines that are not rows of numbers");
        if (!open_ || !is_comment(trim(line))) {
            heading_ = line;
            ignored_for_width_ = 0;
        }
    }

    // Blank rows and comments may lie within a curve, unless they start the next one.
    [[nodiscard]] bool starts_next_curve(const Table& table) const {
        if (!last_comment_.empty() && !parse_heading(last_comment_, row_.width).empty()) {
            return true;
        }
        // The lines of an image restart too, but keep their second column.
        if (table.rows() < 3 || table.width() < 2 || table.columns[1][0] == table.columns[1][1]) {
            return false;
        }
        const std::vector<double>& q = table.axis();
        const double next = row_.values[table.axis_column];
        const double first = q.front();
        const double middle = (first + q.back()) / 2;
        if (last_comment_.empty()) {
            return after_blank_ && next == first && q[1] != first;
        }
        return first < middle && next < middle;
    }

    void add_row(std::string_view line) {
        if (row_.too_wide) {
            refuse_over(max_columns, "columns; is it 2-D data?");
        }
        // Some room is left for the numbers in a header.
        if (++rows_ > max_points + max_text_lines) {
            refuse_over(max_points, "points");
        }
        if (!open_ || !fits(row_, tables_.back()) || starts_next_curve(tables_.back())) {
            start_table(line);
        }
        Table& table = tables_.back();
        check_limit(cells_ += table.width(), max_cells, "cells");
        for (std::size_t column = 0; column < table.width(); ++column) {
            table.columns[column].push_back(column < row_.width
                                                ? row_.values[column]
                                                : std::numeric_limits<double>::quiet_NaN());
        }
        table.lines.push_back(number_);
        table.source = {table.source.data(), line.data() + line.size()};
        table.filled |= row_.filled;
        if (rows_ == rows_before_reserving) {
            reserve_rest(table);
        }
        note_first(table.point_line, row_.notation.point);
        note_first(table.decimal_comma_line, row_.notation.decimal_comma);
        note_first(table.doubtful_comma_line, row_.notation.doubtful_comma);
        after_blank_ = false;
        last_comment_ = {};
    }

    // A long table probably fills the file, and growing it step by step is slow.
    void reserve_rest(Table& table) const {
        const auto rest =
            static_cast<std::size_t>(text_.data() + text_.size() - table.source.data());
        const std::size_t rows = std::min({rest * table.rows() / table.source.size() * 5 / 4,
                                           max_points, max_cells / table.width()});

        for (std::vector<double>& column : table.columns) {
            reserve_large(column, rows);
        }
        reserve_large(table.lines, rows);
    }

    void start_table(std::string_view line) {
        check_limit(tables_.size() + 1, max_curves, "separate tables of numbers");
        const std::string_view previous =
            tables_.empty() ? text_.substr(0, 0) : tables_.back().source;

        const std::vector<Role> roles =
            roles_under(find_heading(between(previous, line), row_.width));
        const auto named = static_cast<std::size_t>(
            std::find_if(roles.begin(), roles.end(), is_axis) - roles.begin());
        Table& table = tables_.emplace_back();
        table.axis_column =
            named < std::min(roles.size(), row_.width) && (row_.filled & column_bit(named)) != 0
                ? named
                : static_cast<std::size_t>(std::countr_zero(row_.filled));
        table.columns.resize(row_.width);
        table.source = line;
        table.separator = row_.separator;
        table.before = std::exchange(last_text_, {});
        open_ = true;
    }

    void note_first(std::uint32_t& line, bool seen) const {
        line = line == 0 && seen ? number_ : line;
    }

    std::string_view text_;
    const Options& options_;
    std::vector<Table> tables_;
    Row row_;
    std::uint32_t number_ = 0;
    bool open_ = false; // whether the last table can take more rows
    bool after_blank_ = false;
    std::string_view last_comment_; // since the last row
    TextLine last_text_;            // since the last table began
    std::string_view heading_;      // the line that may name the columns
    ColumnSet ignored_ = 0;
    std::size_t ignored_for_width_ = 0;
    std::size_t rows_ = 0;
    std::size_t cells_ = 0;
    std::size_t text_lines_ = 0;
    std::size_t text_bytes_ = 0;
};

} // namespace

std::vector<Table> scan_tables(std::string_view text, const Options& options) {
    Scanner scanner(text, options);
    while (!text.empty()) {
        scanner.take(take_line(text));
    }
    return std::move(scanner).tables();
}

} // namespace sasbayes::io
