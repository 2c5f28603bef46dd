// Sums over, and draws from, all ways to match n slots with n blocks.
#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "support/random.hpp"

namespace sasbayes {

// A matching's weight is the product of its pairs' affinities. Dynamic programming over the subsets
// of blocks takes n 2^n steps in place of n!.
class Matching {
public:
    static constexpr std::size_t most_blocks = 8;
    using Blocks = std::array<std::size_t, most_blocks>;

    explicit Matching(std::size_t count) : count_(count) {}

    double& affinity(std::size_t slot, std::size_t block) { return affinity_[slot][block]; }

    // The permanent of the affinities.
    double total() {
        const unsigned all = (1U << count_) - 1;
        partial_[0] = 1;
        for (unsigned used = 1; used <= all; ++used) {
            const auto& row = affinity_[static_cast<std::size_t>(std::popcount(used)) - 1];
            double sum = 0;
            for (unsigned rest = used; rest != 0; rest &= rest - 1) {
                const auto block = static_cast<unsigned>(std::countr_zero(rest));
                sum += row[block] * partial_[used ^ (1U << block)];
            }
            partial_[used] = sum;
        }
        return partial_[all];
    }

    // Each slot's block, in a matching drawn by weight.
    Blocks draw(Random& random) {
        total();
        Blocks chosen{};
        unsigned used = (1U << count_) - 1;
        for (std::size_t slot = count_; slot-- > 0;) {
            double choice = random.uniform() * partial_[used];
            unsigned rest = used;
            do {
                chosen[slot] = static_cast<std::size_t>(std::countr_zero(rest));
                choice -= affinity_[slot][chosen[slot]] * partial_[used ^ (1U << chosen[slot])];
                rest &= rest - 1;
            } while (choice > 0 && rest != 0);
            used ^= 1U << chosen[slot];
        }
        return chosen;
    }

private:
    std::size_t count_;
    std::array<std::array<double, most_blocks>, most_blocks> affinity_;
    std::array<double, 1U << most_blocks> partial_; // the first |subset| slots with that subset
};

} // namespace sasbayes
