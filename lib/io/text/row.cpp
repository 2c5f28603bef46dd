#include "io/text/row.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <string>

#include "io/strings.hpp"

namespace sasbayes::io {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

// What spreadsheets, R, Fortran (stars) and Microsoft's C library write for "no number".
bool means_missing(std::string_view cell) {
    constexpr std::size_t longest = 32;
    const std::string text = lower(cell.substr(0, longest));
    return text.find_first_not_of("-*") == nowhere || contains(text, "1.#") ||
           is_one_of(text, "na n/a null none #n/a #div/0! #num! #value! #ref! #name?");
}

// Whether the # that `text` starts with belongs to a cell such as #N/A.
bool starts_with_error_cell(std::string_view text) {
    constexpr std::size_t longest = 8;
    text = text.substr(0, longest);
    return means_missing(text.substr(0, text.find_first_of(" \t,;\"")));
}

bool has_three_digits_at(std::string_view text, std::size_t at) {
    const std::string_view group = text.substr(at, 4);
    return std::find_if_not(group.begin(), group.end(), is_digit) - group.begin() == 3;
}

bool can_lead_thousands(std::string_view digits) {
    digits.remove_prefix(digits.starts_with('-') ? 1 : 0);
    return !digits.empty() && digits.size() <= 3 && digits.front() != '0' &&
           std::all_of(digits.begin(), digits.end(), is_digit);
}

std::optional<double> parse_cell(std::string_view cell, Notation& notation) {
    const std::size_t comma = cell.find(',');
    if (comma == nowhere) {
        const auto value = parse_number(cell);
        notation.point |= value && contains(cell, ".");
        return value;
    }
    std::string with_point(cell);
    with_point[comma] = '.';
    const auto value = parse_number(with_point);
    if (value) {
        const bool doubtful = can_lead_thousands(cell.substr(0, comma)) &&
                              cell.size() == comma + 4 && has_three_digits_at(cell, comma + 1);
        (doubtful ? notation.doubtful_comma : notation.decimal_comma) = true;
    }
    return value;
}

// A cursor over the cells of a line.
class Cells {
public:
    Cells(std::string_view line, char separator)
        : line_(line), separator_(separator), tabbed_(contains(line, "\t")) {}

    // Moves past the blanks before a cell, and says whether there is one.
    bool find() {
        while (at_ < line_.size() && is_space(line_[at_]) && line_[at_] != strict_separator()) {
            ++at_;
        }
        return separator_ == ' ' ? at_ < line_.size() : at_ <= line_.size();
    }

    // Nearly every cell of a file is a plain number, which needs no second look at its characters.
    bool take_plain_number(double& value, std::string_view& cell) {
        const char* const start = line_.data() + at_;
        const auto [stop, error] = std::from_chars(start, line_.data() + line_.size(), value);
        const auto end = static_cast<std::size_t>(stop - line_.data());
        if (error != std::errc{} || !ends_cell(end)) {
            return false;
        }
        cell = take_until(end);
        return true;
    }

    std::string_view take() {
        const bool quoted = at_ < line_.size() && line_[at_] == '"';
        std::size_t end = quoted ? std::min(line_.find('"', at_ + 1), line_.size()) : at_;
        while (!ends_cell(end)) {
            ++end;
        }
        const std::string_view cell = trim(take_until(end));
        return quoted && cell.size() >= 2 && cell.back() == '"'
                   ? trim(cell.substr(1, cell.size() - 2))
                   : cell;
    }

private:
    [[nodiscard]] char strict_separator() const { return separator_ == ' ' ? '\0' : separator_; }

    [[nodiscard]] bool ends_cell(std::size_t at) const {
        if (at == line_.size()) {
            return true;
        }
        if (separator_ != ' ') {
            return line_[at] == separator_;
        }
        // Between tabs, "25 337" is one number with its thousands set off, and not two.
        return is_space(line_[at]) &&
               !(tabbed_ && line_[at] == ' ' && has_three_digits_at(line_, at + 1) &&
                 can_lead_thousands(line_.substr(at_, at - at_)));
    }

    std::string_view take_until(std::size_t end) {
        const std::string_view cell = line_.substr(at_, end - at_);
        at_ = end + 1;
        return cell;
    }

    std::string_view line_;
    char separator_;
    bool tabbed_;
    std::size_t at_ = 0;
};

} // namespace

char separator_of(std::string_view line) {
    for (const char separator : {';', '|'}) {
        if (line.find(separator) != nowhere) {
            return separator;
        }
    }
    if (line.find(',') == nowhere) {
        return ' ';
    }
    // Whether commas separate cells or mark decimals shows in how the first cell ends.
    line = trim(line);
    if (line.front() == '"') {
        return trim(line.substr(line.find('"', 1) + 1)).starts_with(',') ? ',' : ' ';
    }
    const std::string_view word(line.begin(), std::find_if(line.begin(), line.end(), is_space));
    const std::string_view rest = trim(line.substr(word.size()));
    if (rest.empty() || rest.front() == ',' || word.back() == ',') {
        return ',';
    }
    const auto commas = std::count(word.begin(), word.end(), ',');
    return commas > 1 || (commas == 1 && contains(word, ".")) ? ',' : ' ';
}

void parse_row(std::string_view line, char separator, Row& row) {
    row.width = 0;
    row.numbers = row.text = row.filled = 0;
    row.separator = separator;
    row.notation = {};
    Cells cells(line, separator);
    for (; row.width < max_columns && cells.find(); ++row.width) {
        const ColumnSet bit = column_bit(row.width);
        double& value = row.values[row.width];
        std::string_view& cell = row.cells[row.width];
        if (cells.take_plain_number(value, cell)) {
            row.numbers |= bit;
            row.notation.point = row.notation.point || contains(cell, ".");
        } else {
            cell = cells.take();
            const auto number = parse_cell(cell, row.notation);
            value = number.value_or(missing);
            row.numbers |= number ? bit : 0;
            row.text |= number || means_missing(cell) ? 0 : bit;
        }
        row.filled |= cell.empty() ? 0 : bit;
    }
    row.too_wide = cells.find();
}

bool is_comment(std::string_view trimmed_line) {
    trimmed_line.remove_prefix(trimmed_line.starts_with('"') ? 1 : 0);
    return (trimmed_line.starts_with('#') && !starts_with_error_cell(trimmed_line)) ||
           trimmed_line.starts_with('%') || trimmed_line.starts_with('!') ||
           trimmed_line.starts_with("//");
}

std::string_view without_comment(std::string_view line) {
    for (std::size_t at = line.find('#'); at != nowhere; at = line.find('#', at + 1)) {
        const bool in_number = at > 0 && line[at - 1] == '.'; // 1.#INF
        if (!in_number && !starts_with_error_cell(line.substr(at))) {
            return line.substr(0, at);
        }
    }
    return line;
}

} // namespace sasbayes::io
