#include "bake/panels/views.hpp"

namespace crumple::bake::panels {
namespace {

constexpr float finest_step_m = 0.03F;
constexpr float most_cells = 600'000;
constexpr int border_cells = 2;

Grid grid_around(const Bounds& bounds) {
    Grid grid{.step_m = finest_step_m};
    const auto cells = [&] { return glm::ceil(bounds.size() / grid.step_m) + 2.0F * border_cells; };
    while (cells().x * cells().y * cells().z > most_cells) grid.step_m *= 1.1F;
    grid.size = Cell(cells());
    // An even count keeps rays off the centre line, where a mirrored body has its seam.
    grid.size.x += grid.size.x % 2;
    grid.origin_m = bounds.centre() - 0.5F * grid.step_m * Vec3(grid.size - 1);
    return grid;
}

} // namespace

Views::Views(Body& body, const FaceTree& tree) : grid_(grid_around(body.draft.car.bounds_m)) {
    const float reach_m = 2 * diagonal_m(body.draft.car.bounds_m);
    std::vector<float> backs_minus_fronts(body.pieces.size());
    for (const View view : all_views) {
        const Vec3 out = towards_viewer(view);
        for (const Cell cell : cells(view)) {
            Sight& sight = sights_[view].emplace_back();
            const Hit hit = tree.cast(grid_.point(cell) + reach_m * out, -out, 2 * reach_m);
            if (!hit) continue;
            const Face& face = body.faces[hit.face];
            const float facing = glm::dot(unit_or(body.area_normal(face), out), out);
            sight = {face.piece, glm::dot(hit.point_m, out), facing, hit.point_m};
            // From below, a car without a floor shows the backs of faces that are wound correctly.
            if (view == from_below && facing < 0) continue;
            body.pieces[face.piece].visible_m2 += sight_area_m2();
            if (body.material_of(face).double_sided) backs_minus_fronts[face.piece] -= facing;
        }
    }
    for (std::size_t p = 0; p < body.pieces.size(); ++p) body.pieces[p].inside_out = backs_minus_fronts[p] > 0;
    for (std::vector<Sight>& sights : sights_) {
        for (Sight& sight : sights) {
            if (sight.piece >= 0 && body.pieces[sight.piece].inside_out) sight.facing = -sight.facing;
        }
    }
}

std::size_t Views::index(View view, Cell cell) const {
    const int u = (axis_of(view) + 1) % 3;
    const int v = (axis_of(view) + 2) % 3;
    return cell[v] * grid_.size[u] + cell[u];
}

std::vector<Cell> Views::cells(View view) const {
    const int u = (axis_of(view) + 1) % 3;
    const int v = (axis_of(view) + 2) % 3;
    std::vector<Cell> found;
    Cell cell{0};
    for (cell[v] = 0; cell[v] < grid_.size[v]; ++cell[v]) {
        for (cell[u] = 0; cell[u] < grid_.size[u]; ++cell[u]) found.push_back(cell);
    }
    return found;
}

} // namespace crumple::bake::panels
