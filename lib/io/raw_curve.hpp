// What each format's reader produces: curves as written, before any row is judged.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "io/limits.hpp"
#include "io/refuse.hpp"

namespace sasbayes::io {

// Each vector has one entry per row, or is empty where the file has no such column.
struct RawCurve {
    std::string title;
    bool counts = false; // the file or the column assignment says so
    bool angles = false; // `q` and `width` hold the scattering angle 2 theta
    std::string q_unit;  // as written
    std::string intensity_unit;
    std::vector<double> q;
    std::vector<double> intensity;
    std::vector<double> sigma;
    std::vector<double> exposure;
    std::vector<double> width; // as NIST writes it: dq, or minus the slit length
    std::vector<bool> masked;
    std::vector<std::uint32_t> lines; // of a text file
    std::vector<std::string> remarks;
};

class RawFile {
public:
    std::string format;
    std::vector<std::string> remarks; // about the file as a whole
    std::vector<RawCurve> curves;

    // The one way to add to `curves`, so that the limits hold before any row is stored.
    RawCurve& add_curve(std::size_t rows) {
        check_limit(curves.size() + 1, max_curves, "curves");
        check_limit(points_ += rows, max_points, "points");
        return curves.emplace_back();
    }

private:
    std::size_t points_ = 0;
};

inline std::vector<double> scaled(std::vector<double> values, double factor) {
    for (double& value : values) {
        value *= factor;
    }
    return values;
}

} // namespace sasbayes::io
