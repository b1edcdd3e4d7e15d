// The running gear in saves.
#pragma once

#include "core/archive.hpp"
#include "drive/mechanics.hpp"
#include "drive/vehicle.hpp"

namespace crumple::drive {

// Finds the surface that a wheel was on.
using SurfaceOf = std::function<const SurfaceDef*(SurfaceId)>;

// A reader's objects are new, and of the same model.
struct Saved {
    // All but what `transfer_controls` has.
    static void transfer_vehicle(Archive& archive, Vehicle& vehicle, const SurfaceOf& surface_of);
    static void transfer_controls(Archive& archive, Vehicle& vehicle);
    static const Controls& controls_of(const Vehicle& vehicle) { return vehicle.controls_; }
    // What has failed, and not what may.
    static void transfer_failures(Archive& archive, Mechanics& mechanics);

private:
    static void transfer_driveline(Archive& archive, Driveline& driveline);
};

void transfer_handling(Archive& archive, Handling& handling);
void transfer_condition(Archive& archive, CornerCondition& condition);

} // namespace crumple::drive
