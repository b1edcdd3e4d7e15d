// glTF 2.0. These throw Failure.
#pragma once

#include "formats/import.hpp"

namespace crumple::formats::gltf {

void read_binary(std::span<const std::uint8_t> glb, Import& import);
void read_text(std::string_view json, Import& import);

} // namespace crumple::formats::gltf
