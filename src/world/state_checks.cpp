#include "world/state_checks.hpp"

namespace crumple {
namespace {

constexpr float fastest_mps = 400;
constexpr float fastest_spin_radps = 45;
constexpr float farthest_m = 1e6F;

} // namespace

Result<BodyState> checked_car_state(BodyState state) {
    const float turn = glm::length(state.pose.rotation);
    if (!(glm::length(state.pose.position_m) <= farthest_m))
        return Error{"a car must be within 1,000 km of the origin"};
    if (!(turn > 0.5F && turn < 2)) return Error{"a car's rotation must be a unit quaternion"};
    if (!(glm::length(state.velocity_mps) <= fastest_mps)) return Error{"a car's speed must be at most 400 m/s"};
    if (!(glm::length(state.spin_radps) <= fastest_spin_radps)) return Error{"a car's spin must be at most 45 rad/s"};
    state.pose.rotation /= turn;
    return state;
}

Status check_force(Vec3 force_n, Vec3 point_m, const CarModel& model) {
    constexpr float strongest_g = 10'000;
    constexpr float farthest_lengths = 3;
    if (!(glm::length(force_n / model.mass_kg) <= strongest_g * standard_gravity_mps2))
        return Error{"a force must be finite, and at most 10,000 times the car's weight"};
    if (!(glm::distance(point_m, model.bounds_m.centre()) <= farthest_lengths * glm::length(model.bounds_m.size())))
        return Error{"a force's point must be finite, in the car's frame, and within three lengths of the car"};
    return {};
}

Status check_damage_settings(const DamageSettings& damage, const CarModel& model) {
    if (damage.model > DamageModel::swap) return Error{"the damage model is unknown"};
    if (damage.model == DamageModel::swap && model.swap_panels.empty())
        return Error{"the car has no panels for the swap model; bake it again"};
    if (!(damage.toughness >= least_toughness && damage.toughness <= greatest_toughness)) {
        return Error{"toughness must be from 0.25 to 10"};
    }
    if (!std::isfinite(damage.importance)) return Error{"a car's importance must be finite"};
    if (!(damage.crush_cap_m >= 0)) return Error{"the cap on crush must not be negative"};
    return {};
}

} // namespace crumple
