// The proving-ground tests behind `crumple drive`. Part of crumple::scene.
#pragma once

#include <crumple/handling.hpp>

#include <optional>

namespace crumple {

enum class DriveTest : std::uint8_t {
    brake,   // a full stop in a straight line
    skidpad, // round a circle, faster and faster, until the car runs wide
    slope,   // braked for 60 s, facing up 15 degrees
    coast,   // in neutral, until it stops
};

struct DriveTestDef {
    DriveTest test = DriveTest::brake;
    SurfaceId surface = SurfaceId::tarmac;
    // Where `brake` and `coast` start, by default 100 and 50 km/h. The skidpad is sized to reach its limit near it.
    std::optional<float> speed_kmh;
    std::optional<Handling> handling; // unset is the car's own
    bool abs = true;                  // false overrides the handling
    bool bogging = false;             // published figures are for grip alone, so it is left out unless asked for
};

struct DriveFigure {
    std::string name; // with its unit: "distance_m"
    double value = 0;
};

Result<std::vector<DriveFigure>> run_drive_test(const SharedCarModel& car, const DriveTestDef& def);

} // namespace crumple
