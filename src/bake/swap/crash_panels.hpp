#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

// Makes the stages of the `swap` damage model, by crashing the car's lattice once for each panel.
std::vector<SwapPanel> crash_panels(const CarModel& car);

} // namespace crumple::bake
