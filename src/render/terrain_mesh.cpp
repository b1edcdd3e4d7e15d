// The top of a tile is cut along a ragged line near where the dug depth passes 9 cm, and a wall hangs from the cut.
// That shows the pavement's thickness, which the half-metre triangles that collide cannot.
#include "render/terrain_mesh.hpp"

#include "core/random.hpp"
#include "ground/strips.hpp"

#include <algorithm>

namespace crumple::render {
namespace {

constexpr int cuts = 4; // along each side of a cell that a broken edge crosses
constexpr float shallowest_floor_m = 0.16F;
constexpr float intact_m = 0.065F; // this far from an edge, the top shows nothing of it
// Neighbours overlap by this, so that no pinholes open where a corner meets a side.
constexpr float overlap_m = 0.0005F;

// From 0 to 1, and flat within triangles, so that its contours have corners.
float faceted_noise(Vec2 at) {
    const glm::ivec2 cell = glm::floor(at);
    const Vec2 inside = glm::fract(at);
    const auto value = [](glm::ivec2 corner) {
        return Random(static_cast<std::uint64_t>(corner.x) * 0x10001F + static_cast<std::uint64_t>(corner.y)).unit();
    };
    const float middle = value(cell + (inside.x > inside.y ? glm::ivec2(1, 0) : glm::ivec2(0, 1)));
    return value(cell) + (middle - value(cell)) * std::max(inside.x, inside.y) +
           (value(cell + 1) - middle) * std::min(inside.x, inside.y);
}

// The gentler of the slopes on either side, so that the step under a curb does not shade the road.
float gentler(float first, float second) {
    if (first * second <= 0) return 0;
    return 2 * first * second / (first + second);
}

class TileMesher {
public:
    TileMesher(const TerrainGround& ground, glm::ivec2 first, bool cracked)
        : ground_(ground), plan_(*ground.plan), tile_(*ground.tiles[plan_.tile_index(first)]), first_(first) {
        const Vec2 corner_m = plan_.place_m(first);
        mesh_.origin_m = {corner_m.x, plan_.height_m(first), corner_m.y};
        if (!cracked) return;
        for (const Crater& crater : tile_.craters) mesh_.cracks.push_back({CrackPlacement(crater)});
    }

    TileMesh make() {
        find_layers();
        ground::for_each_in({0, 0}, glm::ivec2(tile_cells - 1), [&](glm::ivec2 cell) {
            whole_[index_of(cell)] = tile_.craters.empty() || !add_broken(cell);
        });
        ground::for_each_in({0, 0}, glm::ivec2(tile_cells - 1), [&](glm::ivec2 cell) {
            if (whole_[index_of(cell)]) add_whole(cell);
        });
        for (const Curb& curb : tile_.curbs) add_curb(mesh_.dug, curb, mesh_.origin_m);
        std::erase_if(mesh_.cracks, [](const TileMesh::Cracks& cracks) { return cracks.pavement.indices.empty(); });
        return std::move(mesh_);
    }

private:
    // In cells from the tile's corner.
    struct Point {
        Vec2 at{0};
        float inside_m = 0; // about how far it is from a broken edge; negative where the top has gone
    };

    static int index_of(glm::ivec2 cell) { return cell.y * tile_cells + cell.x; }
    Vec2 place_m(Vec2 at) const { return plan_.place_m({0, 0}) + (Vec2(first_) + at) * terrain_cell_m; }
    Vec3 position_m(Vec2 at, float height_m) const {
        return {at.x * terrain_cell_m, height_m - mesh_.origin_m.y, at.y * terrain_cell_m};
    }
    Vec3 top_m(Vec2 at) const { return position_m(at, plan_.height_at_m(place_m(at))); }
    float floor_depth_m(Vec2 at) const { return std::max(ground_.depth_at_m(place_m(at)), shallowest_floor_m); }

