#include "scene/scene_terrain.hpp"

#include "scene/scene_props.hpp"

#include <crumple/terrain.hpp>

#include <algorithm>

namespace crumple::scene {
namespace {

using formats::TomlTable;

constexpr std::size_t most_blasts = 10000;

Vec2 required_pair(const TomlTable& table, std::string_view key, float low, float high) {
    table.require(key);
    const std::vector<float> values = *table.numbers(key, low, high);
    if (values.size() != 2) table.refuse(key, "must have two numbers, x and z");
    return {values[0], values[1]};
}

Strip read_strip(const TomlTable& table, float width_m) {
    return {required_pair(table, "from_m", -farthest_m, farthest_m),
            required_pair(table, "to_m", -farthest_m, farthest_m),
            table.number("width_m", 0.01F, farthest_m).value_or(width_m)};
}

StreetDef read_street(const TomlTable& table) {
    StreetDef street;
    street.road = read_strip(table, street.road.width_m);
    street.surface = read_surface(table).value_or(street.surface);
    street.lanes = table.integer("lanes", 0, 12).value_or(street.lanes);
    street.sidewalk_m = table.number("sidewalk_m", 0, 30).value_or(street.sidewalk_m);
    street.crosswalks_m = table.numbers("crosswalks_m", 0, farthest_m).value_or(street.crosswalks_m);
    street.manhole_spacing_m = table.number("manhole_spacing_m", 0, farthest_m).value_or(0);
    street.lamp_spacing_m = table.number("lamp_spacing_m", 0, farthest_m).value_or(0);
    return street;
}

Marking read_marking(const TomlTable& table) {
    Marking marking{read_strip(table, 0.12F)};
    marking.dash_m = table.number("dash_m", 0.01F, farthest_m).value_or(marking.dash_m);
    marking.gap_m = table.number("gap_m", 0, farthest_m).value_or(marking.gap_m);
    marking.colour = read_colour(table).value_or(marking.colour);
    return marking;
}

TimedBlast read_blast(const TomlTable& table) {
    table.require("position_m");
    TimedBlast timed{table.number("at_s", 0, 3600).value_or(0), {*table.vector("position_m", -farthest_m, farthest_m)}};
    BlastDef& def = timed.def;
    def.radius_m = table.number("radius_m", least_crater_radius_m, greatest_crater_radius_m).value_or(def.radius_m);
    def.strength = table.number("strength", 0, 10).value_or(def.strength);
    def.seed = table.integer("seed", 0, std::numeric_limits<int>::max()).value_or(0);
    return timed;
}

// Four slabs of the level ground, in place of the one.
std::vector<SceneProp> ground_around(const SceneProp& ground, const TerrainDef& terrain) {
    const Vec3 size_m = std::get<Box>(ground.body.shape).size_m;
    const Vec2 outer_m = 0.5F * Vec2(size_m.x, size_m.z);
    const Vec2 corner_m(terrain.corner_m.x, terrain.corner_m.z);
    const Vec2 low_m = glm::clamp(corner_m, -outer_m, outer_m);
    const Vec2 high_m = glm::clamp(corner_m + Vec2(terrain.tiles) * tile_m, -outer_m, outer_m);
    std::vector<SceneProp> slabs;
    for (const Vec4 box_m :
         {Vec4(-outer_m, low_m.x, outer_m.y), Vec4(high_m.x, -outer_m.y, outer_m),
          Vec4(low_m.x, -outer_m.y, high_m.x, low_m.y), Vec4(low_m.x, high_m.y, high_m.x, outer_m.y)}) {
        if (std::min(box_m.z - box_m.x, box_m.w - box_m.y) < 0.01F) continue;
        BodyDef& body = slabs.emplace_back(ground).body;
        body.shape = Box{{box_m.z - box_m.x, size_m.y, box_m.w - box_m.y}};
        body.state.pose.position_m += 0.5F * Vec3(box_m.x + box_m.z, 0, box_m.y + box_m.w);
    }
    return slabs;
}

} // namespace

void read_terrain(const TomlTable& root, const std::filesystem::path& folder, Scene& scene) {
    for (const TomlTable& table : root.tables("blast")) scene.blasts.push_back(read_blast(table));
    if (scene.blasts.size() > most_blasts) root.refuse("blast", "appears more than 10,000 times");
    std::ranges::stable_sort(scene.blasts, {}, &TimedBlast::at_s);

    TerrainDef terrain;
    for (const TomlTable& table : root.tables("area")) {
        table.require("width_m");
        terrain.areas.push_back({read_strip(table, 0), read_surface(table).value_or(TerrainArea{}.surface)});
    }
    for (const TomlTable& table : root.tables("street")) terrain.streets.push_back(read_street(table));
    for (const TomlTable& table : root.tables("marking")) terrain.markings.push_back(read_marking(table));
    for (const TomlTable& table : root.tables("street_piece")) {
        SceneProp prop = read_prop(table, folder);
        if (prop.body.motion != Motion::fixed)
            table.refuse("shape", "of a street piece is fixed: it has no mass or speed");
        terrain.pieces.push_back(
            {std::move(prop.body.shape), prop.body.state.pose, prop.colour, table.flag("solid").value_or(true)});
    }

    const std::optional<TomlTable> table = root.table("terrain");
    if (!table) {
        for (const char* key : {"area", "street", "marking", "street_piece"}) {
            if (root.has(key)) root.refuse(key, "needs a [terrain] to lie on");
        }
        return;
    }
    if (table->has("size_m"))
        terrain.tiles = glm::ceil(required_pair(*table, "size_m", 1, most_terrain_tiles * tile_m) / tile_m);
    terrain.corner_m = table->vector("position_m", -farthest_m, farthest_m).value_or(Vec3(0)) -
                       0.5F * tile_m * Vec3(terrain.tiles.x, 0, terrain.tiles.y);
    terrain.surface = read_surface(*table).value_or(terrain.surface);
    if (!scene.props.empty()) {
        const std::optional<TomlTable> ground = root.table("ground");
        if (!ground || !ground->has("surface")) scene.props.front().surface = terrain.surface;
        scene.props = ground_around(scene.props.front(), terrain);
    }
    scene.terrain = std::make_shared<const TerrainDef>(std::move(terrain));
}

} // namespace crumple::scene
