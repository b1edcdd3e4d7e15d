#include "scene/sweep/energy_watch.hpp"

#include "core/geometry.hpp"
#include "world/world_state.hpp"

#include <crumple/parts.hpp>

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

double corner_energy_j(const drive::Corner& corner) {
    if (corner.condition.lost) return 0;
    const drive::CornerSetup& setup = corner.setup;
    const float squeezed_m = corner.travel_m + setup.droop_m;
    const float mean_force_n = setup.rest_load_n + setup.spring_n_per_m * (corner.travel_m - setup.droop_m) / 2;
    return mean_force_n * squeezed_m + 0.5 * setup.inertia_kgm2 * corner.spin_radps * corner.spin_radps;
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
    double sum_j = 0;
    for (std::size_t index = 0; index < cars.size(); ++index) {
        Car& car = *cars[index];
        // The first tick would do this, and until then the springs have no size.
        car.gear.vehicle().fit_once(car.mass);
        for (const drive::Corner& corner : car.gear.vehicle().corners()) sum_j += corner_energy_j(corner);
        if (car.live) {
            sum_j += simulation_.world().status(car.id)->energy_j;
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
        std::vector<BodyId> near;
        world.host.find_bodies(Bounds{event.point_m, event.point_m}.grown(10), near);
        for (const BodyId body : near) {
            if (world.car_of(body) == nullptr && owner_of(world, body).car == nullptr &&
                std::ranges::count(simulation_.props(), body) + std::ranges::count(loose_wheels_, body) == 0)
                loose_wheels_.push_back(body);
        }
    }
    return kicks_j;
}

} // namespace crumple::sweep
