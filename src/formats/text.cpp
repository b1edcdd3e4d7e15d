#include "formats/text.hpp"

#include "core/failure.hpp"

#include <charconv>

namespace crumple::formats {
namespace {

// The length of the well-formed sequence that starts the text, or 0.
std::size_t utf8_length(std::string_view text) {
    const auto lead = static_cast<std::uint8_t>(text[0]);
    if (lead < 0x80) return 1;
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
    char32_t code = lead & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80) return 0;
        code = code << 6U | (next & 0x3FU);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    const bool surrogate = code >= 0xD800 && code < 0xE000;
    return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

int base64_digit(char letter) {
    if (letter >= 'A' && letter <= 'Z') return letter - 'A';
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9') return letter - '0' + 52;
    if (letter == '+' || letter == '-') return 62;
    if (letter == '/' || letter == '_') return 63;
    throw Failure("a data URI is not valid base64");
}

} // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

std::string valid_utf8(std::string_view text) {
    std::string valid;
    valid.reserve(text.size());
    while (!text.empty()) {
        const std::size_t length = utf8_length(text);
        if (length == 0) {
            const auto byte = static_cast<std::uint8_t>(text[0]);
            valid += static_cast<char>(0xC0 | byte >> 6);
            valid += static_cast<char>(0x80 | (byte & 0x3F));
        }
        valid += text.substr(0, length);
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return valid;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 200;
    std::string shown = valid_utf8(text.substr(0, longest));
    for (char& letter : shown) {
        if (static_cast<std::uint8_t>(letter) < ' ') letter = ' ';
    }
    return '"' + shown + (text.size() > longest ? "...\"" : "\"");
}

std::string decode_percents(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::uint8_t byte = 0;
        const bool escape = text[at] == '%' && at + 2 < text.size() &&
                            std::from_chars(&text[at + 1], &text[at + 1] + 2, byte, 16).ptr == &text[at + 1] + 2;
        plain += escape ? static_cast<char>(byte) : text[at];
        if (escape) at += 2;
    }
    return plain;
}

Bytes decode_base64(std::string_view text) {
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int bit_count = 0;
    for (const char letter : text) {
        if (letter == '=' || letter == '\n' || letter == '\r' || letter == ' ') continue;
        bits = bits << 6U | base64_digit(letter);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes.push_back(static_cast<std::uint8_t>(bits >> bit_count));
    }
    return bytes;
}

} // namespace crumple::formats
