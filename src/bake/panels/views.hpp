// What is seen of the body from each of six directions, sampled on one grid.
#pragma once

#include "bake/panels/face_tree.hpp"

namespace crumple::bake::panels {

enum View : std::uint8_t { from_left, from_right, from_above, from_below, from_front, from_behind };
inline constexpr std::array all_views{from_left, from_right, from_above, from_below, from_front, from_behind};

inline int axis_of(View view) {
    return view / 2;
}

inline Vec3 towards_viewer(View view) {
    Vec3 direction{0};
    direction[axis_of(view)] = view % 2 == 0 ? 1.0F : -1.0F;
    return direction;
}

inline View side_view(float side) {
    return side > 0 ? from_left : from_right;
}

inline View end_view(float end) {
    return end > 0 ? from_front : from_behind;
}

using Cell = glm::ivec3;

struct Grid {
    Vec3 origin_m{0};
    float step_m = 0;
    Cell size{0};

    Vec3 point(Cell cell) const { return origin_m + step_m * Vec3(cell); }
    Cell nearest(Vec3 point_m) const {
        return Cell(glm::clamp(glm::floor((point_m - origin_m) / step_m + 0.5F), Vec3(0), Vec3(size - 1)));
    }
};

// The first thing that one ray of a view meets.
struct Sight {
    int piece = -1;          // -1 where the ray misses the body
    float out_m = -infinity; // along `towards_viewer`
    float facing = 0;        // cosine between the face's outward normal and the viewer
    Vec3 point_m{0};
};

class Views {
public:
    // Also fills in each piece's `visible_m2` and `inside_out`.
    Views(Body& body, const FaceTree& tree);

    const Grid& grid() const { return grid_; }
    float sight_area_m2() const { return grid_.step_m * grid_.step_m; }
    std::span<const Sight> sights(View view) const { return sights_[view]; }
    // The cell's place along the view's own axis is ignored.
    std::size_t index(View view, Cell cell) const;
    const Sight& at(View view, Cell cell) const { return sights_[view][index(view, cell)]; }
    const Sight& at(View view, Vec3 point_m) const { return at(view, grid_.nearest(point_m)); }
    // One cell for each of the view's sights, in their order.
    std::vector<Cell> cells(View view) const;

private:
    Grid grid_;
    std::array<std::vector<Sight>, all_views.size()> sights_;
};

} // namespace crumple::bake::panels
