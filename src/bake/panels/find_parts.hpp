#pragma once

#include <crumple/panel_settings.hpp>

#include "bake/draft.hpp"

namespace crumple::bake {

// Splits the body into doors, lids, bumpers and fenders with their joints, closes the car behind them, and collects
// its sockets. Throws Failure for a setting that matches nothing.
void find_parts(Draft& draft, const PanelSettings& settings);

} // namespace crumple::bake
