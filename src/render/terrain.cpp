#include "render/terrain.hpp"

#include "ground/layout.hpp"
#include "ground/strips.hpp"
#include "render/looks.hpp"

#include <algorithm>

namespace crumple::render {
namespace {

constexpr float crack_pull = 0.0004F;

std::vector<Vec2> tile_levels_m(const TerrainPlan& plan) {
    std::vector<Vec2> levels_m;
    ground::for_each_in({0, 0}, plan.tiles - 1, [&](glm::ivec2 tile) {
        Vec2& range_m = levels_m.emplace_back(infinity, -infinity);
        ground::for_each_in(tile * tile_cells, (tile + 1) * tile_cells, [&](glm::ivec2 sample) {
            const float height_m = plan.height_m(sample);
            range_m = {std::min(range_m.x, height_m), std::max(range_m.y, height_m)};
        });
    });
    return levels_m;
}

bool is_paved(SurfaceId look) {
    return look == SurfaceId::tarmac || look == SurfaceId::wet_tarmac || look == SurfaceId::concrete;
}

// As in shaders/crust.glsl.
Program& use_top(const Pass& pass, SurfaceId look, bool covers, std::span<const Marking> markings,
                 const TerrainPlan& plan) {
    const bool painted = is_paved(look) && !markings.empty();
    std::string defines = "#define CRUST\n";
    if (covers) defines += is_paved(look) ? "#define COVER\n#define CLEAN_EDGE\n" : "#define COVER\n";
    if (painted) defines += "#define PAINTED\n";
    Program& program = use_look(pass, look, defines);
    if (!painted) return program;
    program.set("marking_count", static_cast<float>(markings.size()));
    for (std::size_t index = 0; index < markings.size(); ++index) {
        const Marking& marking = markings[index];
        const ground::Rectangle box(marking.strip);
        const auto row = [&](std::size_t offset) { return "markings[" + std::to_string(3 * index + offset) + "]"; };
        const float period_m = marking.dash_m + marking.gap_m;
        program.set(row(0).c_str(), Vec4(marking.strip.from_m - plan.place_m({0, 0}), box.along));
        program.set(row(1).c_str(), Vec4(2.0F * box.half_m, period_m, marking.dash_m / period_m));
        program.set(row(2).c_str(), Vec4(marking.colour, 0));
    }
    return program;
}

Program& use_strata(const Pass& pass) {
    return use_named_look(pass, "strata", "#define CRUST\n#define STRATA\n");
}

void place(Program& program, const Pass& pass, Vec3 origin_m, float pull = 0) {
    program.set("placement", pass.placement({origin_m}));
    set_pull(program, pull);
}

// Slabs carry off the paint that was on them.
std::vector<Marking> markings_near(const TerrainPlan& plan, const Crater& crater) {
    const float reach_m = 1.2F * crater.radius_m + 1;
    const ground::Rectangle middle(Strip{crater.centre_m - Vec2(0, 0.1F), crater.centre_m + Vec2(0, 0.1F), 0});
    std::vector<Marking> near;
    ground::for_tiles_near(plan, middle, reach_m, [&](glm::ivec2 first) {
        for (const Marking& marking : plan.markings[plan.tile_index(first)]) {
            const bool known = std::ranges::any_of(near, [&](const Marking& other) {
                return other.strip.from_m == marking.strip.from_m && other.strip.to_m == marking.strip.to_m;
            });
            if (!known && std::ssize(near) < most_tile_markings &&
                ground::Rectangle(marking.strip).distance_m(crater.centre_m) < reach_m)
                near.push_back(marking);
        }
    });
    return near;
}

} // namespace

void Terrain::prepare(const Frame& frame) {
    view_ = frame.terrain;
    levels_m_.drop_dead();
    for (auto& cache : tiles_) cache.drop_dead();
    heaps_.drop_dead();
}

const std::vector<Vec2>& Terrain::levels_m() {
    return levels_m_.get(view_->ground->plan, [&] { return tile_levels_m(*view_->ground->plan); });
}

const Terrain::Tile& Terrain::tile_at(glm::ivec2 first_cell, const Pass& pass) {
    const TerrainGround& ground = *view_->ground;
    const auto& source = ground.tiles[ground.plan->tile_index(first_cell)];
    const bool cracked = is_cracked(pass) && !source->craters.empty();
    return tiles_[cracked ? 1 : 0].get(source, [&] {
        Tile tile{mesh_tile(ground, first_cell, cracked)};
        TileMesh& mesh = tile.mesh;
        tile.bounds_m = mesh.top.bounds_m();
        tile.bounds_m.add(mesh.dug.bounds_m());
        tile.top = mesh.top.upload_with_crust();
        tile.dug = mesh.dug.upload_with_crust();
        for (std::size_t layer = 0; layer < mesh.layers.size(); ++layer) {
            tile.top.add_triangles(mesh.layer_indices[layer]);
            if (layer > 0) upload_cover(tile.covers.emplace_back(), mesh.layers[layer], cover_cells);
            mesh.layers[layer] = {mesh.layers[layer].surface};
        }
        for (const TileMesh::Cracks& cracks : mesh.cracks) {
            tile.cracks.emplace_back().set_attribute(0, cracks.pavement.positions_m);
            tile.cracks.back().add_triangles(cracks.pavement.indices);
        }
        return tile;
    });
}

// With the index of each.
std::vector<std::pair<const Terrain::Tile*, std::size_t>> Terrain::tiles_in_view(const Pass& pass) {
    const TerrainGround& ground = *view_->ground;
    const TerrainPlan& plan = *ground.plan;
    const std::vector<Vec2>& all_levels_m = levels_m();
    std::vector<std::pair<const Tile*, std::size_t>> seen;
    ground::for_each_in({0, 0}, plan.tiles - 1, [&](glm::ivec2 at) {
        const std::size_t index = plan.tile_index(at * tile_cells);
        const Vec2 low_m = plan.place_m(at * tile_cells);
        const Vec2 level_m = all_levels_m[index];
        Bounds most_m{{low_m.x, level_m.x, low_m.y}, {low_m.x + tile_m, level_m.y, low_m.y + tile_m}};
        if (!ground.tiles[index]->craters.empty()) most_m.low.y -= greatest_depth_m;
        if (!ground.tiles[index]->curbs.empty()) most_m = most_m.grown(ground::longest_run_m / 2);
        if (!pass.sees({}, most_m)) return;
        const Tile& tile = tile_at(at * tile_cells, pass);
        if (pass.sees({tile.mesh.origin_m}, tile.bounds_m)) seen.emplace_back(&tile, index);
    });
    return seen;
}

const Terrain::Heap& Terrain::heap_of(const std::shared_ptr<const Rubble>& rubble) {
    return heaps_.get(rubble, [&] {
        const TerrainPlan& plan = *view_->ground->plan;
        const RubbleMesh mesh = mesh_rubble(*rubble, plan);
        Heap heap{{mesh.origin_m}, mesh.broken.bounds_m(), {}, markings_near(plan, rubble->crater)};
        heap.meshes.emplace_back(std::nullopt, mesh.broken.upload_with_crust());
        if (!mesh.asphalt.indices.empty())
            heap.meshes.emplace_back(SurfaceId::tarmac, mesh.asphalt.upload_with_crust());
        if (!mesh.concrete.indices.empty())
            heap.meshes.emplace_back(SurfaceId::concrete, mesh.concrete.upload_with_crust());
        return heap;
    });
}

std::vector<Terrain::Ground> Terrain::ground_under(const Bounds& region_m, const Pass& pass) {
    std::vector<Ground> under;
    if (!view_) return under;
    const TerrainPlan& plan = *view_->ground->plan;
    const Vec2 low_m = glm::max(ground::on_map(region_m.low), plan.place_m({0, 0}));
    const Vec2 high_m = glm::min(ground::on_map(region_m.high), plan.place_m(plan.tiles * tile_cells));
    if (!(low_m.x < high_m.x && low_m.y < high_m.y)) return under;
    const glm::ivec2 last = glm::min(plan.cell_at(high_m) / tile_cells, plan.tiles - 1);
    ground::for_each_in(plan.cell_at(low_m) / tile_cells, last, [&](glm::ivec2 at) {
        const Tile& tile = tile_at(at * tile_cells, pass);
        const Vec3 origin_m = tile.mesh.origin_m;
        const std::size_t index = plan.tile_index(at * tile_cells);
        // A tile that has been dug away from under the region still counts.
        if (region_m.high.y >= origin_m.y + tile.bounds_m.low.y && region_m.low.y <= levels_m()[index].y)
            under.push_back({view_->ground->tiles[index], &tile.mesh});
    });
    return under;
}

void Terrain::draw_shadows(const Pass& pass) {
    if (!view_) return;
    constexpr float least_relief_m = 0.4F;
    Program& program = pass.programs.use("depth.glsl");
    for (const auto& [tile, index] : tiles_in_view(pass)) {
        program.set("to_sun_clip", pass.to_clip * pass.placement({tile->mesh.origin_m}));
        if (tile->bounds_m.size().y > least_relief_m || !view_->ground->tiles[index]->craters.empty()) tile->top.draw();
        tile->dug.draw();
    }
    for (const auto& rubble : view_->rubble) {
        const Heap& heap = heap_of(rubble);
        if (!pass.sees(heap.pose, heap.bounds_m)) continue;
        program.set("to_sun_clip", pass.to_clip * pass.placement(heap.pose));
        for (const auto& [surface, mesh] : heap.meshes) mesh.draw();
    }
}

void Terrain::draw_top(const Tile& tile, std::span<const Marking> markings, const Pass& pass) const {
    const TerrainPlan& plan = *view_->ground->plan;
    for (std::size_t layer = 0; layer < tile.mesh.layers.size(); ++layer) {
        if (tile.mesh.layer_indices[layer].empty()) continue;
        Program& program = use_top(pass, tile.mesh.layers[layer].surface, layer > 0, markings, plan);
        place(program, pass, tile.mesh.origin_m);
        if (layer > 0) {
            begin_blending();
            glDepthMask(GL_TRUE);
            program.set("cover_cell_m", terrain_cell_m);
            program.set("cover_width_m", cover_cells * terrain_cell_m);
            program.set("cover_corner_m",
                        ground::on_map(tile.mesh.origin_m - plan.corner_m) - cover_margin_cells * terrain_cell_m);
            bind_texture(Unit::cover, tile.covers[layer - 1]);
        }
        tile.top.draw(static_cast<int>(layer) + 1);
    }
    end_blending();
}

void Terrain::draw_cracks(const Tile& tile, const Pass& pass) {
    for (std::size_t index = 0; index < tile.cracks.size(); ++index) {
        const CrackPlacement& placement = tile.mesh.cracks[index].placement;
        std::optional<GpuTexture>& map = crack_maps_[placement.variant];
        const bool is_new = !map;
        bind_texture(Unit::base, is_new ? map.emplace() : *map);
        if (is_new) {
            glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, CrackPattern::size_px, CrackPattern::size_px, 0, GL_RED,
                         GL_UNSIGNED_BYTE, crack_pattern(placement.variant).shade.data());
            glGenerateMipmap(GL_TEXTURE_2D);
            set_clamped_filter(GL_LINEAR_MIPMAP_NEAREST);
        }
        Program& program = pass.programs.use("pavement_cracks.glsl");
        place(program, pass, tile.mesh.origin_m, crack_pull);
        program.set("pattern", Vec4(placement.centre_m - ground::on_map(tile.mesh.origin_m),
                                    placement.axis_per_m / (2 * CrackPattern::reach)));
        tile.cracks[index].draw();
    }
}

void Terrain::draw(const Pass& pass) {
    if (!view_) return;
    const TerrainPlan& plan = *view_->ground->plan;
    for (const auto& rubble : view_->rubble) {
        const Heap& heap = heap_of(rubble);
        if (!pass.sees(heap.pose, heap.bounds_m)) continue;
        for (const auto& [surface, mesh] : heap.meshes) {
            place(surface ? use_top(pass, *surface, false, heap.markings, plan) : use_strata(pass), pass,
                  heap.pose.position_m);
            mesh.draw();
        }
    }
    const auto tiles = tiles_in_view(pass);
    for (const auto& [tile, index] : tiles) draw_top(*tile, plan.markings[index], pass);
    for (const auto& [tile, index] : tiles) {
        if (tile->mesh.dug.indices.empty()) continue;
        place(use_strata(pass), pass, tile->mesh.origin_m);
        tile->dug.draw();
    }
    // Twice the product of the pattern and the picture, so that it can lighten as well as darken.
    begin_blending();
    glBlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    for (const auto& [tile, index] : tiles) draw_cracks(*tile, pass);
    end_blending();
}

} // namespace crumple::render
