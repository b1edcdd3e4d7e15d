#include "ground/ground.hpp"

#include <algorithm>
#include <cmath>

namespace crumple::ground {
namespace {

constexpr float largest_patch_m = 100'000;

Status check_figures(const SurfaceDef& surface) {
    struct Figure {
        const char* name;
        float value;
        int most;
    };
    for (const Figure& figure :
         {Figure{"peak_grip", surface.peak_grip, 5}, Figure{"sliding_grip", surface.sliding_grip, 5},
          Figure{"stiffness", surface.stiffness, 5}, Figure{"rolling_resistance", surface.rolling_resistance, 1},
          Figure{"bogging_per_s", surface.bogging_per_s, 20}, Figure{"roughness", surface.roughness, 1}}) {
        if (figure.value >= 0 && figure.value <= static_cast<float>(figure.most)) continue;
        return Error{"surface \"" + surface.name + "\": " + figure.name + " must be from 0 to " +
                     std::to_string(figure.most)};
    }
    return {};
}

} // namespace

Ground::Ground() : surfaces_(builtin_surfaces().begin(), builtin_surfaces().end()) {
    // There is room for every id, so that references to a surface stay valid.
    surfaces_.reserve(rows_.size());
    for (std::size_t row = 0; row < surfaces_.size(); ++row) rows_[row] = static_cast<std::uint8_t>(row);
}

Status Ground::define(const SurfaceDef& surface) {
    const std::string subject = "surface \"" + surface.name + "\": ";
    if (surface.name.empty()) return Error{"a surface needs a name"};
    if (surface.id < SurfaceId::first_custom) return Error{subject + "a game's own ids are from 128 to 255"};
    if (builtin_surface(surface.look).id != surface.look) return Error{subject + "its look must be a built-in surface"};
    if (static_cast<int>(surface.surface_class) >= surface_class_count) return Error{subject + "its class is unknown"};
    for (const SurfaceDef& other : surfaces_) {
        if (other.name == surface.name && other.id != surface.id) return Error{subject + "that name is taken"};
    }
    if (Status status = check_figures(surface); !status) return status;

    std::uint8_t& row = rows_[static_cast<std::size_t>(surface.id)];
    if (row == 0) {
        row = static_cast<std::uint8_t>(surfaces_.size());
        surfaces_.emplace_back();
    }
    surfaces_[row] = surface;
    patches_.change_look(surface.id, surface.look);
    return {};
}

SurfaceId Ground::known(SurfaceId id) const {
    return id == SurfaceId::tarmac || rows_[static_cast<std::size_t>(id)] != 0 ? id : SurfaceId::tarmac;
}

Status Ground::check_paintable(SurfaceId id) const {
    if (surface(id).patch_only) return Error{"\"" + surface(id).name + "\" exists only as a patch; use add_patch"};
    return {};
}

void Ground::pass_paint_down(BodyId from) {
    std::vector<BodyId> waiting{from};
    while (!waiting.empty()) {
        Body& body = bodies_[waiting.back().value];
        waiting.pop_back();
        if (!body.painted) body.surface = body.parent ? bodies_[body.parent.value].surface : SurfaceId::tarmac;
        waiting.insert(waiting.end(), body.children.begin(), body.children.end());
    }
}

Status Ground::paint(BodyId body, SurfaceId surface) {
    if (!body) return Error{"there is no body to paint"};
    if (Status status = check_paintable(surface); !status) return status;
    bodies_[body.value].surface = surface;
    bodies_[body.value].painted = true;
    pass_paint_down(body);
    return {};
}

Status Ground::paint_terrain(BodyId body, const Pose& pose, TerrainSurfaces terrain, bool follows) {
    if (!(terrain.cell_m > 0) || !std::isfinite(terrain.cell_m)) return Error{"terrain cells need a size above zero"};
    if (terrain.columns <= 0 || terrain.cells.empty() || terrain.cells.size() % terrain.columns != 0) {
        return Error{"terrain has " + std::to_string(terrain.cells.size()) + " cells, which do not make rows of " +
                     std::to_string(terrain.columns)};
    }
    for (const SurfaceId cell : terrain.cells) {
        if (surface(cell).patch_only) return check_paintable(cell);
    }
    Body& record = bodies_[body.value];
    remove_terrain(record);
    record.terrain = static_cast<int>(terrains_.size());
    const int rows = static_cast<int>(terrain.cells.size()) / terrain.columns;
    terrains_.push_back({body, pose, std::move(terrain), rows});
    if (follows) followed_.push_back(body);
    return {};
}

void Ground::remove_terrain(Body& body) {
    if (body.terrain < 0) return;
    std::erase(followed_, terrains_[body.terrain].body);
    bodies_[terrains_.back().body.value].terrain = body.terrain;
    std::swap(terrains_[body.terrain], terrains_.back());
    terrains_.pop_back();
    body.terrain = -1;
}

void Ground::unpaint(BodyId body) {
    const auto found = bodies_.find(body.value);
    if (found == bodies_.end()) return;
    remove_terrain(found->second);
    found->second.painted = false;
    pass_paint_down(body);
    if (!found->second.parent && found->second.children.empty()) bodies_.erase(found);
}

Status Ground::set_parent(BodyId body, BodyId parent) {
    if (!body) return Error{"there is no body to give a parent"};
    for (BodyId ancestor = parent; ancestor; ancestor = bodies_[ancestor.value].parent) {
        if (ancestor == body) return Error{"a body cannot be its own ancestor"};
    }
    Body& record = bodies_[body.value];
    if (record.parent) std::erase(bodies_[record.parent.value].children, body);
    record.parent = parent;
    if (parent) bodies_[parent.value].children.push_back(body);
    pass_paint_down(body);
    return {};
}

Result<PatchId> Ground::add_patch(const PatchDef& patch, const Pose& carrier) {
    const Vec3 size_m = patch.size_m;
    if (!(size_m.x > 0 && size_m.y >= 0 && size_m.z > 0) ||
        std::max({size_m.x, size_m.y, size_m.z}) > largest_patch_m) {
        return Error{"a patch's width and length must be above zero, and no side may be over 100 km"};
    }
    const float turn_length = glm::length(patch.pose.rotation);
    if (!std::isfinite(glm::length(patch.pose.position_m) + turn_length) || turn_length == 0) {
        return Error{"a patch's pose must be a finite position and a rotation"};
    }
    return patches_.add(patch, surface(patch.surface).look, carrier);
}

void Ground::update(const Host& host) {
    patches_.follow_bodies(host);
    for (std::size_t index = followed_.size(); index-- > 0;) {
        Terrain& terrain = terrains_[bodies_[followed_[index].value].terrain];
        if (host.has_body(terrain.body)) {
            terrain.pose = host.state(terrain.body).pose;
        } else {
            remove_terrain(bodies_[terrain.body.value]);
        }
    }
}

void Ground::shift(Vec3 by_m) {
    patches_.shift(by_m);
    for (Terrain& terrain : terrains_) terrain.pose.position_m += by_m;
}

Footing Ground::footing_at(BodyId body, Vec3 point_m) const {
    if (const Footing* patch = patches_.top_at(point_m)) return {known(patch->surface), patch->raised_m};
    const auto found = bodies_.find(body.value);
    if (found == bodies_.end()) return {};
    if (found->second.terrain >= 0) {
        const Terrain& terrain = terrains_[found->second.terrain];
        const Vec3 cell = terrain.pose.to_local(point_m) / terrain.grid.cell_m;
        if (cell.x >= 0 && cell.z >= 0 && cell.x < static_cast<float>(terrain.grid.columns) &&
            cell.z < static_cast<float>(terrain.rows)) {
            return {
                known(terrain.grid.cells[static_cast<int>(cell.z) * terrain.grid.columns + static_cast<int>(cell.x)])};
        }
    }
    return {known(found->second.surface)};
}

} // namespace crumple::ground
