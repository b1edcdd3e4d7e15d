#include "formats/repair.hpp"

#include "core/trig.hpp"
#include "formats/text.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace crumple::formats {
namespace {

using Indices = std::vector<std::uint32_t>;

constexpr Vec3 up{0, 1, 0};
constexpr float largest_factor = 1e6F;

template <class Value>
void gather(std::vector<Value>& values, const Indices& sources) {
    if (values.empty()) return;
    std::vector<Value> kept;
    kept.reserve(sources.size());
    for (const std::uint32_t source : sources) kept.push_back(values[source]);
    values = std::move(kept);
}

void gather_vertices(Mesh& mesh, const Indices& sources) {
    gather(mesh.positions, sources);
    gather(mesh.normals, sources);
    gather(mesh.colours, sources);
    for (std::vector<Vec2>& uvs : mesh.uv_sets) gather(uvs, sources);
}

bool drop_non_finite_triangles(Mesh& mesh) {
    std::size_t kept = 0;
    for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        const std::span corners(&mesh.indices[first], 3);
        if (!std::ranges::all_of(corners, [&](std::uint32_t at) { return is_finite(mesh.positions[at]); })) continue;
        for (const std::uint32_t corner : corners) mesh.indices[kept++] = corner;
    }
    const bool dropped = kept + 2 < mesh.indices.size();
    mesh.indices.resize(kept);
    return dropped;
}

// For each corner, the mean normal of the faces that meet at its position and lie within the crease angle of its own.
std::vector<Vec3> corner_normals(const Mesh& mesh, float crease_rad) {
    constexpr std::size_t most_faces_smoothed = 256; // bounds the quadratic work at the hub of a fan
    const Indices& indices = mesh.indices;
    std::vector<Vec3> flat;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const Vec3 origin = mesh.positions[indices[first]];
        const Vec3 area =
            glm::cross(mesh.positions[indices[first + 1]] - origin, mesh.positions[indices[first + 2]] - origin);
        flat.insert(flat.end(), 3, direction_of(area).value_or(Vec3(0)));
    }
    if (crease_rad <= 0) return flat;

    Indices place(mesh.positions.size());
    meshopt_generatePositionRemap(place.data(), &mesh.positions[0].x, place.size(), sizeof(Vec3));
    std::vector<Indices> corners_at(place.size());
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        corners_at[place[indices[corner]]].push_back(corner);
    }
    const float least_cosine = trig::cos(crease_rad);
    std::vector<Vec3> smooth = flat;
    for (const Indices& corners : corners_at) {
        if (corners.size() > most_faces_smoothed) continue;
        for (const std::uint32_t corner : corners) {
            Vec3 sum(0);
            for (const std::uint32_t other : corners) {
                if (glm::dot(flat[corner], flat[other]) >= least_cosine) sum += flat[other];
            }
            smooth[corner] = sum;
        }
    }
    return smooth;
}

// Splits each vertex that has no normal into one for each distinct normal of its corners.
void make_up_normals(Mesh& mesh, float crease_rad) {
    std::vector<Vec3> normals = corner_normals(mesh, crease_rad);
    for (std::size_t corner = 0; corner < normals.size(); ++corner) {
        const Vec3 given = mesh.normals[mesh.indices[corner]];
        // Adding zero turns -0 into 0, since corners are compared by their bits.
        normals[corner] = given != Vec3(0) ? given : direction_of(normals[corner]).value_or(up) + 0.0F;
    }
    const std::array streams{meshopt_Stream{mesh.indices.data(), sizeof(std::uint32_t), sizeof(std::uint32_t)},
                             meshopt_Stream{normals.data(), sizeof(Vec3), sizeof(Vec3)}};
    Indices split(normals.size());
    Indices sources(meshopt_generateVertexRemapMulti(split.data(), nullptr, split.size(), split.size(), streams.data(),
                                                     streams.size()));
    for (std::size_t corner = 0; corner < split.size(); ++corner) sources[split[corner]] = mesh.indices[corner];
    gather_vertices(mesh, sources);
    for (std::size_t corner = 0; corner < split.size(); ++corner) mesh.normals[split[corner]] = normals[corner];
    mesh.indices = std::move(split);
}

void keep_within(float& value, float low, float high) {
    value = std::isnan(value) ? std::clamp(0.0F, low, high) : std::clamp(value, low, high);
}

template <glm::length_t Length>
void keep_within(glm::vec<Length, float>& vector, float low, float high) {
    for (glm::length_t axis = 0; axis < Length; ++axis) keep_within(vector[axis], low, high);
}

} // namespace

