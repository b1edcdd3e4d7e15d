// The parts of a scene file that describe the level.
#pragma once

#include "formats/toml_table.hpp"

#include <crumple/scene.hpp>

namespace crumple::scene {

inline constexpr float farthest_m = 1e5F;

// position_m, yaw_deg, pitch_deg and roll_deg.
Pose read_pose(const formats::TomlTable& table);
// A pose, and speed_kmh along its heading or velocity_kmh, and spin_deg_per_s.
BodyState read_body_state(const formats::TomlTable& table);
// "#rrggbb", made linear.
std::optional<Vec3> read_colour(const formats::TomlTable& table);
std::optional<SurfaceId> read_surface(const formats::TomlTable& table);
// A path relative to the scene's folder, written with either kind of slash.
std::filesystem::path path_beside(const std::filesystem::path& folder, std::string written);

SceneProp read_prop(const formats::TomlTable& table, const std::filesystem::path& folder);

} // namespace crumple::scene
