// Surfaces, patches and terrain in snapshots.
#pragma once

#include "core/archive.hpp"
#include "ground/ground.hpp"

#include <crumple/terrain.hpp>

namespace crumple::ground {

// A reader's objects are new.
struct Saved {
    static void transfer_ground(Archive& archive, Ground& ground);
    // Changes with all but the repainting of a body, and costs next to nothing.
    static std::array<std::size_t, 5> outline_of(const Ground& ground);

    // For replication, which sends each of these by itself.
    static const auto& surfaces_of(const Ground& ground) { return ground.surfaces_; }
    static const auto& bodies_of(const Ground& ground) { return ground.bodies_; }
    static const auto& terrains_of(const Ground& ground) { return ground.terrains_; }
    static const auto& patches_of(const Ground& ground) { return ground.patches_.records_; }

private:
    static void transfer_bodies(Archive& archive, Ground& ground);
    static void transfer_patches(Archive& archive, Ground& ground);
};

void transfer_surface(Archive& archive, SurfaceDef& surface);
void transfer_terrain(Archive& archive, TerrainGround& ground);
void transfer_crater(Archive& archive, Crater& crater, const TerrainPlan& plan);
void transfer_rubble(Archive& archive, Rubble& rubble, const TerrainPlan& plan);

} // namespace crumple::ground
