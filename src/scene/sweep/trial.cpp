#include "scene/sweep/trial.hpp"

#include "core/geometry.hpp"
#include "scene/crash_figures.hpp"
#include "scene/sweep/energy_watch.hpp"
#include "scene/sweep/scenarios.hpp"
#include "scene/sweep/shape_checks.hpp"
#include "world/world_state.hpp"

#include <crumple/paint.hpp>
#include <crumple/parts.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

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
constexpr std::array<std::uint64_t, 4> pictured_ticks = {3, 8, 24, 90};

double thread_cpu_s() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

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

class Trial {
public:
    Trial(const Staging& staging, Simulation& simulation, SweepCrash* detail)
        : staging_(staging),
          simulation_(simulation),
          world_(simulation.world()),
          state_(WorldState::of(world_)),
          energy_(simulation),
          detail_(detail) {
        for (const auto& car : state_.cars) watched_.push_back({car.get()});
        if (detail_ != nullptr)
            detail_->trace_csv = "time_s,energy_j,sunk_m,overlap_m,inverted_cells,live_cars,fastest_car_mps,moving\n";
    }

    void play(Outcome& outcome) {
        const double deadline_s =
            staging_.press_s + settling_s + outcome.speed_kmh / kmh_per_mps / gentlest_slowing_mps2;
        do {
            step(outcome);
        } while (outcome.finite && !outcome.still_moving.empty() && world_.time_s() < deadline_s);
        outcome.duration_s = static_cast<float>(world_.time_s());
        outcome.energy_gain_percent = static_cast<float>(100 * energy_.gain());
        outcome.pieces_lost = static_cast<int>(energy_.loose_parts().size() + energy_.loose_wheels().size());
        outcome.state_hash = world_.state_hash();
        if (!outcome.finite) return;
        if (detail_ != nullptr) detail_->frames.push_back(simulation_.frame());
        for (const Watched& watched : watched_) {
            outcome.inverted_cells += world_.status(watched.car->id)->inverted_cells;
            if (!watched.car->shape_m.empty()) outcome.spikes += count_spikes(*world_.view(watched.car->id));
        }
        const Car& subject = *watched_.front().car;
        outcome.crush_m = scene::measure_crush(subject.kind->model->lattice, subject.shape_m).deepest_m;
        outcome.health = world_.status(subject.id)->health.overall;
        outcome.stuck = is_a_pair_stuck();
    }

private:
    struct Watched {
        const Car* car;
        Shell shell;
        std::optional<std::uint32_t> shape_revision; // of the shell
    };

    void step(Outcome& outcome) {
        const bool presses = world_.time_s() < staging_.press_s;
        simulation_.step();
        if (presses && world_.time_s() >= staging_.press_s) {
            const BodyId press = simulation_.props().back();
            state_.host.set_state(press, {state_.host.state(press).pose});
        }
        energy_.observe(presses);
        // Every position and velocity goes into the energy.
        outcome.finite = std::isfinite(energy_.energy_j());
        if (!outcome.finite) return;
        for (Watched& watched : watched_) {
            if (std::exchange(watched.shape_revision, watched.car->shape_revision) != watched.car->shape_revision)
                watched.shell.fit(watched.car->kind->structure, watched.car->shape_m);
        }
        float sunk_m = 0;
        float overlap_m = 0;
        for (const Watched& watched : watched_) {
            sunk_m = std::max({sunk_m, sunk_in_solids_m(watched), pole_depth_m(watched)});
            for (const Watched& other : watched_) overlap_m = std::max(overlap_m, depth_in_car_m(watched, other));
        }
        outcome.sunk_m = std::max(outcome.sunk_m, sunk_m);
        outcome.overlap_m = std::max(outcome.overlap_m, overlap_m);
        outcome.piece_sunk_m = std::max(
            {outcome.piece_sunk_m, sunk_pieces_m(energy_.loose_parts()), sunk_pieces_m(energy_.loose_wheels())});
        outcome.still_moving = what_moves();
        if (detail_ != nullptr) trace(sunk_m, overlap_m, outcome.still_moving);
    }

    Pose pose_of(const Solid& solid) const { return state_.host.state(simulation_.props()[solid.prop]).pose; }

    float sunk_in_solids_m(const Watched& watched) const {
        float deepest_m = 0;
        for (const Solid& solid : staging_.solids) {
            for_each_point(watched.shell, watched.car->state.pose, pose_of(solid),
                           [&](Vec3 point_m) { deepest_m = std::max(deepest_m, depth_in(solid.bounds_m, point_m)); });
        }
        return deepest_m;
    }

