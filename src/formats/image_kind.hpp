#pragma once

#include <cstdint>
#include <span>

namespace crumple::formats {

enum class ImageKind : std::uint8_t { other, png, jpeg, webp };

ImageKind image_kind(std::span<const std::uint8_t> encoded);

} // namespace crumple::formats
