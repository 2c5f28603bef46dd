// Turns options into the library's handles.
#pragma once

#include <cstdint>

#include "library.hpp"
#include "options.hpp"

namespace cli {

int parse_q_unit(const Text& unit);
std::uint64_t parse_seed(const RunOptions& options);
int parse_threads(const RunOptions& options); // 0 for all

Reader make_reader(const ReadOptions& options);
Models make_models(const ModelOptions& options);
Priors make_priors(const ModelOptions& options);
Settings make_settings(const RunOptions& options);
Result load_result(const std::string& file);

} // namespace cli
