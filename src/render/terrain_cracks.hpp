// The patterns of cracks around craters, each drawn once. Distances are in the crater's radii.
#pragma once

#include <crumple/files.hpp>
#include <crumple/terrain.hpp>

namespace crumple::render {

inline constexpr int crack_variants = 4;

struct CrackPattern {
    static constexpr int size_px = 1024;
    static constexpr int mask_px = 128;
    static constexpr float reach = 1.75F; // from the middle of a picture to its side
    static constexpr float plate_reach = 1.3F;

    Bytes shade;               // multiplies the pavement's brightness; 128 leaves it alone
    std::vector<float> absent; // the share of each texel of the mask whose plate has gone
    Bytes marked;              // over the mask: whether `shade` does anything nearby
    std::vector<Vec2> tips;    // where the main cracks end

    float absent_at(Vec2 at) const;
    bool is_marked(Vec2 at) const;
};

const CrackPattern& crack_pattern(int variant);

// How a crater's seed lays a pattern on the map.
struct CrackPlacement {
    explicit CrackPlacement(const Crater& crater);

    Vec2 to_pattern(Vec2 at_m) const {
        const Vec2 offset_m = at_m - centre_m;
        return {glm::dot(offset_m, axis_per_m), glm::dot(offset_m, Vec2(-axis_per_m.y, axis_per_m.x))};
    }

    int variant = 0;
    Vec2 centre_m{0};
    Vec2 axis_per_m{1, 0};
};

} // namespace crumple::render
