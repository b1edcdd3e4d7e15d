// A whole tick of 100 cars in formation, weaving under power, against the same fleet of Jolt's own vehicles.
#include "benchmark.hpp"
#include "core/failure.hpp"
#include "jolt/physics.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include <crumple/driving.hpp>
#include <crumple/pad.hpp>
#include <crumple/world.hpp>

namespace crumple::bench {
namespace {

using jolt::to_jolt;

constexpr int cars = 100;
constexpr int cars_abreast = 10;
constexpr float spacing_m = 12;
constexpr float start_mps = 10;
constexpr Vec3 ground_m{1000, 2, 1000};
constexpr int ticks = 180;
constexpr float tick_s = 1.0F / 60;
constexpr float throttle = 0.5F;
constexpr int rounds = 7;

Vec3 start_of(int car) {
    const int row = car / cars_abreast;
    return spacing_m * Vec3(car % cars_abreast, 0, row);
}

float steer_at(int tick) {
    constexpr int ticks_each_way = 45;
    return tick / ticks_each_way % 2 == 0 ? 0.15F : -0.15F;
}

// Neither fleet may win by standing still.
void require_driving(float speed_mps) {
    if (speed_mps < start_mps) throw Failure("a car in the driving benchmark slowed down");
}

double crumple_us(const SharedCarModel& model) {
    const std::unique_ptr<JoltHost> host = JoltHost::create();
    World world(*host);
    or_fail(lay_pad(world, *host, {.size_m = ground_m}));
    for (int car = 0; car < cars; ++car) or_fail(world.add_car({model, {{start_of(car)}, {0, 0, start_mps}}}));
    const std::vector<CarId> fleet = world.cars();
    const double us = time_us([&] {
        for (int tick = 0; tick < ticks; ++tick) {
            for (const CarId car : fleet) set_controls(world, car, {.throttle = throttle, .steer = steer_at(tick)});
            world.step();
        }
    });
    for (const CarId car : fleet) require_driving(dashboard(world, car).speed_mps);
    return us / (cars * ticks);
}

JPH::VehicleConstraintSettings vehicle_settings(const CarModel& model) {
    constexpr float hanging_m = 0.3F;
    JPH::VehicleConstraintSettings settings;
    for (const Wheel& wheel : model.wheels) {
        const JPH::Ref<JPH::WheelSettingsWV> copy = new JPH::WheelSettingsWV;
        copy->mPosition = to_jolt(wheel.centre_m + Vec3(0, hanging_m, 0));
        copy->mSuspensionMinLength = 0.15F;
        copy->mSuspensionMaxLength = 0.42F;
        copy->mRadius = wheel.radius_m;
        copy->mWidth = wheel.width_m;
        copy->mMaxSteerAngle = wheel.axle == 0 ? glm::radians(30.0F) : 0;
        settings.mWheels.push_back(copy.GetPtr());
    }
    settings.mAntiRollBars.resize(2);
    settings.mAntiRollBars[1].mLeftWheel = 2;
    settings.mAntiRollBars[1].mRightWheel = 3;
    const JPH::Ref<JPH::WheeledVehicleControllerSettings> controller = new JPH::WheeledVehicleControllerSettings;
    controller->mDifferentials.resize(1);
    controller->mDifferentials[0].mLeftWheel = 2;
    controller->mDifferentials[0].mRightWheel = 3;
    settings.mController = controller;
    return settings;
}

double jolt_us(const CarModel& model) {
    const std::unique_ptr<jolt::Physics> owned = jolt::own_physics({});
    jolt::Physics& physics = *owned;
    JPH::BodyCreationSettings ground(new JPH::BoxShape(to_jolt(ground_m / 2.0F)), {0, -ground_m.y / 2, 0},
                                     JPH::Quat::sIdentity(), JPH::EMotionType::Static, jolt::layers::fixed);
    ground.mFriction = 1;
    physics.bodies().CreateAndAddBody(ground, JPH::EActivation::DontActivate);
    const Vec3 half_m(model.bounds_m.size().x / 2, 0.3F, model.bounds_m.size().z / 2);
    const JPH::ShapeRefC chassis =
        new JPH::RotatedTranslatedShape({0, 0.55F, 0}, JPH::Quat::sIdentity(), new JPH::BoxShape(to_jolt(half_m)));
    const JPH::VehicleConstraintSettings settings = vehicle_settings(model);
    const JPH::Ref<JPH::VehicleCollisionTester> tester =
        new JPH::VehicleCollisionTesterCastCylinder(jolt::layers::moving);
    std::vector<JPH::Ref<JPH::VehicleConstraint>> fleet;
    for (int car = 0; car < cars; ++car) {
        JPH::BodyCreationSettings def(chassis, to_jolt(start_of(car)), JPH::Quat::sIdentity(),
                                      JPH::EMotionType::Dynamic, jolt::layers::moving);
        def.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        def.mMassPropertiesOverride.mMass = model.mass_kg;
        def.mLinearVelocity = {0, 0, start_mps};
        JPH::Body& body = *physics.body(physics.bodies().CreateAndAddBody(def, JPH::EActivation::Activate));
        JPH::VehicleConstraint* vehicle = fleet.emplace_back(new JPH::VehicleConstraint(body, settings));
        for (JPH::Wheel* wheel : vehicle->GetWheels())
            wheel->SetAngularVelocity(start_mps / wheel->GetSettings()->mRadius);
        vehicle->SetVehicleCollisionTester(tester);
        physics.system().AddConstraint(vehicle);
        physics.system().AddStepListener(vehicle);
    }
    const double us = time_us([&] {
        for (int tick = 0; tick < ticks; ++tick) {
            for (const auto& vehicle : fleet) {
                static_cast<JPH::WheeledVehicleController*>(vehicle->GetController())
                    ->SetDriverInput(throttle, steer_at(tick), 0, 0);
            }
            physics.step(tick_s);
        }
    });
    for (const auto& vehicle : fleet) require_driving(vehicle->GetVehicleBody()->GetLinearVelocity().Length());
    return us / (cars * ticks);
}

Result<Measurement> driving_tick(const Subject& subject) {
    Result<Measurement> result = catch_failure("", [&] {
        return race(rounds, [&] { return crumple_us(subject.sedan); }, [&] { return jolt_us(*subject.sedan); });
    });
    if (result)
        result->baseline =
            "one of 100 rigid Jolt WheeledVehicleController cars with cylinder-cast wheels, on one thread";
    return result;
}

const Registration registration("driving_tick", driving_tick);

} // namespace
} // namespace crumple::bench
