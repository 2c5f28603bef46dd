// NXcanSAS, with the spellings that programs wrote before the standard was ratified.
#pragma once

#include "io/raw_curve.hpp"

namespace sasbayes::io {

RawFile read_nexus(const char* path);

} // namespace sasbayes::io
