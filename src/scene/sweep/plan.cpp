#include "scene/sweep/plan.hpp"

#include "core/hash.hpp"
#include "core/trig.hpp"

#include <fmt/format.h>

namespace crumple::sweep {
namespace {

constexpr float slowest_swept_kmh = 10;
constexpr float fastest_swept_kmh = 500;
constexpr float far_m = 4000;
constexpr int one_far_in = 4;

std::vector<Scenario> scenarios_of(const SweepDef& def) {
    if (!def.scenarios.empty()) return def.scenarios;
    std::vector<Scenario> all(scenario_names.size());
    for (std::size_t index = 0; index < all.size(); ++index) all[index] = static_cast<Scenario>(index);
    return all;
}

std::int64_t speed_count(const SweepDef& def, Scenario scenario) {
    return has_speed(scenario) ? std::ssize(def.speeds_kmh) : 1;
}

std::int64_t grid_size(const SweepDef& def, Scenario scenario) {
    return std::ssize(def.cars) * std::ssize(def.angles_deg) * speed_count(def, scenario);
}

std::int64_t planned_count(const SweepDef& def) {
    if (def.random_crashes != 0) return def.random_crashes;
    std::int64_t count = 0;
    for (const Scenario scenario : scenarios_of(def)) count += grid_size(def, scenario);
    return count;
}

Crash grid_crash(const SweepDef& def, int number) {
    Crash crash{number};
    std::int64_t rest = number - 1;
    for (const Scenario scenario : scenarios_of(def)) {
        crash.scenario = scenario;
        if (rest < grid_size(def, scenario)) break;
        rest -= grid_size(def, scenario);
    }
    const std::int64_t speeds = speed_count(def, crash.scenario);
    if (has_speed(crash.scenario)) crash.speed_kmh = def.speeds_kmh[rest % speeds];
    crash.angle_deg = glm::mod(def.angles_deg[rest / speeds % std::ssize(def.angles_deg)], 360.0F);
    crash.car = static_cast<int>(rest / speeds / std::ssize(def.angles_deg));
    return crash;
}

// It does not depend on the number of crashes, so a short sweep is the start of a long one.
Crash random_crash(const SweepDef& def, int number) {
    Random random(scramble(scramble(def.seed) + static_cast<std::uint64_t>(number)));
    const std::vector<Scenario> scenarios = scenarios_of(def);
    Crash crash{number, scenarios[(number - 1) % scenarios.size()], random.below(static_cast<int>(def.cars.size()))};
    if (has_speed(crash.scenario)) crash.speed_kmh = random.between(slowest_swept_kmh, def.top_speed_kmh);
    crash.angle_deg = random.between(0, 360);
    if (random.below(one_far_in) == 0)
        crash.place_m = trig::rotation({0, 1, 0}, random.between(0, 2 * pi)) * Vec3(0, 0, far_m);
    crash.seed = random.next();
    return crash;
}

// Written so that NaN fails.
Status check_swept_range(const char* what, float value, float low, float high) {
    if (value >= low && value <= high) return {};
    return Error{fmt::format("{} is {}, but must be from {} to {}", what, value, low, high)};
}

} // namespace

bool has_speed(Scenario scenario) {
    return scenario < Scenario::stack;
}

Status check_sweep(const SweepDef& def) {
    if (def.cars.empty() || !std::ranges::all_of(def.cars, [](const SweepCar& car) { return car.model != nullptr; }))
        return Error{"a sweep needs at least one car, and a model for each"};
    if (std::ranges::any_of(def.scenarios, [](Scenario scenario) { return scenario > Scenario::load; }))
        return Error{"a sweep's scenarios must be values of Scenario"};
    for (const float speed_kmh : def.speeds_kmh) {
        if (Status valid = check_swept_range("a speed in km/h", speed_kmh, 1, fastest_swept_kmh); !valid) return valid;
    }
    for (const float angle_deg : def.angles_deg) {
        if (Status valid = check_swept_range("an angle in degrees", angle_deg, -360, 360); !valid) return valid;
    }
    if (Status valid =
            check_swept_range("the top speed in km/h", def.top_speed_kmh, slowest_swept_kmh, fastest_swept_kmh);
        !valid)
        return valid;
    const std::int64_t count = planned_count(def);
    if (count >= 1 && count <= most_sweep_crashes) return {};
    return Error{fmt::format("a sweep has from 1 to {} crashes, and this one has {}", most_sweep_crashes, count)};
}

int crash_count(const SweepDef& def) {
    return static_cast<int>(planned_count(def));
}

Crash crash_at(const SweepDef& def, int number) {
    return def.random_crashes > 0 ? random_crash(def, number) : grid_crash(def, number);
}

std::string title_of(const SweepDef& def) {
    const std::string cars = def.cars.size() == 1 ? def.cars[0].name : fmt::format("{} cars", def.cars.size());
    if (def.random_crashes == 0) return fmt::format("A grid of {} crashes of {}", crash_count(def), cars);
    return fmt::format("{} random crashes of {}, up to {} km/h, with seed {}", def.random_crashes, cars,
                       def.top_speed_kmh, def.seed);
}

std::uint64_t fingerprint_of(const SweepDef& def) {
    Hasher hasher;
    hasher.add_all(title_of(def));
    const std::vector<Scenario> scenarios = scenarios_of(def);
    hasher.add_all(scenarios);
    hasher.add_all(def.speeds_kmh);
    hasher.add_all(def.angles_deg);
    for (const SweepCar& car : def.cars) {
        hasher.add_all(car.name);
        hasher.add_all(car.model->lattice.links);
        for (const LatticeNode& node : car.model->lattice.nodes) hasher.add(Vec4(node.position_m, node.mass_kg));
    }
    return hasher.digest();
}

} // namespace crumple::sweep
