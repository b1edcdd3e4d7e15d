#include "drive/mechanics.hpp"

#include "drive/units.hpp"

namespace crumple::drive {
namespace {

// How far a wheel's mount must be pushed, or its arch closed, in wheel radii.
constexpr float puncture_shift = 0.45F;
constexpr float jam_shift = 0.8F;
constexpr float tear_off_shift = 1.3F;
constexpr float puncture_squeeze = 0.4F;
constexpr float jam_squeeze = 0.65F;
// Hitting the bump stop at the speed of a fall from about 3 m, and from about 9 m.
constexpr float puncture_strike_mps = 7.5F;
constexpr float tear_off_strike_mps = 13;

// A track rod keeps its length, so a wheel that is pushed back turns outward, and the car pulls to that side.
constexpr float toe_out_rad_per_m = 0.6F;
// The suspension arm is also bolted to the rail ahead of the wheel, and follows a share of its crush.
constexpr float rail_ahead_radii = 1.6F;
constexpr float rail_share = 0.35F;
constexpr float toe_per_body_twist = 0.15F;
constexpr float most_toe_rad = 6 * rad_per_deg;
constexpr float most_camber_rad = 14 * rad_per_deg;
constexpr float noticeable_toe_rad = 0.5F * rad_per_deg;

constexpr float leak_starts_crush_m = 0.3F;
constexpr float leak_worst_crush_m = 0.75F;
constexpr float slowest_leak_per_s = 1.0F / 90;
constexpr float quickest_leak_per_s = 1.0F / 10;
constexpr float enough_coolant = 0.5F;
constexpr float idle_heat_per_s = 1.0F / 80; // with no coolant
constexpr float full_heat_per_s = 1.0F / 25;
constexpr float cooling_per_s = 1.0F / 30;
constexpr float overheating_heat = 0.5F;
constexpr float faded_power = 0.3F;
constexpr float deflation_per_s = 0.8F;

constexpr float lamp_probe_m = 0.3F;
constexpr float lamp_breaks_strain = 0.1F;

// How much closer together two points of the body now are.
float squeeze_m(const BodyShape& shape, Vec3 from_m, Vec3 to_m) {
    return glm::distance(from_m, to_m) - glm::distance(shape.position_m(from_m), shape.position_m(to_m));
}

// Whether a measure of damage is past its limit, and clearly worse than it was at the last repair.
bool exceeds(float now, float as_repaired, float limit) {
    constexpr float margin_share = 0.4F;
    return now > limit && now > as_repaired + margin_share * limit;
}

// In wheel radii.
struct Arch {
    Arch(const BodyShape& shape, const Wheel& built)
        : shift(glm::distance(shape.position_m(built.centre_m), built.centre_m) / built.radius_m),
          squeeze(squeeze_m(shape, built.centre_m - Vec3(0, 0, built.radius_m),
                            built.centre_m + Vec3(0, 0, built.radius_m)) /
                  built.radius_m) {}

    bool jams() const { return shift > jam_shift || squeeze > jam_squeeze; }

