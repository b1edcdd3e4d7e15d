// A LatticeModel laid out for the solver. Immutable, and shared by every car of that model.
#pragma once

#include "lattice/node_field.hpp"

#include <crumple/lattice_model.hpp>

namespace crumple::lattice {

using Lanes = std::array<float, block_size>;

// Smaller fields are padded to this many slots, so that the link kernel knows their stride when it is compiled.
inline constexpr int usual_slots = 448;

// One over the undamaged volume at each corner of a block of cells; zero where no cell starts.
using CornerBlock = std::array<Lanes, 8>;

// A cell's face on the outside of the block. Corners 0 and 3 are opposite, and (1 - 0) x (2 - 0) points out.
using Face = std::array<int, 4>;

struct SurfaceEdge {
    std::array<int, 2> nodes{};
    std::array<int, 2> faces{};
};

struct Structure {
    explicit Structure(const LatticeModel& baked);

    // Where a link's state is kept.
    int link_slot(int node, int direction) const { return direction * block_count * block_size + node; }

    LatticeModel model;
    int node_count = 0;
    int block_count = 0;
    int reach = 0; // the longest link offset, rounded up to whole link blocks
    int slots = 0; // of a NodeField: room for reads up to `reach` and two link blocks past the last block
    std::array<int, link_directions> link_offsets{};
    std::array<int, 8> corner_offsets{};

    float mass_kg = 0;
    Aligned<float> inverse_mass;
    // By link slot. A missing link has no stiffness, and never yields.
    Aligned<float> stiffness_n_per_m;
    Aligned<float> lag_s; // damping over stiffness
    Aligned<float> elastic_limit_m;
    Aligned<float> inverse_length;
    Aligned<float> lengths_m;

    Aligned<CornerBlock> inverse_corner_volumes;
    std::vector<float> thinnest_per_m;  // by block: one over the thickness of its thinnest cell
    std::vector<std::uint8_t> parities; // of each node's place in the grid; cells of equal parity share no node

    std::vector<int> surface_nodes;
    std::vector<SurfaceEdge> surface_edges;
    std::vector<Face> faces;

    std::vector<int> cabin_nodes; // they define the car's frame
    Vec3 cabin_centre_m{0};
    std::vector<int> floor_nodes; // the middle of the cabin floor, where a crash test's sensors go
    Vec3 floor_centre_m{0};
};

} // namespace crumple::lattice
