#include "core/archive_values.hpp"

#include <algorithm>

namespace crumple {

void transfer(Archive& archive, BodyState& state) {
    constexpr float fastest = 1e5F;
    archive(state.pose);
    archive.within(state.velocity_mps, fastest);
    archive.within(state.spin_radps, fastest);
}

void transfer(Archive& archive, MassProperties& mass) {
    archive.within(mass.mass_kg, 0, 1e9F);
    archive.within(mass.centre_m, farthest_on_car_m);
    archive(mass.inertia_kgm2);
}

void transfer(Archive& archive, TriangleMesh& mesh) {
    archive(mesh.vertices_m, mesh.indices);
    archive.require(!mesh.indices.empty() && mesh.indices.size() % 3 == 0 &&
                        std::ranges::max(mesh.indices) < mesh.vertices_m.size(),
                    "a mesh is not made of whole triangles");
}

void transfer(Archive& archive, Shape& shape) {
    transfer_kind(archive, shape);
    if (auto* box = std::get_if<Box>(&shape)) archive(box->size_m);
    if (auto* cylinder = std::get_if<Cylinder>(&shape)) archive(cylinder->radius_m, cylinder->height_m);
    if (auto* sphere = std::get_if<Sphere>(&shape)) archive(sphere->radius_m);
    if (auto* mesh = std::get_if<TriangleMesh>(&shape)) archive(*mesh);
    if (auto* field = std::get_if<HeightField>(&shape)) archive(field->samples, field->cell_m, field->heights_m);
    if (auto* hull = std::get_if<ConvexHull>(&shape)) archive(hull->points_m);
}

} // namespace crumple
