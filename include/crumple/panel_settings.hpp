// The user's corrections to how the baker finds doors, lids, bumpers and fenders. See docs/parts.md.
#pragma once

#include <crumple/car_model.hpp>

#include <optional>

namespace crumple {

// A part given by hand. It replaces the baker's guess of the same name.
struct PartSetting {
    std::string name;
    PartKind kind = PartKind::other;
    std::vector<std::string> nodes; // the artist's nodes that make it up, each with its descendants
    std::optional<Bounds> box_m;    // or what to cut out of the body, in the car's frame; with neither, the guess stays
    std::vector<Joint> joints;      // empty to guess them
    std::optional<float> mass_kg;
};

struct PanelSettings {
    bool cut = true;          // cut the parts that the artist did not model out of the body
    bool interiors = true;    // add inner faces, an engine bay, a boot well and a cabin where the artist has none
    std::optional<int> doors; // side doors to cut: 0, 2 or 4
    std::vector<PartSetting> parts;
    std::vector<std::string> keep_on_body; // names of parts, or of the artist's nodes, that stay on the shell
};

} // namespace crumple
