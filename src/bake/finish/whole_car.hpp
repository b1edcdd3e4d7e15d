#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

// All of a car's meshes as one surface, wheels in place. Simplifying it whole holds one error everywhere, and
// collapses both sides of a seam between meshes or parts together, so that none opens.
struct WholeCar {
    explicit WholeCar(const CarModel& car);

    std::uint32_t vertex_in_mesh(std::uint32_t vertex) const { return vertex - first_vertex_of_mesh[mesh_of[vertex]]; }

    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<std::uint32_t> mesh_of;
    std::vector<std::uint32_t> place_of; // the first vertex at the same position, in any mesh
    std::vector<std::uint32_t> spot_of;  // equal where vertices of one mesh differ in nothing visible but the normal
    std::vector<std::uint32_t> first_vertex_of_mesh;
    std::vector<std::uint32_t> indices;
};

} // namespace crumple::bake
