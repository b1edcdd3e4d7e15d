// What the ground is made of.
#pragma once

#include <crumple/ids.hpp>
#include <crumple/math.hpp>

#include <cstdint>

namespace crumple {

// These values never change. A game's own surfaces start at `first_custom`.
enum class SurfaceId : std::uint8_t {
    tarmac = 0,
    wet_tarmac = 1,
    concrete = 2,
    cobbles = 3,
    rumble = 4,
    gravel = 5,
    dirt = 6,
    grass = 7,
    sand = 8,
    mud = 9,
    snow = 10,
    ice = 11,
    puddle = 12,
    oil = 13,
    first_custom = 128,
};

// Overrides the ground under a turned box whose origin is at ground level.
struct PatchDef {
    SurfaceId surface = SurfaceId::puddle;
    Pose pose; // in the world, or in the frame of `follows`
    Vec3 size_m{2, 0.1F, 2};
    BodyId follows;
    bool visible = true;
    std::uint32_t outline_seed = 0; // chooses the blob of water or oil
};

} // namespace crumple
