#include "io/cansas/hdf5_file.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <exception>
#include <string_view>

#include <zlib.h>

#include "io/limits.hpp"
#include "io/refuse.hpp"
#include "io/strings.hpp"

namespace sasbayes::io {
namespace {

// Most builds of HDF5 are not thread-safe.
std::mutex library_mutex;

[[noreturn]] void refuse_damaged(std::string_view part) {
    refuse("the HDF5 file is truncated or damaged: {} cannot be read", part);
}

// Saturates, because a file may declare any sizes.
std::size_t times(std::size_t a, std::size_t b) {
    constexpr std::size_t huge = std::size_t{1} << 31U;
    return std::min(std::min(a, huge) * std::min(b, huge), huge);
}

std::size_t element_count(const Handle& space) {
    const hssize_t count = H5Sget_simple_extent_npoints(*space);
    return count < 0 ? 0 : static_cast<std::size_t>(count);
}

// `read` fills a buffer from an attribute or a dataset, as the given type.
template <class Read>
std::vector<std::string> read_texts(const Handle& type, const Handle& space, const Read& read) {
    constexpr std::size_t most_texts = 32;
    const std::size_t count = element_count(space);
    const std::size_t size = H5Tget_size(*type);
    if (H5Tget_class(*type) != H5T_STRING || count == 0 || count > most_texts) {
        return {};
    }
    std::vector<std::string> texts;
    if (H5Tis_variable_str(*type) > 0) {
        std::array<char*, most_texts> pointers{};
        read(*type, pointers.data());
        for (std::size_t i = 0; i < count; ++i) {
            const std::string_view text = pointers[i] != nullptr ? pointers[i] : "";
            texts.emplace_back(trim(text.substr(0, max_hdf5_text_bytes)));
            H5free_memory(pointers[i]);
        }
    } else if (size <= max_hdf5_text_bytes) {
        std::string buffer(count * size, '\0');
        read(*type, buffer.data());
        for (std::size_t i = 0; i < count; ++i) {
            const std::string_view text = std::string_view(buffer).substr(i * size, size);
            texts.emplace_back(trim(text.substr(0, text.find('\0'))));
        }
    }
    return texts;
}

// Where deflate comes in the dataset's filters, or -1. Any filter beyond these three would make
// HDF5 search for a plug-in, or could expand without a bound.
int deflate_position(const Handle& properties, const std::string& name) {
    int position = -1;
    for (int i = 0; i < H5Pget_nfilters(*properties); ++i) {
        const H5Z_filter_t filter = H5Pget_filter2(*properties, static_cast<unsigned>(i), nullptr,
                                                   nullptr, nullptr, 0, nullptr, nullptr);
        if (filter == H5Z_FILTER_DEFLATE && position < 0) {
            position = i;
        } else if (filter != H5Z_FILTER_FLETCHER32 &&
                   !(filter == H5Z_FILTER_SHUFFLE && position < 0)) {
            refuse("{} uses HDF5 filter {}, but only gzip is read; convert the file with "
                   "'h5repack -f GZIP=4'",
                   quote(name), filter);
        }
    }
    return position;
}

// HDF5 inflates a chunk to whatever size its stream yields, so that is measured here first.
void check_inflation(const Handle& dataset, const hsize_t* offset, int position,
                     std::vector<Bytef>& scratch, std::size_t declared, const std::string& name) {
    hsize_t stored = 0;
    if (H5Dget_chunk_storage_size(*dataset, offset, &stored) < 0 || stored == 0) {
        return; // never written
    }
    if (stored > compressBound(scratch.size())) {
        refuse_damaged(quote(name));
    }
    std::vector<Bytef> stream(stored);
    std::uint32_t skipped_filters = 0;
#if H5_VERSION_GE(2, 0, 0)
    std::size_t capacity = stream.size();
    const herr_t status =
        H5Dread_chunk2(*dataset, H5P_DEFAULT, offset, &skipped_filters, stream.data(), &capacity);
#else
    const herr_t status =
        H5Dread_chunk(*dataset, H5P_DEFAULT, offset, &skipped_filters, stream.data());
#endif
    uLongf size = scratch.size();
    const bool deflated = (skipped_filters >> static_cast<unsigned>(position) & 1U) == 0;
    if (status < 0 ||
        (deflated && (uncompress(scratch.data(), &size, stream.data(), stream.size()) != Z_OK ||
                      size < declared))) {
        refuse("the HDF5 file is damaged: {} does not decompress to its declared size",
               quote(name));
    }
}

struct Visit {
    std::vector<std::string> groups;
    std::size_t links = 0;
    std::exception_ptr failure; // an exception must not pass through HDF5's C frames
};

herr_t visit_link(hid_t root, const char* name, const H5L_info_t* link, void* data) noexcept {
    constexpr std::size_t longest_path = 4096;
    auto& visit = *static_cast<Visit*>(data);
    try {
        const std::string_view path = name;
        check_limit(++visit.links, max_hdf5_links, "HDF5 objects");
        check_limit(path.size(), longest_path, "bytes in an HDF5 path");
        check_limit(static_cast<std::size_t>(std::count(path.begin(), path.end(), '/')) + 1,
                    max_nesting, "levels of nesting");
        if (link->type == H5L_TYPE_HARD && Handle(H5Gopen2(root, name, H5P_DEFAULT))) {
            visit.groups.push_back(fmt::format("/{}", path));
        }
        return 0;
    } catch (...) {
        visit.failure = std::current_exception();
        return 1;
    }
}

herr_t refuse_external_link(const char*, const char*, const char*, const char*, unsigned*, hid_t,
                            void*) noexcept {
    return -1;
}

} // namespace

Hdf5Session::Hdf5Session() : lock_(library_mutex) {
    replaced_ = H5Eget_auto2(H5E_DEFAULT, &handler_, &handler_data_) >= 0 &&
                H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr) >= 0;
}

