#include "model/skin_index.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace crumple {
namespace {

constexpr float voxels_along_car = 48;

bool is_bodywork(const CarMesh& mesh) {
    return mesh.wheel < 0 && !mesh.generated && mesh.role != MeshRole::interior && mesh.role != MeshRole::engine &&
           (mesh.stages & 1) != 0;
}

template <class Visit>
void for_neighbours(GridIndex voxel, GridIndex size, const Visit& visit) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const int step : {-1, 1}) {
            GridIndex neighbour = voxel;
            neighbour[axis] += step;
            if (neighbour[axis] >= 0 && neighbour[axis] < size[axis]) visit(neighbour);
        }
    }
}

} // namespace

SkinIndex::SkinIndex(const CarModel& model) : low_m_(model.bounds_m.low) {
    const Vec3 size_m = model.bounds_m.size();
    voxel_m_ = std::max({size_m.x, size_m.y, size_m.z, 0.1F}) / voxels_along_car;
    size_ = GridIndex(size_m / voxel_m_) + 1;
    nearest_.assign(static_cast<std::size_t>(size_.x) * size_.y * size_.z, -1);
    // Of the vertices in one voxel, the outermost is the one that gets hit.
    const auto reach = [&](Vec3 point_m) {
        return length_squared((point_m - model.bounds_m.centre()) / glm::max(size_m, 0.1F));
    };
    for (const CarMesh& mesh : model.meshes) {
        if (!is_bodywork(mesh)) continue;
        for (std::size_t vertex = 0; vertex < mesh.surface.positions.size(); ++vertex) {
            const SkinSample sample{mesh.surface.positions[vertex], mesh.surface.normals[vertex], mesh.part, mesh.pane,
                                    mesh.role};
            int& held = nearest_[slot_of(voxel_of(sample.position_m))];
            if (held < 0) {
                held = static_cast<int>(samples_.size());
                samples_.push_back(sample);
            } else if (reach(sample.position_m) > reach(samples_[held].position_m)) {
                samples_[held] = sample;
            }
        }
    }
    if (samples_.empty()) {
        samples_.push_back({model.bounds_m.centre()});
        nearest_[0] = 0;
    }
    spread();
}

// Each voxel hands its sample on to any neighbour that knows of none as near.
void SkinIndex::spread() {
    std::vector<GridIndex> queue;
    for (int slot = 0; slot < std::ssize(nearest_); ++slot) {
        if (nearest_[slot] >= 0) queue.emplace_back(slot % size_.x, slot / size_.x % size_.y, slot / size_.x / size_.y);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const int offered = nearest_[slot_of(queue[next])];
        for_neighbours(queue[next], size_, [&](GridIndex neighbour) {
            int& held = nearest_[slot_of(neighbour)];
            const auto distance = [&](int sample) {
                return length_squared(samples_[sample].position_m - centre_m(neighbour));
            };
            if (held >= 0 && distance(held) <= distance(offered)) return;
            held = offered;
            queue.push_back(neighbour);
        });
    }
}

GridIndex SkinIndex::voxel_of(Vec3 point_m) const {
    return GridIndex(glm::clamp((point_m - low_m_) / voxel_m_, Vec3(0), Vec3(size_ - 1)));
}

const SkinSample& SkinIndex::nearest(Vec3 point_m) const {
    const GridIndex voxel = voxel_of(is_finite(point_m) ? point_m : low_m_);
    const SkinSample* best = &samples_[nearest_[slot_of(voxel)]];
    for_neighbours(voxel, size_, [&](GridIndex neighbour) {
        const SkinSample& other = samples_[nearest_[slot_of(neighbour)]];
        if (length_squared(other.position_m - point_m) < length_squared(best->position_m - point_m)) best = &other;
    });
    return *best;
}

} // namespace crumple
