#pragma once

#include "formats/import.hpp"

namespace crumple::formats::foreign {

// The only files that assimp can open, so that it never touches the disk.
using MemoryFiles = std::map<std::string, std::string_view>;

void read_with_assimp(const MemoryFiles& files, const std::string& main_file, Import& import);

} // namespace crumple::formats::foreign
