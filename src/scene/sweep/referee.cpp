#include "scene/sweep/referee.hpp"

#include "core/geometry.hpp"
#include "scene/crash_figures.hpp"
#include "world/world_state.hpp"

#include <crumple/parts.hpp>

#include <algorithm>

namespace crumple::sweep {
namespace {

// All must be at rest after the time that it takes to slow at this rate, and then this long.
constexpr float gentlest_slowing_mps2 = 2.5F;
constexpr float settling_s = 20;
constexpr float pole_probe_spacing_m = 0.2F;
// Two cars that move against each other more slowly than this are compared less often.
constexpr float creeping_mps = 2;
constexpr std::uint64_t ticks_between_creeping_checks = 6;
// Cars that end up this near each other are each pulled with so many times their weight, and must part.
constexpr float touching_m = 0.05F;
constexpr float pulling_weights = 2;
constexpr float parted_m = 1;
constexpr float longest_pull_s = 2;

float depth_in(const Bounds& box_m, Vec3 point_m) {
    const Vec3 inset_m = glm::min(point_m - box_m.low, box_m.high - point_m);
    return std::min({inset_m.x, inset_m.y, inset_m.z});
}

// Calls `visit` with each point of the shell, which is at `pose`, as seen from `frame`.
template <class Visit>
void for_each_point(const Shell& shell, const Pose& pose, const Pose& frame, const Visit& visit) {
    const Mat3 turn = glm::mat3_cast(glm::conjugate(frame.rotation) * pose.rotation);
    const Vec3 shift_m = frame.to_local(pose.position_m);
    for (const Vec3 point_m : shell.points_m()) visit(shift_m + turn * point_m);
}

Vec3 centre_m(const Car& car) {
    return car.state.pose.to_world(car.mass.centre_m);
}

} // namespace

Referee::Referee(const Staging& staging, Simulation& simulation, Outcome& outcome)
    : staging_(staging),
      simulation_(simulation),
      world_(simulation.world()),
      state_(WorldState::of(world_)),
      outcome_(outcome),
      energy_(simulation) {
    for (const auto& car : state_.cars) watched_.push_back({car.get()});
}

void Referee::observe() {
    energy_.observe(std::exchange(observed_s_, world_.time_s()) < staging_.press_s);
    // Every position and velocity goes into the energy.
    outcome_.finite = std::isfinite(energy_.energy_j());
    if (!outcome_.finite) return;
    for (Watched& watched : watched_) {
        if (std::exchange(watched.shape_revision, watched.car->shape_revision) != watched.car->shape_revision)
            watched.shell.fit(watched.car->kind->structure, watched.car->shape_m);
    }
    depths_ = {.piece_sunk_m = std::max(sunk_pieces_m(energy_.loose_parts()), sunk_pieces_m(energy_.loose_wheels()))};
    for (const Watched& watched : watched_) {
        depths_.sunk_m = std::max({depths_.sunk_m, sunk_in_solids_m(watched), pole_depth_m(watched)});
        for (const Watched& other : watched_)
            depths_.overlap_m = std::max(depths_.overlap_m, depth_in_car_m(watched, other));
    }
    outcome_.sunk_m = std::max(outcome_.sunk_m, depths_.sunk_m);
    outcome_.piece_sunk_m = std::max(outcome_.piece_sunk_m, depths_.piece_sunk_m);
    outcome_.overlap_m = std::max(outcome_.overlap_m, depths_.overlap_m);
    outcome_.still_moving = what_moves();
}

bool Referee::is_over() const {
    const double deadline_s = staging_.press_s + settling_s + outcome_.speed_kmh / kmh_per_mps / gentlest_slowing_mps2;
    return !outcome_.finite || (state_.tick > 0 && outcome_.still_moving.empty()) || world_.time_s() >= deadline_s;
}

void Referee::conclude() {
    outcome_.duration_s = static_cast<float>(world_.time_s());
    outcome_.energy_gain_percent = static_cast<float>(100 * energy_.gain());
    outcome_.energy_excess_percent = static_cast<float>(100 * energy_.excess());
    outcome_.pieces_lost = static_cast<int>(energy_.loose_parts().size() + energy_.loose_wheels().size());
    outcome_.state_hash = world_.state_hash();
    if (!outcome_.finite) return;
    for (const Watched& watched : watched_) {
        outcome_.inverted_cells += world_.status(watched.car->id)->inverted_cells;
        if (!watched.car->shape_m.empty()) outcome_.spikes += count_spikes(*world_.view(watched.car->id));
    }
    const Car& subject = *watched_.front().car;
    outcome_.crush_m = scene::measure_crush(subject.kind->model->lattice, subject.shape_m).deepest_m;
    outcome_.health = world_.status(subject.id)->health.overall;
    outcome_.stuck = is_a_pair_stuck();
}

Pose Referee::pose_of(const Solid& solid) const {
    return state_.host.state(simulation_.props()[solid.prop]).pose;
}

float Referee::sunk_in_solids_m(const Watched& watched) const {
    float deepest_m = 0;
    for (const Solid& solid : staging_.solids) {
        for_each_point(watched.shell, watched.car->state.pose, pose_of(solid),
                       [&](Vec3 point_m) { deepest_m = std::max(deepest_m, depth_in(solid.bounds_m, point_m)); });
    }
    return deepest_m;
}

float Referee::sunk_pieces_m(const std::vector<BodyId>& pieces) const {
    float deepest_m = 0;
    for (const BodyId piece : pieces) {
        if (state_.host.is_asleep(piece)) continue;
        const Vec3 point_m = state_.host.state(piece).pose.to_world(state_.host.mass_of(piece).centre_m);
        for (const Solid& solid : staging_.solids)
            deepest_m = std::max(deepest_m, depth_in(solid.bounds_m, pose_of(solid).to_local(point_m)));
    }
    return deepest_m;
}

float Referee::pole_depth_m(const Watched& watched) const {
    if (!staging_.pole_foot_m) return 0;
    const Pose& pose = watched.car->state.pose;
    const int probes = static_cast<int>(glm::length(watched.shell.bounds_m().size()) / pole_probe_spacing_m);
    float deepest_m = 0;
    for (int probe = -probes; probe <= probes; ++probe) {
        const Vec3 rise_m(0, pose.position_m.y + static_cast<float>(probe) * pole_probe_spacing_m, 0);
        deepest_m = std::max(deepest_m, watched.shell.depth_m(pose.to_local(*staging_.pole_foot_m + rise_m)));
    }
    return deepest_m;
}

float Referee::depth_in_car_m(const Watched& one, const Watched& other) const {
    if (&one == &other || (one.car->asleep && other.car->asleep)) return 0;
    const bool creeps = glm::distance(one.car->state.velocity_mps, other.car->state.velocity_mps) < creeping_mps;
    if (creeps && state_.tick % ticks_between_creeping_checks != 0) return 0;
    float deepest_m = 0;
    for_each_point(one.shell, one.car->state.pose, other.car->state.pose,
                   [&](Vec3 point_m) { deepest_m = std::max(deepest_m, other.shell.depth_m(point_m)); });
    return deepest_m;
}

const char* Referee::what_moves() const {
    const auto is_asleep = [&](BodyId body) { return state_.host.is_asleep(body); };
    if (!std::ranges::all_of(state_.cars, [](const auto& car) { return car->asleep; })) return "car";
    if (!are_parts_at_rest(world_)) return "part";
    if (!std::ranges::all_of(energy_.loose_wheels(), is_asleep)) return "wheel";
    return simulation_.is_at_rest() ? "" : "prop";
}

// How many of one car's points are within the other's box.
int Referee::entanglement(const Watched& one, const Watched& other) {
    const Bounds near_m = other.shell.bounds_m().grown(touching_m);
    int count = 0;
    for_each_point(one.shell, one.car->state.pose, other.car->state.pose,
                   [&](Vec3 point_m) { count += near_m.contains(point_m) ? 1 : 0; });
    return count;
}

// Takes the most entangled pair. The other cars and the props could be in its way, so they are removed.
bool Referee::is_a_pair_stuck() {
    std::array<const Car*, 2> pair{};
    int most = 0;
    for (const Watched& one : watched_) {
        for (const Watched& other : watched_) {
            const int count = &one == &other ? 0 : entanglement(one, other);
            if (count > most) pair = {one.car, other.car};
            most = std::max(most, count);
        }
    }
    if (most == 0) return false;
    for (const Watched& watched : watched_) {
        if (std::ranges::count(pair, watched.car) == 0) world_.remove_car(watched.car->id);
    }
    for (const BodyId prop : std::span(simulation_.props()).subspan(1)) state_.host.remove_body(prop);
    const auto apart_m = [&] { return centre_m(*pair[0]) - centre_m(*pair[1]); };
    const float goal_m = glm::length(apart_m()) + parted_m;
    for (const double until_s = world_.time_s() + longest_pull_s; world_.time_s() < until_s; world_.step()) {
        if (glm::length(apart_m()) > goal_m) return false;
        const Vec3 pull_mps2 = pulling_weights * standard_gravity_mps2 * direction_or(apart_m(), {0, 1, 0});
        for (const Car* car : pair) {
            const float signed_kg = car == pair[0] ? car->mass.mass_kg : -car->mass.mass_kg;
            if (!world_.add_force(car->id, signed_kg * pull_mps2, car->mass.centre_m)) return true;
        }
    }
    return true;
}

} // namespace crumple::sweep
