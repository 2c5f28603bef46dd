#include "io/text/reader.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "io/strings.hpp"
#include "io/text/columns.hpp"
#include "io/text/dialects.hpp"
#include "io/text/heading.hpp"
#include "io/text/table_checks.hpp"
#include "io/units.hpp"

namespace sasbayes::io {
namespace {

// Afterwards, every line ends in LF or CR LF.
void unify_line_ends(std::string& text) {
    if (text.ends_with('\x1A')) { // DOS's end-of-file mark
        text.back() = '\n';
    }
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        text[at] = text[at + 1] == '\n' ? '\r' : '\n';
    }
}

// The columns of one curve; -1 where it has none.
struct Layout {
    int axis = -1;
    int signal = -1;
    int sigma = -1;
    int exposure = -1;
    int width = -1;
};

// Each intensity makes a curve, with the axis before it and the other columns after it.
std::vector<Layout> lay_out(const std::vector<Label>& labels) {
    std::vector<Layout> layouts(1);
    for (int column = 0; column < std::ssize(labels); ++column) {
        const Role role = labels[column].role;
        const Layout last = layouts.back();
        if (last.axis >= 0 && last.signal >= 0 && (is_axis(role) || is_signal(role))) {
            layouts.push_back({is_axis(role) ? -1 : last.axis});
        }
        Layout& layout = layouts.back();
        int* const slot = is_axis(role)                            ? &layout.axis
                          : is_signal(role)                        ? &layout.signal
                          : role == Role::sigma                    ? &layout.sigma
                          : role == Role::exposure                 ? &layout.exposure
                          : role == Role::dq || role == Role::slit ? &layout.width
                                                                   : nullptr;
        if (slot != nullptr && (*slot < 0 || role == Role::slit)) {
            *slot = column;
        }
    }
    std::erase_if(layouts, [](const Layout& layout) { return layout.signal < 0; });
    return layouts;
}

// A sigma or dq as a standard deviation, in the unit of the values that it belongs to.
std::vector<double> deviations(std::vector<double> column, const Label& label,
                               const std::vector<double>& values, std::string_view unit) {
    const double fwhm_per_sigma = 2 * std::sqrt(2 * std::numbers::ln2);
    const double factor = (label.full_width ? 1 / fwhm_per_sigma : 1) *
                          (contains(label.text, "%") ? 0.01 : conversion(label.unit, unit));
    for (std::size_t row = 0; row < column.size(); ++row) {
        column[row] *= factor * (label.relative ? std::abs(values[row]) : 1);
        column[row] = label.role == Role::slit ? -std::abs(column[row]) : column[row];
    }
    return column;
}

void fill_curve(RawCurve& curve, Table& table, const std::vector<Label>& labels,
                const Layout& layout, bool shared_axis) {
    curve.lines = table.lines;
    curve.q =
        shared_axis ? table.columns[layout.axis] : std::exchange(table.columns[layout.axis], {});
    curve.q_unit = labels[layout.axis].unit;
    curve.angles = labels[layout.axis].role == Role::two_theta;
    curve.intensity = std::move(table.columns[layout.signal]);
    curve.intensity_unit = labels[layout.signal].unit;
    curve.counts = labels[layout.signal].role == Role::counts;
    if (layout.sigma >= 0) {
        curve.sigma = deviations(std::move(table.columns[layout.sigma]), labels[layout.sigma],
                                 curve.intensity, curve.intensity_unit);
    }
    if (layout.exposure >= 0) {
        curve.exposure = std::move(table.columns[layout.exposure]);
    }
    if (layout.width >= 0) {
        curve.width = deviations(std::move(table.columns[layout.width]), labels[layout.width],
                                 curve.q, curve.q_unit);
    }
}

void add_curves(RawFile& file, Section& section, bool alone, const Options& options) {
    Table& table = section.table;
    Dialect dialect = recognise_dialect(section);
    file.format = dialect.name;
    if (table.rows() < dialect.declared_rows) {
        refuse("the file is truncated: its header declares {} rows, but it has {}",
               dialect.declared_rows, table.rows());
    }
    check_notation(table);
    const std::vector<Label> labels =
        assign_columns(section, dialect.labels, options, dialect.remarks);
    const std::string unit_in_text = q_unit_in(section.header, section.footer);
    const std::vector<Layout> layouts = lay_out(labels);
    for (const Layout& layout : layouts) {
        RawCurve& curve = file.add_curve(table.rows());
        fill_curve(curve, table, labels, layout, layouts.size() > 1);
        curve.remarks = dialect.remarks;
        if (curve.q_unit.empty() && !curve.angles) {
            curve.q_unit = unit_in_text;
        }
        if (!alone || layouts.size() > 1) {
            curve.title =
                fmt::format("lines {}-{}, column {} {}", table.lines.front(), table.lines.back(),
                            layout.signal + 1, labels[layout.signal].text);
            curve.title.resize(trim(curve.title).size());
        }
    }
}

} // namespace

RawFile read_text(std::string text, const Options& options) {
    unify_line_ends(text);
    refuse_other_data(text);
    RawFile file;
    std::vector<Section> sections = find_sections(text, scan_tables(text, options), file.remarks);
    if (sections.back().footer.empty()) {
        check_last_cell(sections.back().table);
    }
    for (Section& section : sections) {
        add_curves(file, section, sections.size() == 1, options);
    }
    if (file.format != Dialect().name) {
        file.remarks.clear(); // numbers in the header are part of these formats
    }
    return file;
}

} // namespace sasbayes::io
