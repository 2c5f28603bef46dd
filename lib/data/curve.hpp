// A measured curve, as the user gave it.
#pragma once

#include <limits>
#include <string>
#include <vector>

namespace sasbayes {

enum class QUnit { unstated = 0, per_angstrom = 1, per_nanometre = 2 };
enum class Resolution { none = 0, pinhole = 1, slit = 2 };

// Angstroms in the length unit that goes with q's. An unstated unit is computed as if in Angstrom.
constexpr double angstroms_per_length(QUnit unit) {
    return unit == QUnit::per_nanometre ? 10.0 : 1.0;
}

// Each vector has one entry per point, or is empty where the curve has no such column.
struct Curve {
    std::string title;
    bool counts = false;
    QUnit q_unit = QUnit::unstated;
    Resolution resolution = Resolution::none;
    double q_low = 0;
    double q_high = std::numeric_limits<double>::infinity();
    std::vector<double> q;
    std::vector<double> intensity; // the counts of a count curve
    std::vector<double> sigma;     // reduced data only, and optional there
    std::vector<double> exposure;  // never empty for counts
    std::vector<double> width;     // pinhole standard deviation or slit length
    std::vector<double> buffer_counts;
    std::vector<double> buffer_exposure;
};

} // namespace sasbayes