Hdf5Session::~Hdf5Session() {
    if (replaced_) {
        H5Eclear2(H5E_DEFAULT);
        H5Eset_auto2(H5E_DEFAULT, handler_, handler_data_);
    }
}

Hdf5File::Hdf5File(const char* path)
    : file_(H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT)), link_access_(H5Pcreate(H5P_LINK_ACCESS)) {
    if (!file_ || H5Pset_elink_cb(*link_access_, refuse_external_link, nullptr) < 0) {
        refuse("the HDF5 file is truncated, damaged, or locked by the program that writes it");
    }
}

std::vector<std::string> Hdf5File::groups() const {
    Visit visit;
    const herr_t status = H5Lvisit(*file_, H5_INDEX_NAME, H5_ITER_INC, visit_link, &visit);
    if (visit.failure) {
        std::rethrow_exception(visit.failure);
    }
    if (status < 0) {
        refuse_damaged("its list of groups");
    }
    return std::move(visit.groups);
}

Handle Hdf5File::open(const std::string& path) const {
    Handle object(H5Oopen(*file_, path.c_str(), *link_access_));
    if (object && H5Iget_type(*object) == H5I_DATASET) {
        // Even asking for the shape of a virtual dataset may open its sources.
        const Handle properties(H5Dget_create_plist(*object));
        if (H5Pget_layout(*properties) == H5D_VIRTUAL || H5Pget_external_count(*properties) != 0) {
            return Handle();
        }
    }
    return object;
}

bool Hdf5File::has_link(const std::string& path) const {
    return H5Lexists(*file_, path.c_str(), *link_access_) > 0;
}

void Hdf5File::check_chunks(const Handle& dataset, const Handle& properties,
                            const std::string& name) {
    const std::vector<std::size_t> shape = shape_of(dataset);
    std::array<hsize_t, H5S_MAX_RANK> chunk{};
    if (H5Pget_chunk(*properties, H5S_MAX_RANK, chunk.data()) != std::ssize(shape) ||
        std::count(chunk.begin(), chunk.begin() + std::ssize(shape), 0) > 0) {
        refuse_damaged(quote(name));
    }
    std::size_t chunk_bytes = H5Tget_size(*Handle(H5Dget_type(*dataset)));
    std::size_t chunks = 1;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        chunk_bytes = times(chunk_bytes, chunk[axis]);
        chunks = times(chunks, (shape[axis] + chunk[axis] - 1) / chunk[axis]);
    }
    check_limit(chunks_read_ += chunks, max_hdf5_chunks, "HDF5 chunks");
    check_limit(bytes_read_ += times(chunks, chunk_bytes), max_hdf5_bytes, "decompressed bytes");

    const int position = deflate_position(properties, name);
    if (position < 0 || chunks == 0) {
        return;
    }
    constexpr std::size_t checksum_room = 64; // and for the wider file form of a string's pointer
    std::vector<Bytef> scratch(2 * chunk_bytes + checksum_room);
    std::array<hsize_t, H5S_MAX_RANK> offset{};
    for (std::size_t i = 0; i < chunks; ++i) {
        check_inflation(dataset, offset.data(), position, scratch, chunk_bytes, name);
        for (std::size_t axis = 0; axis < shape.size(); ++axis) {
            if ((offset[axis] += chunk[axis]) < shape[axis]) {
                break;
            }
            offset[axis] = 0;
        }
    }
}

void Hdf5File::check_storage(const Handle& dataset, const std::string& name) {
    const Handle properties(H5Dget_create_plist(*dataset));
    if (H5Pget_layout(*properties) == H5D_CHUNKED) {
        check_chunks(dataset, properties, name);
    } else {
        const std::size_t bytes = times(element_count(Handle(H5Dget_space(*dataset))),
                                        H5Tget_size(*Handle(H5Dget_type(*dataset))));
        check_limit(bytes_read_ += bytes, max_hdf5_bytes, "decompressed bytes");
    }
}

std::vector<double> Hdf5File::numbers(const Handle& dataset, const std::string& name) {
    const std::size_t count = element_count(Handle(H5Dget_space(*dataset)));
    check_limit(count, max_points, "points");
    check_storage(dataset, name);
    std::vector<double> values(count);
    if (count > 0 &&
        H5Dread(*dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) < 0) {
        refuse("the HDF5 dataset {} is damaged or does not hold numbers", quote(name));
    }
    return values;
}

std::string Hdf5File::text(const Handle& dataset) {
    const auto texts =
        read_texts(Handle(H5Dget_type(*dataset)), Handle(H5Dget_space(*dataset)),
                   [&](hid_t type, void* buffer) {
                       check_storage(dataset, "title");
                       H5Dread(*dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, buffer);
                   });
    return texts.empty() ? "" : texts.front();
}

std::vector<std::size_t> shape_of(const Handle& dataset) {
    std::array<hsize_t, H5S_MAX_RANK> sizes{};
    const int rank =
        H5Sget_simple_extent_dims(*Handle(H5Dget_space(*dataset)), sizes.data(), nullptr);
    return {sizes.begin(), sizes.begin() + std::max(rank, 0)};
}

std::vector<std::string> attribute(const Handle& object, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        if (const Handle found{H5Aopen(*object, name, H5P_DEFAULT)}) {
            return read_texts(Handle(H5Aget_type(*found)), Handle(H5Aget_space(*found)),
                              [&](hid_t type, void* buffer) { H5Aread(*found, type, buffer); });
        }
    }
    return {};
}

} // namespace sasbayes::io
