// What each input does, and how a tick's inputs are written.
#include "drive/saved.hpp"
#include "world/saves/replay_format.hpp"

#include <crumple/glass.hpp>
#include <crumple/paint.hpp>
#include <crumple/parts.hpp>

namespace crumple {
namespace {

Status act(World& world, const CarInput& input) {
    const auto [car, action, index] = input;
    if (WorldState::of(world).find(car) == nullptr) return stale_car_error();
    switch (action) {
        case CarAction::remove_car:
            world.remove_car(car);
            return {};
        case CarAction::open_part:
            return open_part(world, car, index);
        case CarAction::shut_part:
            return shut_part(world, car, index);
        case CarAction::unlatch_part:
            return unlatch_part(world, car, index);
        case CarAction::detach_part:
            return detach_part(world, car, index);
        case CarAction::refit_part:
            return refit_part(world, car, index);
        case CarAction::fit_new_part:
            return fit_new_part(world, car, index);
        case CarAction::break_pane:
            return break_pane(world, car, index);
        case CarAction::replace_pane:
            return replace_pane(world, car, index);
        case CarAction::puncture_tyre:
            puncture_tyre(world, car, index);
            return {};
        case CarAction::replace_tyre:
            return replace_tyre(world, car, index);
        case CarAction::replace_wheel:
            return replace_wheel(world, car, index);
        case CarAction::replace_lamp:
            return replace_lamp(world, car, index);
        case CarAction::replace_radiator:
            return replace_radiator(world, car);
        case CarAction::replace_engine:
            return replace_engine(world, car);
        case CarAction::respray:
            return respray(world, car);
        case CarAction::stop_straightening:
            stop_straightening(world, car);
            return {};
        case CarAction::repair_all:
            return repair_all(world, car);
    }
    return Error{"the action is unknown"};
}

Status act(World& world, const TeleportInput& input) {
    return world.teleport(input.car, input.state);
}

Status act(World& world, const DamageInput& input) {
    return world.set_damage(input.car, input.damage);
}

Status act(World& world, const HandlingInput& input) {
    return set_handling(world, input.car, input.handling);
}

Status act(World& world, const StraightenInput& input) {
    return straighten(world, input.car, input.def);
}

Status act(World& world, const BodyInput& input) {
    WorldState& state = WorldState::of(world);
    if (!state.host.has_body(input.body)) return Error{"there is no such body in this world"};
    if (state.car_of(input.body) != nullptr) return Error{"a car is moved with a TeleportInput"};
    const auto& [pose, velocity_mps, spin_radps] = input.state;
    if (!(glm::length(pose.position_m) <= 1e6F && glm::length(velocity_mps) <= 400 && glm::length(spin_radps) <= 45 &&
          std::abs(glm::length(pose.rotation) - 1) < 0.5F))
        return Error{"a body needs a pose within 1,000 km, a speed of at most 400 m/s and a spin of at most 45 rad/s"};
    state.host.set_state(input.body, input.state);
    return {};
}

Status act(World& world, const BlastDef& input) {
    const Result<CraterOutcome> outcome = blast(world, input);
    return outcome ? Status() : outcome.error();
}

// An input's rotation need not be of unit length.
void transfer_state(Archive& archive, BodyState& state) {
    Quat& turn = state.pose.rotation;
    for (float* number : {&turn.x, &turn.y, &turn.z, &turn.w}) archive(*number);
    archive(state.pose.position_m, state.velocity_mps, state.spin_radps);
}

void transfer_input(Archive& archive, WorldInput& input) {
    transfer_kind(archive, input);
    if (auto* simple = std::get_if<CarInput>(&input)) {
        archive(simple->car, simple->index);
        archive.choice(simple->action, CarAction::repair_all);
    } else if (auto* teleport = std::get_if<TeleportInput>(&input)) {
        archive(teleport->car);
        transfer_state(archive, teleport->state);
    } else if (auto* damage = std::get_if<DamageInput>(&input)) {
        archive(damage->car);
        transfer_damage_settings(archive, damage->damage);
    } else if (auto* handling = std::get_if<HandlingInput>(&input)) {
        archive(handling->car);
        drive::transfer_handling(archive, handling->handling);
    } else if (auto* repair = std::get_if<StraightenInput>(&input)) {
        archive(repair->car, repair->def.centre_m, repair->def.duration_s);
        archive.within(repair->def.radius_m, 0, infinity);
    } else if (auto* body = std::get_if<BodyInput>(&input)) {
        archive(body->body);
        transfer_state(archive, body->state);
    } else if (auto* bang = std::get_if<BlastDef>(&input)) {
        archive(bang->point_m, bang->radius_m, bang->strength, bang->seed);
    }
}

} // namespace

Status carry_out(World& world, const WorldInput& input) {
    return std::visit([&](const auto& kind) { return act(world, kind); }, input);
}

void transfer_tick(Archive& archive, ReplayTick& tick) {
    if (archive.flag(!tick.snapshot.empty() || !tick.inputs.empty() || !tick.hands.empty() || !tick.hits.empty())) {
        archive(tick.snapshot);
        archive.list(tick.inputs, [&](WorldInput& input) { transfer_input(archive, input); });
        archive.list(tick.hands, [&](ReplayTick::Hands& hands) { archive(hands.car, hands.bytes); });
        archive(tick.hits);
    }
    archive(tick.hash);
}

void transfer_world_def(Archive& archive, WorldDef& def) {
    archive.within(def.tick_s, 1.0F / 240, 1.0F / 30);
    archive(def.seed);
    archive.choice(def.detail, DetailTier::high);
    archive(def.lattice_budget);
}

} // namespace crumple
