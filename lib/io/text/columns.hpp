// Decides what each column of a table holds: by the user's word, by name or by position.
#pragma once

#include <string>
#include <vector>

#include "io/options.hpp"
#include "io/text/label.hpp"
#include "io/text/sections.hpp"

namespace sasbayes::io {

// One label per column of the table. `stated` is what the file's dialect says of the first two.
std::vector<Label> assign_columns(const Section& section, const std::vector<Label>& stated,
                                  const Options& options, std::vector<std::string>& remarks);

} // namespace sasbayes::io
