#include "door.hpp"

#include "charts.hpp"

#include <algorithm>

namespace crumple::lab {

Result<Door> Door::take_from(const CarModel& car, int map_size) {
    const auto part = std::ranges::find(car.parts, PartKind::door, &Part::kind);
    if (part == car.parts.end()) return Error{"this car has no door"};

    Door door;
    for (const bool glass : {false, true}) {
        door.solid_index_count_ = static_cast<int>(door.indices_.size());
        for (const CarMesh& mesh : car.meshes) {
            const bool is_intact = (mesh.stages >> static_cast<unsigned>(SwapStage::intact) & 1U) != 0;
            if (mesh.part == part - car.parts.begin() && is_intact && (mesh.role == MeshRole::glass) == glass)
                door.add(mesh, car.materials[mesh.surface.material]);
        }
    }
    if (door.marked_indices_.empty()) return Error{"this car's door has no paint"};
    spread_charts(door.vertices_, door.marked_indices_, map_size);
    return door;
}

void Door::add(const CarMesh& mesh, const Material& material) {
    const Mesh& surface = mesh.surface;
    const bool takes_marks = !mesh.atlas_uvs.empty();
    // The page blends glass in, where glTF transmits light through it.
    Vec4 colour = material.base_colour;
    if (mesh.role == MeshRole::glass) colour = {0.02F * Vec3(colour), 0.45F};
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (const std::uint32_t index : surface.indices) {
        indices_.push_back(first + index);
        if (takes_marks) marked_indices_.push_back(first + index);
    }
    for (std::size_t at = 0; at < surface.positions.size(); ++at) {
        bounds_m_.add(surface.positions[at]);
        vertices_.push_back({.position_m = surface.positions[at],
                             .normal = surface.normals[at],
                             .atlas_uv = takes_marks ? mesh.atlas_uvs[at] : Vec2(0),
                             .colour = colour * (surface.colours.empty() ? Vec4(1) : surface.colours[at]),
                             .metallic = material.metallic,
                             .roughness = material.roughness,
                             .is_paint = mesh.role == MeshRole::paint ? 1.0F : 0.0F,
                             .takes_marks = takes_marks ? 1.0F : 0.0F});
    }
}

Result<Painter> Door::make_painter(int map_size) const {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    for (const Vertex& vertex : vertices_) {
        positions.push_back(vertex.position_m);
        normals.push_back(vertex.normal);
        uvs.push_back(vertex.atlas_uv);
    }
    const PaintMesh mesh{positions, normals, uvs, marked_indices_};
    return Painter::create(std::span(&mesh, 1), map_size);
}

// Möller and Trumbore's test, on every triangle: a door has only a few thousand.
std::optional<Touch> Door::touch(const Ray& ray) const {
    std::optional<Touch> nearest;
    float nearest_distance = infinity;
    for (int at = 0; at < solid_index_count_; at += 3) {
        const Vertex& a = vertices_[indices_[at]];
        const Vertex& b = vertices_[indices_[at + 1]];
        const Vertex& c = vertices_[indices_[at + 2]];
        const Vec3 to_b = b.position_m - a.position_m;
        const Vec3 to_c = c.position_m - a.position_m;
        const Vec3 across = glm::cross(ray.direction, to_c);
        const float facing = glm::dot(to_b, across);
        if (!(facing > 0)) continue;
        const Vec3 offset = ray.from_m - a.position_m;
        const Vec3 turned = glm::cross(offset, to_b);
        const float share_b = glm::dot(offset, across) / facing;
        const float share_c = glm::dot(ray.direction, turned) / facing;
        const float distance = glm::dot(to_c, turned) / facing;
        if (!(share_b >= 0 && share_c >= 0 && share_b + share_c <= 1 && distance > 0 && distance < nearest_distance))
            continue;
        nearest_distance = distance;
        nearest = {ray.from_m + distance * ray.direction,
                   glm::normalize((1 - share_b - share_c) * a.normal + share_b * b.normal + share_c * c.normal)};
    }
    return nearest;
}

} // namespace crumple::lab
