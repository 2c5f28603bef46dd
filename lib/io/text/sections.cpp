#include "io/text/sections.hpp"

#include <utility>

#include "io/refuse.hpp"
#include "io/strings.hpp"
#include "io/text/boundaries.hpp"
#include "io/text/heading.hpp"

namespace sasbayes::io {
namespace {

bool is_curve(const Table& table, const Table& longest) {
    const bool alike = table.used_columns() == longest.used_columns();
    const std::vector<double>& q = table.axis();
    return &table == &longest ||
           (table.used_columns() >= 2 && table.rows() >= (alike ? 3 : 2 * most_header_rows) &&
            q.front() != q.back());
}

} // namespace

std::vector<Section> find_sections(std::string_view text, std::vector<Table> tables,
                                   std::vector<std::string>& remarks) {
    const Table* longest = nullptr;
    for (const Table& table : tables) {
        if (table.used_columns() >= 2 && (longest == nullptr || table.rows() >= longest->rows())) {
            longest = &table;
        }
    }
    // Two lines of numbers among text are likelier to be parameters than a curve.
    if (longest == nullptr || longest->rows() < 2 ||
        (longest->rows() == 2 && longest->before.number != 0 &&
         find_heading(longest->before.text, longest->width()).empty())) {
        refuse_without_curve(text);
    }

    std::vector<bool> curves;
    std::size_t rows_left_out = 0;
    for (std::size_t i = 0; i < tables.size(); ++i) {
        // Rows that only a blank row or a comment parts from a curve are data, however few.
        const bool sequel = i > 0 && curves[i - 1] && tables[i].before.number == 0 &&
                            tables[i].filled == tables[i - 1].filled;
        curves.push_back(sequel || is_curve(tables[i], *longest));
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
        check_rows_set_apart(table);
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
