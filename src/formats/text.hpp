#pragma once

#include <crumple/files.hpp>

#include <string>
#include <string_view>

namespace crumple::formats {

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string lower_case(std::string_view text);
// Keeps well-formed UTF-8 and reads any other byte as Latin-1.
std::string valid_utf8(std::string_view text);
// A name from a file, made fit for a one-line message.
std::string in_quotes(std::string_view text);
std::string decode_percents(std::string_view text);
// Throws Failure on a character that is not base64.
Bytes decode_base64(std::string_view text);

} // namespace crumple::formats
