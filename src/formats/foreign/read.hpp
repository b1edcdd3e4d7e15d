// OBJ and FBX, which assimp parses once they have been checked here. These throw Failure.
#pragma once

#include "formats/import.hpp"

namespace crumple::formats::foreign {

inline constexpr std::string_view binary_fbx_magic = "Kaydara FBX Binary";

void read_obj(std::string_view text, Import& import);
void read_binary_fbx(std::string_view bytes, Import& import);
void read_text_fbx(std::string_view text, Import& import);

} // namespace crumple::formats::foreign
