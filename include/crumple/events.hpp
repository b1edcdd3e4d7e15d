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
    scrape,
    latch_opened,
    latch_closed,
    joint_broken,
    part_detached,
    part_removed, // a loose part reached the end of its life, or made way for a newer one
    glass_cracked,
    glass_broken,
    panel_swapped,
    zone_hit,
    zone_threshold,
    repaired,
    crater,
};

struct Event {
    EventType type = EventType::impact;
    double time_s = 0;
    CarId car;       // none for a crater
    int index = -1;  // the wheel, lamp, pane, swap panel or joint concerned
    Vec3 point_m{0}; // in the world

    // Impacts, and where they apply scrapes and hits on zones. A hit between two cars is one event for each.
    CarId other_car;
    BodyId other_body;
    Vec3 normal{0}; // the way the car is pushed
    float closing_speed_mps = 0;
    float energy_j = 0;
    CarId striker; // the car that drove into the other: whichever moved faster towards the contact

    int part = -1; // where a part is concerned
    float slide_speed_mps = 0;
    ZoneId zone;
    int slabs = 0; // thrown out of a crater
    int curb_pieces = 0;
    bool is_old = false; // it happened before this world heard of it, so it should make no sound or debris
};

// "impact", "tyre_punctured" and so on.
std::string_view name_of(EventType type);

} // namespace crumple
