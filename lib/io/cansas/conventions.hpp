// What canSAS XML and NXcanSAS have in common: one data model in two containers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/raw_curve.hpp"

namespace sasbayes::io {

// SASdetector/slit_length, which holds for all the points of an entry.
struct DetectorSlit {
    double length = 0;
    std::string unit;
};

// Each list has one value per point, in q's unit, or is empty.
struct ResolutionFields {
    std::vector<double> pinhole;     // Qdev
    std::vector<double> slit_length; // dQl
    std::vector<double> slit_width;  // dQw
};

// The entry's title, and the data set's name if the entry has several.
std::string curve_title(std::string_view title, std::string_view data_name, bool several);

// Fills in `curve.width`, and removes an Idev that only holds its place.
void finish_curve(RawCurve& curve, const ResolutionFields& fields,
                  const std::vector<DetectorSlit>& slits, std::string_view data_name);

} // namespace sasbayes::io
