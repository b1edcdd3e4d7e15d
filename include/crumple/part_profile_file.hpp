#pragma once

#include <crumple/part_profiles.hpp>

#include <filesystem>

namespace crumple {

// Reads the [[profile]] tables of a TOML file. See docs/joints.md.
Result<std::vector<PartProfile>> load_part_profiles(const std::filesystem::path& toml_file);

} // namespace crumple
