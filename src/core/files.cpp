#include <crumple/files.hpp>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

namespace crumple {
namespace {

namespace fs = std::filesystem;

void append_utf8(std::string& text, char32_t code) {
    const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr char32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[trailing] | code >> (6 * trailing));
    for (int byte = trailing - 1; byte >= 0; --byte) text += static_cast<char>(0x80 | (code >> (6 * byte) & 0x3F));
}

std::string from_utf16(const Bytes& bytes) {
    const std::size_t high = bytes[0] == 0xFE ? 0 : 1;
    const auto unit = [&](std::size_t at) {
        return static_cast<char32_t>(bytes[at + high] << 8 | bytes[at + 1 - high]);
    };
    std::string text;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if (code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size()) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
        }
        append_utf8(text, code);
    }
    return text;
}

bool is_utf8(const Bytes& bytes) {
    int trailing = 0;
    for (const std::uint8_t byte : bytes) {
        if (((byte & 0xC0) == 0x80) != (trailing > 0)) return false;
        trailing = trailing > 0 ? trailing - 1 : byte >= 0xF0 ? 3 : byte >= 0xE0 ? 2 : byte >= 0xC0 ? 1 : 0;
    }
    return trailing == 0;
}

std::string decode_text(const Bytes& bytes) {
    const std::string_view raw(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (raw.starts_with("\xFF\xFE") || raw.starts_with("\xFE\xFF")) return from_utf16(bytes);
    if (is_utf8(bytes)) return std::string(raw.substr(raw.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    // Older Windows editors save in a one-byte code page, whose accented letters are mostly Latin-1's.
    std::string text;
    for (const std::uint8_t byte : bytes) append_utf8(text, byte);
    return text;
}

} // namespace

Result<Bytes> read_file(const fs::path& path, std::uint64_t limit_bytes) {
    const std::string cannot = "cannot read " + path.string() + ": ";
    std::error_code code;
    const fs::file_status status = fs::status(path, code);
    if (status.type() == fs::file_type::not_found) return Error{cannot + "no such file"};
    if (fs::is_directory(status)) return Error{cannot + "it is a folder"};
    if (!code && !fs::is_regular_file(status)) return Error{cannot + "it is not an ordinary file"};
    const std::uintmax_t size = fs::file_size(path, code);
    if (code) return Error{cannot + code.message()};
    if (size > limit_bytes) {
        return Error{cannot + "it has " + std::to_string(size) + " bytes, over the limit of " +
                     std::to_string(limit_bytes)};
    }
    Bytes bytes(size);
    std::ifstream file(path, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
        return Error{cannot + std::strerror(errno)};
    }
    return bytes;
}

Result<std::string> read_text_file(const fs::path& path, std::uint64_t limit_bytes) {
    const Result<Bytes> bytes = read_file(path, limit_bytes);
    if (!bytes) return bytes.error();
    std::string text;
    bool after_return = false;
    for (const char letter : decode_text(*bytes)) {
        if (letter != '\n' || !after_return) text += letter == '\r' ? '\n' : letter;
        after_return = letter == '\r';
    }
    return text;
}

Status write_file(const fs::path& path, std::string_view content) {
    const std::string cannot = "cannot write " + path.string() + ": ";
    std::error_code code;
    const fs::file_status existing = fs::status(path, code);
    if (fs::is_directory(existing)) return Error{cannot + "it is a folder"};
    // Renaming over a device or a pipe would replace it.
    if (fs::is_other(existing)) return Error{cannot + "it is not an ordinary file"};
    code.clear();
    if (path.has_parent_path()) fs::create_directories(path.parent_path(), code);
    if (code) return Error{cannot + code.message()};

    const fs::path draft = path.parent_path() / (".crumple-" + std::to_string(std::random_device{}()) + ".tmp");
    std::ofstream file(draft, std::ios::binary);
    file.write(content.data(), static_cast<std::streamsize>(content.size()));
    file.close();
    if (file) {
        fs::rename(draft, path, code);
    } else {
        code = std::error_code(errno == 0 ? EIO : errno, std::generic_category());
    }
    if (!code) return {};
    const Error error{cannot + code.message()};
    fs::remove(draft, code);
    return error;
}

Status write_file(const fs::path& path, std::span<const std::uint8_t> content) {
    return write_file(path, std::string_view(reinterpret_cast<const char*>(content.data()), content.size()));
}

} // namespace crumple
