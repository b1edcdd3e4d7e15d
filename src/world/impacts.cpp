#include "world/impacts.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr double same_crash_s = 0.15;

} // namespace

void note_contact(WorldState& world, Car& car, const Approach& approach, Closing closing, double time_s) {
    if (!closing.is_impact()) return;
    std::erase_if(car.recent_impacts,
                  [&](const Car::RecentTouch& touch) { return time_s - touch.time_s > same_crash_s; });
    const auto ongoing = std::ranges::find(car.recent_impacts, approach.other, &Car::RecentTouch::other);
    if (ongoing != car.recent_impacts.end()) {
        ongoing->time_s = time_s;
        return;
    }
    car.recent_impacts.push_back({approach.other, time_s});

    Event impact{.type = EventType::impact,
                 .time_s = time_s,
                 .car = car.id,
                 .point_m = approach.point_m,
                 .other_body = approach.other,
                 .normal = approach.normal,
                 .closing_speed_mps = closing.speed_mps,
                 .energy_j = closing.energy_j};
    if (const Car* other = world.car_of(approach.other)) {
        impact.other_car = other->id;
        const float other_lead_mps = glm::dot(car.state.velocity_mps + other->state.velocity_mps, approach.normal);
        // Both cars' events must name the same striker, even when they meet at equal speeds.
        constexpr float equal_mps = 0.05F;
        impact.striker = other_lead_mps > 0 ? other->id : car.id;
        if (std::abs(other_lead_mps) < equal_mps) impact.striker = std::min(car.id, other->id);
        if (impact.striker == other->id) car.last_hit_by = other->id;
    }
    world.events.push_back(impact);
}

std::string_view name_of(EventType type) {
    constexpr std::array<std::string_view, 9> names = {
        "impact",           "steering_bent",      "tyre_punctured", "wheel_jammed", "wheel_lost",
        "radiator_leaking", "engine_overheating", "engine_died",    "lamp_broken"};
    return names[static_cast<std::size_t>(type)];
}

} // namespace crumple
