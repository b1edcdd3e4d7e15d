#include "world/parts/state.hpp"

#include <algorithm>

namespace crumple {

KindParts::KindParts(const CarKind& kind) {
    const CarModel& model = *kind.model;
    for (int part = 1; part < std::ssize(model.parts); ++part) geometry.emplace_back(model, part);
    for (const int node : kind.structure.surface_nodes) surface_m.push_back(model.lattice.nodes[node].position_m);
    const Vec3 spacing_m = kind.bounds_m.size() / Vec3(model.lattice.size - 1);
    node_spacing_m = std::max({spacing_m.x, spacing_m.y, spacing_m.z});
}

WorldParts& parts_of(WorldState& world) {
    if (!world.parts) world.parts = make_state<WorldParts>();
    return *world.parts;
}

CarParts& parts_of(Car& car) {
    if (car.parts) return *car.parts;
    car.parts = make_state<CarParts>();
    const std::vector<Part>& built = car.kind->model->parts;
    car.parts->parts.resize(built.size());
    // A swinging part's wind, blow and reaction, beside the wheels and the air.
    constexpr std::size_t loads_per_part = 5;
    car.loads.reserve(loads_per_part * built.size() + car.kind->model->wheels.size());
    for (std::size_t index = 1; index < built.size(); ++index) {
        CarPart& part = car.parts->parts[index];
        for (const Joint& joint : built[index].joints) part.joints.push_back({joint.kind});
        part.seat.settle(car.kind->derived<KindParts>().geometry[index - 1], {});
    }
    return *car.parts;
}

PartRef::PartRef(WorldState& in_world, Car& of_car, int part_index)
    : world(in_world),
      car(of_car),
      index(part_index),
      part(parts_of(of_car).parts[part_index]),
      geometry(of_car.kind->derived<KindParts>().geometry[part_index - 1]) {}

const PartProfile& PartRef::profile() const {
    const PartProfile& stock = stock_part_profile(model().kind);
    const std::vector<PartProfile>& own = parts_of(world).profiles;
    if (part.profile.empty() && own.empty()) return stock;
    const std::string& name = part.profile.empty() ? stock.name : part.profile;
    if (const auto found = std::ranges::find(own, name, &PartProfile::name); found != own.end()) return *found;
    for (int kind = 0; name != stock.name && kind <= static_cast<int>(PartKind::fender); ++kind) {
        const PartProfile& other = stock_part_profile(static_cast<PartKind>(kind));
        if (other.name == name) return other;
    }
    return stock;
}

Vec3 PartRef::probe_m(std::size_t probe) const {
    return part.shape.probes_m.empty() ? geometry.probes[probe].under(car.crushed_shape_m())
                                       : part.shape.probes_m[probe];
}

// The first probe on the sheet is the one nearest its centre.
Vec3 PartRef::centre_m() const {
    return probe_m(geometry.joint_count) +
           part.seat.rotation * (geometry.centre_m - geometry.probes[geometry.joint_count].undamaged_m);
}

void PartRef::raise(EventType type, int joint, Vec3 point_m) const {
    world.raise(
        {.type = type, .time_s = world.time_s, .car = car.id, .index = joint, .point_m = point_m, .part = index});
}

PartState state_of(const CarPart& part) {
    if (part.freedom == Freedom::gone) return PartState::gone;
    if (part.freedom != Freedom::attached) return PartState::loose;
    if (part.droop.angle_rad > 0) return PartState::hanging;
    const bool is_hinged =
        std::ranges::find(part.joints, JointKind::hinge, &parts::JointState::kind) != part.joints.end();
    const bool has_latch =
        std::ranges::find(part.joints, JointKind::latch, &parts::JointState::kind) != part.joints.end();
    return !part.is_seated() || (is_hinged && has_latch && !parts::is_latched(part.joints)) ? PartState::open
                                                                                            : PartState::seated;
}

void leave_seat(const PartRef& ref) {
    if (!ref.part.shape.nodes_m.empty()) return;
    const Car& car = ref.car;
    const CarModel& model = *car.kind->model;
    OwnShape& shape = ref.part.shape;
    shape.nodes_m = car.shape_m;
    for (std::size_t node = shape.nodes_m.size(); node < model.lattice.nodes.size(); ++node)
        shape.nodes_m.push_back(model.lattice.nodes[node].position_m);
    for (const parts::Probe& probe : ref.geometry.probes) shape.probes_m.push_back(probe.under(car.crushed_shape_m()));
    shape.hull_m = parts::bent_hull_m(model, ref.index, ref.geometry, car.crushed_shape_m());
    shape.revision = ++ref.car.parts->own_revisions;
    ref.part.is_straining = false;

    const Pose pose = car.state.pose * ref.part.pose;
    PartBody& body = ref.part.body;
    body.state = {pose, car.velocity_at_mps(pose.to_world(ref.centre_m())), car.state.spin_radps};
    body.id = ref.world.host.add_loose_body(ConvexHull{shape.hull_m}, ref.geometry.mass_kg, body.state);
    if (!body.id) return;
    body.mass = ref.world.host.mass_of(body.id);
    ref.world.host.ignore_car(body.id, car.body);
    ref.world.body_kinds[body.id] = BodyKind::vehicle;
    parts_of(ref.world).owners[body.id] = {car.id, ref.index};
}

void remove_body(const PartRef& ref) {
    const BodyId body = std::exchange(ref.part.body.id, {});

    if (!body) return;
    ref.world.host.remove_body(body);
    ref.world.body_kinds.erase(body);
    parts_of(ref.world).owners.erase(body);
}

void note_part_contacts(const PartRef& ref) {
    const PartBody& body = ref.part.body;
    ref.world.host.find_approaches(body.id, ref.world.def.tick_s, ref.world.approaches);
    note_approaches(ref.world, ref.car, ref.index, ref.world.approaches, ref.world.host.state(body.id), body.mass);
}

void take_seat(const PartRef& ref) {
    remove_body(ref);
    std::erase(parts_of(ref.world).loose, std::pair(ref.car.id, ref.index));
    ref.car.regain_mass(ref.world.host, ref.index);
    ref.part = {std::move(ref.part.joints), std::move(ref.part.profile)};
    ref.part.seat.settle(ref.geometry, ref.car.crushed_shape_m());
}

} // namespace crumple
