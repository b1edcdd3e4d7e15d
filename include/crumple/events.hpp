#pragma once

#include <crumple/ids.hpp>
#include <crumple/math.hpp>

#include <cstdint>
#include <string_view>

namespace crumple {

enum class EventType : std::uint8_t {
    impact,
    steering_bent,
    tyre_punctured,
    wheel_jammed,
    wheel_lost,
    radiator_leaking,
    engine_overheating,
    engine_died,
    lamp_broken,
};

struct Event {
    EventType type = EventType::impact;
    double time_s = 0;
    CarId car;
    int index = -1;  // the wheel or lamp concerned
    Vec3 point_m{0}; // in the world

    // Impacts only. A hit between two cars is one event for each.
    CarId other_car;
    BodyId other_body;
    Vec3 normal{0}; // the way the car is pushed
    float closing_speed_mps = 0;
    float energy_j = 0;
    CarId striker; // the car that drove into the other: whichever moved faster towards the contact
};

// "impact", "tyre_punctured" and so on.
std::string_view name_of(EventType type);

} // namespace crumple
