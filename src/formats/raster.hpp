// TGA and BMP, which often come with OBJ and FBX files, but which glTF and baked cars do not hold.
#pragma once

#include <crumple/image.hpp>

#include <optional>

namespace crumple::formats {

// Nothing if the file is of neither kind. TGA has no signature, so it is known by its name. Throws Failure.
std::optional<Image> decode_raster(std::string_view name, std::span<const std::uint8_t> encoded);

} // namespace crumple::formats
