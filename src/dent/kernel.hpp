// The loop that dents a block of vertices. It gives the same bits at every vector width.
#pragma once

#include <crumple/dent.hpp>

namespace crumple::dent {

inline constexpr int block_size = 64;
using Lanes = std::array<float, block_size>;

struct Lanes3 {
    Lanes x{}, y{}, z{};

    Vec3 at(int lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(int lane, Vec3 value) {
        x[lane] = value.x;
        y[lane] = value.y;
        z[lane] = value.z;
    }
};

struct RestBlock {
    std::array<Lanes3, 3> points_m; // the vertices, then their two companions
    Lanes3 normals;
};

struct Block {
    std::array<Lanes3, 3> offsets_m;
    Lanes3 turns; // added to the normals
    Lanes crumpling{};
};

// Of the vertices and their companions.
using Softness = std::array<Lanes, 3>;

struct Kernel {
    // Adds to the offsets, and brings the rest of the block up to date. Returns the greatest influence at any vertex.
    float (*press)(const Dent& dent, const RestBlock& rest, const Softness& softness, Block& block);
    // Works out the turns and the crumpling from the offsets.
    void (*follow)(const RestBlock& rest, Block& block);
};

// The widest that this processor runs, or Highway's scalar target.
Kernel choose_kernel(bool simd);

} // namespace crumple::dent
