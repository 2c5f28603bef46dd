// One entry of a selection's "candidates".
#pragma once

#include <vector>

#include "data/value.hpp"
#include "selection/inference.hpp"
#include "selection/live/watch.hpp"
#include "selection/result/size_distribution.hpp"

namespace sasbayes {

struct Standing {
    double prior_probability;
    double probability;
    double probability_error;
};

// Also gives the draws behind the candidate's size distribution. Once `watch` is overdue, bands and
// checks rest on fewer draws.
Value candidate_tree(const Problem& problem, const Posterior& posterior, const Standing& standing,
                     Watch& watch, std::vector<SizeDraw>& sizes);

} // namespace sasbayes