    void find_layers() {
        std::vector<SurfaceId> looks;
        Bytes borders_cm;
        ground::for_each_in(first_ - cover_margin_cells, first_ + tile_cells + cover_margin_cells - 1,
                            [&](glm::ivec2 cell) {
                                looks.push_back(plan_.look(cell));
                                borders_cm.push_back(plan_.border_cm[plan_.cell_index(cell)]);
                            });
        mesh_.layers = terrain_layers(looks, cover_cells, borders_cm);
        mesh_.layer_indices.resize(mesh_.layers.size());
        for (std::size_t layer = 0; layer < mesh_.layers.size(); ++layer) {
            for (const int index : mesh_.layers[layer].cells) {
                const glm::ivec2 cell = glm::ivec2(index % cover_cells, index / cover_cells) - cover_margin_cells;
                if (cell == glm::clamp(cell, 0, tile_cells - 1)) layers_[index_of(cell)] |= 1U << layer;
            }
        }
    }

    float inside_m(Vec2 at) const {
        const Vec2 at_m = place_m(at);
        float least_m = 1;
        if (const float depth_m = ground_.depth_at_m(at_m); depth_m > 0) {
            const Vec2 turned(0.8F * at_m.x + 0.6F * at_m.y, 0.8F * at_m.y - 0.6F * at_m.x);
            const float noise = 0.72F * faceted_noise(turned / 0.42F) + 0.28F * faceted_noise(at_m / 0.17F);
            least_m = 2.5F * (glm::mix(0.04F, 0.15F, std::clamp(2 * noise - 0.5F, 0.0F, 1.0F)) - depth_m);
        }
        if (plan_.paving(plan_.cell_at(at_m)) == Paving::none) return least_m;
        for (const TileMesh::Cracks& cracks : mesh_.cracks) {
            const Vec2 on_pattern = cracks.placement.to_pattern(at_m);
            if (glm::length(on_pattern) > CrackPattern::plate_reach) continue;
            least_m = std::min(least_m, 0.1F - 0.2F * crack_pattern(cracks.placement.variant).absent_at(on_pattern));
        }
        return least_m;
    }

    void add_vertex(CrustMesh& mesh, Vec2 at, Vec3 at_m, Vec2 slope, Vec3 crust) const {
        const Vec3 normal = glm::normalize(Vec3(-slope.x, 1, -slope.y));
        mesh.add_vertex(at_m, normal, (Vec2(first_) + at) * terrain_cell_m, glm::normalize(Vec3(1, slope.x, 0)));
        mesh.crust.push_back(crust);
    }

    void add_top_vertex(Point point, Vec2 shift = Vec2(0)) {
        const glm::ivec2 sample = first_ + glm::ivec2(glm::round(point.at));
        const auto slope = [&](glm::ivec2 step) {
            const float height_m = plan_.height_m(sample);
            return gentler(plan_.height_m(sample + step) - height_m, height_m - plan_.height_m(sample - step)) /
                   terrain_cell_m;
        };
        const Vec3 at_m = top_m(point.at) + Vec3(shift.x, 0, shift.y) * terrain_cell_m;
        add_vertex(mesh_.top, point.at + shift, at_m, {slope({1, 0}), slope({0, 1})}, {point.inside_m, 0, 0});
    }

    void add_floor_vertex(Vec2 at, Vec2 shift = Vec2(0)) {
        const auto height_m = [&](Vec2 near) { return top_m(near).y - floor_depth_m(near); };
        const auto slope = [&](Vec2 step) { return (height_m(at + step) - height_m(at - step)) / terrain_cell_m; };
        Vec3 strata(0);
        for (const Vec2 step : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, -1), Vec2(1, 1)})
            strata += 0.25F * strata_at(floor_depth_m(at), plan_.paving(plan_.cell_at(place_m(at + 0.3F * step))));
        const Vec3 at_m = top_m(at) + Vec3(shift.x * terrain_cell_m, -floor_depth_m(at), shift.y * terrain_cell_m);
        add_vertex(mesh_.dug, at + shift, at_m, {slope({0.5F, 0}), slope({0, 0.5F})}, strata);
    }

