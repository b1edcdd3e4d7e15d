#include "scene/sweep/energy_watch.hpp"

#include "core/geometry.hpp"
#include "world/parts/hinging.hpp"

#include <crumple/parts.hpp>
#include <crumple/skin.hpp>

#include <algorithm>

namespace crumple::sweep {
namespace {

// The stock 20 N·s at its limit of 5 m/s.
constexpr double kick_j = 50;

double rigid_energy_j(const BodyState& state, const MassProperties& mass, Vec3 gravity_mps2) {
    const Vec3 spin_radps = glm::conjugate(state.pose.rotation) * state.spin_radps;
    const double potential_j_per_kg = -glm::dot(gravity_mps2, state.pose.to_world(mass.centre_m));
    return mass.mass_kg * (potential_j_per_kg + 0.5 * length_squared(state.velocity_mps)) +
           0.5 * glm::dot(spin_radps, mass.inertia_kgm2 * spin_radps);
}

// The car's own energy counts its hinged parts as if they did not swing.
double swing_energy_j(WorldState& world, Car& car) {
    double sum_j = 0;
    for (int index = 1; car.parts && index < std::ssize(car.parts->parts); ++index) {
        const CarPart& part = car.parts->parts[index];
        if (part.freedom != Freedom::attached || (part.open.rate_radps == 0 && part.droop.rate_radps == 0)) continue;
        const PartRef ref(world, car, index);
        const Vec3 centre_m = part.pose.to_world(ref.centre_m());
        const Vec3 swing_mps = car.state.pose.rotation * Hinging(ref).velocity_mps(part, centre_m);
        const Vec3 carried_mps = car.velocity_at_mps(car.state.pose.to_world(centre_m));
        sum_j += ref.geometry.mass_kg * glm::dot(swing_mps, carried_mps + 0.5F * swing_mps);
    }
    return sum_j;
}

// Wheels meet the road at the start of a tick, so their springs have yet to feel how their mounts have moved in it.
// `mounts_m` are where those were, in the world, and are brought up to date.
double unfelt_spring_energy_j(Car& car, std::vector<Vec3>& mounts_m, float dt_s) {
    const CarModel& model = *car.kind->model;
    const bool are_known = !mounts_m.empty();
    mounts_m.resize(model.wheels.size());
    double sum_j = 0;
    for (std::size_t wheel = 0; wheel < mounts_m.size(); ++wheel) {
        const Vec3 now_m =
            car.state.pose.to_world(follow_body(model, car.shape_m, {model.wheels[wheel].centre_m}).position_m);
        const Vec3 before_m = std::exchange(mounts_m[wheel], now_m);
        drive::Corner corner = car.gear.vehicle().corners()[wheel];
        if (!are_known || corner.load_n <= 0 || !corner.road.hit) continue;
        const WheelHit& road = *corner.road.hit;
        // The road is only known near the wheel: a kerb's slanting edge does not go on for a whole tick at speed.
        constexpr float known_m = 0.02F;
        const float closer_m =
            std::clamp(glm::dot(before_m - now_m + road.ground_velocity_mps * dt_s, road.normal), -known_m, known_m);
        sum_j -= drive::spring_energy_j(corner);
        corner.squeeze_m = std::max(corner.squeeze_m + closer_m, -corner.setup.droop_m);
        sum_j += drive::spring_energy_j(corner);
    }
    return sum_j;
}

double gear_energy_j(std::span<const drive::Corner> corners) {
    double sum_j = 0;
    for (const drive::Corner& corner : corners) {
        if (corner.condition.lost) continue;
        sum_j +=
            drive::spring_energy_j(corner) + 0.5 * corner.setup.inertia_kgm2 * corner.spin_radps * corner.spin_radps;
        if (corner.setup.partner < 0 || corners[corner.setup.partner].condition.lost) continue;
        // Each end counts half of the anti-roll bar.
        const float twist_m = corner.squeeze_m - corners[corner.setup.partner].squeeze_m;
        sum_j += 0.25 * corner.setup.anti_roll_n_per_m * twist_m * twist_m;
    }
    return sum_j;
}

} // namespace

EnergyWatch::EnergyWatch(Simulation& simulation)
    : simulation_(simulation), energy_j_(measure_j()), start_j_(energy_j_), lowest_j_(energy_j_) {}

void EnergyWatch::observe(bool is_worked_on) {
    const double kicks_j = note_new_pieces();
    kicks_j_ += kicks_j;
    lowest_j_ += kicks_j;
    energy_j_ = measure_j();
    if (is_worked_on) {
        lowest_j_ = energy_j_;
        start_j_ = std::max(start_j_, energy_j_);
    }
    gain_j_ = std::isfinite(energy_j_) ? std::max(gain_j_, energy_j_ - lowest_j_) : start_j_;
    lowest_j_ = std::min(lowest_j_, energy_j_);
    if (std::isfinite(energy_j_)) excess_j_ = std::max(excess_j_, energy_j_ - start_j_ - kicks_j_);
}

double EnergyWatch::measure_j() {
    const Host& host = simulation_.host();
    const Vec3 gravity_mps2 = host.gravity_mps2();
    const auto& cars = WorldState::of(simulation_.world()).cars;
    strains_.resize(cars.size());
    mounts_m_.resize(cars.size());
    double sum_j = 0;
    for (std::size_t index = 0; index < cars.size(); ++index) {
        Car& car = *cars[index];
        // The first tick would do this, and until then the springs have no size.
        car.gear.vehicle().fit_once(car.mass);
        sum_j += gear_energy_j(car.gear.vehicle().corners());
        sum_j += unfelt_spring_energy_j(car, mounts_m_[index], simulation_.world().tick_s());
        sum_j += swing_energy_j(WorldState::of(simulation_.world()), car);
        // What a swinging part has taken from its car is only given back in the coming tick.
        for (const BodyLoad& load : car.loads)
            sum_j += simulation_.world().tick_s() *
                     glm::dot(load.force_n, car.velocity_at_mps(car.state.pose.to_world(load.point_m)));
        if (car.live) {
            sum_j += car.lattice->kinetic_energy_j() + car.lattice->elastic_energy_j() -
                     car.mass.mass_kg *
                         static_cast<double>(glm::dot(gravity_mps2, car.state.pose.to_world(car.mass.centre_m)));
            continue;
        }
        Strain& strain = strains_[index];
        if (strain.shape_revision != car.shape_revision)
            strain = {car.shape_revision, car.lattice ? car.lattice->elastic_energy_j() : 0};
        sum_j += strain.energy_j + rigid_energy_j(car.state, car.mass, gravity_mps2);
    }
    const auto add_bodies = [&](const std::vector<BodyId>& bodies) {
        for (const BodyId body : bodies) sum_j += rigid_energy_j(host.state(body), host.mass_of(body), gravity_mps2);
    };
    add_bodies(simulation_.props());
    add_bodies(loose_parts_);
    add_bodies(loose_wheels_);
    return sum_j;
}

double EnergyWatch::note_new_pieces() {
    WorldState& world = WorldState::of(simulation_.world());
    double kicks_j = 0;
    for (const Event& event : simulation_.world().events()) {
        if (event.type == EventType::part_detached) {
            loose_parts_.push_back(part_status(simulation_.world(), event.car, event.part)->body);
            kicks_j += kick_j;
        }
        if (event.type != EventType::wheel_lost) continue;
        if (const BodyId wheel = world.find(event.car)->gear.loose_wheels()[event.index])
            loose_wheels_.push_back(wheel);
    }
    return kicks_j;
}

} // namespace crumple::sweep