std::optional<Vec3> direction_of(Vec3 vector) {
    if (!is_finite(vector) || vector == Vec3(0)) return std::nullopt;
    // One that is already of unit length keeps its bits.
    if (std::abs(glm::dot(vector, vector) - 1) < 1e-6F) return vector;
    return Vec3(glm::normalize(glm::dvec3(vector)));
}

int uv_sets_needed(const Material& material) {
    int needed = 0;
    for (const TextureUse* use : texture_uses(material)) {
        if (use->texture >= 0) needed = std::max(needed, use->uv_set + 1);
    }
    return needed;
}

Indices renumber_used(Indices& indices) {
    if (indices.empty()) return {};
    const auto [lowest, highest] = std::ranges::minmax(indices);
    Indices used;
    if (highest - lowest < indices.size()) {
        std::vector<bool> seen(highest - lowest + 1);
        for (const std::uint32_t index : indices) seen[index - lowest] = true;
        for (std::uint32_t at = 0; at < seen.size(); ++at) {
            if (seen[at]) used.push_back(lowest + at);
        }
    } else {
        used = indices;
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
    }
    if (highest + std::size_t{1} == used.size()) return used;
    for (std::uint32_t& index : indices) index = std::ranges::lower_bound(used, index) - used.begin();
    return used;
}

void transform_vertices(Mesh& mesh, const Mat4& transform) {
    const Mat3 for_normals = glm::transpose(glm::inverse(Mat3(transform)));
    for (Vec3& position : mesh.positions) position = Vec3(transform * Vec4(position, 1));
    for (Vec3& normal : mesh.normals) normal = direction_of(for_normals * normal).value_or(normal);
}

void repair_mesh(Mesh& mesh, float crease_rad, Import& import) {
    if (drop_non_finite_triangles(mesh)) {
        import.warn("triangles whose corners are not finite numbers are left out");
    }
    const Indices used = renumber_used(mesh.indices);
    if (used.size() != mesh.positions.size()) gather_vertices(mesh, used);
    mesh.normals.resize(mesh.positions.size(), Vec3(0));
    for (Vec3& normal : mesh.normals) normal = direction_of(normal).value_or(Vec3(0));
    if (std::ranges::find(mesh.normals, Vec3(0)) != mesh.normals.end()) make_up_normals(mesh, crease_rad);
    for (Vec4& colour : mesh.colours) keep_within(colour, 0, 1);
    for (std::vector<Vec2>& uvs : mesh.uv_sets) {
        for (Vec2& uv : uvs) keep_within(uv, -largest_factor, largest_factor);
    }
}

void repair_material(Material& material) {
    material.name = valid_utf8(material.name);
    keep_within(material.base_colour, 0, 1);
    keep_within(material.emissive, 0, largest_factor);
    keep_within(material.normal_scale, -largest_factor, largest_factor);
    for (float* fraction : {&material.metallic, &material.roughness, &material.clearcoat, &material.clearcoat_roughness,
                            &material.transmission, &material.alpha_cutoff}) {
        keep_within(*fraction, 0, 1);
    }
    for (TextureUse* use : texture_uses(material)) {
        if (use->texture < 0 || use->uv_set < 0 || use->uv_set >= limits::uv_sets) *use = {};
        keep_within(use->offset, -largest_factor, largest_factor);
        keep_within(use->scale, -largest_factor, largest_factor);
        keep_within(use->rotation_rad, -largest_factor, largest_factor);
    }
}

void finish_model(Model& model) {
    for (Material& material : model.materials) repair_material(material);
    const int plain = static_cast<int>(model.materials.size());
    for (ModelNode& node : model.nodes) {
        std::erase_if(node.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });
        bool finite = is_finite(node.to_world);
        for (Mesh& mesh : node.meshes) {
            if (mesh.material < 0) {
                mesh.material = plain;
                model.materials.resize(plain + 1, Material{.name = "default", .base_colour = {0.8F, 0.8F, 0.8F, 1}});
            }
            const std::size_t needed = uv_sets_needed(model.materials[mesh.material]);
            while (mesh.uv_sets.size() < needed) mesh.uv_sets.emplace_back(mesh.positions.size(), Vec2(0));
            for (const Vec3& position : mesh.positions) finite &= is_finite(node.to_world * Vec4(position, 1));
        }
        if (!finite) throw Failure("the transform of node " + in_quotes(node.name) + " is not finite");
    }
}

} // namespace crumple::formats
