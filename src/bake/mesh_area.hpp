#pragma once

#include <crumple/mesh.hpp>

namespace crumple::bake {

inline float area_m2(const Mesh& mesh) {
    float area = 0;
    for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        const auto at = [&](std::size_t step) { return mesh.positions[mesh.indices[corner + step]]; };
        area += 0.5F * glm::length(glm::cross(at(1) - at(0), at(2) - at(0)));
    }
    return area;
}

} // namespace crumple::bake
