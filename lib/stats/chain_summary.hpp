// Summaries of one quantity's samples.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace sasbayes {

// Interpolates between order statistics, and reorders `values`. NaN if there are none.
double quantile(std::span<double> values, double probability);

// The median and the central 95%.
struct Interval {
    double median;
    double low;
    double high;
};
Interval interval(std::vector<double> values);

// A figure that the samples are too few or too alike to give is NaN.
struct ChainSummary {
    double mean;
    double sd;
    double effective_size;
    double r_hat;
};

// `samples` holds `chains` chains of equal length, one after another.
ChainSummary summarise_chains(std::span<const double> samples, std::size_t chains);

} // namespace sasbayes
