#include "bake/finish/whole_car.hpp"

#include "bake/finish/lookup.hpp"
#include "bake/finish/tidy.hpp"
#include "core/hash.hpp"

namespace crumple::bake {
namespace {

bool is_textured(const Material& material) {
    return std::max({material.base_colour_map.texture, material.metallic_roughness_map.texture,
                     material.normal_map.texture, material.occlusion_map.texture, material.emissive_map.texture}) >= 0;
}

// Where a panel is cut out, its lining and the body's meet the outer skin along one line, and the simplifier cannot
// move a line that has more than two sides. A shift too small to see parts them from the skin and from each other.
Vec3 origin_of(const CarModel& car, const CarMesh& mesh) {
    constexpr float parting_m = 1e-5F;
    if (mesh.wheel >= 0) return car.wheels[mesh.wheel].centre_m;
    return Vec3(mesh.generated ? parting_m * static_cast<float>(mesh.part + 1) : 0);
}

} // namespace

WholeCar::WholeCar(const CarModel& car) {
    for (std::uint32_t number = 0; number < car.meshes.size(); ++number) {
        const CarMesh& mesh = car.meshes[number];
        const Vec3 origin_m = origin_of(car, mesh);
        const auto first = static_cast<std::uint32_t>(positions.size());
        first_vertex_of_mesh.push_back(first);
        for (const Vec3 position : mesh.surface.positions) positions.push_back(origin_m + position);
        normals.insert(normals.end(), mesh.surface.normals.begin(), mesh.surface.normals.end());
        mesh_of.resize(positions.size(), number);
        for (const std::uint32_t vertex : mesh.surface.indices) indices.push_back(first + vertex);
    }
    place_of = first_at_same_position(positions);

    KeyNumbers spots(positions.size());
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
        const CarMesh& mesh = car.meshes[mesh_of[vertex]];
        const std::uint32_t own = vertex_in_mesh(vertex);
        Hasher looks;
        looks.add(pair_key(mesh_of[vertex], place_of[vertex]));
        if (!mesh.atlas_uvs.empty()) looks.add(mesh.atlas_uvs[own]);
        if (!mesh.surface.colours.empty()) looks.add(mesh.surface.colours[own]);
        if (is_textured(car.materials[mesh.surface.material])) {
            for (const std::vector<Vec2>& uvs : mesh.surface.uv_sets) looks.add(uvs[own]);
        }
        spot_of.push_back(spots.add(looks.digest()));
    }
}

} // namespace crumple::bake
