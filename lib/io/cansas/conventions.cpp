#include "io/cansas/conventions.hpp"

#include <algorithm>
#include <cmath>

#include "io/strings.hpp"
#include "io/units.hpp"

namespace sasbayes::io {
namespace {

// Writers fill the optional fields that they have no values for with zeros.
bool is_given(double value) {
    return std::isfinite(value) && value != 0;
}

bool has_values(const std::vector<double>& field) {
    return std::any_of(field.begin(), field.end(), is_given);
}

void apply_detector_slit(RawCurve& curve, const std::vector<DetectorSlit>& slits,
                         std::string_view data_name) {
    double length = 0;
    std::string obstacle;
    for (const DetectorSlit& slit : slits) {
        if (!is_given(slit.length)) {
            continue;
        }
        const double in_q_unit = std::abs(slit.length) * conversion(slit.unit, curve.q_unit);
        if (!slit.unit.empty() && !reciprocal_length(slit.unit)) {
            obstacle = "its unit " + quote(slit.unit) + " is not one of q";
        } else if (length != 0 && length != in_q_unit) {
            obstacle = "the detectors differ in it";
        }
        length = in_q_unit;
    }
    if (length == 0 || has_values(curve.width)) {
        return;
    }
    if (contains(lower(curve.title) + lower(data_name), "desmear")) {
        obstacle = "the data are named as desmeared";
    }
    if (obstacle.empty()) {
        curve.width.assign(curve.q.size(), -length);
    } else {
        curve.remarks.push_back("the detector's slit length is not used: " + obstacle);
    }
}

} // namespace

std::string curve_title(std::string_view title, std::string_view data_name, bool several) {
    constexpr std::size_t longest = 200;
    std::string text(trim(title).substr(0, longest));
    if (several && !data_name.empty()) {
        text.insert(0, std::string(data_name.substr(0, longest)) + (text.empty() ? "" : ": "));
    }
    return text;
}

void finish_curve(RawCurve& curve, const ResolutionFields& fields,
                  const std::vector<DetectorSlit>& slits, std::string_view data_name) {
    if (!curve.sigma.empty() && !has_values(curve.sigma)) {
        curve.sigma.clear();
        curve.remarks.emplace_back("Idev holds no values, so the curve has no sigma");
    }
    curve.width = fields.pinhole;
    if (has_values(fields.slit_length)) {
        curve.width.resize(curve.q.size());
        for (std::size_t row = 0; row < curve.q.size(); ++row) {
            if (is_given(fields.slit_length[row])) {
                curve.width[row] = -std::abs(fields.slit_length[row]);
            }
        }
    }
    apply_detector_slit(curve, slits, data_name);
    if (has_values(fields.slit_width)) {
        curve.remarks.emplace_back("the slit width dQw is not used: only slit lengths smear");
    }
}

} // namespace sasbayes::io
