// Random curves, saved in random styles, read back to the same bits.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <random>

#include "io/reading.hpp"

#include "support/cmocka.h"

namespace {

constexpr unsigned trials = 1500;

class Chance {
public:
    explicit Chance(unsigned seed) : engine(seed) {}
    double uniform() { return static_cast<double>(engine() >> 11U) * 0x1p-53; }
    bool one_in(unsigned n) { return engine() % n == 0; }
    std::string any(std::initializer_list<const char*> choices) {
        return choices.begin()[engine() % choices.size()];
    }
    std::mt19937_64 engine;
};

using Columns = std::vector<Numbers>; // q, I, and perhaps sigma and dq

Columns random_curve(Chance& chance) {
    Columns columns(4);
    const std::size_t points = 3 + chance.engine() % 60;
    const double scale = std::pow(10, 12 * chance.uniform() - 6);
    double q = std::pow(10, -4 * chance.uniform());
    for (std::size_t i = 0; i < points; ++i) {
        q *= 1.001 + 0.1 * chance.uniform();
        columns[0].push_back(q);
        columns[1].push_back(scale * (chance.uniform() - 0.1) / static_cast<double>(1 + i * i));
        columns[2].push_back(scale * (0.01 + chance.uniform()));
        columns[3].push_back(q * (0.05 + 0.05 * chance.uniform()));
    }
    columns.resize(2 + chance.engine() % 3);
    if (chance.one_in(4)) {
        for (Numbers& column : columns) {
            std::reverse(column.begin(), column.end());
        }
    }
    return columns;
}

std::string spell(double value, std::chars_format format = std::chars_format::general) {
    std::array<char, 64> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), value, format).ptr};
}

std::string as_text(const Columns& columns, Chance& chance) {
    const std::string separator = chance.any({" ", "   ", "\t", "\t\t", ",", ", ", ";", " ; "});
    const std::string end = chance.any({"\n", "\r\n", "\r"});
    const std::string quote = chance.one_in(5) ? "\"" : "";
    const std::string trailing = chance.one_in(4) ? separator : "";
    const bool comma = chance.one_in(3) && (separator[0] != ',' || !quote.empty());
    const char exponent = chance.any({"e", "E", "D"})[0];
    const auto format = chance.one_in(2) ? std::chars_format::scientific : std::chars_format::fixed;

    std::vector<std::size_t> order(columns.size());
    std::iota(order.begin(), order.end(), 0);
    const auto line = [&](const auto& cell) {
        std::string text;
        for (const std::size_t column : order) {
            text.append(text.empty() ? "" : separator).append(quote + cell(column) + quote);
        }
        return text + trailing + end + (chance.one_in(15) ? end : "");
    };
    std::string text = chance.any({"", "Sample 12 at 25.0 C", "# 1 2 3", "2024-05-01 12:30"}) + end;
    if (chance.one_in(2)) {
        std::shuffle(order.begin(), order.end(), chance.engine);
        const std::array names{chance.any({"q", "Q", "Mod_Q"}),
                               chance.any({"I", "i(q)", "INTENSITY"}),
                               chance.any({"sigma", "Err_I", "dI"}), chance.any({"dq", "Sigma_Q"})};
        text += chance.any({"", "# ", "%"});
        text += line([&](std::size_t column) { return names[column]; });
    }
    for (std::size_t row = 0; row < columns[0].size(); ++row) {
        text += line([&](std::size_t column) {
            std::string cell = spell(columns[column][row], format);
            std::replace(cell.begin(), cell.end(), '.', comma ? ',' : '.');
            std::replace(cell.begin(), cell.end(), 'e', exponent);
            return cell;
        });
    }
    return text + chance.any({"", "creator: a program", "# end"});
}

std::string as_xml(const Columns& columns) {
    const std::array<std::string, 4> tags{"Q>", "I>", "Idev>", "Qdev>"};
    std::string text = "<SASroot><SASentry><SASdata>";
    for (std::size_t row = 0; row < columns[0].size(); ++row) {
        text += "<Idata>";
        for (std::size_t column = 0; column < columns.size(); ++column) {
            text += "<" + tags[column] + spell(columns[column][row]) + "</" + tags[column];
        }
        text += "</Idata>\n";
    }
    return text + "</SASdata></SASentry></SASroot>";
}

std::string encoded(const std::string& ascii, Chance& chance) {
    std::string bytes = chance.any({"", "", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"});
    if (bytes.size() != 2) {
        return bytes + ascii;
    }
    const bool little_endian = bytes[0] == '\xFF';
    for (const char c : ascii) {
        bytes += {little_endian ? c : '\0', little_endian ? '\0' : c};
    }
    return bytes;
}

void assert_reads_back(const std::string& text, Columns columns, Chance& chance) {
    const Reading reading = read_content(encoded(text, chance));
    // A leading intensity that only rises cannot be told from a q under a misleading title.
    if (reading.message.starts_with("the columns are ambiguous")) {
        assert_true(std::is_sorted(columns[1].begin(), columns[1].end()));
        return;
    }
    columns.resize(4);
    const ReadCurve curve = reading.curves.size() == 1 ? reading.curves[0] : ReadCurve{};
    if (Columns{curve.q, curve.intensity, curve.sigma, curve.width} != columns) {
        fail_msg("misread (%s):\n%s", reading.message.c_str(), text.c_str());
    }
}

void text_reads_back(void**) {
    for (unsigned seed = 0; seed < trials; ++seed) {
        Chance chance(seed);
        const Columns columns = random_curve(chance);
        assert_reads_back(as_text(columns, chance), columns, chance);
    }
}

void xml_reads_back(void**) {
    for (unsigned seed = 0; seed < trials / 10; ++seed) {
        Chance chance(seed);
        const Columns columns = random_curve(chance);
        assert_reads_back(as_xml(columns), columns, chance);
    }
}

// A stray letter in any number but a row's first gives a message, and never a shorter curve.
void damage_is_never_silent(void**) {
    for (unsigned seed = 0; seed < trials / 3; ++seed) {
        Chance chance(seed);
        const Columns columns = random_curve(chance);
        const std::size_t bad_row = chance.engine() % columns[0].size();
        const std::size_t bad_column = 1 + chance.engine() % (columns.size() - 1);
        std::string text;
        for (std::size_t row = 0; row < columns[0].size(); ++row) {
            for (std::size_t column = 0; column < columns.size(); ++column) {
                text += spell(columns[column][row]);
                text += row == bad_row && column == bad_column ? "x " : " ";
            }
            text += "\n";
        }
        assert_refused(text, "line " + std::to_string(bad_row + 1) + ":");
    }
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(text_reads_back),
        cmocka_unit_test(xml_reads_back),
        cmocka_unit_test(damage_is_never_silent),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
