// Columns of text, with any header and footer.
#pragma once

#include <string>

#include "io/options.hpp"
#include "io/raw_curve.hpp"

namespace sasbayes::io {

RawFile read_text(std::string text, const Options& options);

} // namespace sasbayes::io
