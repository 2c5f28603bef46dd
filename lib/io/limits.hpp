// What a file may cost. docs/files.md states each of these.
#pragma once

#include <cstddef>

#include "data/curve_checks.hpp"

namespace sasbayes::io {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

constexpr std::size_t max_file_bytes = 256 * mebibyte; // text and XML, which are read whole
constexpr std::size_t max_points = max_curve_points;   // over all the curves of a file
constexpr std::size_t max_curves = 10'000;
constexpr std::size_t max_nesting = 64; // XML elements and HDF5 groups
constexpr std::size_t max_detectors = 1000;

constexpr std::size_t max_columns = 64;
constexpr std::size_t max_cells = 20'000'000;
constexpr std::size_t max_text_lines = 100'000; // lines of a text file that are not data
constexpr std::size_t max_text_bytes = 8 * mebibyte;

constexpr std::size_t max_xml_markup = 10'000'000; // tags and attributes

constexpr std::size_t max_hdf5_links = 100'000;
constexpr std::size_t max_hdf5_chunks = 100'000;
constexpr std::size_t max_hdf5_bytes = 256 * mebibyte; // of the curves, once decompressed
constexpr std::size_t max_hdf5_text_bytes = 65'536;

} // namespace sasbayes::io
