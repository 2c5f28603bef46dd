// Room for the contents of a large file.
#pragma once

#include <cstddef>
#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace sasbayes::io {

// Faulting in 4 KiB pages takes a third of the time of a large read, so this asks for huge ones.
template <class Container>
void reserve_large(Container& container, std::size_t count) {
    container.reserve(count);
#ifdef __linux__
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    void* start = container.data();
    std::size_t bytes = count * sizeof(typename Container::value_type);
    if (std::align(huge_page, huge_page, start, bytes) != nullptr) {
        madvise(start, bytes - bytes % huge_page, MADV_HUGEPAGE); // a hint, which may be declined
    }
#endif
}

} // namespace sasbayes::io
