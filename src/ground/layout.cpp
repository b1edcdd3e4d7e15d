#include "ground/layout.hpp"

#include "core/geometry.hpp"
#include "ground/strips.hpp"

namespace crumple::ground {
namespace {

constexpr float farthest_m = 1e5F;
constexpr std::size_t most_streets = 500;
constexpr std::size_t most_areas = 2000;
constexpr std::size_t most_markings = 10000;
constexpr float exact_border_m = 1.5F;

using Surfaces = std::array<const SurfaceDef*, 256>;

bool is_between(float value, float low, float high) {
    return value >= low && value <= high;
}

Status check(const Strip& strip) {
    if (!(glm::length(strip.from_m) <= farthest_m && glm::length(strip.to_m) <= farthest_m))
        return Error{"its ends must be finite, and within 100 km"};
    if (glm::distance(strip.from_m, strip.to_m) < 0.05F) return Error{"its ends must be at least 5 cm apart"};
    if (!is_between(strip.width_m, 0.01F, farthest_m)) return Error{"its width must be from 1 cm to 100 km"};
    return {};
}

Status check(SurfaceId surface, const Surfaces& surfaces) {
    const SurfaceDef& def = *surfaces[static_cast<std::size_t>(surface)];
    if (def.patch_only) return Error{"\"" + def.name + "\" exists only as a patch"};
    return {};
}

Status check(const TerrainArea& area, const Surfaces& surfaces) {
    const Status valid = check(area.strip);
    return valid ? check(area.surface, surfaces) : valid;
}

Status check(const StreetDef& street, const Surfaces& surfaces) {
    if (Status valid = check(TerrainArea{street.road, street.surface}, surfaces); !valid) return valid;
    if (!is_between(street.road.width_m, 2, 60)) return Error{"its road must be from 2 to 60 m wide"};
    if (street.lanes < 0 || street.lanes > 12) return Error{"it must have from 0 to 12 lanes"};
    if (street.sidewalk_m != 0 && !is_between(street.sidewalk_m, 1, 30))
        return Error{"its sidewalk must be from 1 to 30 m wide, or 0 for none"};
    for (const float spacing_m : {street.manhole_spacing_m, street.lamp_spacing_m}) {
        if (spacing_m != 0 && !is_between(spacing_m, 2, farthest_m))
            return Error{"its manholes and lamps must be from 2 m to 100 km apart, or 0 for none"};
    }
    if (street.crosswalks_m.size() > 100) return Error{"it may have at most 100 crosswalks"};
    for (const float along_m : street.crosswalks_m) {
        if (!is_between(along_m, 0, glm::distance(street.road.from_m, street.road.to_m)))
            return Error{"its crosswalks must lie between its ends"};
    }
    return {};
}

Status check(const Marking& marking, const Surfaces& /*surfaces*/) {
    if (!is_between(marking.dash_m, 0.01F, farthest_m) || !is_between(marking.gap_m, 0, farthest_m))
        return Error{"its dashes must be from 1 cm to 100 km long, and its gaps from 0 to 100 km"};
    if (!is_finite(marking.colour)) return Error{"its colour must be finite"};
    return check(marking.strip);
}

Status check(const StreetPiece& piece, const Surfaces& /*surfaces*/) {
    if (!(glm::length(piece.pose.position_m) <= farthest_m) ||
        !is_between(glm::length(piece.pose.rotation), 0.9F, 1.1F))
        return Error{"its pose must be a position within 100 km and a unit quaternion"};
    return {};
}

template <class Item>
Status check_each(const std::vector<Item>& items, const std::string& kind, std::size_t most, const Surfaces& surfaces) {
    if (items.size() > most) return Error{"a terrain may have at most " + std::to_string(most) + " " + kind + "s"};
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (const Status valid = check(items[index], surfaces); !valid)
            return Error{kind + " " + std::to_string(index + 1) + ": " + valid.error().message};
    }
    return {};
}

Status check_grid(const TerrainDef& def, const Surfaces& surfaces) {
    if (!(glm::length(def.corner_m) <= farthest_m))
        return Error{"a terrain's corner must be finite, and within 100 km"};
    if (std::min(def.tiles.x, def.tiles.y) < 1 || std::max(def.tiles.x, def.tiles.y) > most_terrain_tiles)
        return Error{"a terrain must have from 1 to 64 tiles along each side"};
    const glm::ivec2 cells = def.tiles * tile_cells;
    if (!def.cells.empty() && std::ssize(def.cells) != cells.x * cells.y)
        return Error{"this terrain needs a surface for each of " + std::to_string(cells.x * cells.y) + " cells"};
    const int samples = (cells.x + 1) * (cells.y + 1);
    if (!def.heights_m.empty() && std::ssize(def.heights_m) != samples)
        return Error{"this terrain needs a height for each of " + std::to_string(samples) + " samples"};
    if (!std::ranges::all_of(def.heights_m, [](float height_m) { return std::abs(height_m) <= 1e4F; }))
        return Error{"a terrain's heights must be finite, and within 10 km"};
    for (const SurfaceId cell : def.cells) {
        if (Status valid = check(cell, surfaces); !valid) return valid;
    }
    return check(def.surface, surfaces);
}

} // namespace

