#include "bake/panels/skin_cover.hpp"

#include <algorithm>

namespace crumple::bake::panels {
namespace {

constexpr float least_door_cover = 0.8F;
constexpr float least_cover = 0.5F; // a lid or a fender has round corners, which its outline overshoots

View view_facing(const Cut& cut) {
    if (cut.outward.x != 0) return side_view(cut.outward.x);
    return cut.outward.y > 0 ? from_above : end_view(cut.outward.z);
}

bool holds(const Cut& cut, Vec3 point_m) {
    return std::ranges::all_of(cut.walls, [&](const HalfSpace& wall) { return wall.depth_m(point_m) > 0; });
}

bool ray_crosses(const Layout& layout, const Cut& cut, View view, Cell cell) {
    const Grid& grid = layout.views.grid();
    const int axis = axis_of(view);
    for (cell[axis] = 0; cell[axis] < grid.size[axis]; ++cell[axis]) {
        if (layout.bounds.contains(grid.point(cell)) && holds(cut, grid.point(cell))) return true;
    }
    return false;
}

// Windows may have no glass, and arches are open on any car.
bool may_be_open(const Layout& layout, View view, Vec3 point_m) {
    if (view == from_above) return false;
    const auto in_arch = [&](const Arch& arch) {
        return glm::length(Vec2(point_m.z - arch.z_m, std::max(point_m.y - arch.y_m, 0.0F))) < arch.radius_m;
    };
    return point_m.y > layout.belt_m || (axis_of(view) == 0 && std::ranges::any_of(layout.arches, in_arch));
}

} // namespace

bool is_covered_by_skin(const Layout& layout, const Cut& cut) {
    const View view = view_facing(cut);
    float rays = 0;
    float on_skin = 0;
    for (const Cell cell : layout.views.cells(view)) {
        if (may_be_open(layout, view, layout.views.grid().point(cell)) || !ray_crosses(layout, cut, view, cell))
            continue;
        const Sight& sight = layout.views.at(view, cell);
        ++rays;
        if (sight.piece >= 0 && holds(cut, sight.point_m)) ++on_skin;
    }
    return on_skin >= (cut.kind == PartKind::door ? least_door_cover : least_cover) * rays;
}

} // namespace crumple::bake::panels
