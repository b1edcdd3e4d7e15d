// What every body and patch of one world is made of. <crumple/surfaces.hpp> describes the rules.
#pragma once

#include "ground/patches.hpp"

#include <unordered_map>

namespace crumple::ground {

class Ground {
public:
    Ground();

    Status define(const SurfaceDef& surface);
    const SurfaceDef& surface(SurfaceId id) const { return surfaces_[rows_[static_cast<std::size_t>(id)]]; }

    Status paint(BodyId body, SurfaceId surface);
    // Cells that do not follow their body cost nothing in `update`, and must be unpainted when it goes.
    Status paint_terrain(BodyId body, const Pose& pose, TerrainSurfaces terrain, bool follows = true);
    void unpaint(BodyId body);
    Status set_parent(BodyId body, BodyId parent);

    // `carrier` is the pose of the body that the patch follows, if any.
    Result<PatchId> add_patch(const PatchDef& patch, const Pose& carrier = {});
    void remove_patch(PatchId patch) { patches_.remove(patch); }
    // Posed in the world, with each surface replaced by its look, lowest first.
    std::vector<PatchDef> visible_patches() const { return patches_.visible(); }

    // Once a tick: patches and terrain move with their bodies.
    void update(const Host& host);
    // The world's origin has moved.
    void shift(Vec3 by_m);

    Footing footing_at(BodyId body, Vec3 point_m) const;

private:
    friend struct Saved;

    struct Terrain {
        BodyId body;
        Pose pose;
        TerrainSurfaces grid;
        int rows = 0;
    };
    struct Body {
        SurfaceId surface = SurfaceId::tarmac; // its own or inherited, so that a look-up never climbs the tree
        bool painted = false;
        int terrain = -1;
        BodyId parent;
        std::vector<BodyId> children;
    };

    SurfaceId known(SurfaceId id) const;
    Status check_paintable(SurfaceId id) const;
    void pass_paint_down(BodyId from);
    void remove_terrain(Body& body);

    std::vector<SurfaceDef> surfaces_;
    std::array<std::uint8_t, 256> rows_{}; // in `surfaces_`, by id; tarmac's for unknown ids
    std::unordered_map<std::uint32_t, Body> bodies_;
    std::vector<Terrain> terrains_;
    std::vector<BodyId> followed_;
    Patches patches_;
};

} // namespace crumple::ground