void lay_area(TerrainPlan& plan, const TerrainArea& area) {
    const Rectangle rectangle(area.strip);
    for_tiles_near(plan, rectangle, exact_border_m, [&](glm::ivec2 first) {
        for_each_in(first, first + tile_cells - 1, [&](glm::ivec2 cell) {
            const float outside_m = rectangle.distance_m(plan.place_m(cell) + 0.5F * terrain_cell_m);
            const std::uint8_t edge_cm = std::abs(outside_m) > exact_border_m
                                             ? TerrainPlan::unknown_border
                                             : static_cast<std::uint8_t>(100 * std::abs(outside_m));
            SurfaceId& surface = plan.cells[plan.cell_index(cell)];
            std::uint8_t& border_cm = plan.border_cm[plan.cell_index(cell)];
            if (outside_m < 0) {
                border_cm = surface == area.surface ? std::max(border_cm, edge_cm) : edge_cm;
                surface = area.surface;
            } else if (surface != area.surface) {
                border_cm = std::min(border_cm, edge_cm);
            }
        });
    });
}

void lay_marking(TerrainPlan& plan, const Marking& marking) {
    for_tiles_near(plan, Rectangle(marking.strip), 0.1F,
                   [&](glm::ivec2 first) { plan.markings[plan.tile_index(first)].push_back(marking); });
}

Result<Layout> lay_out(const TerrainDef& def, const Surfaces& surfaces) {
    for (const Status& valid : {check_grid(def, surfaces), check_each(def.areas, "area", most_areas, surfaces),
                                check_each(def.streets, "street", most_streets, surfaces),
                                check_each(def.markings, "marking", most_markings, surfaces),
                                check_each(def.pieces, "street piece", most_markings, surfaces)}) {
        if (!valid) return valid.error();
    }
    Layout layout{{def.corner_m, def.tiles, def.heights_m, def.cells}, {}, def.pieces};
    TerrainPlan& plan = layout.plan;
    const glm::ivec2 cells = def.tiles * tile_cells;
    plan.heights_m.resize((cells.x + 1) * (cells.y + 1));
    plan.cells.resize(cells.x * cells.y, def.surface);
    plan.border_cm.resize(plan.cells.size(), TerrainPlan::unknown_border);
    plan.markings.resize(def.tiles.x * def.tiles.y);
    std::ranges::transform(surfaces, plan.looks.begin(), &SurfaceDef::look);

    for (const TerrainArea& area : def.areas) lay_area(plan, area);
    lay_streets(layout, def.streets);
    for (const Marking& marking : def.markings) lay_marking(plan, marking);
    for (int tile = 0; tile < std::ssize(plan.markings); ++tile) {
        if (std::ssize(plan.markings[tile]) <= most_tile_markings) continue;
        const glm::ivec2 at_m = plan.place_m(glm::ivec2(tile % def.tiles.x, tile / def.tiles.x) * tile_cells);
        return Error{"the 16 m tile that starts at x = " + std::to_string(at_m.x) + ", z = " + std::to_string(at_m.y) +
                     " has more than 32 lines and crosswalks"};
    }
    return layout;
}

} // namespace crumple::ground
