#include "bake/panels/room.hpp"

#include "bake/panels/insides.hpp"

#include <algorithm>

namespace crumple::bake::panels {
namespace {

constexpr float skin_margin_m = 0.05F;
constexpr float tyre_margin_m = 0.05F;
constexpr float steering_sweep = 0.4F; // of the radius: how much further in a steered tyre reaches
constexpr float wall_steps = 1.5F;
constexpr float simplify_error_steps = 0.35F;
constexpr float nothing_m = -1000;

float depth_in(const Bounds& box, Vec3 point) {
    const Vec3 depths = glm::min(point - box.low, box.high - point);
    return std::min({depths.x, depths.y, depths.z});
}

float depth_in(const std::vector<Bounds>& boxes, Vec3 point) {
    float deepest_m = nothing_m;
    for (const Bounds& box : boxes) deepest_m = std::max(deepest_m, depth_in(box, point));
    return deepest_m;
}

// The skin in one view. A floor or a wheel well that the artist left open is taken to be where it would be.
float skin_at(const Layout& layout, View view, Cell cell) {
    const Sight& sight = layout.views.at(view, cell);
    const Vec3 at = layout.views.grid().point(cell);
    if (view == from_below && sight.piece >= 0 && (sight.facing < 0 || sight.point_m.y > layout.belt_m)) {
        const float hem_m = layout.beside_wheel(at.z) ? layout.sill_m : layout.hem_m(at.z);
        return std::max({-hem_m, sight.out_m, nothing_m});
    }
    if (axis_of(view) == 0 && sight.out_m < 0 && at.y > layout.sill_m) {
        for (const Arch& arch : layout.arches) {
            if (glm::distance(Vec2(at.y, at.z), Vec2(arch.y_m, arch.z_m)) < arch.radius_m) return arch.wheel_inner_m;
        }
    }
    return std::max(sight.out_m, nothing_m);
}

// Folds each value with those of its eight neighbours.
template <class Fold>
std::vector<float> filtered(const Views& views, View view, const std::vector<float>& values, Fold fold) {
    std::vector<float> result = values;
    for (const Cell cell : views.cells(view)) {
        float& value = result[views.index(view, cell)];
        for (int neighbour = 0; neighbour < 9; ++neighbour) {
            Cell beside = cell;
            beside[(axis_of(view) + 1) % 3] += neighbour % 3 - 1;
            beside[(axis_of(view) + 2) % 3] += neighbour / 3 - 1;
            value = fold(value, values[views.index(view, glm::clamp(beside, Cell(0), views.grid().size - 1))]);
        }
    }
    return result;
}

Cell corner_offset(int corner) {
    return {corner % 2, corner / 2 % 2, corner / 4};
}

// Surface nets: a vertex in each cell that the surface crosses, and a quad round each grid edge that it crosses.
class Contour {
public:
    Contour(const Grid& grid, const std::vector<float>& field)
        : grid_(grid), field_(field), vertices_(field.size(), -1) {
        for (Cell cell{1}; cell.z < grid.size.z - 1; ++cell.z) {
            for (cell.x = 1; cell.x < grid.size.x - 1; ++cell.x) {
                for (cell.y = 1; cell.y < grid.size.y - 1; ++cell.y) {
                    for (int axis = 0; axis < 3; ++axis) add_quad(cell, axis);
                }
            }
        }
    }

    static std::size_t index(const Grid& grid, Cell cell) {
        return (cell.z * grid.size.x + cell.x) * grid.size.y + cell.y;
    }

    std::vector<Vec3> positions;
    std::vector<std::uint32_t> indices;

private:
    float value(Cell cell) const { return field_[index(grid_, cell)]; }

