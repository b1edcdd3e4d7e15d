#include "capi/session.hpp"

#include <crumple/replay.hpp>

using namespace crumple;
using namespace crumple::capi;

static_assert(CRUMPLE_HANDLING_PRESET_DRIFT == static_cast<int>(HandlingPreset::drift));
static_assert(CRUMPLE_DRIVEN_WHEELS_ALL == static_cast<int>(DrivenWheels::all));

namespace {

// Calls `pair` with each number that the two share, and its name.
template <class Flat, class Own, class Pair>
void pair_numbers(Flat& flat, Own& own, const Pair& pair) {
    pair(flat.peak_torque_nm, own.engine.peak_torque_nm, "peak_torque_nm");
    pair(flat.boost, own.engine.boost, "boost");
    pair(flat.redline_rpm, own.engine.redline_rpm, "redline_rpm");
    pair(flat.final_drive, own.transmission.final_drive, "final_drive");
    pair(flat.brake_strength_g, own.brakes.strength_g, "brake_strength_g");
    pair(flat.brake_front_share, own.brakes.front_share, "brake_front_share");
    pair(flat.handbrake_g, own.brakes.handbrake_g, "handbrake_g");
    pair(flat.steering_lock_deg, own.steering.lock_deg, "steering_lock_deg");
    pair(flat.steering_time_s, own.steering.time_s, "steering_time_s");
    pair(flat.suspension_hz, own.suspension.frequency_hz, "suspension_hz");
    pair(flat.front_grip, own.tyres.front_grip, "front_grip");
    pair(flat.rear_grip, own.tyres.rear_grip, "rear_grip");
    pair(flat.sliding_grip, own.tyres.sliding_grip, "sliding_grip");
    pair(flat.countersteer, own.assists.countersteer, "countersteer");
}

Handling handling_from([[maybe_unused]] const std::filesystem::path& path, [[maybe_unused]] const CarModel& car) {
#if CRUMPLE_WITH_BAKER
    return accept(read_handling(path, car));
#else
    refuse_without("the baker");
#endif
}

} // namespace

CrumpleResult crumple_default_controls(CrumpleControls* controls) {
    return guarded(__func__, [&] { required(controls, "controls") = {.gear = Controls{}.gear}; });
}

CrumpleResult crumple_car_set_controls(CrumpleCar car, const CrumpleControls* controls) {
    return with_car(__func__, car,
                    [&](Session& session, CarId id) { set_controls(session.world(), id, controls_from(controls)); });
}

CrumpleResult crumple_car_dashboard(CrumpleCar car, CrumpleDashboard* dashboard) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const Dashboard own = crumple::dashboard(session.world(), id);
        required(dashboard, "dashboard") = {.speed_mps = session.out.length(own.speed_mps),
                                            .engine_rpm = own.engine_rpm,
                                            .gear = own.gear,
                                            .steer_rad = own.steer_rad,
                                            .braking = own.braking,
                                            .abs_active = own.abs_active,
                                            .traction_control_active = own.traction_control_active,
                                            .steering_bent = own.steering_bent,
                                            .radiator_leaking = own.radiator_leaking,
                                            .engine_running = own.engine_running,
                                            .coolant = own.coolant,
                                            .engine_heat = own.engine_heat,
                                            .engine_power = own.engine_power};
    });
}

CrumpleResult crumple_car_wheels(CrumpleCar car, CrumpleWheelStatus* wheels, int32_t capacity, int32_t* count) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        give_list(wheels, capacity, count, session.world().view(id).value().wheels, [&](const WheelView& own) {
            return CrumpleWheelStatus{.hub = session.out.pose(own.hub),
                                      .spin_rad = own.spin_rad,
                                      .spin_radps = own.spin_radps,
                                      .on_ground = own.on_ground,
                                      .contact_m = session.out.point(own.contact_m),
                                      .contact_normal = session.out.direction(own.contact_normal),
                                      .load_n = session.out.length(own.load_n),
                                      .slip_ratio = own.slip_ratio,
                                      .slip_angle_rad = own.slip_angle_rad,
                                      .skid = own.skid,
                                      .surface = static_cast<int32_t>(own.surface),
                                      .punctured = own.punctured,
                                      .jammed = own.jammed,
                                      .lost = own.lost};
        });
    });
}

CrumpleResult crumple_car_handling(CrumpleCar car, CrumpleHandling* handling) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        CrumpleHandling& flat = required(handling, "handling");
        const Handling own = handling_of(session.world(), id);
        pair_numbers(flat, own, [](float& to, float from, const char*) { to = from; });
        flat.driven = static_cast<CrumpleDrivenWheels>(own.transmission.driven);
        flat.abs = own.assists.abs;
        flat.traction_control = own.assists.traction_control;
    });
}

CrumpleResult crumple_car_set_handling(CrumpleCar car, const CrumpleHandling* handling) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CrumpleHandling& flat = required(handling, "handling");
        Handling own = handling_of(session.world(), id);
        pair_numbers(flat, own, [](float from, float& to, const char* name) { to = number(from, name); });
        own.transmission.driven = choice(flat.driven, DrivenWheels::all, "driven");
        own.assists.abs = flat.abs != 0;
        own.assists.traction_control = flat.traction_control != 0;
        accept(apply_input(session.world(), HandlingInput{id, own}));
    });
}

CrumpleResult crumple_car_use_preset(CrumpleCar car, CrumpleHandlingPreset preset) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const Handling own =
            handling_for(*session.world().view(id).value().model, choice(preset, HandlingPreset::drift, "preset"));
        accept(apply_input(session.world(), HandlingInput{id, own}));
    });
}

CrumpleResult crumple_car_load_handling(CrumpleCar car, const char* path) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const Handling own = handling_from(path_from(path), *session.world().view(id).value().model);
        accept(apply_input(session.world(), HandlingInput{id, own}));
    });
}

CrumpleResult crumple_default_failures(CrumpleFailures* allowed) {
    return guarded(__func__, [&] { required(allowed, "allowed") = {1, 1, 1, 1, 1, 1, 1, 1}; });
}

CrumpleResult crumple_car_allow_failures(CrumpleCar car, const CrumpleFailures* allowed) {
    return with_car(__func__, car, [&](Session& session, CarId id) {
        const CrumpleFailures& given = required(allowed, "allowed");
        set_mechanical_damage(session.world(), id,
                              {.bent_steering = given.bent_steering != 0,
                               .punctures = given.punctures != 0,
                               .jammed_wheels = given.jammed_wheels != 0,
                               .lost_wheels = given.lost_wheels != 0,
                               .radiator_leaks = given.radiator_leaks != 0,
                               .overheating = given.overheating != 0,
                               .engine_death = given.engine_death != 0,
                               .broken_lamps = given.broken_lamps != 0});
        note_outside_change(session.world());
    });
}
