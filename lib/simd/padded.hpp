// Arrays that vector loops can run over without a tail.
#pragma once

#include <cstddef>
#include <new>
#include <span>
#include <vector>

namespace sasbayes {

// The lanes of the widest target; those of every other divide it.
constexpr std::size_t max_lanes = 8;

constexpr std::size_t padded(std::size_t count) {
    return (count + max_lanes - 1) / max_lanes * max_lanes;
}

template <typename T>
struct VectorAllocator {
    using value_type = T;
    static constexpr std::align_val_t alignment{max_lanes * sizeof(double)};

    VectorAllocator() = default;
    template <typename U>
    explicit VectorAllocator(const VectorAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) {
        return static_cast<T*>(::operator new(count * sizeof(T), alignment));
    }
    void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, alignment); }
    bool operator==(const VectorAllocator&) const = default;
};

using AlignedVector = std::vector<double, VectorAllocator<double>>;

// A copy that is padded with `fill`.
inline AlignedVector padded_copy(std::span<const double> values, double fill = 0) {
    AlignedVector copy(values.begin(), values.end());
    copy.resize(padded(values.size()), fill);
    return copy;
}

} // namespace sasbayes
