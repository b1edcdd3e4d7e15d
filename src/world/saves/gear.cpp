// Wheels, engine and lamps.
#include "drive/saved.hpp"
#include "world/saves/systems.hpp"

#include <algorithm>

namespace crumple {

struct SavedGear {
    struct Failures {
        drive::Mechanics mechanics;
        std::vector<drive::CornerCondition> wheels;
        std::vector<float> lost_kg; // by wheel
        std::vector<Vec3> repaired_nodes_m;
    };

    static std::span<BodyId> loose_wheels(Car& car) { return car.gear.loose_wheels_; }

    static Failures none(const Car& car) {
        const CarModel& model = *car.kind->model;
        return {drive::Mechanics(model), std::vector<drive::CornerCondition>(model.wheels.size()),
                std::vector<float>(model.wheels.size())};
    }

    static Failures of(const Car& car) {
        Failures failures = none(car);
        failures.mechanics = car.gear.mechanics_;
        failures.repaired_nodes_m = car.gear.repaired_nodes_m_;
        for (std::size_t wheel = 0; wheel < failures.wheels.size(); ++wheel)
            failures.wheels[wheel] = car.gear.vehicle_.corners()[wheel].condition;
        for (const LostMass& lost : car.lost_masses) {
            if (lost.key < 0) failures.lost_kg[-1 - lost.key] = lost.mass_kg;
        }
        return failures;
    }

    static void transfer_failures(Archive& archive, Failures& failures, const CarKind& kind, Precision precision) {
        constexpr float heaviest_wheel_share = 0.05F;
        drive::Saved::transfer_failures(archive, failures.mechanics);
        for (drive::CornerCondition& wheel : failures.wheels) drive::transfer_condition(archive, wheel);
        for (float& mass_kg : failures.lost_kg) archive.within(mass_kg, 0, heaviest_wheel_share * kind.model->mass_kg);
        transfer_nodes(archive, failures.repaired_nodes_m, kind, precision);
    }

    static Bytes bytes_of(Failures failures, const CarKind& kind) {
        Bytes bytes;
        Archive archive(bytes);
        transfer_failures(archive, failures, kind, Precision::exact);
        return bytes;
    }

    static void restore(WorldState& world, Car& car, const Failures& failures) {
        RunningGear& gear = car.gear;
        if (!car.live) car.state = world.host.state(car.body);
        for (int wheel = 0; wheel < std::ssize(failures.wheels); ++wheel) {
            const bool is_lost = failures.wheels[wheel].lost;
            const bool was_lost = !gear.has_wheel(wheel);
            if (was_lost && !is_lost) gear.replace_wheel(world.host, car, wheel);
            gear.vehicle_.corners()[wheel].condition = failures.wheels[wheel];
            if (was_lost || !is_lost) continue;
            gear.vehicle_.refit(wheel);
            const Vec3 centre_m = car.kind->model->wheels[wheel].centre_m;
            const Vec3 point_m = car.state.pose.to_world(centre_m);
            const float mass_kg = failures.lost_kg[wheel];
            if (mass_kg > 0)
                car.lose_mass(world.host, {-1 - wheel, mass_kg, centre_m}, mass_kg * car.velocity_at_mps(point_m),
                              point_m);
        }
        const MechanicalDamage allowed = gear.mechanics_.allowed;
        gear.mechanics_ = failures.mechanics;
        gear.mechanics_.allowed = allowed;
        gear.repaired_nodes_m_ = failures.repaired_nodes_m;
        gear.faults_.clear();
        // The body counts as inspected, so that what worked in this shape goes on working.
        gear.shape_revision_ = car.shape_revision;
        gear.vehicle_.disturb();
    }

    static void transfer_all(Archive& archive, WorldState& world, Car& car) {
        RunningGear& gear = car.gear;
        drive::Saved::transfer_vehicle(archive, gear.vehicle_, [&](SurfaceId id) { return &world.ground.surface(id); });
        drive::Saved::transfer_failures(archive, gear.mechanics_);
        auto& [steering, punctures, jams, wheels, leaks, heat, death, lamps] = gear.mechanics_.allowed;
        archive(steering, punctures, jams, wheels, leaks, heat, death, lamps, gear.shape_revision_);
        transfer_nodes(archive, gear.repaired_nodes_m_, *car.kind, Precision::exact);
        archive.fixed(gear.loose_wheels_);
        archive.list(gear.faults_, [&](drive::Fault& fault) {
            archive.choice(fault.type, EventType::lamp_broken);
            archive(fault.index, fault.point_m);
            const bool names_wheel = fault.index >= 0 && fault.index < std::ssize(gear.loose_wheels_);
            archive.require(fault.type != EventType::wheel_lost || names_wheel,
                            "it has lost a wheel that it never had");
        });
    }
};

namespace {

bool has_no_failures(const Car& car) {
    return SavedGear::bytes_of(SavedGear::of(car), *car.kind) == SavedGear::bytes_of(SavedGear::none(car), *car.kind);
}

void write_mechanics(Archive& archive, const Car& car, Precision precision) {
    SavedGear::Failures failures = SavedGear::of(car);
    SavedGear::transfer_failures(archive, failures, *car.kind, precision);
}

SectionChange read_mechanics(Archive* archive, WorldState& world, Car& car, Precision precision) {
    SavedGear::Failures failures = SavedGear::none(car);
    if (archive != nullptr) SavedGear::transfer_failures(*archive, failures, *car.kind, precision);
    return [&world, &car, failures = std::move(failures)] { SavedGear::restore(world, car, failures); };
}

} // namespace

const SectionFormat mechanics_section{has_no_failures, write_mechanics, read_mechanics};

std::span<BodyId> loose_wheels_of(Car& car) {
    return SavedGear::loose_wheels(car);
}

void transfer_gear(Archive& archive, WorldState& world, Car& car) {
    SavedGear::transfer_all(archive, world, car);
}

void transfer_controls(Archive& archive, Car& car) {
    drive::Saved::transfer_controls(archive, car.gear.vehicle());
}

} // namespace crumple
