// A model file as a scene's level.
#pragma once

#include "formats/toml_table.hpp"

#include <crumple/scene.hpp>

namespace crumple::scene {

struct Track {
    std::vector<SceneProp> props;
    Pose start;
    std::vector<std::string> warnings;
};

// Whether the name is a model's, which then stands for a scene with that track.
bool is_track_file(const std::filesystem::path& file);
// That scene's keys.
formats::TomlTable scene_of_track(const std::filesystem::path& file);

// From the `track` key or table, if there is one.
std::optional<Track> read_track(const formats::TomlTable& root, const std::filesystem::path& folder);

// A place on the road with a clear run ahead, or nothing if no car could stand anywhere.
std::optional<Pose> find_start(std::span<const SceneProp> props);

} // namespace crumple::scene
