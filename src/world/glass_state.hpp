// The running state of a car's glass.
#pragma once

#include <crumple/view.hpp>

namespace crumple {

struct PaneDamage {
    PaneView view;
    float fitted_distortion = 0; // of the frame that a new pane was made to fit
    bool is_doomed = false;      // it shatters in the next tick

    bool is_as_built() const { return view.state == PaneState::intact && fitted_distortion == 0 && !is_doomed; }
};

struct CarGlass {
    std::vector<PaneDamage> panes;
    std::optional<std::uint32_t> checked_revision; // of the car's shape
};

} // namespace crumple