    // Of the vertices from `first` on.
    static void add_fan(GroundMesh& mesh, std::size_t first) {
        const auto hub = static_cast<std::uint32_t>(first);
        for (std::uint32_t corner = hub + 2; corner < mesh.positions_m.size(); ++corner)
            mesh.indices.insert(mesh.indices.end(), {hub, corner - 1, corner});
    }

    template <class AddVertex>
    static void add_rectangle(GroundMesh& mesh, Vec2 low, Vec2 high, const AddVertex& add) {
        const std::size_t first = mesh.positions_m.size();
        for (const Vec2 corner : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)})
            add(glm::mix(low, high, corner), (2.0F * corner - 1.0F) * (overlap_m / terrain_cell_m));
        add_fan(mesh, first);
    }

    void give_to_layers(glm::ivec2 cell, std::size_t first_index) {
        const auto added = std::span(mesh_.top.indices).subspan(first_index);
        for (std::size_t layer = 0; layer < mesh_.layers.size(); ++layer) {
            std::vector<std::uint32_t>& indices = mesh_.layer_indices[layer];
            if ((layers_[index_of(cell)] >> layer & 1U) != 0) indices.insert(indices.end(), added.begin(), added.end());
        }
    }

    // As the largest flat rectangle that starts at this cell.
    void add_whole(glm::ivec2 low) {
        const auto height_m = [&](glm::ivec2 sample) { return plan_.height_m(first_ + sample); };
        const Vec2 rise_m(height_m(low + glm::ivec2(1, 0)) - height_m(low),
                          height_m(low + glm::ivec2(0, 1)) - height_m(low));
        const auto joins = [&](glm::ivec2 from, glm::ivec2 to) {
            bool all = std::max(to.x, to.y) < tile_cells;
            ground::for_each_in(from, to, [&](glm::ivec2 cell) {
                all = all && whole_[index_of(cell)] && layers_[index_of(cell)] == layers_[index_of(low)];
            });
            ground::for_each_in(from, to + 1, [&](glm::ivec2 sample) {
                all = all && std::abs(height_m(low) + glm::dot(rise_m, Vec2(sample - low)) - height_m(sample)) < 1e-4F;
            });
            return all;
        };
        glm::ivec2 high = low;
        while (joins({high.x + 1, low.y}, {high.x + 1, low.y})) ++high.x;
        while (joins({low.x, high.y + 1}, {high.x, high.y + 1})) ++high.y;
        ground::for_each_in(low, high, [&](glm::ivec2 cell) { whole_[index_of(cell)] = false; });
        const std::size_t first_index = mesh_.top.indices.size();
        add_rectangle(mesh_.top, low, high + 1, [&](Vec2 at, Vec2 shift) { add_top_vertex({at, 1}, shift); });
        give_to_layers(low, first_index);
    }

    void cut_triangle(const std::array<Point, 3>& corners, Paving paving) {
        const std::size_t first_top = mesh_.top.positions_m.size();
        const std::size_t first_floor = mesh_.dug.positions_m.size();
        std::array<std::optional<Vec2>, 2> ends; // where a walk round the corners leaves the top, and comes back
        for (int corner = 0; corner < 3; ++corner) {
            const Point from = corners[corner];
            const Point to = corners[(corner + 1) % 3];
            if (from.inside_m > 0) {
                add_top_vertex(from);
            } else {
                add_floor_vertex(from.at);
            }
            if ((from.inside_m > 0) == (to.inside_m > 0)) continue;
            const Vec2 at = (from.at * to.inside_m - to.at * from.inside_m) / (to.inside_m - from.inside_m);
            add_top_vertex({at, 0});
            add_floor_vertex(at);
            ends[from.inside_m > 0 ? 0 : 1] = at;
        }
        add_fan(mesh_.top, first_top);
        add_fan(mesh_.dug, first_floor);
        if (!ends[0] || !ends[1]) return;
        constexpr float footing_m = 0.02F;
        mesh_.dug.add_wall(top_m(*ends[0]), top_m(*ends[1]),
                           Vec2(floor_depth_m(*ends[0]), floor_depth_m(*ends[1])) + footing_m, paving);
    }

    // `first_index` is where the cell's own triangles start in the top, if it has any.
    void add_cracks(glm::ivec2 cell, std::span<const Point> points, std::optional<std::size_t> first_index) {
        if (plan_.paving(first_ + cell) == Paving::none) return;
        for (auto& [placement, pavement] : mesh_.cracks) {
            const CrackPattern& pattern = crack_pattern(placement.variant);
            const CrackPlacement& laid = placement;
            if (std::ranges::none_of(
                    points, [&](Point point) { return pattern.is_marked(laid.to_pattern(place_m(point.at))); }))
                continue;
            const std::size_t first = pavement.positions_m.size();
            if (first_index) {
                for (const std::uint32_t vertex : std::span(mesh_.top.indices).subspan(*first_index)) {
                    pavement.indices.push_back(pavement.positions_m.size());
                    pavement.positions_m.push_back(mesh_.top.positions_m[vertex]);
                }
                continue;
            }
            for (const Vec2 corner : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)})
                pavement.positions_m.push_back(top_m(Vec2(cell) + corner));
            add_fan(pavement, first);
        }
    }

    // False, and adds only its cracks, if the cell is whole.
    bool add_broken(glm::ivec2 cell) {
        float shallowest_m = infinity;
        ground::for_each_in(first_ + cell, first_ + cell + 1,
                            [&](glm::ivec2 sample) { shallowest_m = std::min(shallowest_m, ground_.depth_m(sample)); });
        if (shallowest_m > shallowest_floor_m) {
            add_rectangle(mesh_.dug, cell, cell + 1, [&](Vec2 at, Vec2 shift) { add_floor_vertex(at, shift); });
            return true;
        }
        std::array<Point, (cuts + 1) * (cuts + 1)> points;
        const auto point = [&](glm::ivec2 at) -> Point& { return points[at.y * (cuts + 1) + at.x]; };
        ground::for_each_in({0, 0}, {cuts, cuts}, [&](glm::ivec2 step) {
            const Vec2 at = Vec2(cell) + Vec2(step) / float{cuts};
            point(step) = {at, inside_m(at)};
        });
        if (std::ranges::all_of(points, [](Point each) { return each.inside_m > intact_m; })) {
            add_cracks(cell, points, std::nullopt);
            return false;
        }
        const std::size_t first_index = mesh_.top.indices.size();
        const Paving paving = plan_.paving(first_ + cell);
        const auto is_intact = [&](glm::ivec2 step) {
            return step.x < cuts &&
                   std::min({point(step).inside_m, point(step + glm::ivec2(0, 1)).inside_m,
                             point(step + glm::ivec2(1, 0)).inside_m, point(step + 1).inside_m}) > intact_m;
        };
        for (int row = 0; row < cuts; ++row) {
            for (glm::ivec2 step(0, row); step.x < cuts; ++step.x) {
                if (!is_intact(step)) {
                    cut_triangle({point(step), point(step + glm::ivec2(0, 1)), point(step + 1)}, paving);
                    cut_triangle({point(step), point(step + 1), point(step + glm::ivec2(1, 0))}, paving);
                    continue;
                }
                const Vec2 from = point(step).at;
                while (is_intact(step + glm::ivec2(1, 0))) ++step.x;
                add_rectangle(mesh_.top, from, point(step + 1).at,
                              [&](Vec2 at, Vec2 shift) { add_top_vertex({at, 1}, shift); });
            }
        }
        give_to_layers(cell, first_index);
        add_cracks(cell, points, first_index);
        return true;
    }

    const TerrainGround& ground_;
    const TerrainPlan& plan_;
    const TerrainTile& tile_;
    glm::ivec2 first_;
    TileMesh mesh_;
    std::array<std::uint32_t, tile_cells * tile_cells> layers_{}; // a bit for each that is drawn on the cell
    std::array<bool, tile_cells * tile_cells> whole_{};           // and not yet meshed
};

} // namespace

TileMesh mesh_tile(const TerrainGround& ground, glm::ivec2 first_cell, bool cracked) {
    return TileMesher(ground, first_cell, cracked).make();
}

} // namespace crumple::render
