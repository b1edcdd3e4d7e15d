// The baseline for a crash: a car made of Jolt's bodies and joints.
#pragma once

#include "benchmark.hpp"

namespace crumple::bench {

inline constexpr int crash_ticks = 9; // the first 0.15 s
inline constexpr float crash_speed_mps = 56 / kmh_per_mps;

struct JointedCrash {
    double tick_us = 0; // the mean
    std::string words;
};

// Runs one into a wall.
JointedCrash crash_jointed_car(const CarModel& car, bool with_parts = true);

} // namespace crumple::bench
