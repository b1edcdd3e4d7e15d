// Parts and their joints.
#include "world/parts/state.hpp"
#include "world/saves/systems.hpp"

#include <algorithm>

namespace crumple {
namespace {

// A part at rest, with nothing that can be worked out again from its shape.
struct SavedPart {
    std::vector<parts::JointState> joints;
    enum class Place : std::uint8_t { attached, loose, gone } place = Place::attached;
    float open_rad = 0;
    float droop_rad = 0;
    bool is_held_open = false;
    Pose pose;
    std::vector<Vec3> nodes_m; // empty while it is seated
};

std::vector<parts::JointState> sound_joints(const Part& part) {
    std::vector<parts::JointState> joints;
    joints.reserve(part.joints.size());
    for (const Joint& joint : part.joints) joints.push_back({joint.kind});
    return joints;
}

bool has_nothing_to_save(const CarPart& part) {
    const auto is_sound = [](const parts::JointState& joint) {
        return joint.holds && joint.health == full_joint_health;
    };
    return part.is_seated() && part.open.angle_rad == 0 && std::ranges::all_of(part.joints, is_sound);
}

void transfer_joints(Archive& archive, std::vector<parts::JointState>& joints) {
    for (parts::JointState& joint : joints) {
        archive(joint.holds);
        archive.within(joint.health, -full_joint_health, full_joint_health);
    }
}

void transfer_saved(Archive& archive, SavedPart& part, const CarKind& kind, Precision precision) {
    transfer_joints(archive, part.joints);
    archive.choice(part.place, SavedPart::Place::gone);
    if (part.place == SavedPart::Place::attached) {
        archive.within(part.open_rad, -2 * pi, 2 * pi);
        archive.within(part.droop_rad, -2 * pi, 2 * pi);
        archive(part.is_held_open, part.pose);
        archive.require(glm::length(part.pose.position_m) < farthest_on_car_m, "a part is far from its car");
    }
    if (part.place != SavedPart::Place::gone) transfer_nodes(archive, part.nodes_m, kind, precision);
}

void write_parts(Archive& archive, const Car& car, Precision precision) {
    for (const CarPart& part : std::span(car.parts->parts).subspan(1)) {
        if (archive.flag(has_nothing_to_save(part))) continue;
        const auto off = part.freedom == Freedom::gone ? SavedPart::Place::gone : SavedPart::Place::loose;
        SavedPart saved{part.joints,
                        part.freedom == Freedom::attached ? SavedPart::Place::attached : off,
                        part.open.angle_rad,
                        part.droop.angle_rad,
                        part.drive == Drive::opening || part.drive == Drive::held_open,
                        part.pose,
                        part.shape.nodes_m};
        transfer_saved(archive, saved, *car.kind, precision);
    }
}

void make_gone(const PartRef& ref) {
    remove_body(ref);
    std::erase(parts_of(ref.world).loose, std::pair(ref.car.id, ref.index));
    if (std::exchange(ref.part.freedom, Freedom::gone) != Freedom::attached) return;
    Car& car = ref.car;
    const Vec3 centre_m = car.state.pose.to_world(ref.centre_m());
    ref.part.body.state = {car.state.pose};
    car.lose_mass(ref.world.host, {ref.index, ref.geometry.mass_kg, ref.geometry.centre_m},
                  ref.geometry.mass_kg * car.velocity_at_mps(centre_m), centre_m);
}

// A part that leaves its seat keeps the body's shape, so the body is lent the part's for a moment.
void leave_seat_in(const PartRef& ref, std::vector<Vec3> nodes_m) {
    std::swap(ref.car.shape_m, nodes_m);
    ref.part.seat.settle(ref.geometry, ref.car.crushed_shape_m());
    leave_seat(ref);
    std::swap(ref.car.shape_m, nodes_m);
}

void restore(const PartRef& ref, const SavedPart& saved) {
    CarPart& part = ref.part;
    part.joints = saved.joints;
    if (saved.place == SavedPart::Place::attached) {
        if (saved.nodes_m.empty() || part.freedom != Freedom::attached) take_seat(ref);
        part.open = {saved.open_rad};
        part.droop = {saved.droop_rad};
        part.drive = saved.is_held_open ? Drive::held_open : Drive::none;
        part.pose = saved.pose;
        part.owes_kick = part.is_straining = false;
        if (!saved.nodes_m.empty() && part.shape.nodes_m.empty()) leave_seat_in(ref, saved.nodes_m);
    } else if (saved.place == SavedPart::Place::gone || part.freedom == Freedom::attached) {
        make_gone(ref);
    }
    if (saved.nodes_m.empty() || part.shape.nodes_m.empty() || part.shape.nodes_m == saved.nodes_m) return;
    part.shape.nodes_m = saved.nodes_m;
    part.shape.revision = ++ref.car.parts->own_revisions;
}

SectionChange read_parts(Archive* archive, WorldState& world, Car& car, Precision precision) {
    const std::vector<Part>& built = car.kind->model->parts;
    std::vector<SavedPart> saved(built.size());
    for (std::size_t index = 1; index < built.size(); ++index) {
        saved[index].joints = sound_joints(built[index]);
        if (archive != nullptr && !archive->flag(false)) transfer_saved(*archive, saved[index], *car.kind, precision);
    }
    return [&world, &car, saved = std::move(saved)] {
        if (!car.live) car.state = world.host.state(car.body);
        CarParts& state = parts_of(car);
        for (int index = 1; index < std::ssize(saved); ++index) restore({world, car, index}, saved[index]);
        // The shape that the parts find is no crash, and strains nothing.
        state.shape_revision = car.shape_revision;
        state.is_busy = true;
    };
}

void transfer_shape(Archive& archive, OwnShape& shape, const Car& car, const parts::Geometry& geometry) {
    transfer_nodes(archive, shape.nodes_m, *car.kind, Precision::exact);
    archive.points(shape.probes_m, geometry.probes.size(), farthest_on_car_m);
    archive.list(shape.hull_m, [&](Vec3& point_m) { archive.within(point_m, farthest_on_car_m); });
}

void transfer_part(Archive& archive, CarPart& part, const Car& car, const parts::Geometry& geometry, Depth depth) {
    transfer_joints(archive, part.joints);
    for (parts::JointState& joint : part.joints) archive(joint.gap_m, joint.load_n);
    archive.choice(part.drive, Drive::leaning);
    archive.choice(part.freedom, Freedom::gone);
    archive(part.profile, part.shape.revision, part.owes_kick, part.body.id);
    if (depth == Depth::outline) return;
    archive.fixed(part.seat.own_m);
    archive(part.seat.rotation, part.is_straining, part.open.angle_rad, part.open.rate_radps, part.droop.angle_rad,
            part.droop.rate_radps, part.pose, part.wrapped_round, part.wrapped_at_m, part.body.mass, part.body.state,
            part.body.aim, part.freed_s, part.has_shed_speed);
    transfer_shape(archive, part.shape, car, geometry);
    const bool is_loose = part.freedom != Freedom::attached && part.freedom != Freedom::gone;
    archive.require(
        (!is_loose || part.body.id) && (!part.body.id || (!part.shape.nodes_m.empty() && !part.shape.hull_m.empty())),
        "a part lacks its body or its shape");
}

void transfer_profile(Archive& archive, PartProfile& profile) {
    archive(profile.name, profile.kick_ns, profile.open_stop_rad);
    for (JointStrength* joint : {&profile.hinge, &profile.latch, &profile.mount}) {
        for (float* figure : {&joint->stiffness_n_per_m, &joint->strength_n, &joint->break_impulse_ns})
            archive.within(*figure, 0, infinity);
    }
    archive.require(static_cast<bool>(validate_part_profile(profile)), "a part profile is out of range");
}

} // namespace

const SectionFormat parts_section{
    [](const Car& car) { return !car.parts || std::ranges::all_of(car.parts->parts, has_nothing_to_save); },
    write_parts, read_parts};

void transfer_car_parts(Archive& archive, Car& car, Depth depth) {
    if (!archive.flag(car.parts != nullptr)) return;
    CarParts& state = parts_of(car);
    archive(state.shape_revision, state.own_revisions, state.is_busy);
    for (std::size_t index = 1; index < state.parts.size(); ++index)
        transfer_part(archive, state.parts[index], car, car.kind->derived<KindParts>().geometry[index - 1], depth);
}

void transfer_world_parts(Archive& archive, WorldState& world) {
    if (transfer_presence(archive, world.parts)) {
        WorldParts& shared = *world.parts;
        archive.list(shared.profiles, [&](PartProfile& profile) { transfer_profile(archive, profile); });
        archive.within(shared.limits.lifetime_s, 0, infinity);
        archive.within(shared.limits.most, 0, std::numeric_limits<int>::max());
        archive.list(shared.loose, [&](std::pair<CarId, int>& part) { archive(part.first, part.second); });
        archive.list(shared.stays, [&](Stay& stay) {
            archive(stay.body, stay.pose);
            archive.within(stay.looks, 0, 1000);
        });
        archive.require(std::ranges::is_sorted(shared.stays, {}, &Stay::body), "its settling bodies are out of order");
    }
    if (!archive.is_reading()) return;
    std::vector<std::pair<CarId, int>> loose;
    for (const auto& car : world.cars) {
        for (int index = 1; car->parts && index < std::ssize(car->parts->parts); ++index) {
            const CarPart& part = car->parts->parts[index];
            if (!part.body.id) continue;
            const bool is_its_own = parts_of(world).owners.emplace(part.body.id, std::pair(car->id, index)).second;
            archive.require(is_its_own && part.freedom != Freedom::gone, "a part has a body that is not its own");
            if (part.freedom != Freedom::attached) loose.emplace_back(car->id, index);
        }
    }
    if (!world.parts) return;
    std::vector<std::pair<CarId, int>> listed = world.parts->loose;
    std::ranges::sort(listed);
    archive.require(listed == loose, "its loose parts are listed wrongly");
}

} // namespace crumple