    float sunk_pieces_m(const std::vector<BodyId>& pieces) const {
        float deepest_m = 0;
        for (const BodyId piece : pieces) {
            if (state_.host.is_asleep(piece)) continue;
            const Vec3 point_m = state_.host.state(piece).pose.to_world(state_.host.mass_of(piece).centre_m);
            for (const Solid& solid : staging_.solids)
                deepest_m = std::max(deepest_m, depth_in(solid.bounds_m, pose_of(solid).to_local(point_m)));
        }
        return deepest_m;
    }

    float pole_depth_m(const Watched& watched) const {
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

    float depth_in_car_m(const Watched& one, const Watched& other) const {
        if (&one == &other || (one.car->asleep && other.car->asleep)) return 0;
        const bool creeps = glm::distance(one.car->state.velocity_mps, other.car->state.velocity_mps) < creeping_mps;
        if (creeps && state_.tick % ticks_between_creeping_checks != 0) return 0;
        float deepest_m = 0;
        for_each_point(one.shell, one.car->state.pose, other.car->state.pose,
                       [&](Vec3 point_m) { deepest_m = std::max(deepest_m, other.shell.depth_m(point_m)); });
        return deepest_m;
    }

    const char* what_moves() const {
        const auto is_asleep = [&](BodyId body) { return state_.host.is_asleep(body); };
        if (!std::ranges::all_of(state_.cars, [](const auto& car) { return car->asleep; })) return "car";
        if (!are_parts_at_rest(world_)) return "part";
        if (!std::ranges::all_of(energy_.loose_wheels(), is_asleep)) return "wheel";
        return simulation_.is_at_rest() ? "" : "prop";
    }

    void trace(float sunk_m, float overlap_m, const std::string& moving) {
        int inverted_cells = 0;
        int live_cars = 0;
        float fastest_mps = 0;
        for (const auto& car : state_.cars) {
            inverted_cells += world_.status(car->id)->inverted_cells;
            live_cars += car->live ? 1 : 0;
            fastest_mps = std::max(fastest_mps, glm::length(car->state.velocity_mps));
        }
        detail_->trace_csv +=
            fmt::format("{:.3f},{:.0f},{:.3f},{:.3f},{},{},{:.3f},{}\n", world_.time_s(), energy_.energy_j(), sunk_m,
                        overlap_m, inverted_cells, live_cars, fastest_mps, moving);
        if (std::ranges::count(pictured_ticks, state_.tick) > 0) detail_->frames.push_back(simulation_.frame());
    }

    // How many of one car's points are within the other's box.
    static int entanglement(const Watched& one, const Watched& other) {
        const Bounds near_m = other.shell.bounds_m().grown(touching_m);
        int count = 0;
        for_each_point(one.shell, one.car->state.pose, other.car->state.pose,
                       [&](Vec3 point_m) { count += near_m.contains(point_m) ? 1 : 0; });
        return count;
    }

    // Takes the most entangled pair. The other cars and the props could be in its way, so they are removed.
    bool is_a_pair_stuck() {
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

    const Staging& staging_;
    Simulation& simulation_;
    World& world_;
    WorldState& state_;
    EnergyWatch energy_;
    SweepCrash* detail_;
    std::vector<Watched> watched_;
};

Status add_cars(World& world, const Staging& staging, KnownKinds& kinds) {
    WorldState& state = WorldState::of(world);
    for (const auto& [model, kind] : kinds) state.kinds.push_back(kind);
    for (const CarDef& def : staging.cars) {
        const Result<CarId> car = world.add_car(def);
        if (!car) return car.error();
        kinds[def.model.get()] = state.find(*car)->kind;
        set_controls(world, *car, {.brake = 1, .gear = 0});
    }
    return {};
}

} // namespace

Result<Outcome> run_trial(const SweepDef& def, const Crash& crash, KnownKinds& kinds, SweepCrash* detail) {
    const double start_s = thread_cpu_s();
    const Staging staging = stage_crash(def, crash);
    const auto simulation = Simulation::create({.props = staging.props}, {.world = {.detail = DetailTier::low}});
    if (!simulation) return simulation.error();
    World& world = (*simulation)->world();
    if (const Status set = set_paint_settings(world, {.enabled = false}); !set) return set.error();
    if (const Status added = add_cars(world, staging, kinds); !added) return added.error();
    Outcome outcome{.number = crash.number,
                    .scenario = std::string(scenario_names[static_cast<int>(crash.scenario)]),
                    .speed_kmh = crash.speed_kmh,
                    .angle_deg = crash.angle_deg,
                    .from_origin_m = glm::length(crash.place_m)};
    for (const int model : staging.models) outcome.cars.push_back(def.cars[model].name);
    Trial(staging, **simulation, detail).play(outcome);
    outcome.cpu_s = static_cast<float>(thread_cpu_s() - start_s);
    return outcome;
}

} // namespace crumple::sweep
