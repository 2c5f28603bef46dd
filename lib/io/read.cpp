#include "io/read.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <system_error>
#include <utility>

#include <iconv.h>

#include "data/text.hpp"
#include "io/cansas/nexus.hpp"
#include "io/cansas/xml.hpp"
#include "io/raw_curve.hpp"
#include "io/reserve.hpp"
#include "io/strings.hpp"
#include "io/text/reader.hpp"

namespace sasbayes::io {
namespace {

[[noreturn]] void cannot_read(const std::string& cause) {
    throw Error(Fault::file_error, "cannot read the file: " + cause);
}

// Pipes and devices are refused unopened, because they can block or never end.
std::size_t regular_file_size(const std::filesystem::path& path) {
    std::error_code error;
    const bool regular = std::filesystem::is_regular_file(path, error);
    const std::size_t size = regular ? std::filesystem::file_size(path, error) : 0;
    if (error || !regular) {
        cannot_read(error ? error.message() : "it is not a regular file");
    }
    return size;
}

std::string read_start(const std::filesystem::path& path, std::size_t size) {
    std::string bytes;
    reserve_large(bytes, size);
    bytes.resize(size);
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        cannot_read(std::generic_category().message(errno));
    }
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        cannot_read("it ended before its stated size");
    }
    return bytes;
}

// The signature follows a user block of 0, 512, 1024, ... bytes (HDF5 file format, section II.A).
bool is_hdf5(std::string_view start) {
    for (std::size_t at = 0; at < start.size(); at = at == 0 ? 512 : 2 * at) {
        if (start.substr(at).starts_with("\x89HDF\r\n\x1A\n")) {
            return true;
        }
    }
    return false;
}

// Angle brackets alone say nothing: SasView heads its text columns with <X> <Y> <dY>.
bool is_xml(std::string_view text) {
    text = trim(text).substr(0, 256);
    return text.starts_with("<?") || text.starts_with("<!") ||
           (text.starts_with("<") && contains(text, "SASroot"));
}

std::string from_utf16(std::string bytes) {
    std::string text(bytes.size() / 2 * 3, '\0');
    char* input = bytes.data();
    char* output = text.data();
    std::size_t input_left = bytes.size();
    std::size_t output_left = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (converter == reinterpret_cast<iconv_t>(-1)) {
        cannot_read("this system cannot decode UTF-16");
    }
    iconv(converter, &input, &input_left, &output, &output_left);
    iconv_close(converter);
    if (input_left > 0) {
        refuse("the file is truncated or damaged UTF-16");
    }
    text.resize(text.size() - output_left);
    return text;
}

} // namespace

Contents read_bytes(std::string bytes, const Options& options) {
    // Every other encoding in use agrees with ASCII on the numbers, and needs no decoding.
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        bytes = from_utf16(std::move(bytes));
    } else if (bytes.starts_with("\xEF\xBB\xBF")) {
        bytes.erase(0, 3);
    }
    if (trim(bytes).empty()) {
        refuse("the file is empty");
    }
    if (bytes.find('\0') != std::string::npos) {
        refuse("this is a binary file (an image, an archive or a workbook?), not text, canSAS XML "
               "or NXcanSAS");
    }
    return make_entries(
        is_xml(bytes) ? read_xml(std::move(bytes)) : read_text(std::move(bytes), options), options);
}

Contents read_file(const char* path, const Options& options) {
    constexpr std::size_t start_bytes = 65'536;
    const std::size_t size = regular_file_size(path);
    Contents contents;
    if (is_hdf5(read_start(path, std::min(size, start_bytes)))) {
        contents = make_entries(read_nexus(path), options);
    } else {
        check_limit(size, max_file_bytes, "bytes");
        contents = read_bytes(read_start(path, size), options);
    }
    for (Entry& entry : contents.entries) {
        if (entry.curve.title.empty()) {
            entry.curve.title = printable(std::filesystem::path(path).filename().string());
        }
    }
    return contents;
}

} // namespace sasbayes::io