    float shift;
    float squeeze;
};

void align(const BodyShape& shape, const Wheel& built, Corner& corner) {
    CornerCondition& condition = corner.condition;
    const Vec3 axle = shape.rotation(built.centre_m) * Vec3(1, 0, 0);
    const Vec3 rail_m = built.centre_m + Vec3(0, 0, rail_ahead_radii * built.radius_m);
    const float setback_m = std::max(0.0F, rail_share * (rail_m.z - shape.position_m(rail_m).z) - condition.shift_m.z);
    const float rod_rad = corner.setup.front ? std::copysign(toe_out_rad_per_m * setback_m, built.centre_m.x) : 0;
    condition.toe_rad = within(rod_rad - toe_per_body_twist * axle.z, most_toe_rad);
    condition.camber_rad = within(axle.y, most_camber_rad);
}

} // namespace

Mechanics::Mechanics(const CarModel& model)
    : model_(&model), lamps_broken_(model.lamps.size()), corners_bent_(model.wheels.size()) {}

void Mechanics::puncture(std::span<Corner> corners, int wheel, std::vector<Fault>& faults) const {
    CornerCondition& condition = corners[wheel].condition;
    if (!allowed.punctures || condition.punctured || condition.lost) return;
    condition.punctured = true;
    faults.push_back({EventType::tyre_punctured, wheel, corners[wheel].mount_m()});
}

void Mechanics::tear_off(std::span<Corner> corners, int wheel, std::vector<Fault>& faults) const {
    CornerCondition& condition = corners[wheel].condition;
    if (!allowed.lost_wheels || condition.lost) return;
    condition.lost = true;
    faults.push_back({EventType::wheel_lost, wheel, corners[wheel].mount_m()});
}

void Mechanics::inspect_corner(const BodyShape& shape, const BodyShape& repaired, std::span<Corner> corners, int wheel,
                               std::vector<Fault>& faults) {
    const Wheel& built = model_->wheels[wheel];
    CornerCondition& condition = corners[wheel].condition;
    if (allowed.bent_steering) {
        align(shape, built, corners[wheel]);
        if (std::abs(condition.toe_rad) > noticeable_toe_rad && !corners_bent_[wheel]) {
            corners_bent_[wheel] = true;
            faults.push_back({EventType::steering_bent, wheel, corners[wheel].mount_m()});
        }
    }
    const Arch arch(shape, built);
    const Arch as_repaired(repaired, built);
    if (exceeds(arch.shift, as_repaired.shift, puncture_shift) ||
        exceeds(arch.squeeze, as_repaired.squeeze, puncture_squeeze))
        puncture(corners, wheel, faults);
    if (arch.jams() && allowed.jammed_wheels && !condition.jammed && !condition.lost) {
        condition.jammed = true;
        faults.push_back({EventType::wheel_jammed, wheel, corners[wheel].mount_m()});
    }
    if (exceeds(arch.shift, as_repaired.shift, tear_off_shift)) tear_off(corners, wheel, faults);
}

// On the bumper in front of the radiator, or behind it if the engine is at the back. `across` runs from -1 to 1.
Vec3 Mechanics::radiator_m(float across) const {
    constexpr float half_width_share = 0.22F;
    constexpr float height_m = 0.5F;
    const Bounds& bounds_m = model_->bounds_m;
    return {across * half_width_share * bounds_m.size().x, std::min(height_m, bounds_m.centre().y),
            model_->rear_engine ? bounds_m.low.z : bounds_m.high.z};
}

float Mechanics::radiator_crush_m(const BodyShape& shape) const {
    constexpr float bay_length_m = 1.5F;
    const Vec3 inward_m(0, 0, model_->rear_engine ? bay_length_m : -bay_length_m);
    float crush_m = 0;
    for (const float across : {-1.0F, 0.0F, 1.0F}) {
        crush_m = std::max(crush_m, squeeze_m(shape, radiator_m(across), radiator_m(across) + inward_m));
    }
    return crush_m;
}

void Mechanics::inspect_engine(const BodyShape& shape, const BodyShape& repaired, std::vector<Fault>& faults) {
    if (!allowed.radiator_leaks) return;
    const float crush_m = radiator_crush_m(shape);
    if (!exceeds(crush_m, radiator_crush_m(repaired), leak_starts_crush_m)) return;
    if (leak_per_s_ == 0) faults.push_back({EventType::radiator_leaking, -1, shape.position_m(radiator_m(0))});
    const float severity = ramp(leak_starts_crush_m, leak_worst_crush_m, crush_m);
    leak_per_s_ = std::max(leak_per_s_, glm::mix(slowest_leak_per_s, quickest_leak_per_s, severity));
}

float Mechanics::lamp_strain(const BodyShape& shape, std::size_t lamp) const {
    const Vec3 centre_m = model_->lamps[lamp].centre_m;
    const Vec3 inward = glm::sign(model_->bounds_m.centre() - centre_m);
    float strain = 0;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 behind_m = centre_m;
        behind_m[axis] += lamp_probe_m * inward[axis];
        strain = std::max(strain, std::abs(squeeze_m(shape, centre_m, behind_m)) / lamp_probe_m);
    }
    return strain;
}

void Mechanics::inspect_lamps(const BodyShape& shape, const BodyShape& repaired, std::vector<Fault>& faults) {
    if (!allowed.broken_lamps) return;
    for (std::size_t lamp = 0; lamp < lamps_broken_.size(); ++lamp) {
        if (lamps_broken_[lamp] || !exceeds(lamp_strain(shape, lamp), lamp_strain(repaired, lamp), lamp_breaks_strain))
            continue;
        lamps_broken_[lamp] = true;
        faults.push_back(
            {EventType::lamp_broken, static_cast<int>(lamp), shape.position_m(model_->lamps[lamp].centre_m)});
    }
}

