// Divides a car's outside into the panels of the `swap` damage model.
#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

// A panel without its shifts, and the shape that is crashed into it.
struct PanelSite {
    SwapPanel panel;
    Vec3 span_m{0}; // of a rounded bar across the panel; zero for a flat wall
};

// One for each door, lid and fender, three across each end, and as many as cover the rest of the flanks and the roof.
std::vector<PanelSite> find_panel_sites(const CarModel& car);

} // namespace crumple::bake
