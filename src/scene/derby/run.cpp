#include "scene/derby/run.hpp"

#include "core/trig.hpp"
#include "world/health.hpp"
#include "world/world_state.hpp"

#include <crumple/replay.hpp>

#include <algorithm>
#include <numeric>

namespace crumple {
namespace {

constexpr float think_s = 1.0F / 15;
constexpr float points_per_side = 100;
// By then the metal has sprung back, and a car that was thrown at the wall has met it.
constexpr float inspect_after_s = 0.5F;
constexpr float ramming_mps = 1.5F;
constexpr float moved_m = 3;
constexpr float outside_m = 3;
constexpr Controls parked{.brake = 1, .handbrake = 1, .gear = 0};

Vec2 on_plan(Vec3 vector) {
    return {vector.x, vector.z};
}

} // namespace

DerbyRun::DerbyRun(DerbyDef def, const World& world, std::span<const CarId> cars)
    : def_(std::move(def)), field_(static_cast<int>(cars.size()), arena_radius_m(def_)) {
    for (const CarId car : cars) {
        state_.entrants.push_back({car});
        seats_.push_back(
            {.driver = {state_.running++, def_.seed}, .anchor_m = on_plan(world.status(car)->state.pose.position_m)});
    }
    set_clock(world);
}

void DerbyRun::set_clock(const World& world) {
    state_.clock_s = static_cast<float>(world.time_s() - def_.countdown_s);
    state_.phase = state_.clock_s < -world.tick_s() / 2 ? DerbyPhase::countdown : DerbyPhase::running;
}

// Both lists are in order of id.
void DerbyRun::find_cars(const World& world) {
    const auto& cars = WorldState::of(world).cars;
    auto next = cars.begin();
    for (std::size_t entrant = 0; entrant < seats_.size(); ++entrant) {
        const CarId id = state_.entrants[entrant].car;
        while (next != cars.end() && (*next)->id < id) ++next;
        seats_[entrant].car = next != cars.end() && (*next)->id == id ? next->get() : nullptr;
    }
}

int DerbyRun::entrant_of(CarId car) const {
    const auto found = std::ranges::lower_bound(state_.entrants, car, {}, &DerbyEntrant::car);
    return found != state_.entrants.end() && found->car == car ? static_cast<int>(found - state_.entrants.begin()) : -1;
}

void DerbyRun::release(CarId car) {
    const int entrant = entrant_of(car);
    if (entrant < 0) return;
    seats_[entrant].is_released = true;
    seats_[entrant].driver.drop_target(field_);
}

void DerbyRun::survey() {
    for (std::size_t entrant = 0; entrant < seats_.size(); ++entrant) {
        scene::Rival& rival = field_.rivals[entrant];
        const Car* car = seats_[entrant].car;
        rival.is_running = car != nullptr && state_.entrants[entrant].fate == DerbyFate::running;
        if (car == nullptr) continue;
        const Vec2 nose = on_plan(car->state.pose.rotation * Vec3(0, 0, 1));
        if (glm::length(nose) > 0.1F) rival.nose = glm::normalize(nose);
        rival.position_m = on_plan(car->state.pose.position_m);
        rival.velocity_mps = on_plan(car->state.velocity_mps);
        rival.yaw_radps = car->state.spin_radps.y;
        rival.half_length_m = car->kind->bounds_m.size().z / 2;
    }
    field_.sort();
}

// Where it stands, on its wheels, unless that is outside.
void DerbyRun::rejoin(World& world, int entrant) {
    DerbyEntrant& entry = state_.entrants[entrant];
    const scene::Rival& rival = field_.rivals[entrant];
    const float inside_m = field_.radius_m() - 1.2F * rival.half_length_m;
    const Vec2 place_m =
        glm::length(rival.position_m) > inside_m ? inside_m * glm::normalize(rival.position_m) : rival.position_m;
    // A mended car is longer than a wreck, so it waits until there is room.
    bool has_room = true;
    field_.near(place_m, 4 * rival.half_length_m, [&](int other) {
        const scene::Rival& near = field_.rivals[other];
        const bool waits_too = !near.is_running && other > entrant;
        const float apart_m = (waits_too ? 0.5F : 1.1F) * (near.half_length_m + rival.half_length_m);
        if (other != entrant && glm::distance(near.position_m, place_m) < apart_m) has_room = false;
    });
    if (!has_room) return;
    const Pose pose{{place_m.x, 0, place_m.y}, trig::rotation({0, 1, 0}, trig::atan2(rival.nose.x, rival.nose.y))};
    if (!apply_input(world, CarInput{entry.car}) || !apply_input(world, TeleportInput{entry.car, {pose}})) return;
    entry = {entry.car, entry.score};
    seats_[entrant].culprit = -1;
    inspect(entrant);
    ++state_.running;
}

void DerbyRun::before_tick(World& world) {
    find_cars(world);
    survey();
    const auto stride = static_cast<std::uint64_t>(std::max(1L, std::lround(think_s / world.tick_s())));
    for (int entrant = 0; entrant < std::ssize(seats_); ++entrant) {
        Seat& seat = seats_[entrant];
        const DerbyEntrant& entry = state_.entrants[entrant];
        if (seat.car == nullptr || (seat.is_released && state_.phase == DerbyPhase::over)) continue;
        const bool has_turn = (WorldState::of(world).tick + entrant) % stride == 0;
        if (state_.phase != DerbyPhase::running || entry.fate != DerbyFate::running) {
            seat.car->gear.vehicle().set_controls(parked);
            if (has_turn && state_.phase == DerbyPhase::running &&
                state_.clock_s - entry.out_at_s >= def_.rejoin_after_s)
                rejoin(world, entrant);
        } else if (has_turn && !seat.is_released) {
            const float elapsed_s = static_cast<float>(stride) * world.tick_s();
            seat.car->gear.vehicle().set_controls(seat.driver.drive(field_, seat.nose_hurt, elapsed_s));
        }
    }
}

void DerbyRun::inspect(int entrant) {
    Seat& seat = seats_[entrant];
    const Health health = health_of(seat.car->kind->model->lattice, seat.car->crushed_shape_m());
    const float lost = side_count - std::accumulate(health.sides.begin(), health.sides.end(), 0.0F);
    if (seat.culprit >= 0)
        state_.entrants[seat.culprit].score += points_per_side * std::max(lost - seat.lost_health, 0.0F);
    seat.lost_health = lost;
    seat.nose_hurt = 1 - health.sides[static_cast<int>(Side::front)];
    seat.inspect_at_s = infinity;
    seat.culprit = -1;
}

void DerbyRun::note_impact(const Event& impact) {
    const int entrant = entrant_of(impact.car);
    if (entrant < 0 || seats_[entrant].car == nullptr) return;
    Seat& seat = seats_[entrant];
    const int other = entrant_of(impact.other_car);
    const bool dents = impact.energy_j >= denting_energy_j;
    // An open door that is struck has an event of its own.
    if (other >= 0 && dents && impact.striker == impact.car && (impact.part <= 0 || is_seated(*seat.car, impact.part)))
        ++state_.denting_impacts;
    if (other >= 0 || dents) seat.driver.feel_hit(on_plan(impact.point_m));

    const bool was_rammed = other >= 0 && field_.rivals[other].is_running && field_.rivals[entrant].is_running &&
                            glm::dot(field_.rivals[other].velocity_mps, on_plan(impact.normal)) > ramming_mps;
    if (was_rammed && seat.culprit != other) {
        if (seat.culprit >= 0) inspect(entrant);
        seat.culprit = other;
    }
    // What it does to itself later is not the culprit's work.
    if (was_rammed || seat.culprit < 0) seat.inspect_at_s = state_.clock_s + inspect_after_s;
}

DerbyFate DerbyRun::judge(int entrant, float tick_s) {
    Seat& seat = seats_[entrant];
    if (seat.car == nullptr) return DerbyFate::left_arena;
    float& still_s = state_.entrants[entrant].still_s;
    const Vec2 position_m = on_plan(seat.car->state.pose.position_m);
    still_s += tick_s;
    if (glm::distance(position_m, seat.anchor_m) > moved_m) {
        seat.anchor_m = position_m;
        still_s = 0;
    }
    if (seat.car->gear.mechanics().engine_power() == 0) return DerbyFate::engine_dead;
    if (glm::length(position_m) > field_.radius_m() + outside_m) return DerbyFate::left_arena;
    return still_s >= def_.stalled_s ? DerbyFate::stalled : DerbyFate::running;
}

void DerbyRun::after_tick(const World& world) {
    if (state_.phase == DerbyPhase::over) return;
    const bool was_running = state_.phase == DerbyPhase::running;
    set_clock(world);
    if (!was_running) return;
    for (const Event& event : world.events()) {
        const int repaired = event.type == EventType::repaired ? entrant_of(event.car) : -1;
        if (repaired >= 0 && seats_[repaired].car != nullptr) inspect(repaired);
        if (event.type == EventType::impact) note_impact(event);
    }
    // The last car is not put out, so that there is a winner.
    const int fewest = def_.rejoin_after_s < infinity ? -1 : std::min(1, static_cast<int>(seats_.size()) - 1);
    for (int entrant = 0; entrant < std::ssize(seats_); ++entrant) {
        Seat& seat = seats_[entrant];
        DerbyEntrant& entry = state_.entrants[entrant];
        if (seat.car != nullptr && state_.clock_s >= seat.inspect_at_s) inspect(entrant);
        if (entry.fate != DerbyFate::running || state_.running == fewest) continue;
        entry.fate = judge(entrant, world.tick_s());
        if (entry.fate == DerbyFate::running) continue;
        entry.out_at_s = state_.clock_s;
        seat.driver.drop_target(field_);
        --state_.running;
    }
    if (state_.running != fewest && state_.clock_s < def_.time_limit_s - world.tick_s() / 2) return;
    state_.phase = DerbyPhase::over;
    for (int entrant = 0; entrant < std::ssize(seats_); ++entrant) {
        if (seats_[entrant].car != nullptr && seats_[entrant].culprit >= 0) inspect(entrant);
    }
}

std::vector<int> standings(const DerbyState& derby) {
    std::vector<int> order(derby.entrants.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int entrant) {
        return std::pair(derby.entrants[entrant].fate != DerbyFate::running, -derby.entrants[entrant].score);
    });
    return order;
}

std::string_view name_of(DerbyFate fate) {
    constexpr auto names = std::to_array<std::string_view>({"running", "engine_dead", "stalled", "left_arena"});
    return names[static_cast<std::size_t>(fate)];
}

} // namespace crumple
