#include "io/text/heading.hpp"

#include <algorithm>

#include "io/strings.hpp"
#include "io/units.hpp"

namespace sasbayes::io {
namespace {

constexpr std::size_t longest_heading = 4096;
using Names = std::vector<std::string_view>;

// Without comment marks, and without a lead-in such as NIST's "The 6 columns are".
std::string_view names_part(std::string_view line) {
    line = trim(line);
    line.remove_prefix(line.starts_with("#L ") ? 3 : 0); // SPEC's line of labels
    line.remove_prefix(std::min(line.find_first_not_of("#%!/* "), line.size()));
    const std::string start = lower(line.substr(0, 32));
    for (const std::string_view lead : {"columns are:", "columns are", "columns:", "columns ="}) {
        if (const std::size_t at = start.find(lead); at != nowhere) {
            return trim(line.substr(at + lead.size()));
        }
    }
    return line;
}

// Splits at `separator`, except within brackets and quotation marks.
Names split_outside_brackets(std::string_view line, std::string_view separator) {
    Names names;
    int depth = 0;
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        quoted = quoted != (line[at] == '"');
        depth += static_cast<int>(line[at] == '(' || line[at] == '[');
        depth -= static_cast<int>(depth > 0 && (line[at] == ')' || line[at] == ']'));
        if (depth == 0 && !quoted && at >= start && line.substr(at).starts_with(separator)) {
            names.push_back(trim(line.substr(start, at - start)));
            start = at + separator.size();
        }
    }
    names.push_back(trim(line.substr(start)));
    return names;
}

Names with_units_attached(const Names& pieces) {
    Names names;
    for (const std::string_view piece : pieces) {
        if (!names.empty() && is_unit(piece)) {
            names.back() = {names.back().data(), piece.data() + piece.size()};
        } else {
            names.push_back(piece);
        }
    }
    return names;
}

// The ways to cut a line into names, the surest first. The last one is at single blanks.
std::vector<Names> readings(std::string& line) {
    replace_all(line, "\xEF\xBC\x88", "("); // the brackets of an East Asian keyboard
    replace_all(line, "\xEF\xBC\x89", ")");
    std::vector<Names> found;
    for (const std::string_view separator : {"|", ";", ",", "\t", "  "}) {
        if (contains(line, separator)) {
            Names names = split_outside_brackets(line, separator);
            if (separator != "  ") {
                found.push_back(names);
            }
            std::erase(names, "");
            found.push_back(names);
        }
    }
    std::replace(line.begin(), line.end(), '\t', ' ');
    Names pieces = split_outside_brackets(line, " ");
    std::erase(pieces, "");
    found.push_back(with_units_attached(pieces));
    return found;
}

std::string_view unquoted(std::string_view name) {
    return name.size() >= 2 && name.front() == '"' && name.back() == '"'
               ? name.substr(1, name.size() - 2)
               : name;
}

bool is_any_axis(const Label& label) {
    return is_axis(label.role) || label.role == Role::other_axis;
}

bool is_any_signal(const Label& label) {
    return is_signal(label.role) || label.role == Role::other_signal;
}

std::vector<Label> labels_of(const Names& names) {
    std::vector<Label> labels;
    for (const std::string_view name : names) {
        labels.push_back(parse_label(unquoted(name)));
    }
    // ATSAS calls q "s"; after the intensity, others mean sigma by it.
    const bool has_q = std::any_of(labels.begin(), labels.end(), [](const Label& label) {
        return label.role == Role::q && lower(label.text) != "s";
    });
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const bool after_intensity = i >= 2 && is_signal(labels[i - 1].role);
        if ((has_q || after_intensity) && lower(labels[i].text) == "s") {
            labels[i].role = Role::sigma;
        }
    }
    // Between q and an error, a sample's name stands for its intensity.
    if (labels.size() >= 3 && std::none_of(labels.begin(), labels.end(), is_any_signal) &&
        is_axis(labels[0].role) && labels[1].role == Role::ignored &&
        labels[2].role == Role::sigma) {
        labels[1].role = Role::intensity;
    }
    return labels;
}

// Words with single blanks between them may be a title, such as "I against q", so they need more.
bool is_heading(const std::vector<Label>& labels, bool may_be_prose) {
    const auto axis = std::find_if(labels.begin(), labels.end(), is_any_axis);
    const auto signal = std::find_if(labels.begin(), labels.end(), is_any_signal);
    if (axis == labels.end() || signal == labels.end()) {
        return false;
    }
    const auto known = std::count_if(labels.begin(), labels.end(), [](const Label& label) {
        return label.role != Role::ignored;
    });
    return !may_be_prose || known >= 3 || labels.size() == 2 ||
           (axis == labels.begin() && signal == axis + 1);
}

