// Which crashes a sweep consists of.
#pragma once

#include <crumple/tools/sweep.hpp>

namespace crumple::sweep {

struct Crash {
    int number = 0; // from 1
    Scenario scenario = Scenario::wall;
    int car = 0;                       // in SweepDef::cars
    float speed_kmh = 0;               // none where the car is parked
    float angle_deg = 0;               // between where the car points and where it goes
    Vec3 place_m{0};                   // of the whole scene
    std::optional<std::uint64_t> seed; // of the other details, which in a grid are always the same
};

// False where the car is parked, and something comes down on it.
bool has_speed(Scenario scenario);

Status check_sweep(const SweepDef& def);
// These take a sweep that passed that check.
int crash_count(const SweepDef& def);
Crash crash_at(const SweepDef& def, int number);
std::string title_of(const SweepDef& def);
// Differs between sweeps whose crashes do.
std::uint64_t fingerprint_of(const SweepDef& def);

} // namespace crumple::sweep
