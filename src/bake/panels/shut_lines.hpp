// Where to cut each kind of panel out of a body that is one shell. `side` is +1 on the left, `end` +1 at the front.
#pragma once

#include "bake/panels/cutter.hpp"
#include "bake/panels/layout.hpp"

namespace crumple::bake::panels {

// Front to rear. `per_side` is 0, 1 or 2, or empty to go by the cabin's length.
std::vector<Cut> plan_doors(const Layout& layout, float side, std::optional<int> per_side);

// Out of the shell, and out of a clamshell bonnet that takes in the whole nose.
Cut plan_bumper(const Body& body, const Layout& layout, float end);
std::optional<Cut> plan_bonnet(const Layout& layout);
std::optional<Cut> plan_boot(const Layout& layout);
// Fills the space between the bonnet, the bumper and the front door, so those come first.
std::optional<Cut> plan_fender(const Body& body, const Layout& layout, float side);

inline HalfSpace above(float y_m) {
    return {{0, 1, 0}, {0, y_m, 0}};
}

inline HalfSpace below(float y_m) {
    return {{0, -1, 0}, {0, y_m, 0}};
}

inline HalfSpace ahead_of(float z_m) {
    return {{0, 0, 1}, {0, 0, z_m}};
}

inline HalfSpace behind(float z_m) {
    return {{0, 0, -1}, {0, 0, z_m}};
}

inline HalfSpace outboard_of(float half_width_m, float side) {
    return {{side, 0, 0}, {side * half_width_m, 0, 0}};
}

inline HalfSpace inboard_of(float half_width_m, float side) {
    return {{-side, 0, 0}, {side * half_width_m, 0, 0}};
}

} // namespace crumple::bake::panels
