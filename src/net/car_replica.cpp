#include "net/car_replica.hpp"

#include "core/geometry.hpp"
#include "debris/emitters.hpp"
#include "net/delta.hpp"
#include "world/debris.hpp"
#include "world/debris_crumbs.hpp"
#include "world/debris_field.hpp"
#include "world/glass.hpp"
#include "world/parts/loose.hpp"
#include "world/saves/sections.hpp"

namespace crumple::net {
namespace {

constexpr std::size_t facet_limit_bytes = std::size_t{8} << 20U;
constexpr float swing_easing_s = 0.07F;
constexpr float loose_wheel_kg = 20;
constexpr MechanicalDamage no_failures{false, false, false, false, false, false, false, false};

constexpr std::size_t at(Facet facet) {
    return static_cast<std::size_t>(facet);
}

void apply_setup(World& world, Car& car, CarSetup setup) {
    setup.damage.mode = DamageMode::invulnerable;
    or_fail(world.set_damage(car.id, setup.damage));
    car.paint_colour = setup.paint_colour;
    car.gear.vehicle().set_handling(setup.handling);
    car.gear.mechanics().allowed = no_failures;
}

// A save would leave them gone. They go on passing through their car, which they may well start inside.
void loosen_parts(WorldState& world, Car& car, std::span<const Piece> pieces) {
    const std::size_t events = world.waiting_events.size();
    for (const Piece piece : pieces) {
        if (piece >= std::ssize(car.kind->model->parts)) throw Failure("a car has lost a part that it never had");
        if (piece <= 0 || body_of(car, piece)) continue;
        const PartRef ref(world, car, piece);
        take_seat(ref);
        set_loose(ref, std::nullopt);
        if (ref.part.body.id) ref.part.freedom = Freedom::colliding;
    }
    world.waiting_events.resize(events);
}

void loosen_wheels(WorldState& world, Car& car, std::span<const Piece> pieces) {
    const std::span<BodyId> bodies = loose_wheels_of(car);
    for (int wheel = 0; wheel < std::ssize(bodies); ++wheel) {
        BodyId& body = bodies[wheel];
        const bool is_loose = !car.gear.has_wheel(wheel) && std::ranges::find(pieces, -1 - wheel) != pieces.end();
        if (body && !is_loose) world.host.remove_body(std::exchange(body, {}));
        if (body || !is_loose) continue;
        const Wheel& built = car.kind->model->wheels[wheel];
        body = world.host.add_loose_body(Cylinder{built.radius_m, built.width_m}, loose_wheel_kg,
                                         {car.state.pose * Pose{built.centre_m}});
        if (body) world.host.ignore_car(body, car.body);
    }
}

// Left to itself, a door would swing, latch or fall off here as it does not on the server.
void still_parts(WorldState& world, Car& car) {
    CarParts& parts = parts_of(car);
    for (int index = 1; index < std::ssize(parts.parts); ++index) {
        if (parts.parts[index].freedom == Freedom::attached) remove_body({world, car, index});
    }
    parts.shape_revision = car.shape_revision;
    parts.is_busy = false;
}

} // namespace

std::bitset<facet_count> CarReplica::read(Archive& archive) {
    std::bitset<facet_count> changed;
    for (std::size_t facet = 0; facet < facet_count; ++facet) {
        changed[facet] = archive.flag(false);
        if (changed[facet]) facets[facet] = read_delta(archive, facets[facet], facet_limit_bytes);
    }
    return changed;
}

void CarReplica::apply(World& world, std::bitset<facet_count> changed) {
    WorldState& state = WorldState::of(world);
    Car& car = *state.find(local);
    const auto apply_section = [&](Facet facet) {
        if (changed[at(facet)]) read_section_facet(state, car, facet, facets[at(facet)]);
    };
    if (changed[at(Facet::setup)]) {
        auto setup = decoded<CarSetup>(facets[at(Facet::setup)]);
        mode = setup.damage.mode;
        apply_setup(world, car, std::move(setup));
    }
    // A new collider may have the car moved clear of its neighbours, but where it is is for the server to say.
    const BodyState before = car.state = state.host.state(car.body);
    const std::uint32_t revision = car.shape_revision;
    for (const Facet facet : {Facet::shape, Facet::dents, Facet::swaps}) apply_section(facet);
    const auto pieces = decoded<std::vector<Piece>>(facets[at(Facet::loose)]);
    loosen_parts(state, car, pieces);
    if (changed[at(Facet::parts)]) {
        std::vector<Pose> shown;
        for (const CarPart& part : parts_of(car).parts) shown.push_back(part.pose);
        apply_section(Facet::parts);
        part_aims.clear();
        // A car that has had no pose yet is new here, and its doors are open already.
        for (int index = 1; index < std::ssize(shown); ++index) {
            CarPart& part = car.parts->parts[index];
            if (part.freedom == Freedom::attached && !part.is_seated() && !predictions.empty())
                part_aims[index] = std::exchange(part.pose, shown[index]);
        }
    }
    // Otherwise the wheels would follow the new shape, which on the server they need not.
    if (car.shape_revision != revision) changed[at(Facet::mechanics)] = true;
    apply_section(Facet::glass);
    apply_section(Facet::mechanics);
    loosen_wheels(state, car, pieces);
    still_parts(state, car);
    std::erase_if(predictions, [&](const auto& known) { return !body_of(car, known.first); });
    if (changed[at(Facet::shape)] || changed[at(Facet::loose)]) state.host.set_state(car.body, car.state = before);
}

void CarReplica::ease_parts(Car& car, float dt_s) {
    constexpr float arrived_m = 1e-3F;
    const float share = dt_s / (dt_s + swing_easing_s);
    std::erase_if(part_aims, [&](const auto& entry) {
        const auto& [index, aim] = entry;
        if (is_seated(car, index) || is_loose(car, index)) return true;
        // A pose turns about the car's origin, so it is the hinge that is moved evenly.
        const std::vector<Joint>& joints = car.kind->model->parts[index].joints;
        const auto hinge = std::ranges::find(joints, JointKind::hinge, &Joint::kind);
        const Vec3 pivot_m = hinge != joints.end() ? hinge->position_m : Vec3(0);
        Pose& pose = car.parts->parts[index].pose;
        const Vec3 moved_m = glm::mix(pose.to_world(pivot_m), aim.to_world(pivot_m), share);
        const float side = glm::dot(pose.rotation, aim.rotation) < 0 ? -share : share;
        pose.rotation = glm::normalize(pose.rotation * (1 - share) + aim.rotation * side);
        pose.position_m = moved_m - pose.rotation * pivot_m;
        const bool has_arrived = glm::distance(pose.position_m, aim.position_m) < arrived_m &&
                                 glm::distance(pose.to_world(Vec3(1)), aim.to_world(Vec3(1))) < arrived_m;
        if (has_arrived) pose = aim;
        return has_arrived;
    });
}

void throw_debris(WorldState& world, Car& car, const Event& event) {
    const Vec3 middle_m = car.state.pose.to_world(car.mass.centre_m);
    const Vec3 outward = direction_or(-event.normal, direction_or(event.point_m - middle_m, {0, 1, 0}));
    const Vec3 velocity_mps = car.state.velocity_mps;
    if (event.type == EventType::glass_broken) {
        shed_shards(world, car, event.index);
    } else if (event.type == EventType::glass_cracked) {
        debris::emit_glitter(debris_field(world), {event.point_m, outward, velocity_mps});
    } else if (event.type == EventType::joint_broken || event.type == EventType::latch_opened) {
        emit_fasteners(world, {event.point_m, outward, velocity_mps});
    } else if (event.type == EventType::impact && event.energy_j >= debris::least_breaking_energy_j) {
        // The car has moved on since.
        const Vec3 on_car_m = glm::clamp(car.state.pose.to_local(event.point_m), car.bounds_m.low, car.bounds_m.high);
        const Vec3 point_m = car.state.pose.to_world(on_car_m);
        shed_crumbs(world, {{&car, event.other_body, world.time_s, point_m, -outward, Vec3(0), 0, locate(car, point_m)},
                            {event.closing_speed_mps, event.energy_j}});
    }
}

} // namespace crumple::net
