// The JSON that the program composes itself; results print their own.
#pragma once

#include "curves.hpp"
#include "digest.hpp"

namespace cli {

struct Inspection {
    Source source;
    Reading reading;
    Result curve; // its description
};

std::string inspections_as_json(const std::vector<Inspection>& inspections);

void print_batch_as_json(const std::vector<Digest>& digests);

} // namespace cli
