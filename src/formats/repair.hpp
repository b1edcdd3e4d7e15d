// Turns what exporters write into what mesh.hpp promises.
#pragma once

#include "formats/import.hpp"

#include <array>
#include <cmath>

namespace crumple::formats {

template <glm::length_t Length>
bool is_finite(const glm::vec<Length, float>& vector) {
    for (glm::length_t axis = 0; axis < Length; ++axis) {
        if (!std::isfinite(vector[axis])) return false;
    }
    return true;
}

inline bool is_finite(const Mat4& matrix) {
    return is_finite(matrix[0]) && is_finite(matrix[1]) && is_finite(matrix[2]) && is_finite(matrix[3]);
}

template <class AnyMaterial>
auto texture_uses(AnyMaterial& material) {
    return std::array{&material.base_colour_map, &material.metallic_roughness_map, &material.normal_map,
                      &material.occlusion_map, &material.emissive_map};
}

// The unit vector along `vector`, if it has a direction.
std::optional<Vec3> direction_of(Vec3 vector);
// How many UV sets a mesh of this material must have.
int uv_sets_needed(const Material& material);

// The distinct vertices that `indices` name, in order; `indices` are renumbered to match.
std::vector<std::uint32_t> renumber_used(std::vector<std::uint32_t>& indices);
// Moves positions and normals. Winding is kept, so a mirror turns the mesh inside out.
void transform_vertices(Mesh& mesh, const Mat4& transform);

// Drops triangles that are not finite, and unused vertices. Makes up missing normals, smoothing across edges that
// bend by less than `crease_rad`.
void repair_mesh(Mesh& mesh, float crease_rad, Import& import);
// Brings every number into glTF's range for it.
void repair_material(Material& material);
// The last step of every reader. Meshes whose material is -1 get a plain one.
void finish_model(Model& model);

} // namespace crumple::formats
