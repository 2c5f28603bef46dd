// canSAS 1-D XML, versions 1.0 and 1.1.
#pragma once

#include <string>

#include "io/raw_curve.hpp"

namespace sasbayes::io {

RawFile read_xml(std::string text);

} // namespace sasbayes::io
