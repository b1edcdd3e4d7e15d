#include "world/world_state.hpp"

#include <crumple/surfaces.hpp>

namespace crumple {

Status define_surface(World& world, const SurfaceDef& surface) {
    return WorldState::of(world).ground.define(surface);
}

const SurfaceDef& surface_def(const World& world, SurfaceId id) {
    return WorldState::of(world).ground.surface(id);
}

SurfaceId surface_at(const World& world, BodyId body, Vec3 point_m) {
    return WorldState::of(world).ground.footing_at(body, point_m).surface;
}

Status paint_body(World& world, BodyId body, SurfaceId surface) {
    return WorldState::of(world).ground.paint(body, surface);
}

Status paint_terrain(World& world, BodyId body, TerrainSurfaces terrain) {
    WorldState& state = WorldState::of(world);
    if (!state.host.has_body(body)) return Error{"there is no such body to paint"};
    return state.ground.paint_terrain(body, state.host.state(body).pose, std::move(terrain));
}

void unpaint_body(World& world, BodyId body) {
    WorldState::of(world).ground.unpaint(body);
}

Status set_parent_body(World& world, BodyId body, BodyId parent) {
    return WorldState::of(world).ground.set_parent(body, parent);
}

Result<PatchId> add_patch(World& world, const PatchDef& patch) {
    WorldState& state = WorldState::of(world);
    if (!patch.follows) return state.ground.add_patch(patch);
    if (!state.host.has_body(patch.follows)) return Error{"there is no such body for the patch to follow"};
    return state.ground.add_patch(patch, state.host.state(patch.follows).pose);
}

void remove_patch(World& world, PatchId patch) {
    WorldState::of(world).ground.remove_patch(patch);
}

} // namespace crumple
