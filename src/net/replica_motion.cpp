// How a client's cars, their loose pieces and the level's shared bodies follow the server's.
#include "net/replica.hpp"

namespace crumple::net {
namespace {

// A greater change than this is a stall on one side, and not jitter.
constexpr double stall_s = 0.3;
constexpr double clock_gain = 0.03;
constexpr std::size_t most_level_bodies = 16384;

bool looks_same(const Pose& a, const Pose& b) {
    constexpr float unseen_m = 0.02F;
    return std::ranges::all_of(std::array{Vec3(0), Vec3(2, 0, 0), Vec3(0, 0, 2)}, [&](Vec3 point_m) {
        return glm::distance(a.to_world(point_m), b.to_world(point_m)) < unseen_m;
    });
}

void ease_body(Host& host, BodyId body, Prediction& prediction, double now_s) {
    if (!host.has_body(body)) return;
    BodyState state = host.state(body);
    // Loose bodies are not quite the server's shape, so a heap of them would creep apart. A real knock frees one.
    constexpr float knocked_mps = 2;
    if (glm::length(state.velocity_mps) > knocked_mps) prediction.resting.reset();
    if (prediction.resting && !host.is_asleep(body)) {
        state = {*prediction.resting};
        host.set_state(body, state);
        host.put_to_sleep(body);
    }
    if (prediction.ease(state, now_s)) host.set_state(body, state);
}

} // namespace

void Replica::take_place(const Place& place, std::optional<double> at_s) {
    WorldState& world = WorldState::of(world_);
    Car* car = find(place.car);
    const BodyId body = car != nullptr ? body_of(*car, place.piece) : place.body;
    if (!body || !world.host.has_body(body)) return;
    if (car == nullptr && (world.kind_of(body) == BodyKind::vehicle || level_bodies_.size() >= most_level_bodies))
        return;
    const bool is_car = car != nullptr && place.piece == 0;
    if (is_car && place.car != seat_) set_controls(world_, car->id, place.controls);

    Prediction& prediction = car != nullptr ? cars_[place.car].predictions[place.piece] : level_bodies_[body];
    const BodyState now = world.host.state(body);
    // What lies still on both sides is seldom heard of, so it is put right in one go.
    const bool has_settled = !is_car && place.asleep;
    prediction.resting = has_settled ? std::optional(place.state.pose) : std::nullopt;
    if (has_settled && world.host.is_asleep(body) && looks_same(now.pose, place.state.pose)) return;
    std::optional<BodyState> jump = place.state;
    if (at_s && !has_settled) {
        jump = prediction.hear(place.state, *at_s, now, world.time_s);
    } else {
        const std::optional<Pose> resting = prediction.resting;
        prediction = {};
        prediction.resting = resting;
    }
    if (!jump) return;
    if (is_car) {
        car->gear.teleported(*jump);
        car->state = *jump;
    }
    world.host.set_state(body, *jump);
    if (has_settled) world.host.put_to_sleep(body);
}

void Replica::take_poses(const Poses& poses) {
    if (!poses.lead_ticks || !has_level_) return;
    const WorldState& world = WorldState::of(world_);
    // Ticks wrap, so they are only ever subtracted.
    const auto lead = static_cast<double>(static_cast<std::int32_t>(*poses.lead_ticks));
    if (!lead_ticks_ || std::abs(lead - *lead_ticks_) * world.def.tick_s > stall_s) lead_ticks_ = lead;
    *lead_ticks_ += clock_gain * (lead - *lead_ticks_);
    const double ahead_ticks =
        static_cast<std::int32_t>(poses.tick - static_cast<std::uint32_t>(world.tick)) + *lead_ticks_;
    for (const Place& place : poses.places) take_place(place, world.time_s + ahead_ticks * world.def.tick_s);
}

void Replica::follow() {
    WorldState& world = WorldState::of(world_);
    drop_own_events();
    for (auto& [id, replica] : cars_) {
        if (Car* car = world.find(replica.local)) car->damage.mode = DamageMode::invulnerable;
    }
    if (world.time_s == followed_s_) return;
    throw_sparks();
    const auto dt_s = static_cast<float>(std::abs(world.time_s - followed_s_));
    followed_s_ = world.time_s;
    for (auto& [id, replica] : cars_) {
        Car* car = world.find(replica.local);
        if (car == nullptr) continue;
        replica.ease_parts(*car, dt_s);
        for (auto& [piece, prediction] : replica.predictions)
            ease_body(world.host, body_of(*car, piece), prediction, world.time_s);
        car->state = world.host.state(car->body);
    }
    for (auto& [body, prediction] : level_bodies_) ease_body(world.host, body, prediction, world.time_s);
}

} // namespace crumple::net
