#include "world/glass.hpp"

#include "core/geometry.hpp"
#include "core/hash.hpp"
#include "debris/emitters.hpp"
#include "model/unbend.hpp"
#include "world/by_car.hpp"
#include "world/debris_field.hpp"
#include "world/glass_panes.hpp"
#include "world/glass_state.hpp"
#include "world/world_state.hpp"

#include <crumple/glass.hpp>
#include <crumple/parts.hpp>

#include <algorithm>

namespace crumple {
namespace {

// Frames, as a share of the pane's span. Toughened glass goes all at once; a laminated windscreen holds together.
constexpr float side_distortion = 0.013F;
constexpr float bonded_distortion = 0.025F; // all but the side panes are bedded in glue, which gives
constexpr float tearing_distortion = 0.2F;
// Blows. Anything slower is a nudge or a scrape, however heavy.
constexpr float least_blow_speed_mps = 3;
constexpr float least_blow_j = 30;
constexpr float tearing_blow_j = 20'000;
// A hit on the bodywork shocks the panes that face it or hold up the roof under it, within a reach that grows as the
// root of its energy.
constexpr float shock_reach_m_per_root_j = 0.0034F;
constexpr float shock_absorbed_m = 0.2F;
constexpr float least_facing_cosine = 0.35F;

CarGlass& glass_of(Car& car) {
    if (!car.glass) {
        car.glass = make_state<CarGlass>();
        car.glass->panes.resize(car.kind->model->panes.size());
    }
    return *car.glass;
}

PaneView view_of(const Car& car, int pane) {
    return car.glass ? car.glass->panes[pane].view : PaneView();
}

const PaneShape& shape_of(const Car& car, int pane) {
    return car.kind->derived<PaneShapes>().panes[pane];
}

std::span<const Vec3> frame_nodes_m(const Car& car, int pane) {
    const int part = car.kind->model->panes[pane].part;
    return is_seated(car, part) ? car.crushed_shape_m() : part_nodes_m(car, part);
}

Distortion frame_distortion(const Car& car, int pane) {
    return distortion_of(shape_of(car, pane), car.kind->model->lattice, frame_nodes_m(car, pane));
}

debris::Source in_world(const Car& car, int pane, const PanePoint& point) {
    const CarModel& model = *car.kind->model;
    const int part = model.panes[pane].part;
    const std::span<const Vec3> nodes_m = frame_nodes_m(car, pane);
    const Pose pose = part_pose(car, part);
    const Vec3 point_m = pose.to_world(point.bent_m(model.lattice, nodes_m));
    const Vec3 outward = pose.rotation * (bend_rotation(model.lattice, nodes_m, point.position_m) * point.normal);
    return {point_m, outward, part_velocity_mps(car, part, point_m)};
}

debris::Source announce(WorldState& world, const Car& car, int pane, EventType type, Vec3 undamaged_m) {
    const debris::Source source = in_world(car, pane, shape_of(car, pane).nearest(undamaged_m));
    world.events.push_back({.type = type,
                            .time_s = world.time_s + world.def.tick_s,
                            .car = car.id,
                            .index = pane,
                            .point_m = source.point_m,
                            .normal = -source.outward,
                            .part = car.kind->model->panes[pane].part});
    return source;
}

void shatter(WorldState& world, Car& car, int pane) {
    const Pane& built = car.kind->model->panes[pane];
    glass_of(car).panes[pane] = {{PaneState::shattered, view_of(car, pane).crack_m, 1}};
    announce(world, car, pane, EventType::glass_broken, built.centre_m);
    shed_shards(world, car, pane);
}

// `crazing` is what a windscreen comes to. Any other pane shatters.
void crack(WorldState& world, Car& car, int pane, Vec3 undamaged_m, float crazing) {
    PaneDamage& damage = glass_of(car).panes[pane];
    if (damage.view.state == PaneState::intact)
        damage.view.crack_m = shape_of(car, pane).nearest(undamaged_m).position_m;
    if (car.kind->model->panes[pane].kind != PaneKind::windscreen) {
        shatter(world, car, pane);
        return;
    }
    if (damage.view.state == PaneState::intact) {
        damage.view.state = PaneState::cracked;
        debris::emit_glitter(debris_field(world), announce(world, car, pane, EventType::glass_cracked, undamaged_m));
    }
    damage.view.crazing = std::clamp(crazing, damage.view.crazing, 1.0F);
    damage.is_doomed = damage.is_doomed || crazing >= 1;
}

bool is_glazed(const Car& car, int pane) {
    return view_of(car, pane).state != PaneState::shattered;
}

void strike(WorldState& world, Car& car, int pane, Vec3 undamaged_m, float energy_j) {
    if (energy_j < least_blow_j || !is_glazed(car, pane)) return;
    // Crazing is the root of the energy taken, so that the first bullet shows and the tenth is not the last.
    const float before = view_of(car, pane).crazing;
    crack(world, car, pane, undamaged_m, std::sqrt(before * before + energy_j / tearing_blow_j));
}

void take_hit(WorldState& world, const Hit& hit) {
    if (hit.other && hit.closing.speed_mps < least_blow_speed_mps) return;
    Car& car = *hit.car;
    if (hit.spot.pane >= 0) strike(world, car, hit.spot.pane, hit.spot.undamaged_m, hit.closing.energy_j);
    const float reach_m =
        shock_reach_m_per_root_j * std::sqrt(hit.closing.energy_j / car.damage.toughness) - shock_absorbed_m;
    if (reach_m <= 0) return;
    const Vec3 towards_hit = -(hit.spot.to_undamaged * hit.normal);
    const std::vector<Pane>& panes = car.kind->model->panes;
    for (int pane = 0; pane < std::ssize(panes); ++pane) {
        const int part = panes[pane].part;
        const bool is_joined = part == hit.spot.part || (is_seated(car, part) && is_seated(car, hit.spot.part));
        if (pane == hit.spot.pane || !is_joined || !is_glazed(car, pane)) continue;
        const bool is_above = hit.spot.skin_m.y > panes[pane].centre_m.y;
        if (!is_above && glm::dot(panes[pane].normal, towards_hit) < least_facing_cosine) continue;
        const float distance_m =
            glm::distance(shape_of(car, pane).nearest(hit.spot.skin_m).position_m, hit.spot.skin_m);
        if (distance_m < reach_m) crack(world, car, pane, hit.spot.skin_m, 0.7F * (1 - distance_m / reach_m));
    }
}

// A lattice's surface stops dead on what it meets, so there it is the cabin behind that shows how hard the blow is.
float closing_speed_mps(const WorldState& world, const CarContact& contact) {
    const float of_surface_mps = -glm::dot(contact.velocity_mps, contact.normal);
    if (!contact.car->live || !world.host.has_body(contact.other)) return of_surface_mps;
    const Car* other = world.car_of(contact.other);
    const Vec3 other_mps =
        other != nullptr ? other->velocity_at_mps(contact.point_m) : world.host.state(contact.other).velocity_mps;
    const Vec3 own_mps = part_velocity_mps(*contact.car, contact.spot.part, contact.point_m);
    return std::max(of_surface_mps, glm::dot(other_mps - own_mps, contact.normal));
}

// A hit is only the first touch of a crash. What reaches the glass later, or is too light to be a hit, comes here.
void take_contact(WorldState& world, const CarContact& contact) {
    if (contact.spot.pane < 0 || !contact.other || contact.car->damage.mode == DamageMode::invulnerable) return;
    const auto is_this = [&](const Hit* hit) {
        return hit->other == contact.other && hit->spot.pane == contact.spot.pane;
    };
    const float speed_mps = closing_speed_mps(world, contact);
    if (speed_mps < least_blow_speed_mps || std::ranges::any_of(hits_of(world, *contact.car), is_this)) return;
    strike(world, *contact.car, contact.spot.pane, contact.spot.undamaged_m, 0.5F * contact.impulse_ns * speed_mps);
}

void follow_frames(WorldState& world, Car& car) {
    CarGlass& glass = glass_of(car);
    glass.checked_revision = car.shape_revision;
    for (int pane = 0; pane < std::ssize(glass.panes); ++pane) {
        if (!is_glazed(car, pane)) continue;
        const Distortion distortion = frame_distortion(car, pane);
        float& fitted = glass.panes[pane].fitted_distortion;
        fitted = std::min(fitted, distortion.share);
        const float strain = distortion.share - fitted;
        const float limit = car.kind->model->panes[pane].kind == PaneKind::side ? side_distortion : bonded_distortion;
        if (strain < limit) continue;
        const float crazing = std::sqrt((strain - limit) / (tearing_distortion - limit));
        crack(world, car, pane, distortion.worst_m, crazing);
    }
}

void step_panes(WorldState& world, Car& car) {
    if (car.damage.mode == DamageMode::invulnerable) return;
    if (car.glass) {
        for (int pane = 0; pane < std::ssize(car.glass->panes); ++pane) {
            if (!car.glass->panes[pane].is_doomed) continue;
            crack(world, car, pane, car.kind->model->panes[pane].centre_m, 1);
            if (is_glazed(car, pane)) shatter(world, car, pane);
        }
    }
    const bool is_bent = !car.crushed_shape_m().empty();
    if (car.glass ? car.glass->checked_revision != car.shape_revision : is_bent) follow_frames(world, car);
    if (car.glass && !is_bent && std::ranges::all_of(car.glass->panes, &PaneDamage::is_as_built)) car.glass.reset();
}

void step_glass(WorldState& world) {
    for (const auto& car : world.cars) step_panes(world, *car);
    for (const Hit& hit : world.hits) take_hit(world, hit);
    for (const CarContact& contact : world.contacts) take_contact(world, contact);
}

void describe_glass(const WorldState& /*world*/, const Car& car, CarView& view) {
    const auto is_intact = [](const PaneDamage& pane) { return pane.view.state == PaneState::intact; };
    if (!car.glass || std::ranges::all_of(car.glass->panes, is_intact)) return;
    view.panes.reserve(car.glass->panes.size());
    for (const PaneDamage& pane : car.glass->panes) view.panes.push_back(pane.view);
}

void hash_glass(const Car& car, Hasher& hasher) {
    if (!car.glass || std::ranges::all_of(car.glass->panes, &PaneDamage::is_as_built)) return;
    for (const PaneDamage& pane : car.glass->panes) {
        hasher.add(pane.view.state);
        hasher.add(pane.view.crazing);
        hasher.add(pane.fitted_distortion);
        hasher.add(pane.is_doomed);
    }
}

void reset_glass(WorldState& /*world*/, Car& car) {
    car.glass.reset();
}

Result<Car*> car_with_pane(const WorldState& world, CarId id, int pane) {
    Car* car = world.find(id);
    if (car == nullptr) return stale_car_error();
    const std::size_t count = car->kind->model->panes.size();
    if (pane < 0 || static_cast<std::size_t>(pane) >= count)
        return Error{"there is no pane " + std::to_string(pane) + ": this car has " + std::to_string(count)};
    return car;
}

} // namespace

const System glass_system{
    .step = step_glass, .describe_car = describe_glass, .hash_car = hash_glass, .reset_car = reset_glass};

void shed_shards(WorldState& world, const Car& car, int pane) {
    const std::vector<PanePoint>& points = shape_of(car, pane).face;
    std::vector<debris::Source> face;
    face.reserve(points.size());
    for (const PanePoint& point : points) face.push_back(in_world(car, pane, point));
    debris::emit_shards(debris_field(world), face, car.kind->model->panes[pane].area_m2);
}

void fit_new_pane(Car& car, int pane) {
    glass_of(car).panes[pane] = {.fitted_distortion = frame_distortion(car, pane).share};
}

Result<PaneView> pane_status(const World& world, CarId car, int pane) {
    const Result<Car*> found = car_with_pane(WorldState::of(world), car, pane);
    if (!found) return found.error();
    return view_of(**found, pane);
}

Status break_pane(World& world, CarId car, int pane) {
    const Result<Car*> found = car_with_pane(WorldState::of(world), car, pane);
    if (!found) return found.error();
    const std::optional<PartStatus> part = part_status(world, car, (*found)->kind->model->panes[pane].part);
    if (part && part->state == PartState::gone) return Error{"the part that held this pane is gone"};
    if ((*found)->damage.mode != DamageMode::invulnerable && is_glazed(**found, pane))
        glass_of(**found).panes[pane].is_doomed = true;
    return {};
}

Status replace_pane(World& world, CarId car, int pane) {
    const Result<Car*> found = car_with_pane(WorldState::of(world), car, pane);
    if (!found) return found.error();
    fit_new_pane(**found, pane);
    return {};
}

} // namespace crumple
