// Explosions. See docs/terrain.md.
#pragma once

#include <crumple/math.hpp>
#include <crumple/result.hpp>

#include <cstdint>

namespace crumple {

class World;

inline constexpr float least_crater_radius_m = 0.5F;
inline constexpr float greatest_crater_radius_m = 20;
inline constexpr float blast_reach_radii = 2.5F;

struct BlastDef {
    Vec3 point_m{0};
    float radius_m = 3;     // of the crater that it digs at ground level
    float strength = 1;     // from 0 to 10: multiplies the shove and the damage
    std::uint32_t seed = 0; // of the crater; 0 takes a new one from the world's seed
};

struct CraterOutcome {
    bool dug = false;
    int slabs = 0;
    int curb_pieces = 0;
};

// Shoves and damages what is within reach, and digs a crater if the world's terrain is within a radius of the point.
Result<CraterOutcome> blast(World& world, const BlastDef& def);
// The error that `blast` would give, if any.
Status validate_blast(const BlastDef& def);

} // namespace crumple
