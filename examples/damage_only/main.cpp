// The game keeps its own vehicle, and Crumple only damages it. See docs/damage-only.md.
#include "game_vehicle.hpp"

#include <crumple/car_file.hpp>
#include <crumple/damage_only.hpp>

#include <iostream>

using namespace crumple;
using game::from_jolt;
using game::to_jolt;

namespace {

// Jolt calls this from its own threads, before it resolves each contact.
class Reporter final : public JPH::ContactListener {
public:
    Reporter(DamageOnly& damage, CarId car, const JPH::Body& body) : damage_(damage), car_(car), body_(body) {}

    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& /*settings*/) override {
        if (&first != &body_ && &second != &body_) return;
        const bool is_first = &first == &body_;
        const JPH::Body& other = is_first ? second : first;
        const std::scoped_lock lock(mutex_);
        for (JPH::uint index = 0; index < manifold.mRelativeContactPointsOn1.size(); ++index) {
            const JPH::RVec3 point_m =
                is_first ? manifold.GetWorldSpaceContactPointOn1(index) : manifold.GetWorldSpaceContactPointOn2(index);
            const Status reported = damage_.report_contact(
                car_, {.point_m = from_jolt(point_m),
                       .normal = from_jolt(is_first ? -manifold.mWorldSpaceNormal : manifold.mWorldSpaceNormal),
                       .other = other.GetID().GetIndex(),
                       .other_velocity_mps = from_jolt(other.GetPointVelocity(point_m)),
                       .other_mass_kg = other.IsDynamic() ? 1 / other.GetMotionProperties()->GetInverseMass() : 0});
            if (!reported) std::cerr << reported.error().message << '\n';
        }
    }
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) override {
        OnContactAdded(first, second, manifold, settings);
    }

private:
    DamageOnly& damage_;
    CarId car_;
    const JPH::Body& body_;
    std::mutex mutex_;
};

BodyState state_of(const JPH::Body& body) {
    const JPH::Quat turn = body.GetRotation();
    return {{from_jolt(body.GetPosition()), Quat(turn.GetW(), from_jolt(turn.GetXYZ()))},
            from_jolt(body.GetLinearVelocity()),
            from_jolt(body.GetAngularVelocity())};
}

// How much shorter the car is, averaged across its front.
float crush_m(const CarView& car) {
    const LatticeModel& lattice = car.model->lattice;
    const int lines = lattice.size.x * lattice.size.y;
    float sum_m = 0;
    for (int tail = 0; tail < std::ssize(car.nodes_m); ++tail) {
        if (lattice.at(tail).z != 0) continue;
        const int nose = tail + (lattice.size.z - 1) * lattice.link_offset(2);
        sum_m += lattice.nodes[nose].position_m.z - lattice.nodes[tail].position_m.z;
        sum_m -= car.nodes_m[nose].z - car.nodes_m[tail].z;
    }
    return sum_m / static_cast<float>(lines);
}

} // namespace

int main(int count, char** arguments) try {
    Result<CarModel> loaded = count == 2 ? load_car(arguments[1]) : Error{"usage: example_damage_only CAR.crumple"};
    if (!loaded) {
        std::cerr << loaded.error().message << '\n';
        return 1;
    }
    const auto model = std::make_shared<const CarModel>(*std::move(loaded));

    game::start_jolt();
    game::Physics physics;
    physics.add_box({200, 1, 200}, {0, -1, 0}, game::level_layer);
    physics.add_box({5, 1.5F, 0.5F}, {0, 1.5F, 90}, game::level_layer);
    game::Vehicle vehicle(physics, *model);

    const std::unique_ptr<DamageOnly> damage = *DamageOnly::create();
    const CarId car = *damage->add_car({model, state_of(*vehicle.body)});
    Reporter reporter(*damage, car, *vehicle.body);
    physics.system.SetContactListener(&reporter);

    bool has_crashed = false;
    for (int frame = 0; frame < 900; ++frame) {
        const float speed_kmh = vehicle.body->GetLinearVelocity().Length() * kmh_per_mps;
        vehicle.set_throttle(has_crashed ? 0 : std::clamp(56.3F - speed_kmh, 0.0F, 1.0F));
        physics.update(damage->world().tick_s());
        if (!damage->report_state(car, state_of(*vehicle.body))) return 1;
        damage->step();

        for (const Event& event : damage->events()) {
            if (event.type == EventType::impact && !std::exchange(has_crashed, true))
                std::cout << "speed_kmh " << event.closing_speed_mps * kmh_per_mps << '\n';
            std::cout << event.time_s << " s: " << name_of(event.type) << '\n';
        }
        // A bent car pulls to one side.
        for (int index = 0; index < std::ssize(vehicle.wheels); ++index) {
            const WheelDamage wheel = *damage->wheel(car, index);
            const Vec3 mount_m = model->wheels[index].centre_m + Vec3(0, game::Vehicle::hanging_m, 0);
            vehicle.wheels[index]->mPosition = to_jolt(mount_m + wheel.shift_m);
            vehicle.wheels[index]->mWheelForward = to_jolt(wheel.rotation * Vec3(0, 0, 1));
            vehicle.wheels[index]->mWheelUp = to_jolt(wheel.rotation * Vec3(0, 1, 0));
        }
    }
    std::cout << "crush_m " << crush_m(*damage->world().view(car)) << '\n';
    std::cout << "debris " << damage->debris().size() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
