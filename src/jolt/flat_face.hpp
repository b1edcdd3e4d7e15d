// Roads and walls are often boxes, and away from a box's edges a hull meets only a plane.
#pragma once

#include "jolt/physics.hpp"

namespace crumple::jolt {

// The approaches of a body, which is at `start` and moves by `travel_m`, to within `margin_m` of `other`. Returns
// false, and finds nothing, unless `other` is a fixed box of which it can meet one face only, and the body is made of
// hulls.
bool approach_flat_face(const JPH::Body& body, const JPH::Mat44& start, Vec3 travel_m, float margin_m,
                        const JPH::Body& other, std::vector<Approach>& found);

} // namespace crumple::jolt
