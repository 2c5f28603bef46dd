// A matrix whose rows each have one run of non-zero entries, laid out for vector units.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "simd/padded.hpp"

namespace sasbayes {

class BandedMatrix {
public:
    struct Row {
        std::size_t first = 0; // column
        std::vector<double> weights;
    };

    // Rows that share a run of columns, with the entries of each column side by side. A product
    // then needs no sum across lanes.
    struct Block {
        std::size_t first;
        std::size_t columns;
    };
    static constexpr std::size_t block_rows = max_lanes;

    // At most block_rows, and fewer only at the end.
    void append(std::span<const Row> rows);

    // Results below `floor` are raised to it.
    void multiply(const double* vector, double floor, double* product) const;

private:
    std::size_t rows_ = 0;
    std::vector<Block> blocks_;
    // Memory traffic bounds the product, and a weight's rounding is far below the grid's error.
    std::vector<float, VectorAllocator<float>> weights_;
};

} // namespace sasbayes
