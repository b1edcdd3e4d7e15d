#include "world/debris.hpp"

#include "debris/emitters.hpp"
#include "world/debris_crumbs.hpp"
#include "world/debris_field.hpp"
#include "world/debris_state.hpp"
#include "world/world_state.hpp"

#include <algorithm>

namespace crumple {
namespace {

static_assert(static_cast<int>(debris::Tier::high) == static_cast<int>(DetailTier::high));

void follow_footings(const WorldState& world, WorldDebris& state) {
    for (const auto& [body, before] : state.footings) {
        if (!world.host.has_body(body) || world.kind_of(body) != BodyKind::scenery) {
            state.field.drop_from(body);
            continue;
        }
        const Pose now = world.host.state(body).pose;
        if (now.position_m == before.position_m && now.rotation == before.rotation) continue;
        const Quat turn = glm::normalize(now.rotation * glm::conjugate(before.rotation));
        state.field.carry(body, {now.position_m - turn * before.position_m, turn});
    }
}

// The events of earlier ticks of the same `advance` are still in the list.
bool has_new_crater(const WorldState& world) {
    return std::ranges::any_of(world.events, [&](const Event& event) {
        return event.type == EventType::crater && event.time_s >= world.time_s;
    });
}

void step_debris(WorldState& world) {
    for (const Hit& hit : world.hits) shed_crumbs(world, hit);
    if (!world.debris) return;
    WorldDebris& state = *world.debris;
    follow_footings(world, state);
    if (has_new_crater(world)) state.field.unsettle();

    const BodyFilter is_scenery = [&](BodyId body) { return world.kind_of(body) == BodyKind::scenery; };
    state.field.set_gravity(world.host.gravity_mps2());
    state.field.step(world.def.tick_s, [&](Vec3 from_m, Vec3 travel_m) -> std::optional<debris::Landing> {
        const std::optional<RayHit> hit = world.host.cast_ray(from_m, travel_m, is_scenery);
        if (!hit) return std::nullopt;
        return debris::Landing{hit->fraction, hit->normal, hit->body};
    });

    state.footings.clear();
    for (const debris::Field::Support& support : state.field.supports())
        state.footings.push_back({support.body, world.host.state(support.body).pose});
}

void describe_world(const WorldState& world, Frame& frame) {
    if (!world.debris) return;
    DebrisView view = world.debris->field.view(world.time_s);
    if (!view.flying.empty() || !view.settled->empty())
        frame.debris = std::make_shared<const DebrisView>(std::move(view));
}

bool is_against_hard(const WorldState& world, const Emission& from) {
    const Vec3 reach_m = 0.2F * from.outward;
    const BodyFilter is_scenery = [&](BodyId body) { return world.kind_of(body) == BodyKind::scenery; };
    const std::optional<RayHit> hit = world.host.cast_ray(from.point_m - reach_m, 2.0F * reach_m, is_scenery);
    if (!hit) return true;
    const SurfaceId surface = world.ground.footing_at(hit->body, from.point_m).surface;
    const SurfaceClass met = world.ground.surface(surface).surface_class;
    return met == SurfaceClass::paved || met == SurfaceClass::wet;
}

debris::Source source_of(const Emission& from) {
    return {from.point_m, from.outward, from.velocity_mps};
}

} // namespace

const System debris_system{.step = step_debris, .describe_world = describe_world};

debris::Field& debris_field(WorldState& world) {
    if (!world.debris) {
        world.debris = make_state<WorldDebris>(world.def);
        world.debris->field.set_gravity(world.host.gravity_mps2());
    }
    return world.debris->field;
}

void emit_fasteners(WorldState& world, const Emission& from) {
    debris::emit_fasteners(debris_field(world), source_of(from));
}

void emit_scrapings(WorldState& world, const Emission& from, Vec3 slide_mps, float severity, Vec3 paint_colour) {
    const bool can_spark = glm::length(slide_mps) > debris::least_spark_speed_mps && is_against_hard(world, from);
    debris::emit_scrapings(debris_field(world), source_of(from),
                           {slide_mps, severity, paint_colour, world.def.tick_s, can_spark});
}

void clear_debris(World& world) {
    if (!WorldState::of(world).debris) return;
    WorldState::of(world).debris->field.clear();
    WorldState::of(world).debris->footings.clear();
}

} // namespace crumple
