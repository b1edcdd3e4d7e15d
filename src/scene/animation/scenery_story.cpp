#include "scene/animation/scenery_story.hpp"

#include "formats/shape_mesh.hpp"

#include <algorithm>
#include <utility>

namespace crumple::scene {
namespace {

// A prop that is being dented takes a new mesh no more often than this.
constexpr float shortest_shape_s = 0.25F;
constexpr float scenery_roughness = 0.9F;

// About the mean of the renderer's look.
Vec3 colour_of(SurfaceId surface) {
    switch (surface) {
        case SurfaceId::concrete:
            return {0.3F, 0.285F, 0.26F};
        case SurfaceId::cobbles:
            return {0.16F, 0.15F, 0.14F};
        case SurfaceId::gravel:
            return {0.27F, 0.24F, 0.195F};
        case SurfaceId::dirt:
            return {0.21F, 0.13F, 0.075F};
        case SurfaceId::grass:
            return {0.08F, 0.12F, 0.028F};
        case SurfaceId::sand:
            return {0.5F, 0.36F, 0.195F};
        case SurfaceId::mud:
            return {0.075F, 0.046F, 0.025F};
        case SurfaceId::snow:
            return {0.8F, 0.85F, 0.95F};
        case SurfaceId::ice:
            return {0.22F, 0.34F, 0.43F};
        default:
            return Vec3(0.07F);
    }
}

Mesh coloured(const Shape& shape, Vec3 colour) {
    formats::ShapeMesh made = formats::mesh_of_shape(shape);
    std::vector<Vec4> colours(made.positions_m.size(), Vec4(colour, 1));
    return {.positions = std::move(made.positions_m),
            .normals = std::move(made.normals),
            .colours = std::move(colours),
            .indices = std::move(made.indices)};
}

Mesh mesh_of(const PropView& prop) {
    Mesh mesh = coloured(*prop.shape, prop.surface ? colour_of(*prop.surface) : prop.colour);
    const auto* field = std::get_if<HeightField>(prop.shape.get());
    const int cells = field != nullptr ? field->samples - 1 : 0;
    if (cells < 1 || !prop.cells || std::ssize(*prop.cells) != std::ptrdiff_t{cells} * cells) return mesh;
    for (int vertex = 0; vertex < std::ssize(mesh.colours); ++vertex) {
        const glm::ivec2 cell = glm::min(glm::ivec2(vertex % field->samples, vertex / field->samples), cells - 1);
        mesh.colours[vertex] = Vec4(colour_of((*prop.cells)[cell.y * cells + cell.x]), 1);
    }
    return mesh;
}

// A fan to every sample of the rim, so that no pinholes open beside a full tile.
TriangleMesh level_tile(float height_m) {
    constexpr std::uint32_t rim = 4 * tile_cells;
    constexpr std::array<glm::ivec2, 4> steps = {{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    TriangleMesh fan;
    glm::ivec2 sample(0);
    for (std::uint32_t at = 0; at < rim; ++at) {
        const Vec2 place_m = Vec2(sample) * terrain_cell_m;
        fan.vertices_m.emplace_back(place_m.x, height_m, place_m.y);
        fan.indices.insert(fan.indices.end(), {rim, at, (at + 1) % rim});
        sample += steps[at / tile_cells];
    }
    constexpr float middle_m = 0.5F * tile_cells * terrain_cell_m;
    fan.vertices_m.emplace_back(middle_m, height_m, middle_m);
    return fan;
}

Mesh mesh_of_tile(const TerrainGround& ground, glm::ivec2 first_cell) {
    HeightField field{tile_cells + 1, terrain_cell_m};
    std::vector<Vec4> colours;
    for (int z = 0; z <= tile_cells; ++z) {
        for (int x = 0; x <= tile_cells; ++x) {
            const glm::ivec2 sample = first_cell + glm::ivec2(x, z);
            field.heights_m.push_back(ground.height_m(sample));
            colours.emplace_back(colour_of(ground.is_dug(sample) ? SurfaceId::dirt : ground.plan->look(sample)), 1);
        }
    }
    const auto is_even = [](const auto& values) { return std::ranges::count(values, values[0]) == std::ssize(values); };
    if (is_even(field.heights_m) && is_even(colours)) return coloured(level_tile(field.heights_m[0]), Vec3(colours[0]));
    Mesh mesh = coloured(field, Vec3(0));
    mesh.colours = std::move(colours);
    return mesh;
}

Mesh mesh_of(const RubblePiece& piece) {
    ConvexHull hull;
    for (int corner = 0; corner < piece.corners; ++corner) {
        const Vec2 top_m = piece.outline_m[corner];
        const Vec2 under_m = piece.underside_m(top_m);
        hull.points_m.emplace_back(top_m.x, piece.thickness_m / 2, top_m.y);
        hull.points_m.emplace_back(under_m.x, -piece.thickness_m / 2, under_m.y);
    }
    return coloured(hull, colour_of(piece.paving == Paving::asphalt ? SurfaceId::tarmac : SurfaceId::concrete));
}

} // namespace

int SceneryStory::add_thing(std::string name, std::shared_ptr<const void> source, Mesh mesh, float time_s) {
    mesh_bytes_ += file_bytes(mesh);
    things_.push_back({std::move(name), std::move(source), std::move(mesh), time_s});
    return static_cast<int>(things_.size()) - 1;
}

// Props have no ids. While their number holds they keep their order, and otherwise their shapes tell them apart.
void SceneryStory::add_props(float time_s, const std::vector<PropView>& props) {
    std::vector<int> last = std::move(props_);
    props_.clear();
    for (std::size_t index = 0; index < props.size(); ++index) {
        const PropView& prop = props[index];
        const auto has_its_shape = [&](int thing) { return thing >= 0 && things_[thing].source == prop.shape; };
        const auto match = last.size() == props.size() ? last.begin() + static_cast<std::ptrdiff_t>(index)
                                                       : std::ranges::find_if(last, has_its_shape);
        int thing = match == last.end() ? -1 : std::exchange(*match, -1);
        if (!has_its_shape(thing)) {
            if (thing >= 0 && things_[thing].born_s > 0 && time_s - things_[thing].born_s < shortest_shape_s) {
                things_[thing].source = prop.shape;
                things_[thing].mesh = mesh_of(prop);
            } else {
                thing = add_thing("prop_" + std::to_string(index), prop.shape, mesh_of(prop), time_s);
            }
        }
        things_[thing].motion.add(time_s, prop.pose);
        props_.push_back(thing);
    }
}

void SceneryStory::add_ground(float time_s, const TerrainGround& ground, std::size_t most_bytes) {
    tiles_.resize(ground.tiles.size(), -1);
    for (int tile = 0; tile < std::ssize(tiles_) && mesh_bytes_ <= most_bytes; ++tile) {
        const glm::ivec2 first_cell = glm::ivec2(tile % ground.plan->tiles.x, tile / ground.plan->tiles.x) * tile_cells;
        int& thing = tiles_[tile];
        if (thing < 0 || things_[thing].source != ground.tiles[tile])
            thing = add_thing("ground_" + std::to_string(tile), ground.tiles[tile], mesh_of_tile(ground, first_cell),
                              time_s);
        const Vec2 corner_m = ground.plan->place_m(first_cell);
        things_[thing].motion.add(time_s, {Vec3(corner_m.x, 0, corner_m.y)});
    }
}

void SceneryStory::add_rubble(float time_s, const Rubble& rubble) {
    for (std::size_t index = 0; index < rubble.pieces.size(); ++index) {
        const RubblePiece& piece = rubble.pieces[index];
        const Vec2 centre_m = rubble.crater.centre_m;
        const auto [entry, is_new] =
            rubble_.try_emplace({centre_m.x, centre_m.y, piece.home_m.x, piece.home_m.y, static_cast<float>(index)});
        if (is_new) entry->second = add_thing("rubble", nullptr, mesh_of(piece), time_s);
        things_[entry->second].motion.add(time_s, piece.pose);
    }
}

void SceneryStory::add(float time_s, const Frame& frame, std::size_t most_bytes) {
    add_props(time_s, frame.props);
    if (frame.terrain && frame.terrain->ground) {
        add_ground(time_s, *frame.terrain->ground, most_bytes);
        for (const auto& rubble : frame.terrain->rubble) add_rubble(time_s, *rubble);
    }
    for (Thing& thing : things_) thing.motion.hide_if_absent(time_s);
}

std::size_t SceneryStory::bytes() const {
    std::size_t total = mesh_bytes_;
    for (const Thing& thing : things_) total += thing.motion.bytes();
    return total;
}

void SceneryStory::write(AnimatedModel& file) const {
    const int material = static_cast<int>(file.model.materials.size());
    file.model.materials.push_back({.name = "scenery", .roughness = scenery_roughness});
    for (const Thing& thing : things_) {
        const int node = thing.motion.add_node(file, thing.name);
        file.model.nodes[node].meshes.emplace_back(thing.mesh).material = material;
    }
}

} // namespace crumple::scene
