// The two estimators of ln Z, with their errors.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace sasbayes {

struct LogEvidence {
    double value = std::numeric_limits<double>::quiet_NaN();
    double error = std::numeric_limits<double>::infinity();
    double effort = 0; // the number of steps behind it
};

// Each replicate's run is cut into this many batches. The error is the larger of that between
// batches and that between replicates: the first is the steadier, and the second sees slow drifts.
constexpr std::size_t batches = 4;

// One replicate's ln (posterior / proposal), at each draw of the proposal and, step for step, at
// the cold chain's state.
struct Crossing {
    std::vector<double> draws;
    std::vector<double> visits;
    std::size_t accepted = 0; // draws that the chain took
};

// Optimal bridge sampling (Meng and Wong, Statist. Sinica 6, 831, 1996).
LogEvidence bridge(std::span<const Crossing* const> replicates);

// ln of a sum of exponentials, term by term.
class LogSum {
public:
    void add(double log_term);
    [[nodiscard]] double value() const;

private:
    double largest_ = -std::numeric_limits<double>::infinity();
    double sum_ = 0;
};

// One batch's sums of W^(beta' - beta), for each rung below the last.
struct Stones {
    std::vector<LogSum> sums;
    std::size_t sweeps = 0;
};

// Eq. 20 of the paper, from `batches` entries for each replicate.
LogEvidence stepping_stones(std::span<const Stones> all_batches);

// The mean of the latest rounds, weighted by effort, over as many as make its error least.
LogEvidence pool(std::span<const LogEvidence> rounds);

// The doubt that remains when the rounds' estimates have been rising by more than their errors. The
// chain and the proposal are then still spreading together along a ridge, and agree with each other
// about too small a mass.
double drift(std::span<const LogEvidence> rounds);

} // namespace sasbayes
