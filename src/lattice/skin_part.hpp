#pragma once

#include "core/geometry.hpp"
#include "lattice/lid_fold.hpp"
#include "lattice/skin_kernel.hpp"

#include <crumple/skin.hpp>

#include <optional>

namespace crumple::lattice {

// Bends meshes by one set of nodes. All that it is given must outlive it.
class Skinner {
public:
    Skinner(const CarModel& model, const SkinTable& table, std::span<const Vec3> nodes_m, bool simd = true);

    // Writes every vertex of a mesh that is not a wheel's. It is quickest when a part's meshes come together.
    void bend(int index, const SkinBuffers& bent);

private:
    const CarModel& model_;
    const SkinTable& table_;
    std::span<const Vec3> nodes_m_;
    FoldField folds_;
    std::optional<LidFold> lid_;
    int lid_part_ = 0;
    bool simd_;
};

// As `skin_car`, for a car some of whose parts follow nodes of their own. `own_nodes_m` is by part, and empty for
// those that follow the body.
std::vector<SkinnedMesh> skin_parts(const CarModel& model, const SkinTable& table, std::span<const Vec3> nodes_m,
                                    std::span<const std::span<const Vec3>> own_nodes_m);

// The plain loop that the kernel is tested and timed against. It needs a position for every node.
std::vector<SkinnedMesh> skin_vertex_by_vertex(const CarModel& model, std::span<const Vec3> nodes_m);

// At unit length, less its part along the normal. `w` is kept.
inline Vec4 tangent_across(Vec3 normal, Vec4 tangent) {
    const Vec3 along(tangent);
    return {direction_or(along - normal * glm::dot(along, normal), along), tangent.w};
}

} // namespace crumple::lattice
