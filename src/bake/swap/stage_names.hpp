// Finds the damaged versions that an artist has modelled beside the intact ones.
#pragma once

#include <crumple/bake.hpp>

namespace crumple::bake {

// Each list has a node and those under it.
struct ArtistStages {
    std::string name; // of the intact node
    std::vector<int> intact;
    std::vector<int> damaged;
    std::vector<int> wrecked;
};

// A node is a damaged version if its name is another's with a word such as "dam" or "wrecked" added, or put in place
// of "ok". So "air_dam" alone is none, and nor is a node that the settings keep or drop.
std::vector<ArtistStages> find_artist_stages(const Model& model, const BakeSettings& settings);

// With nameless, empty nodes in place of the damaged versions, so that they sway no guess.
Model without_damage(Model model, std::span<const ArtistStages> found);

} // namespace crumple::bake
