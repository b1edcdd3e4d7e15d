#include "game/interpolation.hpp"

#include <crumple/terrain.hpp>

#include <algorithm>

namespace crumple::sandbox {
namespace {

Pose blend(const Pose& earlier, const Pose& later, float share) {
    if (earlier.position_m == later.position_m && earlier.rotation == later.rotation) return later;
    return {glm::mix(earlier.position_m, later.position_m, share), glm::slerp(earlier.rotation, later.rotation, share)};
}

// The angle wraps, and a fast wheel makes more than half a turn in a tick, so its speed has to say how far it went.
float blend_spin_rad(const WheelView& earlier, const WheelView& later, float tick_s, float share) {
    const float expected_rad = later.spin_radps * tick_s;
    const float turned_rad = expected_rad + std::remainder(later.spin_rad - earlier.spin_rad - expected_rad, 2 * pi);
    return earlier.spin_rad + share * turned_rad;
}

// Empty nodes stand for the undamaged lattice. Those that have not moved keep their bits, to spare the renderer.
void blend_nodes(const CarModel& model, std::span<const Vec3> earlier_m, std::span<Vec3> nodes_m, float share) {
    for (std::size_t node = 0; node < nodes_m.size(); ++node) {
        const Vec3 from_m = earlier_m.empty() ? model.lattice.nodes[node].position_m : earlier_m[node];
        if (from_m != nodes_m[node]) nodes_m[node] = glm::mix(from_m, nodes_m[node], share);
    }
}

// Something that goes its own way, however the car tumbles, in the frame of the car as it is drawn.
Pose blend_loose(const Pose& earlier, const Pose& later, const Pose& car, float share) {
    const Pose loose = blend(earlier, later, share);
    return {car.to_local(loose.position_m), glm::conjugate(car.rotation) * loose.rotation};
}

// A part's pose turns about the car's origin, far from the part, so it is a point of the part that is moved evenly.
void blend_parts(const CarView& earlier, CarView& car, const Pose& later_pose, float share) {
    static const PartView as_built;
    for (std::size_t index = 0; index < car.parts.size(); ++index) {
        const PartView& before = index < earlier.parts.size() ? earlier.parts[index] : as_built;
        PartView& part = car.parts[index];
        const bool was_off = before.state == PartState::loose || before.state == PartState::gone;
        if (was_off && part.state != before.state) continue; // refitted
        blend_nodes(*car.model, before.nodes_m.empty() ? earlier.nodes_m : before.nodes_m, part.nodes_m, share);
        if (before.state == PartState::seated && part.state == PartState::seated) continue;
        const std::vector<Joint>& joints = car.model->parts[index].joints;
        const auto hinge = std::ranges::find(joints, JointKind::hinge, &Joint::kind);
        const Pose pivot{joints.empty() ? Vec3(0) : (hinge != joints.end() ? *hinge : joints.front()).position_m};
        const Pose from = before.pose * pivot;
        const Pose to = part.pose * pivot;
        part.pose = (part.state == PartState::loose ? blend_loose(earlier.pose * from, later_pose * to, car.pose, share)
                                                    : blend(from, to, share)) *
                    Pose{-pivot.position_m};
    }
}

void blend_car(const CarView& earlier, CarView& car, float tick_s, float share) {
    const Pose later_pose = car.pose;
    car.pose = blend(earlier.pose, later_pose, share);
    car.velocity_mps = glm::mix(earlier.velocity_mps, car.velocity_mps, share);
    if (earlier.shape_revision != car.shape_revision) blend_nodes(*car.model, earlier.nodes_m, car.nodes_m, share);
    blend_parts(earlier, car, later_pose, share);
    for (std::size_t index = 0; index < std::min(earlier.wheels.size(), car.wheels.size()); ++index) {
        const WheelView& before = earlier.wheels[index];
        WheelView& wheel = car.wheels[index];
        if (wheel.lost) {
            wheel.hub = blend_loose(earlier.pose * before.hub, later_pose * wheel.hub, car.pose, share);
            continue;
        }
        if (before.lost) continue; // replaced
        wheel.hub = blend(before.hub, wheel.hub, share);
        wheel.spin_rad = blend_spin_rad(before, wheel, tick_s, share);
        if (before.on_ground && wheel.on_ground) wheel.contact_m = glm::mix(before.contact_m, wheel.contact_m, share);
    }
}

// Props have no ids, and come and go. Once their number has changed, each is taken for the nearest of its shape.
void blend_props(std::span<const PropView> earlier, std::span<PropView> props, float share) {
    constexpr float longest_travel_m = 3;
    for (std::size_t index = 0; index < props.size(); ++index) {
        PropView& prop = props[index];
        const auto travel_m = [&](const PropView& before) {
            return before.shape == prop.shape ? glm::distance(before.pose.position_m, prop.pose.position_m) : infinity;
        };
        const std::span<const PropView> likely = earlier.size() == props.size() ? earlier.subspan(index, 1) : earlier;
        const auto before = std::ranges::min_element(likely, {}, travel_m);
        if (before != likely.end() && travel_m(*before) < longest_travel_m)
            prop.pose = blend(before->pose, prop.pose, share);
    }
}

// A heap that is at rest keeps its address, and stays on the GPU.
std::shared_ptr<const TerrainView> blend_rubble(const TerrainView& earlier, TerrainView later, float share) {
    for (std::size_t heap = 0; heap < std::min(earlier.rubble.size(), later.rubble.size()); ++heap) {
        const std::vector<RubblePiece>& before = earlier.rubble[heap]->pieces;
        if (earlier.rubble[heap] == later.rubble[heap] || before.size() != later.rubble[heap]->pieces.size()) continue;
        Rubble rubble = *later.rubble[heap];
        for (std::size_t piece = 0; piece < before.size(); ++piece)
            rubble.pieces[piece].pose = blend(before[piece].pose, rubble.pieces[piece].pose, share);
        later.rubble[heap] = std::make_shared<const Rubble>(std::move(rubble));
    }
    return std::make_shared<const TerrainView>(std::move(later));
}

} // namespace

Frame blend(const Frame& earlier, Frame later, float share) {
    if (share >= 1) return later;
    const auto tick_s = static_cast<float>(later.time_s - earlier.time_s);
    later.time_s = earlier.time_s + share * tick_s;
    for (CarView& car : later.cars) {
        const auto before = std::ranges::find(earlier.cars, car.id, &CarView::id);
        if (before != earlier.cars.end()) blend_car(*before, car, tick_s, share);
    }
    blend_props(earlier.props, later.props, share);
    if (earlier.terrain && later.terrain && earlier.terrain->rubble != later.terrain->rubble)
        later.terrain = blend_rubble(*earlier.terrain, *later.terrain, share);
    return later;
}

} // namespace crumple::sandbox
