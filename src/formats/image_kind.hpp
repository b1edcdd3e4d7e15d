#pragma once

#include <crumple/image.hpp>

namespace crumple::formats {

enum class ImageKind : std::uint8_t { other, png, jpeg, webp };

ImageKind image_kind(std::span<const std::uint8_t> encoded);
// Throws Failure if the size is over the limit.
Image blank_image(std::int64_t width, std::int64_t height);

} // namespace crumple::formats
