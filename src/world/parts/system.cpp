// Parts as the rest of the world sees them.
#include "core/hash.hpp"
#include "core/poses.hpp"
#include "parts/own_dents.hpp"
#include "world/by_car.hpp"
#include "world/parts/attached.hpp"
#include "world/parts/loose.hpp"
#include "world/parts/settling.hpp"

#include <algorithm>

namespace crumple {
namespace {

bool is_as_new(const CarPart& part) {
    return part.is_seated() && part.open.angle_rad == 0 && part.drive == Drive::none && !part.owes_kick &&
           std::ranges::all_of(part.joints, [](const parts::JointState& joint) {
               return joint.holds && joint.health == full_joint_health;
           });
}

void forget_if_new(Car& car) {
    const auto is_plain = [](const CarPart& part) { return is_as_new(part) && part.profile.empty(); };
    if (!car.live && car.crushed_shape_m().empty() && std::ranges::all_of(car.parts->parts, is_plain))
        car.parts.reset();
}

void dent_unseated_parts(WorldState& world) {
    for (const Hit& hit : world.hits) {
        Car& car = *hit.car;
        if (is_seated(car, hit.spot.part) || car.damage.model == DamageModel::dent) continue;
        CarPart& part = car.parts->parts[hit.spot.part];
        const Vec3 direction = glm::conjugate(part_pose(car, hit.spot.part).rotation) * hit.normal;
        parts::dent_own_nodes(car.kind->model->lattice, part.shape.nodes_m, hit.spot.undamaged_m, direction,
                              hit.closing.energy_j / car.damage.toughness);
        part.shape.revision = ++car.parts->own_revisions;
    }
}

void step_car(WorldState& world, Car& car) {
    const bool is_hit = !hits_of(world, car).empty();
    if (!car.parts && !is_hit && car.crushed_shape_m().empty()) return;
    CarParts& state = parts_of(car);
    const bool has_new_shape = std::exchange(state.shape_revision, car.shape_revision) != car.shape_revision;
    if (!has_new_shape && !is_hit && !state.is_busy) return;
    // A repair changes the body's shape too, and strains nothing.
    const bool is_crushed = has_new_shape && (car.live || is_hit || !contacts_of(world, car).empty());
    state.is_busy = false;
    for (int index = 1; index < std::ssize(state.parts); ++index) {
        if (state.parts[index].freedom != Freedom::attached) continue;
        const PartRef ref(world, car, index);
        if (has_new_shape && !is_crushed && ref.part.is_seated())
            ref.part.seat.settle(ref.geometry, car.crushed_shape_m());
        state.is_busy |= step_attached(ref, is_crushed);
    }
    // One more look, so that the loads that can be queried fall back to those of a car at peace.
    state.is_busy |= is_hit || is_crushed;
    if (!state.is_busy) forget_if_new(car);
}

void step_parts(WorldState& world) {
    if (world.parts) {
        for (const auto& [car, index] : world.parts->loose) follow_loose({world, *world.find(car), index});
    }
    dent_unseated_parts(world);
    for (const auto& car : world.cars) step_car(world, *car);
    if (!world.parts) return;
    prune_loose(world);
    settle_heaps(world);
}

void describe_parts(const WorldState& /*world*/, const Car& car, CarView& view) {
    if (!car.parts ||
        std::ranges::all_of(car.parts->parts, [](const CarPart& part) { return state_of(part) == PartState::seated; }))
        return;
    view.parts.resize(car.parts->parts.size());
    for (std::size_t index = 1; index < view.parts.size(); ++index) {
        const CarPart& part = car.parts->parts[index];
        PartView& seen = view.parts[index];
        seen.state = state_of(part);
        seen.pose = part.pose;
        if (part.freedom != Freedom::attached) seen.pose = relative_to(view.pose, part.body.state.pose);
        seen.nodes_m = part.shape.nodes_m;
        seen.shape_revision = part.shape.revision;
    }
}

void hash_parts(const Car& car, Hasher& hasher) {
    if (!car.parts) return;
    for (const CarPart& part : car.parts->parts) {
        if (is_as_new(part)) continue;
        for (const parts::JointState& joint : part.joints) hasher.add(joint.holds ? joint.health : -1.0F);
        hasher.add(std::array{part.open, part.droop});
        hasher.add(part.freedom);
        hasher.add(part.body.state);
        hasher.add_all(part.shape.nodes_m);
    }
}

void reset_parts(WorldState& world, Car& car) {
    if (!car.parts) return;
    for (int index = 1; index < std::ssize(car.parts->parts); ++index) {
        const PartRef ref(world, car, index);
        for (parts::JointState& joint : ref.part.joints) joint = {joint.kind};
        take_seat(ref);
    }
    car.parts->is_busy = true;
    forget_if_new(car);
}

const CarPart* unseated(const Car& car, int part) {
    if (!car.parts || part < 1 || part >= std::ssize(car.parts->parts)) return nullptr;
    return car.parts->parts[part].is_seated() ? nullptr : &car.parts->parts[part];
}

} // namespace

const System part_system{
    .step = step_parts, .describe_car = describe_parts, .hash_car = hash_parts, .reset_car = reset_parts};

void move_parts(WorldState& world) {
    if (!world.parts) return;
    // The host numbers bodies as it likes, so the order of `owners` would differ from host to host.
    for (const auto& car : world.cars) {
        if (!car->parts || !car->parts->is_busy) continue;
        for (int index = 1; index < std::ssize(car->parts->parts); ++index) {
            const CarPart& part = car->parts->parts[index];
            if (part.freedom == Freedom::attached && part.body.id) prepare_attached({world, *car, index});
        }
    }
    for (const auto& [car, index] : world.parts->loose) prepare_loose({world, *world.find(car), index});
}

bool is_seated(const Car& car, int part) {
    return unseated(car, part) == nullptr;
}

bool is_loose(const Car& car, int part) {
    const CarPart* found = unseated(car, part);
    return found != nullptr && found->freedom != Freedom::attached;
}

Pose part_pose(const Car& car, int part) {
    if (!car.parts || part < 1 || part >= std::ssize(car.parts->parts)) return car.state.pose;
    const CarPart& found = car.parts->parts[part];
    return found.freedom == Freedom::attached ? car.state.pose * found.pose : found.body.state.pose;
}

std::span<const Vec3> part_nodes_m(const Car& car, int part) {
    const CarPart* found = unseated(car, part);
    return found != nullptr ? found->shape.nodes_m : car.shape_m;
}

Vec3 part_velocity_mps(const Car& car, int part, Vec3 point_m) {
    const CarPart* found = unseated(car, part);
    if (found == nullptr || !found->body.id) return car.velocity_at_mps(point_m);
    const BodyState& state = found->body.state;
    return state.velocity_mps + glm::cross(state.spin_radps, point_m - state.pose.to_world(found->body.mass.centre_m));
}

PartOwner owner_of(const WorldState& world, BodyId body) {
    if (!world.parts) return {};
    const auto found = world.parts->owners.find(body);
    if (found == world.parts->owners.end()) return {};
    const auto [id, part] = found->second;
    Car* car = world.find(id);
    return {car, part, car->parts->parts[part].freedom != Freedom::colliding};
}

void tear_off(WorldState& world, Car& car, int part) {
    if (part < 1 || part >= std::ssize(car.kind->model->parts) || is_loose(car, part)) return;
    const PartRef ref(world, car, part);
    break_joints(ref);
    ref.part.owes_kick = car.parts->is_busy = true;
}

} // namespace crumple
