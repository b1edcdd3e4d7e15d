// The figures that a crash laboratory reports.
#pragma once

#include <crumple/tools/crash.hpp>

namespace crumple::scene {

// A crash is over, and measured, within this time.
inline constexpr double crash_window_s = 0.4;

// SAE J211's channel filter of class 60, for evenly spaced samples.
std::vector<double> filter_cfc60(std::vector<double> samples, double spacing_s);

// The samples of the crash window that starts at `start_s`.
std::span<const FloorSample> crash_window(std::span<const FloorSample> trace, double start_s);

// `floor` is evenly spaced from the first contact. `other` is the same for the other car, or empty for a fixed barrier.
// `direction` points from the car into what it meets.
CrashFigures measure_impact(std::span<const FloorSample> floor, std::span<const FloorSample> other, Vec3 direction);

struct Crush {
    float residual_m = 0;
    float deepest_m = 0;
};

// Along whichever of the car's axes has lost most. `shape_m` is empty for an undamaged car.
Crush measure_crush(const LatticeModel& lattice, std::span<const Vec3> shape_m);

} // namespace crumple::scene
