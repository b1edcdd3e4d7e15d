// The bodywork: the skin, divided into panels.
#pragma once

#include "assembly.hpp"
#include "body/sheet.hpp"

namespace crumple::stock {

inline constexpr float panel_thickness_m = 0.034F;

enum class Build : std::uint8_t {
    hemmed, // with a gap round it, a rim and an inner face
    pane,   // one sheet, nearly flush
    recess, // one sheet, sunk to the depth of its neighbours' rims
    lamp,   // a lens, over a housing where the inner face would be
    floor,  // like a recess, but coarse
    hole,
};

struct Panel {
    std::string node; // panels may share one
    std::string parent;
    Build build = Build::hemmed;
    Finish lining = Finish::primer;
};

struct Body {
    const Surface& surface;
    Sheet sheet;
    std::vector<Panel> panels; // the first is the shell

    const Panel& panel_at(Vec3 point) const { return panels[sheet.facet_at(point).panel]; }
};

// x of the wheel wells' inner walls.
float well_wall_m(const Wheels& wheels);
// How far a pickup's bed lies inside its outer skin.
inline constexpr float bed_wall_m = 0.11F;

Body lay_out_panels(const Surface& surface);
void add_panels(Assembly& car, const Body& body);

} // namespace crumple::stock
