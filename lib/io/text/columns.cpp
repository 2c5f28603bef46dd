#include "io/text/columns.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/refuse.hpp"
#include "io/strings.hpp"
#include "io/text/heading.hpp"
#include "io/text/table_checks.hpp"

namespace sasbayes::io {
namespace {

using Column = std::vector<double>;
constexpr std::size_t most_unnamed_columns = 6;

template <class Predicate>
std::size_t count(const Column& column, Predicate predicate) {
    return static_cast<std::size_t>(std::count_if(column.begin(), column.end(), predicate));
}

bool could_be_counts(const Column& column) {
    // Above this a printed number is whole for lack of digits.
    constexpr double rounded_above = 1e9;
    return count(column, [](double x) { return x < 0 || x > std::floor(x); }) == 0 &&
           count(column, [](double x) { return x < rounded_above; }) > 0;
}

bool is_root_of(const Column& sigma, const Column& counts) {
    return std::equal(sigma.begin(), sigma.end(), counts.begin(), [](double root, double n) {
        return !(std::abs(root - std::sqrt(n)) > 1 + root / 100);
    });
}

bool counts_rows(const Column& column) {
    constexpr std::size_t fewest_rows = 20;
    return column.size() >= fewest_rows && column[0] == std::floor(column[0]) &&
           std::adjacent_find(column.begin(), column.end(),
                              [](double a, double b) { return b != a + 1; }) == column.end();
}

// A slit length is written negative, and is one number. A pinhole's dq is mostly well below q, and
// does not fall off with q as an intensity, its error or a fitted curve does.
bool could_be_resolution(const Column& width, const Column& q) {
    double slit = 0;
    std::size_t pinholes = 0;
    std::size_t narrow = 0;
    std::size_t lowest = 0;
    std::size_t highest = 0;
    for (std::size_t row = 0; row < q.size(); ++row) {
        if (width[row] < 0) {
            slit = slit == 0 ? width[row] : slit;
            if (std::abs(width[row] / slit - 1) > 0.2) {
                return false;
            }
        } else if (width[row] > 0 && q[row] > 0) {
            lowest = pinholes == 0 || q[row] < q[lowest] ? row : lowest;
            highest = pinholes == 0 || q[row] > q[highest] ? row : highest;
            ++pinholes;
            narrow += width[row] <= 0.75 * q[row] ? 1 : 0;
        }
    }
    return pinholes == 0 || (2 * narrow >= pinholes && width[highest] >= width[lowest] / 10 &&
                             count(width, [&](double dq) { return dq > q[highest]; }) == 0);
}

class Assignment {
public:
    Assignment(const Section& section, const Options& options, std::vector<std::string>& remarks)
        : table_(section.table), options_(options), remarks_(remarks), labels_(table_.width()) {
        for (std::size_t column = 0; column < table_.width(); ++column) {
            if ((table_.filled & column_bit(column)) != 0) {
                used_.push_back(column);
            }
        }
        std::vector<Label> heading = find_heading(section.header, table_.width());
        if (heading.size() != table_.width() && used_.size() != table_.width()) {
            heading = find_heading(section.header, used_.size());
        }
        named_ = heading.size() >= used_.size();
        for (std::size_t i = 0; i < used_.size() && i < heading.size(); ++i) {
            label(i) = heading[heading.size() == table_.width() ? used_[i] : i];
        }
    }

    std::vector<Label> decide(const std::vector<Label>& stated) && {
        for (std::size_t i = 0; i < stated.size(); ++i) {
            if (label(i).unit.empty()) {
                label(i) = stated[i];
            }
        }
        if (!options_.columns.empty()) {
            take_users_columns();
            return std::move(labels_);
        }
        if (!named_) {
            take_positions();
        }
        check_quantities();
        check_order();
        check_resolution();
        check_noise();
        return std::move(labels_);
    }

private:
    // Both count only the columns that hold anything.
    Label& label(std::size_t i) { return labels_[used_[i]]; }
    [[nodiscard]] const Column& values(std::size_t i) const { return table_.columns[used_[i]]; }

    // The first column with a role, or the number of columns.
    std::size_t find(Role role) {
        std::size_t i = 0;
        while (i < used_.size() && label(i).role != role) {
            ++i;
        }
        return i;
    }

    bool has(Role role) { return find(role) < used_.size(); }

    void take_users_columns() {
        const std::vector<Role>& roles = options_.columns;
        if (roles.size() > used_.size()) {
            refuse("{} columns were assigned, but the file has {}", roles.size(), used_.size());
        }
        for (std::size_t i = 0; i < used_.size(); ++i) {
            const Role role = i < roles.size() ? roles[i] : Role::ignored;
            if (is_axis(role) && is_axis(label(i).role) && role != label(i).role &&
                label(i).text.size() > 1) {
                refuse("column {} was assigned as {}, but the file names it {}", i + 1,
                       role == Role::q ? "q" : "2theta", quote(label(i).text));
            }
            if (role != label(i).role) {
                label(i) = {"", role, is_axis(role) ? label(i).unit : ""};
            }
        }
    }

