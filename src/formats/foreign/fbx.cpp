// Checks an FBX file's version, nesting and unpacked size, none of which assimp limits.
#include "formats/foreign/assimp_scene.hpp"
#include "formats/foreign/read.hpp"

#include <algorithm>
#include <charconv>

namespace crumple::formats::foreign {
namespace {

constexpr std::uint64_t oldest_version = 7100;
constexpr std::uint64_t first_version_with_wide_offsets = 7500;

void check_version(std::uint64_t version) {
    if (version >= oldest_version) return;
    throw Failure("it is FBX " + std::to_string(version / 1000) + "." + std::to_string(version / 100 % 10) +
                  ", which is too old to read; export it again as glTF, or as FBX 7.1 (2011) or later");
}

class BinaryChecker {
public:
    BinaryChecker(std::string_view bytes, Import& import) : bytes_(bytes), import_(import) {}

    void check() {
        constexpr std::size_t version_offset = 23;
        skip(version_offset);
        const std::uint64_t version = number(4);
        check_version(version);
        offset_bytes_ = version >= first_version_with_wide_offsets ? 8 : 4;
        check_records(bytes_.size(), 1);
    }

private:
    void skip(std::uint64_t count) {
        if (count > bytes_.size() - at_) throw Failure("it is truncated or damaged");
        at_ += count;
    }

    std::uint64_t number(std::size_t size) {
        skip(size);
        std::uint64_t value = 0;
        for (std::size_t byte = 1; byte <= size; ++byte)
            value = value << 8U | static_cast<std::uint8_t>(bytes_[at_ - byte]);
        return value;
    }

    void check_records(std::uint64_t list_end, std::size_t depth) {
        limits::text_depth.check(depth);
        while (at_ < list_end) {
            const std::uint64_t end = number(offset_bytes_);
            if (end == 0) return; // an empty record closes the list
            if (end < at_ || end > list_end) throw Failure("it is truncated or damaged");
            const std::uint64_t properties = number(offset_bytes_);
            skip(offset_bytes_);
            skip(number(1));
            for (std::uint64_t property = 0; property < properties; ++property) check_property();
            if (at_ > end) throw Failure("it is damaged");
            check_records(end, depth + 1);
            at_ = end;
        }
    }

    // A capital letter is one value and a small one is an array of them, which may be compressed.
    void check_property() {
        const auto type = static_cast<char>(number(1));
        if (type == 'S' || type == 'R') return skip(number(4));
        const auto among = [&](std::string_view types) { return types.find(type) != std::string_view::npos; };
        const std::size_t size = among("DLdl") ? 8 : among("FIfi") ? 4 : among("Y") ? 2 : among("BCbc") ? 1 : 0;
        if (size == 0) throw Failure("it is damaged: a value is of no known type");
        if (type <= 'Z') return skip(size);
        const std::uint64_t count = number(4);
        skip(4);
        const std::uint64_t stored_bytes = number(4);
        import_.decoded_bytes.spend(count, size);
        constexpr std::uint64_t best_deflate_ratio = 1032;
        if (count * size > stored_bytes * best_deflate_ratio) throw Failure("it is damaged: an array is too short");
        skip(stored_bytes);
    }

    std::string_view bytes_;
    Import& import_;
    std::size_t at_ = 0;
    std::size_t offset_bytes_ = 4;
};

void check_braces(std::string_view text) {
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == ';') at = std::min(text.find(letter == ';' ? '\n' : '"', at + 1), text.size());
        if (letter == '{') limits::text_depth.check(++depth);
        if (letter == '}' && depth > 0) --depth;
    }
    if (depth > 0) throw Failure("it is truncated");
}

} // namespace

void read_binary_fbx(std::string_view bytes, Import& import) {
    BinaryChecker(bytes, import).check();
    read_with_assimp({{"model.fbx", bytes}}, "model.fbx", import);
}

void read_text_fbx(std::string_view text, Import& import) {
    const std::size_t digits = text.find_first_of("0123456789", text.find("FBXVersion"));
    if (digits == std::string_view::npos) throw Failure("it is not an FBX file: it names no FBX version");
    std::uint64_t version = 0;
    std::from_chars(text.data() + digits, text.data() + text.size(), version);
    check_version(version);
    check_braces(text);
    read_with_assimp({{"model.fbx", text}}, "model.fbx", import);
}

} // namespace crumple::formats::foreign
