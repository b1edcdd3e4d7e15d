#include "formats/raster.hpp"

#include "core/failure.hpp"
#include "formats/image_kind.hpp"
#include "formats/text.hpp"

#include <algorithm>

namespace crumple::formats {
namespace {

using Encoded = std::span<const std::uint8_t>;

Encoded part(Encoded file, std::size_t offset, std::size_t size) {
    if (offset > file.size() || size > file.size() - offset) throw Failure("the image is truncated");
    return file.subspan(offset, size);
}

std::uint32_t number(Encoded file, std::size_t offset, std::size_t size) {
    std::uint32_t value = 0;
    for (const Encoded bytes = part(file, offset, size); size > 0; --size) value = value << 8U | bytes[size - 1];
    return value;
}

// From grey, BGR or BGRA.
void set_pixel(Image& image, std::size_t column, std::size_t row, Encoded stored) {
    std::uint8_t* rgba = &image.rgba[4 * (row * image.width + column)];
    for (std::size_t channel = 0; channel < 3; ++channel) rgba[channel] = stored[stored.size() == 1 ? 0 : 2 - channel];
    rgba[3] = stored.size() == 4 ? stored[3] : UINT8_MAX;
}

[[noreturn]] void refuse_variant(const std::string& kind) {
    throw Failure("this kind of " + kind + " image is not supported; convert it to PNG");
}

Image decode_tga(Encoded file) {
    constexpr std::size_t header_bytes = 18;
    constexpr unsigned true_colour = 2;
    constexpr unsigned grey = 3;
    constexpr unsigned run_length_flag = 8;
    constexpr unsigned top_first_flag = 0x20;
    constexpr unsigned repeat_flag = 0x80;
    const Encoded header = part(file, 0, header_bytes);
    const bool has_runs = (header[2] & run_length_flag) != 0;
    const unsigned type = header[2] & ~run_length_flag;
    const std::size_t width = number(file, 12, 2);
    const std::size_t height = number(file, 14, 2);
    const std::size_t size = header[16] / 8;
    const bool known = (type == true_colour && (size == 3 || size == 4)) || (type == grey && size == 1);
    if (!known || header[1] != 0) refuse_variant("TGA");
    part(file, header_bytes, width * height * size / (has_runs ? repeat_flag : 1)); // the least that could hold it

    Image image = blank_image(static_cast<std::int64_t>(width), static_cast<std::int64_t>(height));
    std::size_t at = header_bytes + header[0];
    for (std::size_t pixel = 0; pixel < width * height;) {
        const unsigned packet = has_runs ? number(file, at++, 1) : 0;
        const bool repeats = (packet & repeat_flag) != 0;
        const std::size_t end = std::min(pixel + (packet & ~repeat_flag) + 1, width * height);
        for (; pixel < end; ++pixel) {
            const std::size_t row = (header[17] & top_first_flag) != 0 ? pixel / width : height - 1 - pixel / width;
            set_pixel(image, pixel % width, row, part(file, at, size));
            if (!repeats || pixel + 1 == end) at += size;
        }
    }
    return image;
}

Image decode_bmp(Encoded file) {
    constexpr std::size_t file_header_bytes = 14;
    constexpr std::size_t least_info_bytes = 40;
    constexpr std::uint32_t bit_fields = 3;
    constexpr std::uint32_t usual_red_mask = 0xFF0000;
    const std::size_t info_bytes = number(file, file_header_bytes, 4);
    const std::int64_t width = number(file, 18, 4);
    const std::int64_t height = static_cast<std::int32_t>(number(file, 22, 4)); // negative when the top row is first
    const std::size_t size = number(file, 28, 2) / 8;
    const std::uint32_t compression = number(file, 30, 4);
    const bool plain = compression == 0 || (compression == bit_fields && number(file, 54, 4) == usual_red_mask);
    if (info_bytes < least_info_bytes || !plain || (size != 1 && size != 3 && size != 4)) refuse_variant("BMP");
    const std::size_t row_bytes = (width * size + 3) / 4 * 4;
    const Encoded pixels = part(file, number(file, 10, 4), row_bytes * std::abs(height));

    Image image = blank_image(width, std::abs(height));
    for (int row = 0; row < image.height; ++row) {
        for (int column = 0; column < image.width; ++column) {
            const std::size_t at = row * row_bytes + column * size;
            const Encoded colour =
                size == 1 ? part(file, file_header_bytes + info_bytes + 4 * pixels[at], 3) : pixels.subspan(at, 3);
            set_pixel(image, column, height < 0 ? row : image.height - 1 - row, colour);
        }
    }
    return image;
}

} // namespace

std::optional<Image> decode_raster(std::string_view name, Encoded encoded) {
    if (image_kind(encoded) != ImageKind::other) return std::nullopt;
    if (lower_case(name).ends_with(".tga")) return decode_tga(encoded);
    if (as_text(encoded).starts_with("BM")) return decode_bmp(encoded);
    return std::nullopt;
}

} // namespace crumple::formats