    void take_positions() {
        if (is_image(table_)) {
            refuse_two_dimensional();
        }
        if (used_.size() > most_unnamed_columns) {
            refuse("the table has {} unnamed columns; unless it is 2-D data, assign the columns",
                   used_.size());
        }
        if (label(0).role == Role::ignored) {
            if (counts_rows(values(0))) {
                refuse(
                    "the first column counts rows or channels, and is not q; assign the columns");
            }
            label(0).role = Role::q;
            label(1).role = Role::intensity;
        }
        if (used_.size() > 2) {
            take_third_column();
        }
        if (used_.size() > 3) {
            label(3).role = Role::dq;
        }
    }

    void take_third_column() {
        if (options_.counts && !is_root_of(values(2), values(1))) {
            refuse("column 3 is ambiguous beside counts: assign the columns as q,counts,exposure "
                   "or as q,counts");
        }
        if (4 * count(values(2), [](double x) { return x < 0; }) > table_.rows() + 4) {
            refuse("column 3 is too often negative to be sigma; assign the columns");
        }
        label(2).role = Role::sigma;
    }

    void check_quantities() {
        if (!has(Role::q) && !has(Role::two_theta)) {
            refuse("the axis is {}, not q; reduce the data to I(q), or assign the columns",
                   quote(label(find(Role::other_axis)).text));
        }
        if (!has(Role::intensity) && !has(Role::counts)) {
            refuse("the values are {}, not I(q); assign the columns if they are",
                   has(Role::other_signal) ? quote(label(find(Role::other_signal)).text)
                                           : "missing");
        }
        for (std::size_t i = 0; named_ && i < used_.size(); ++i) {
            // Beside q itself, an angle is a second spelling of the axis.
            const Role role = label(i).role;
            if (role == Role::ignored || role == Role::other_axis || role == Role::other_signal ||
                (role == Role::two_theta && has(Role::q))) {
                ignore(i, "");
            }
        }
    }

    // A title such as "Intensity, q in 1/nm" reads like a heading with the columns swapped.
    void check_order() {
        constexpr std::size_t fewest_rows = 5;
        if (table_.rows() >= fewest_rows && label(0).role == Role::intensity &&
            std::is_sorted(values(0).begin(), values(0).end())) {
            refuse("the columns are ambiguous: the first is named {}, but rises as q does; assign "
                   "the columns",
                   quote(label(0).text));
        }
    }

    void check_resolution() {
        const std::size_t width = find(Role::dq);
        const Column& q = values(std::min(find(Role::q), find(Role::two_theta)));
        if (width < used_.size() && !named_ && !could_be_resolution(values(width), q)) {
            ignore(width, ": its values cannot be a q resolution");
        } else if (width < used_.size() && !label(width).relative && label(width).unit.empty()) {
            const double highest = *std::max_element(q.begin(), q.end());
            if (2 * count(values(width), [&](double dq) { return dq > highest; }) > q.size()) {
                ignore(width, ": its values cannot be a q resolution");
            }
        }
    }

    void check_noise() {
        // Reduction programs call any intensity "counts". With an error beside it, it is reduced.
        for (std::size_t i = 0; named_ && has(Role::sigma) && i < used_.size(); ++i) {
            label(i).role = label(i).role == Role::counts ? Role::intensity : label(i).role;
        }
        if (!options_.counts && has(Role::intensity) && !has(Role::sigma) &&
            could_be_counts(values(find(Role::intensity)))) {
            refuse("the intensities are ambiguous: they are whole numbers without sigma; say that "
                   "they are counts (--counts), or assign the columns as q,I");
        }
    }

    void ignore(std::size_t i, std::string_view reason) {
        const std::string name = label(i).text.empty() ? "" : quote(label(i).text) + " ";
        remarks_.push_back(fmt::format("column {} {}is not used{}", i + 1, name, reason));
        label(i).role = Role::ignored;
    }

    const Table& table_;
    const Options& options_;
    std::vector<std::string>& remarks_;
    std::vector<Label> labels_;
    std::vector<std::size_t> used_;
    bool named_ = false; // whether a heading covers every column
};

} // namespace

std::vector<Label> assign_columns(const Section& section, const std::vector<Label>& stated,
                                  const Options& options, std::vector<std::string>& remarks) {
    return Assignment(section, options, remarks).decide(stated);
}

} // namespace sasbayes::io