void take_units_row(std::string_view row, std::vector<Label>& labels) {
    std::string line(names_part(row.substr(0, longest_heading)));
    std::vector<Names> candidates = readings(line);
    Names pieces = split(line, " ,;");
    std::erase(pieces, "");
    pieces.resize(labels.size()); // columns without a unit are usually the last ones
    candidates.push_back(pieces);
    for (const Names& units : candidates) {
        for (std::size_t i = 0; units.size() == labels.size() && i < units.size(); ++i) {
            if (labels[i].unit.empty() && (reciprocal_length(units[i]) || angle(units[i]))) {
                labels[i].unit = unquoted(units[i]);
            }
        }
    }
}

// The axis and the intensity, from a line that has more or fewer names than the table has columns.
std::vector<Label> leading_labels(std::string_view heading) {
    std::string line(names_part(heading.substr(0, longest_heading)));
    for (Names& names : readings(line)) {
        if (names.empty()) {
            continue;
        }
        names.resize(2);
        std::vector<Label> labels = labels_of(names);
        // Diffraction programs have many words for the intensity. "2theta offset: 0.1" has a
        // number.
        if (labels[0].role == Role::two_theta &&
            line.find_first_of("0123456789:=", names[0].size()) == nowhere) {
            labels[1].role = Role::intensity;
        }
        if (is_any_axis(labels[0]) && is_any_signal(labels[1])) {
            return labels;
        }
    }
    return {};
}

std::vector<std::string> q_units_in(std::string_view text) {
    constexpr std::size_t longest_statement = 40;
    std::vector<std::string> stated;
    for (std::size_t at = text.find_first_of("qQ"); at != nowhere;
         at = text.find_first_of("qQ", at + 1)) {
        if (at > 0 && !contains(" \t\n#\"|,;", text.substr(at - 1, 1))) {
            continue;
        }
        std::string rest = lower(text.substr(at + 1, longest_statement));
        rest.resize(std::min(rest.find_first_of("\r\n\")],;|"), rest.size()));
        std::string_view unit = rest;
        for (const std::string_view filler : {"units", "unit", "is", "in ", "(", "["}) {
            unit.remove_prefix(std::min(unit.find_first_not_of(" \t_:="), unit.size()));
            unit.remove_prefix(unit.starts_with(filler) ? filler.size() : 0);
        }
        if (reciprocal_length(unit)) {
            stated.emplace_back(unit);
        }
    }
    return stated;
}

} // namespace

std::vector<std::string_view> last_lines(std::string_view text, std::size_t most) {
    std::vector<std::string_view> lines;
    while (!text.empty() && lines.size() < most) {
        const std::size_t feed = text.rfind('\n');
        const std::string_view line = text.substr(feed + 1);
        if (line.find_first_not_of(" \t\r,;\"#") != nowhere) {
            lines.push_back(line);
        }
        text = text.substr(0, feed == nowhere ? 0 : feed);
    }
    return lines;
}

std::vector<Label> parse_heading(std::string_view line, std::size_t width) {
    if (line.size() > longest_heading) {
        return {};
    }
    std::string text(names_part(line));
    const std::vector<Names> candidates = readings(text);
    for (const Names& names : candidates) {
        if (names.size() == width) {
            std::vector<Label> labels = labels_of(names);
            if (is_heading(labels, &names == &candidates.back())) {
                return labels;
            }
        }
    }
    return {};
}

std::vector<Label> find_heading(std::string_view header, std::size_t width) {
    for (const bool whole : {true, false}) {
        const std::vector<std::string_view> lines = last_lines(header, whole ? 12 : 3);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            std::vector<Label> labels =
                whole ? parse_heading(lines[i], width) : leading_labels(lines[i]);
            if (!labels.empty()) {
                if (i > 0) {
                    take_units_row(lines[i - 1], labels);
                }
                return labels;
            }
        }
    }
    return {};
}

bool states_two_theta_axis(std::string_view header) {
    constexpr std::size_t longest_statement = 60;
    while (!header.empty()) {
        const std::string_view line = take_line(header);
        if (line.size() > longest_statement) {
            continue;
        }
        std::vector<std::string> parts = words(line);
        std::erase_if(parts, [](const std::string& word) { return word.starts_with("deg"); });
        const auto is_key = [](const std::string& word) {
            return is_one_of(word, "axis xaxis unit units xunit xunits");
        };
        if (std::any_of(parts.begin(), parts.end(), is_key) &&
            parse_label(parts.back()).role == Role::two_theta) {
            return true;
        }
    }
    return false;
}

std::string q_unit_in(std::string_view header, std::string_view footer) {
    std::string agreed;
    for (const std::string_view text : {header, footer}) {
        for (const std::string& unit : q_units_in(text)) {
            if (conversion(agreed, unit) != 1) {
                return {};
            }
            agreed = unit;
        }
    }
    return agreed;
}

} // namespace sasbayes::io
