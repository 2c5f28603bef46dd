#include "model/banded_matrix.hpp"

#include <algorithm>

#include "simd/dispatch.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/banded_matrix.cpp"
#include <hwy/foreach_target.h>

#include "simd/math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sasbayes::HWY_NAMESPACE {

HWY_INLINE Vec AddColumn(const float* weights, double entry, Vec sum) {
    const hn::Rebind<float, Doubles> floats;
    return hn::MulAdd(hn::PromoteTo(Doubles(), hn::LoadU(floats, weights)), Splat(entry), sum);
}

void multiply_blocks(const BandedMatrix::Block* block, const float* weights, std::size_t rows,
                     const double* vector, double floor, double* product) {
    constexpr std::size_t stride = BandedMatrix::block_rows;
    for (std::size_t row = 0; row < rows; row += lanes) {
        const float* column = weights + row % stride;
        const double* entry = vector + block->first;
        const double* const end = entry + block->columns;
        Vec a = Splat(0);
        Vec b = a;
        Vec c = a;
        Vec d = a;
        for (; end - entry >= 4; entry += 4, column += 4 * stride) {
            a = AddColumn(column, entry[0], a);
            b = AddColumn(column + stride, entry[1], b);
            c = AddColumn(column + 2 * stride, entry[2], c);
            d = AddColumn(column + 3 * stride, entry[3], d);
        }
        for (; entry != end; ++entry, column += stride) {
            a = AddColumn(column, *entry, a);
        }
        const Vec sum = (a + b) + (c + d);
        WriteFirst(hn::IfThenElse(sum < Splat(floor), Splat(floor), sum), rows - row,
                   product + row);
        if ((row + lanes) % stride == 0) {
            weights += block->columns * stride;
            ++block;
        }
    }
}

} // namespace sasbayes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sasbayes {

HWY_EXPORT(multiply_blocks);

void BandedMatrix::append(std::span<const Row> rows) {
    std::size_t first = rows.front().first;
    std::size_t end = first;
    for (const Row& row : rows) {
        first = std::min(first, row.first);
        end = std::max(end, row.first + row.weights.size());
    }
    blocks_.push_back({first, end - first});
    const std::size_t start = weights_.size();
    weights_.resize(start + (end - first) * block_rows);
    for (std::size_t lane = 0; lane < rows.size(); ++lane) {
        std::size_t place = start + (rows[lane].first - first) * block_rows + lane;
        for (const double weight : rows[lane].weights) {
            weights_[place] = static_cast<float>(weight);
            place += block_rows;
        }
    }
    rows_ += rows.size();
}

void BandedMatrix::multiply(const double* vector, double floor, double* product) const {
    HWY_DYNAMIC_DISPATCH(multiply_blocks)
    (blocks_.data(), weights_.data(), rows_, vector, floor, product);
}

} // namespace sasbayes
#endif
