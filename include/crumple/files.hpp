#pragma once

#include <crumple/result.hpp>

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace crumple {

using Bytes = std::vector<std::uint8_t>;

// Refuses a file larger than `limit_bytes` before reading it. Errors name the file.
Result<Bytes> read_file(const std::filesystem::path& path, std::uint64_t limit_bytes);

// A text file as UTF-8 with "\n" line ends, whether it was saved with a byte-order mark, as UTF-16 or with CRLF.
Result<std::string> read_text_file(const std::filesystem::path& path, std::uint64_t limit_bytes);

// Creates missing folders. Atomic: on any failure, an earlier file of that name stays as it was.
Status write_file(const std::filesystem::path& path, std::span<const std::uint8_t> content);
Status write_file(const std::filesystem::path& path, std::string_view content);

} // namespace crumple