void Mechanics::inspect(const BodyShape& shape, const BodyShape& repaired, bool harmful, std::span<Corner> corners,
                        std::vector<Fault>& faults) {
    for (int wheel = 0; wheel < static_cast<int>(corners.size()); ++wheel) {
        if (corners[wheel].condition.lost) continue;
        const Vec3 centre_m = model_->wheels[wheel].centre_m;
        corners[wheel].condition.shift_m = shape.position_m(centre_m) - centre_m;
        if (harmful) inspect_corner(shape, repaired, corners, wheel, faults);
    }
    if (!harmful) return;
    inspect_engine(shape, repaired, faults);
    inspect_lamps(shape, repaired, faults);
}

void Mechanics::realign(const BodyShape& shape, std::span<Corner> corners) {
    for (std::size_t wheel = 0; wheel < corners.size(); ++wheel) {
        const Wheel& built = model_->wheels[wheel];
        CornerCondition& condition = corners[wheel].condition;
        condition.shift_m = shape.position_m(built.centre_m) - built.centre_m;
        if (condition.toe_rad != 0 || condition.camber_rad != 0) align(shape, built, corners[wheel]);
        if (std::abs(condition.toe_rad) <= noticeable_toe_rad) corners_bent_[wheel] = false;
        condition.jammed = condition.jammed && Arch(shape, built).jams();
    }
}

void Mechanics::replace_wheel(std::span<Corner> corners, int wheel) {
    corners[wheel].condition = {.shift_m = corners[wheel].condition.shift_m};
    corners_bent_[wheel] = false;
}

void Mechanics::replace_radiator() {
    leak_per_s_ = 0;
    coolant_ = 1;
    heat_ = 0;
    overheating_ = false;
}

void Mechanics::replace_engine() {
    engine_dead_ = false;
    heat_ = 0;
    overheating_ = false;
}

void Mechanics::feel_strikes(std::span<Corner> corners, std::vector<Fault>& faults) const {
    for (int wheel = 0; wheel < static_cast<int>(corners.size()); ++wheel) {
        if (corners[wheel].strike_mps > puncture_strike_mps) puncture(corners, wheel, faults);
        if (corners[wheel].strike_mps > tear_off_strike_mps) tear_off(corners, wheel, faults);
    }
}

void Mechanics::pass_time(float throttle, float dt_s, std::span<Corner> corners, std::vector<Fault>& faults) {
    for (Corner& corner : corners) {
        CornerCondition& condition = corner.condition;
        if (condition.punctured) condition.deflation = move_towards(condition.deflation, 1, deflation_per_s * dt_s);
    }
    if (leak_per_s_ == 0) return;
    coolant_ = move_towards(coolant_, 0, leak_per_s_ * dt_s);
    if (engine_dead_ || !allowed.overheating) return;
    const float cooling = ramp(0, enough_coolant, coolant_);
    const float heat_per_s =
        glm::mix(glm::mix(idle_heat_per_s, full_heat_per_s, throttle), -cooling_per_s, square(cooling));
    heat_ = std::clamp(heat_ + heat_per_s * dt_s, 0.0F, 1.0F);
    if (heat_ >= overheating_heat && !overheating_) {
        overheating_ = true;
        faults.push_back({EventType::engine_overheating, -1, radiator_m(0)});
    }
    if (heat_ >= 1 && allowed.engine_death) {
        engine_dead_ = true;
        faults.push_back({EventType::engine_died, -1, radiator_m(0)});
    }
}

float Mechanics::engine_power() const {
    return engine_dead_ ? 0 : glm::mix(1.0F, faded_power, ramp(overheating_heat, 1, heat_));
}

void Mechanics::describe(Dashboard& dashboard) const {
    dashboard.steering_bent = std::ranges::find(corners_bent_, true) != corners_bent_.end();
    dashboard.radiator_leaking = leak_per_s_ > 0;
    dashboard.engine_running = !engine_dead_;
    dashboard.coolant = coolant_;
    dashboard.engine_heat = heat_;
    dashboard.engine_power = engine_power();
}

void Mechanics::add_to(Hasher& hasher) const {
    hasher.add(std::array{leak_per_s_, coolant_, heat_});
    for (const bool broken : lamps_broken_) hasher.add(broken);
}

} // namespace crumple::drive
