// Stands for a game's existing car: Jolt's stock wheeled vehicle, with a box for its body.
#pragma once

#include "../own_jolt/game_physics.hpp"

#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include <crumple/car_model.hpp>

namespace game {

inline JPH::Vec3 to_jolt(crumple::Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline crumple::Vec3 from_jolt(JPH::Vec3 vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

class Vehicle {
public:
    static constexpr float hanging_m = 0.3F; // of a wheel below its mount

    // The model gives only its measurements.
    Vehicle(Physics& physics, const crumple::CarModel& model) : system_(physics.system) {
        const JPH::Vec3 half_m = 0.5F * to_jolt(model.bounds_m.size()) - JPH::Vec3(0, 0.35F, 0);
        const JPH::Vec3 centre_m(0, 0.2F + half_m.GetY(), model.bounds_m.centre().z);
        JPH::BodyCreationSettings box(
            new JPH::RotatedTranslatedShape(centre_m, JPH::Quat::sIdentity(), new JPH::BoxShape(half_m)),
            JPH::RVec3::sZero(), JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, vehicle_layer);
        box.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        box.mMassPropertiesOverride.mMass = model.mass_kg;
        body = system_.GetBodyInterface().CreateBody(box);
        system_.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::Activate);

        JPH::VehicleConstraintSettings settings;
        for (const crumple::Wheel& built : model.wheels) {
            JPH::WheelSettingsWV& wheel = *wheels.emplace_back(new JPH::WheelSettingsWV);
            wheel.mPosition = to_jolt(built.centre_m) + JPH::Vec3(0, hanging_m, 0);
            wheel.mSuspensionMinLength = 0.15F;
            wheel.mSuspensionMaxLength = 0.42F;
            wheel.mRadius = built.radius_m;
            wheel.mWidth = built.width_m;
            settings.mWheels.push_back(&wheel);
        }
        const JPH::Ref<JPH::WheeledVehicleControllerSettings> drive = new JPH::WheeledVehicleControllerSettings;
        drive->mDifferentials.resize(1);
        drive->mDifferentials[0].mLeftWheel = 0;
        drive->mDifferentials[0].mRightWheel = 1;
        settings.mController = drive.GetPtr();
        constraint_ = new JPH::VehicleConstraint(*body, settings);
        constraint_->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(vehicle_layer));
        system_.AddConstraint(constraint_);
        system_.AddStepListener(constraint_);
    }
    ~Vehicle() {
        system_.RemoveStepListener(constraint_);
        system_.RemoveConstraint(constraint_);
    }
    Vehicle(const Vehicle&) = delete;
    Vehicle& operator=(const Vehicle&) = delete;

    void set_throttle(float throttle) {
        static_cast<JPH::WheeledVehicleController*>(constraint_->GetController())->SetDriverInput(throttle, 0, 0, 0);
    }

    JPH::Body* body = nullptr;
    std::vector<JPH::Ref<JPH::WheelSettingsWV>> wheels;

private:
    JPH::PhysicsSystem& system_;
    JPH::Ref<JPH::VehicleConstraint> constraint_;
};

} // namespace game
