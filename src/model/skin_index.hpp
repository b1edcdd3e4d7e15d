// Finds the bodywork nearest to a point of the undamaged car.
#pragma once

#include <crumple/car_model.hpp>

namespace crumple {

struct SkinSample {
    Vec3 position_m{0};
    Vec3 normal{0, 1, 0};
    int part = 0;
    int pane = -1;
    MeshRole role = MeshRole::paint;
};

class SkinIndex {
public:
    explicit SkinIndex(const CarModel& model);

    // Right to within about 10 cm. Wheels and what is inside the car are never found.
    const SkinSample& nearest(Vec3 point_m) const;
    const std::vector<SkinSample>& samples() const { return samples_; }

private:
    GridIndex voxel_of(Vec3 point_m) const;
    int slot_of(GridIndex voxel) const { return voxel.x + size_.x * (voxel.y + size_.y * voxel.z); }
    Vec3 centre_m(GridIndex voxel) const { return low_m_ + (Vec3(voxel) + 0.5F) * voxel_m_; }
    void spread();

    Vec3 low_m_{0};
    float voxel_m_ = 0;
    GridIndex size_{1};
    std::vector<SkinSample> samples_; // at most one in a voxel
    std::vector<int> nearest_;        // by voxel
};

} // namespace crumple
