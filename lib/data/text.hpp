// Makes users' text safe to pass on. Nothing here allocates, so it also serves error paths.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace sasbayes {

// The bytes in the UTF-8 character that `text` starts with, or 0 if it is ill-formed (table 3-7 of
// the Unicode standard).
inline std::size_t character_length(std::span<const char> text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = 2 + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (lead < 0xC2 || lead > 0xF4 || length > text.size()) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> length);
    for (const char next : text.subspan(1, length - 1)) {
        const auto byte = static_cast<unsigned char>(next);
        if ((byte & 0xC0U) != 0x80) {
            return 0;
        }
        code = (code << 6U) | (byte & 0x3FU);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

inline void replace_invalid_utf8(std::span<char> text) {
    while (!text.empty()) {
        std::size_t length = character_length(text);
        if (length == 0) {
            text[0] = '?';
            length = 1;
        }
        text = text.subspan(length);
    }
}

// Leaves one line of UTF-8 without the C0 and C1 controls, which a terminal would obey.
inline void make_printable(std::span<char> text) {
    replace_invalid_utf8(text);
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if (byte < 0x20 || byte == 0x7F) {
            text[i] = ' ';
        } else if (byte == 0xC2 && static_cast<unsigned char>(text[i + 1]) < 0xA0) {
            text[i] = text[i + 1] = ' ';
        }
    }
}

inline std::string printable(std::string text) {
    make_printable(text);
    return text;
}

} // namespace sasbayes
