// The outline of a body that stands on Y = 0, along Z, and what follows from it: class, size, mass and cabin.
#pragma once

#include "bake/understand/discs.hpp"

namespace crumple::bake {

// Places along the body are shares of its length: 0 at the tail (-Z) and 1 at the nose (+Z).
class Silhouette {
public:
    Silhouette(const Scene& scene, const Patch& body, const std::vector<Disc>& wheels);

    // Wheels included; mirrors and aerials left out.
    const Bounds& bounds() const { return bounds_; }
    Vec3 size() const { return bounds_.size(); }
    float z_at(float share) const { return bounds_.low.z + share * size().z; }
    float share_at(float z) const { return (z - bounds_.low.z) / size().z; }

    // The height of the middle of the body, as a share of its whole height.
    float height_at(float share) const;
    float mean_height(float from, float to) const;
    // How far the middle lies below the sides, as a share of the height: a load bed, or an open cockpit.
    float mean_hollow(float from, float to) const;
    float roof_rear() const { return roof_rear_; }
    float roof_front() const { return roof_front_; }
    // Where the line from the roof down to one end bends most: the foot of the windscreen or of the rear window.
    float foot_of_glass(bool front) const;

private:
    Bounds bounds_;
    std::vector<float> middle_heights_;
    std::vector<float> edge_heights_;
    float roof_rear_ = 0;
    float roof_front_ = 1;
};

// Judged by proportions alone, so the scale does not matter.
VehicleClass guess_class(const Silhouette& shape, const std::vector<Disc>& wheels);

struct ScaleGuess {
    float scale = 1;
    std::string_view unit; // if the scale is that of a common unit
    bool unusual = false;  // whether the size that it gives is far from typical
};
ScaleGuess guess_scale(Vec3 size, VehicleClass vehicle_class);

float guess_mass_kg(Vec3 size_m, VehicleClass vehicle_class);
float guess_front_weight_share(VehicleClass vehicle_class, bool rear_engine);

struct CabinExtent {
    float front_m = 0;
    float rear_m = 0;
};
// The wheels are in order, front to rear.
CabinExtent guess_cabin(const Silhouette& shape, VehicleClass vehicle_class, const std::vector<Disc>& wheels);

} // namespace crumple::bake