    void add_quad(Cell cell, int axis) {
        const Cell along = corner_offset(1 << axis);
        const bool inside = value(cell) > 0;
        if (inside == (value(cell + along) > 0)) return;
        Cell u = corner_offset(1 << ((axis + 1) % 3));
        Cell v = corner_offset(1 << ((axis + 2) % 3));
        if (!inside) std::swap(u, v);
        const std::array quad{vertex(cell - u - v), vertex(cell - v), vertex(cell), vertex(cell - u)};
        indices.insert(indices.end(), {quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
    }

    std::uint32_t vertex(Cell cell) {
        int& number = vertices_[index(grid_, cell)];
        if (number >= 0) return number;
        Vec3 sum{0};
        float count = 0;
        for (int corner = 0; corner < 8; ++corner) {
            for (int axis = 0; axis < 3; ++axis) {
                const Cell from = corner_offset(corner);
                if (from[axis] != 0) continue;
                const float a = value(cell + from);
                const float b = value(cell + from + corner_offset(1 << axis));
                if ((a > 0) == (b > 0)) continue;
                sum += Vec3(from);
                sum[axis] += a / (a - b);
                count += 1;
            }
        }
        number = static_cast<int>(positions.size());
        positions.push_back(grid_.point(cell) + grid_.step_m * sum / count);
        return number;
    }

    const Grid& grid_;
    const std::vector<float>& field_;
    std::vector<int> vertices_;
};

// Smooth where faces meet at a shallow angle, and sharp elsewhere.
Mesh with_creases(const std::vector<Vec3>& positions, const std::vector<std::uint32_t>& indices) {
    constexpr float smooth_cosine = 0.8F;
    std::vector<Vec3> area_normals;
    std::vector<std::vector<std::size_t>> faces_at(positions.size());
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec3 first = positions[indices[i]];
        area_normals.push_back(glm::cross(positions[indices[i + 1]] - first, positions[indices[i + 2]] - first));
        for (std::size_t k = i; k < i + 3; ++k) faces_at[indices[k]].push_back(i / 3);
    }
    Mesh mesh;
    std::vector<std::vector<std::uint32_t>> copies(positions.size());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Vec3 own = unit_or(area_normals[i / 3], {0, 1, 0});
        Vec3 sum{0};
        for (const std::size_t face : faces_at[indices[i]]) {
            if (glm::dot(own, unit_or(area_normals[face], own)) > smooth_cosine) sum += area_normals[face];
        }
        const Vec3 normal = unit_or(sum, own);
        std::vector<std::uint32_t>& made = copies[indices[i]];
        auto same = std::ranges::find_if(made, [&](std::uint32_t vertex) { return mesh.normals[vertex] == normal; });
        if (same == made.end()) {
            same = made.insert(made.end(), static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.push_back(positions[indices[i]]);
            mesh.normals.push_back(normal);
        }
        mesh.indices.push_back(*same);
    }
    return mesh;
}

} // namespace

Room::Room(const Layout& layout) : layout_(layout) {
    const Views& views = layout.views;
    const float cliff_m = 4 * views.grid().step_m;
    for (const View view : all_views) {
        std::vector<float> skin_m;
        for (const Cell cell : views.cells(view)) skin_m.push_back(skin_at(layout, view, cell));
        // Rays fall through shut lines and grilles, which would cut slots into the room.
        skin_m = filtered(views, view, skin_m, [](float a, float b) { return std::max(a, b); });
        skin_m = filtered(views, view, skin_m, [](float a, float b) { return std::min(a, b); });
        // No view sees the wall of a recess face on, so keep a step back from it.
        skin_m_[view] = filtered(views, view, skin_m, [&](float a, float b) {
            if (b <= nothing_m) return a;
            return b < a - cliff_m ? b : std::min(a, b + 0.25F * cliff_m);
        });
    }
}

float Room::wall_m() const {
    return wall_steps * layout_.views.grid().step_m;
}

float Room::clearance_m(Cell cell, Vec3 point_m) const {
    const float margin_m = std::max(skin_margin_m, wall_m());
    float least_m = depth_in(layout_.bounds, point_m) - margin_m;
    for (const View view : all_views) {
        const float skin_m = skin_m_[view][layout_.views.index(view, cell)];
        least_m = std::min(least_m, skin_m - glm::dot(point_m, towards_viewer(view)) - margin_m);
    }
    if (least_m < -margin_m) return least_m;
    for (const Wheel& wheel : layout_.car.wheels) {
        const Vec3 offset = point_m - wheel.centre_m;
        const float sweep_m = wheel.axle == 0 ? steering_sweep * wheel.radius_m : 0;
        const float inboard_m = std::abs(offset.x) - 0.5F * wheel.width_m - sweep_m;
        const float beyond_tread_m = glm::length(Vec2(std::max(offset.y, 0.0F), offset.z)) - wheel.radius_m;
        least_m = std::min(least_m, std::max(inboard_m, beyond_tread_m) - tyre_margin_m);
    }
    return least_m;
}

bool Room::holds(const Bounds& box) const {
    for (int i = 0; i < 27; ++i) {
        const Vec3 place = 0.5F * Vec3(Cell(i % 3, i / 3 % 3, i / 9));
        if (clearance_m(glm::mix(box.low, box.high, place)) < 0) return false;
    }
    return true;
}

float Room::floor_m(float x_m, float z_m) const {
    constexpr float step_m = 0.01F;
    for (Vec3 at{x_m, layout_.bounds.low.y, z_m}; at.y < layout_.bounds.high.y; at.y += step_m) {
        if (clearance_m(at) > wall_m()) return at.y;
    }
    return infinity;
}

Mesh Room::carve(const ChassisPlan& plan) const {
    const Grid& grid = layout_.views.grid();
    std::vector<float> field(Contour::index(grid, grid.size - 1) + 1);
    for (Cell cell{0}; cell.z < grid.size.z; ++cell.z) {
        for (cell.x = 0; cell.x < grid.size.x; ++cell.x) {
            float over_floor_m = nothing_m;
            for (cell.y = 0; cell.y < grid.size.y; ++cell.y) {
                const Vec3 at = grid.point(cell);
                const float room_m = clearance_m(cell, at);
                over_floor_m = std::max(over_floor_m, room_m - wall_m());
                float solid_m = room_m;
                if (room_m > -wall_m()) {
                    solid_m = std::min({room_m, depth_in(plan.filled, at), -depth_in(plan.openings, at),
                                        -std::min(depth_in(plan.wells, at), over_floor_m)});
                }
                field[Contour::index(grid, cell)] = std::max(solid_m, -2 * wall_m());
            }
        }
    }
    const Contour contour(grid, field);
    return with_creases(contour.positions,
                        simplified(contour.positions, contour.indices, simplify_error_steps * grid.step_m, false));
}

} // namespace crumple::bake::panels
