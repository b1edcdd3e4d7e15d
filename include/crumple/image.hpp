#pragma once

#include <crumple/files.hpp>
#include <crumple/result.hpp>

namespace crumple {

// 8-bit RGBA, top row first.
struct Image {
    int width = 0;
    int height = 0;
    Bytes rgba;
};

// Decodes PNG, JPEG or WebP. Both are part of crumple::formats.
Result<Image> decode_image(std::span<const std::uint8_t> encoded);
Result<Bytes> encode_png(const Image& image);

} // namespace crumple
