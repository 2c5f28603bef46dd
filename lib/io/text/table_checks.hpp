// Refuses tables whose numbers are not what they seem.
#pragma once

#include "io/text/scan.hpp"

namespace sasbayes::io {

// Commas must be decimal marks beyond doubt, or separators beyond doubt.
void check_notation(const Table& table);

// For a table that ends the file without a line end: its last number must be whole.
void check_last_cell(const Table& table);

// Whether the first two columns scan a plane, as Qx and Qy do.
bool is_image(const Table& table);

} // namespace sasbayes::io
