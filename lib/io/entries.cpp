#include "io/entries.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "data/text.hpp"
#include "io/axis.hpp"
#include "io/raw_curve.hpp"
#include "io/strings.hpp"
#include "io/units.hpp"

namespace sasbayes::io {
namespace {

// Why a row is dropped. The last value says that it is not.
enum Flaw : std::size_t { masked, not_finite, bad_q, bad_sigma, bad_exposure, usable };
constexpr std::array<std::string_view, usable> flaw_names{
    "masked", "with a missing or non-finite value", "with q <= 0", "with sigma <= 0",
    "with no exposure"};

Flaw flaw_of(const RawCurve& raw, std::size_t row) {
    if (!raw.masked.empty() && raw.masked[row]) {
        return masked;
    }
    for (const auto* column : {&raw.q, &raw.intensity, &raw.sigma, &raw.exposure, &raw.width}) {
        if (!column->empty() && !std::isfinite((*column)[row])) {
            return not_finite;
        }
    }
    if (raw.q[row] <= 0) {
        return bad_q;
    }
    if (!raw.sigma.empty() && raw.sigma[row] <= 0) {
        return bad_sigma;
    }
    return !raw.exposure.empty() && raw.exposure[row] <= 0 ? bad_exposure : usable;
}

void check_count(const RawCurve& raw, std::size_t row) {
    const double count = raw.intensity[row];
    constexpr double most = 0x1p53; // beyond it, every double is whole
    if (count < 0 || count > most || count != std::floor(count)) {
        refuse("{} {}: counts must be whole numbers from 0 to 2^53, but this is {}; if these are "
               "reduced intensities, assign the columns as q,I",
               raw.lines.empty() ? "point" : "line", raw.lines.empty() ? row + 1 : raw.lines[row],
               count);
    }
}

void settle_columns(RawCurve& raw, const Options& options) {
    raw.counts = raw.counts || options.counts;
    if (raw.counts && !raw.sigma.empty()) {
        raw.sigma.clear();
        raw.remarks.emplace_back("sigma is not used: counts have Poisson noise");
    }
    if (!raw.counts && !raw.exposure.empty()) {
        raw.exposure.clear();
        raw.remarks.emplace_back("the exposure is not used: the intensities are not counts");
    }
    if (std::none_of(raw.width.begin(), raw.width.end(),
                     [](double width) { return std::isfinite(width) && width != 0; })) {
        raw.width.clear();
    }
    if (!raw.sigma.empty() &&
        std::none_of(raw.sigma.begin(), raw.sigma.end(), [](double sigma) { return sigma > 0; })) {
        raw.remarks.emplace_back("no sigma is positive; to do without, assign the columns as q,I");
    }
    if (conversion(raw.intensity_unit, "1/cm") != 1) {
        raw.remarks.push_back(fmt::format("I is kept in {}; scales are volume fractions only for "
                                          "I in 1/cm",
                                          quote(raw.intensity_unit)));
    }
}

std::vector<double> only(std::vector<double> column, const std::vector<bool>& keep) {
    std::size_t kept = 0;
    for (std::size_t row = 0; row < column.size(); ++row) {
        column[kept] = column[row];
        kept += keep[row] ? 1 : 0;
    }
    column.resize(kept);
    return column;
}

std::string describe_flaws(const std::array<std::size_t, usable + 1>& rows) {
    std::string text;
    for (std::size_t flaw = 0; flaw < usable; ++flaw) {
        if (rows[flaw] > 0) {
            text += fmt::format("{}{} {}", text.empty() ? "" : ", ", rows[flaw], flaw_names[flaw]);
        }
    }
    return text;
}

void add_remarks(Entry& entry, const std::vector<std::string>& remarks) {
    for (const std::string& remark : remarks) {
        entry.remarks.append(entry.remarks.empty() ? "" : "\n").append(printable(remark));
    }
}

// The usable rows of one kind of resolution. With `mixed`, rows of the other kind are passed over.
Entry take_rows(RawCurve raw, QUnit unit, Resolution kind, bool mixed) {
    Entry entry;
    Curve& curve = entry.curve;
    curve.title = printable(raw.title);
    if (mixed) {
        curve.title += curve.title.empty() ? "" : ", ";
        curve.title += kind == Resolution::slit ? "slit rows" : "pinhole rows";
    }
    curve.counts = raw.counts;
    curve.q_unit = unit;
    curve.resolution = kind;
    std::array<std::size_t, usable + 1> rows{};
    std::vector<bool> keep(raw.q.size());
    for (std::size_t row = 0; row < raw.q.size(); ++row) {
        if (mixed && (raw.width[row] < 0) != (kind == Resolution::slit)) {
            continue;
        }
        const Flaw flaw = flaw_of(raw, row);
        ++rows[flaw];
        if (flaw != usable) {
            ++entry.dropped;
            continue;
        }
        if (raw.counts) {
            check_count(raw, row);
        }
        keep[row] = true;
    }
    curve.q = only(std::move(raw.q), keep);
    curve.intensity = only(std::move(raw.intensity), keep);
    curve.sigma = only(std::move(raw.sigma), keep);
    curve.exposure = only(std::move(raw.exposure), keep);
    if (kind != Resolution::none) {
        curve.width = only(std::move(raw.width), keep);
        for (double& width : curve.width) {
            width = std::abs(width);
        }
    }
    if (entry.dropped > 0) {
        add_remarks(entry, {"rows dropped: " + describe_flaws(rows)});
    }
    add_remarks(entry, raw.remarks);
    return entry;
}

// A curve has one kind of resolution, so rows of both kinds become two entries.
std::vector<Resolution> resolutions_in(const RawCurve& raw) {
    std::vector<Resolution> kinds;
    for (std::size_t row = 0; row < raw.width.size(); ++row) {
        const Resolution kind = raw.width[row] < 0 ? Resolution::slit : Resolution::pinhole;
        if (raw.width[row] != 0 && flaw_of(raw, row) == usable &&
            std::find(kinds.begin(), kinds.end(), kind) == kinds.end()) {
            kinds.push_back(kind);
        }
    }
    return kinds.empty() ? std::vector{Resolution::none} : kinds;
}

} // namespace

Contents make_entries(RawFile file, const Options& options) {
    Contents contents{file.format, {}};
    std::string cause = "the file holds no curve";
    std::size_t unusable = 0;
    for (RawCurve& raw : file.curves) {
        const QUnit unit = settle_axis(raw, options);
        settle_columns(raw, options);
        const std::vector<Resolution> kinds = resolutions_in(raw);
        for (const Resolution kind : kinds) {
            const bool mixed = kinds.size() > 1;
            Entry entry = take_rows(mixed ? raw : std::exchange(raw, {}), unit, kind, mixed);
            if (entry.curve.q.empty()) {
                cause = "no usable row" + (entry.remarks.empty() ? "" : "; " + entry.remarks);
                replace_all(cause, "\n", "; ");
                ++unusable;
                continue;
            }
            contents.entries.push_back(std::move(entry));
        }
    }
    if (contents.entries.empty()) {
        refuse("{}", cause);
    }
    if (unusable > 0) {
        file.remarks.push_back(
            fmt::format("curves left out for having no usable row: {}", unusable));
    }
    for (Entry& entry : contents.entries) {
        add_remarks(entry, file.remarks);
    }
    return contents;
}

} // namespace sasbayes::io
