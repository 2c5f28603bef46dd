// Tells the tables that are curves from the numbers in headers and footers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/text/scan.hpp"

namespace sasbayes::io {

struct Section {
    std::string_view header; // since the previous curve
    Table table;
    std::string_view footer; // of the last curve only
};

// At least one section. Numbers that were left out are noted in `remarks`.
std::vector<Section> find_sections(std::string_view text, std::vector<Table> tables,
                                   std::vector<std::string>& remarks);

} // namespace sasbayes::io
