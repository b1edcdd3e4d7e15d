#include "drive/saved.hpp"

#include "core/archive_values.hpp"
#include "drive/handling_fields.hpp"

namespace crumple::drive {
namespace {

constexpr float farthest_shift_m = 50;

void transfer_pedals(Archive& archive, Controls& controls) {
    for (float* pedal : {&controls.throttle, &controls.brake, &controls.handbrake, &controls.clutch})
        archive.within(*pedal, 0, 1);
    archive.within(controls.steer, -1, 1);
    archive(controls.gear, controls.manual, controls.brake_reverses);
}

void transfer_road(Archive& archive, Road& road, const SurfaceOf& surface_of) {
    if (!archive.flag(road.hit.has_value())) return;
    WheelHit hit = road.hit.value_or(WheelHit());
    SurfaceId surface = road.surface != nullptr ? road.surface->id : SurfaceId::tarmac;
    archive(hit.body, hit.fraction, hit.point_m, hit.normal, hit.ground_velocity_mps, hit.ground_inverse_mass,
            road.raised_m);
    archive.bytes(&surface, sizeof surface);
    if (archive.is_reading()) road = {hit, surface_of(surface), road.raised_m};
}

// Its set-up follows from the handling.
void transfer_corner(Archive& archive, Corner& corner, const SurfaceOf& surface_of) {
    transfer_condition(archive, corner.condition);
    transfer_road(archive, corner.road, surface_of);
    archive(corner.spin_radps, corner.spin_rad, corner.travel_m, corner.squeeze_m, corner.buried_m, corner.is_placed,
            corner.foreseen_mps, corner.touched, corner.last_reach_m, corner.last_bump_m, corner.last_road_rate_mps,
            corner.deflection_m, corner.grip_ns, corner.hub_rotation, corner.contact_m, corner.push_point_m,
            corner.force_n, corner.load_n, corner.slip, corner.skid, corner.strike_mps);
    archive.require(corner.load_n <= 0 || corner.road.hit, "a wheel bears a load in the air");
}

void transfer_axis(Archive& archive, Axis& axis) {
    archive(axis.direction, axis.lever_m, axis.turn_per_ns, axis.inverse_mass);
}

} // namespace

void transfer_handling(Archive& archive, Handling& handling) {
    for (const HandlingField& field : fields_of(handling)) archive(*field.value);
    archive(handling.engine.torque_curve, handling.transmission.ratios, handling.assists.abs,
            handling.assists.traction_control);
    archive.choice(handling.transmission.driven, DrivenWheels::all);
    Tyre& tyre = handling.tyres.tyre;
    archive.bytes(&tyre.formula, sizeof tyre.formula);
    archive(tyre.nominal_load_n, tyre.relaxation_along_m, tyre.relaxation_across_m, tyre.affinity);
    if (archive.is_reading()) archive.require(!find_complaint(handling), "its handling is out of range");
}

void transfer_condition(Archive& archive, CornerCondition& condition) {
    archive.within(condition.shift_m, farthest_shift_m);
    archive.within(condition.toe_rad, -1, 1);
    archive.within(condition.camber_rad, -1, 1);
    archive.within(condition.deflation, 0, 1);
    archive(condition.punctured, condition.jammed, condition.lost);
}

void Saved::transfer_controls(Archive& archive, Vehicle& vehicle) {
    transfer_pedals(archive, vehicle.controls_);
    archive(vehicle.disturbed_);
}

void Saved::transfer_driveline(Archive& archive, Driveline& driveline) {
    archive(driveline.clutch_.impulse_nms, driveline.engine_radps_, driveline.traction_limited_);
    std::vector<float> impulses_nms;
    impulses_nms.reserve(driveline.differentials_.size());
    for (const auto& differential : driveline.differentials_) impulses_nms.push_back(differential.impulse_nms);
    archive(impulses_nms);
    // A wheel that was lost a moment ago may still have its shaft.
    for (std::size_t index = 0; index < std::min(impulses_nms.size(), driveline.differentials_.size()); ++index)
        driveline.differentials_[index].impulse_nms = impulses_nms[index];
}

void Saved::transfer_vehicle(Archive& archive, Vehicle& vehicle, const SurfaceOf& surface_of) {
    transfer_handling(archive, vehicle.handling_);
    archive(vehicle.mass_as_built_);
    archive.require(!vehicle.mass_as_built_ || vehicle.mass_as_built_->mass_kg > 0, "a car has no mass");
    for (Corner& corner : vehicle.corners_) transfer_corner(archive, corner, surface_of);
    if (archive.is_reading()) vehicle.set_handling(vehicle.handling_);
    transfer_driveline(archive, vehicle.driveline_);

    // A tread is made anew in each tick, but for the impulses that warm-start it and what the dashboard shows.
    for (Tread& tread : vehicle.treads_) {
        transfer_axis(archive, tread.along_);
        transfer_axis(archive, tread.across_);
        archive(tread.grip_ns_, tread.abs_nms_, tread.abs_spin_radps_, tread.spin_radps_);
    }
    Gearbox& gearbox = vehicle.gearbox_;
    archive.within(gearbox.gear_, -1, static_cast<int>(longest_list));
    archive(gearbox.shift_left_s_, gearbox.hold_left_s_, gearbox.eagerness_, gearbox.backing_);
    transfer_pedals(archive, vehicle.pedals_);
    archive(vehicle.steering_.input_, vehicle.steering_.angle_rad_, vehicle.road_mps_, vehicle.speed_mps_,
            vehicle.air_force_n_);
}

void Saved::transfer_failures(Archive& archive, Mechanics& mechanics) {
    archive.fixed(mechanics.lamps_broken_);
    archive.fixed(mechanics.corners_bent_);
    for (float* share : {&mechanics.leak_per_s_, &mechanics.coolant_, &mechanics.heat_}) archive.within(*share, 0, 1);
    archive(mechanics.overheating_, mechanics.engine_dead_);
}

} // namespace crumple::drive
