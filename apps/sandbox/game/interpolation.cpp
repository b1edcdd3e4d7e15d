#include "game/interpolation.hpp"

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

void blend_nodes(const CarView& earlier, CarView& car, float share) {
    if (earlier.shape_revision == car.shape_revision) return;
    for (std::size_t node = 0; node < car.nodes_m.size(); ++node) {
        const Vec3 from_m = earlier.nodes_m.empty() ? car.model->lattice.nodes[node].position_m : earlier.nodes_m[node];
        car.nodes_m[node] = glm::mix(from_m, car.nodes_m[node], share);
    }
}

void blend_car(const CarView& earlier, CarView& car, float tick_s, float share) {
    const Pose later_pose = car.pose;
    car.pose = blend(earlier.pose, later_pose, share);
    car.velocity_mps = glm::mix(earlier.velocity_mps, car.velocity_mps, share);
    blend_nodes(earlier, car, share);
    for (std::size_t index = 0; index < std::min(earlier.wheels.size(), car.wheels.size()); ++index) {
        const WheelView& before = earlier.wheels[index];
        WheelView& wheel = car.wheels[index];
        if (wheel.lost) {
            // It goes its own way, however the car tumbles.
            const Pose loose = blend(earlier.pose * before.hub, later_pose * wheel.hub, share);
            wheel.hub = {car.pose.to_local(loose.position_m), glm::conjugate(car.pose.rotation) * loose.rotation};
            continue;
        }
        wheel.hub = blend(before.hub, wheel.hub, share);
        wheel.spin_rad = blend_spin_rad(before, wheel, tick_s, share);
        if (before.on_ground && wheel.on_ground) wheel.contact_m = glm::mix(before.contact_m, wheel.contact_m, share);
    }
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
    for (std::size_t index = 0; index < std::min(earlier.props.size(), later.props.size()); ++index) {
        PropView& prop = later.props[index];
        if (prop.shape == earlier.props[index].shape) prop.pose = blend(earlier.props[index].pose, prop.pose, share);
    }
    return later;
}

} // namespace crumple::sandbox
