// Cuts a convex region out of the shell.
#pragma once

#include "bake/panels/views.hpp"

#include <optional>

namespace crumple::bake::panels {

// The side of a plane on which `depth_m` is positive.
struct HalfSpace {
    Vec3 inward{0, 1, 0};
    Vec3 point_m{0};

    float depth_m(Vec3 at_m) const { return glm::dot(at_m - point_m, inward); }
};

struct Cut {
    std::string name;
    PartKind kind = PartKind::other;
    Vec3 outward{0, 1, 0};
    std::vector<HalfSpace> walls;
    std::vector<View> seen_from;   // faces go only if they lie near the skin in one of these; empty for all
    std::optional<PaneKind> glass; // the kind of pane that goes with it
    bool takes_everything = false; // every face inside the walls, however little that is
    int donor = shell;             // a part to cut from, besides the shell
};

// Splits faces along the cut's walls, and makes a part of those inside. Small pieces go or stay whole.
// Returns false, with nothing changed, if the region holds too little to be a panel.
bool cut_out(Body& body, const Views& views, const Cut& cut);

} // namespace crumple::bake::panels
