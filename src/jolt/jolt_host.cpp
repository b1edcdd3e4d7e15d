#include "core/geometry.hpp"
#include "jolt/physics.hpp"
#include "jolt/shapes.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include <atomic>
#include <map>

namespace crumple::jolt {
namespace {

JPH::MassProperties to_jolt_mass(const MassProperties& mass) {
    JPH::MassProperties converted;
    converted.mMass = mass.mass_kg;
    converted.mInertia = JPH::Mat44::sIdentity();
    for (int column = 0; column < 3; ++column)
        converted.mInertia.SetColumn3(column, to_jolt(mass.inertia_kgm2[column]));
    return converted;
}

JPH::BodyCreationSettings settings_for(const JPH::Shape* shape, const BodyState& state, JPH::EMotionType motion,
                                       JPH::ObjectLayer layer) {
    JPH::BodyCreationSettings settings(shape, to_jolt(state.pose.position_m), to_jolt(state.pose.rotation).Normalized(),
                                       motion, layer);
    settings.mLinearVelocity = to_jolt(state.velocity_mps);
    settings.mAngularVelocity = to_jolt(state.spin_radps);
    settings.mFriction = bodywork_friction;
    return settings;
}

Status check(const BodyDef& def) {
    const BodyState& state = def.state;
    if (!is_finite(state.pose.position_m) || !(glm::length(state.velocity_mps) <= 400) ||
        !(glm::length(state.spin_radps) <= 45) || !(std::abs(glm::length(state.pose.rotation) - 1) < 0.5F)) {
        return Error{"a body needs a finite pose, a speed of at most 400 m/s and a spin of at most 45 rad/s"};
    }
    if (!(def.friction >= 0 && def.friction <= 4)) return Error{"a body's friction must be from 0 to 4"};
    if (def.motion != Motion::dynamic) return {};
    if (!(def.mass_kg >= 0.001F && def.mass_kg <= 1e7F)) return Error{"a body's mass must be from 1 g to 10,000 t"};
    if (std::holds_alternative<TriangleMesh>(def.shape) || std::holds_alternative<HeightField>(def.shape)) {
        return Error{"a mesh or a height field cannot be dynamic"};
    }
    return {};
}

class HostOnJolt final : public JoltHost {
public:
    explicit HostOnJolt(std::unique_ptr<Physics> physics) : physics_(std::move(physics)) {}

    Vec3 gravity_mps2() const override { return from_jolt(physics_->system().GetGravity()); }
    void step(float dt_s) override { physics_->step(dt_s); }

    void run(int count, const std::function<void(int)>& task) override {
        JPH::JobSystem* jobs = physics_->jobs();
        std::atomic<int> next = 0;
        const auto work = [&] {
            for (int index = next++; index < count; index = next++) task(index);
        };
        JPH::JobSystem::Barrier* barrier = jobs != nullptr ? jobs->CreateBarrier() : nullptr;
        if (barrier == nullptr) {
            work();
            return;
        }
        for (int worker = 0; worker < std::min(count, jobs->GetMaxConcurrency()); ++worker) {
            barrier->AddJob(jobs->CreateJob("Crumple", JPH::Color::sOrange, std::cref(work)));
        }
        jobs->WaitForJobs(barrier);
        jobs->DestroyBarrier(barrier);
    }

    Result<BodyId> add_body(const BodyDef& def) override {
        if (const Status valid = check(def); !valid) return valid.error();
        const Result<JPH::ShapeRefC> shape = make_shape(def.shape);
        if (!shape) return shape.error();
        constexpr std::array motions = {JPH::EMotionType::Static, JPH::EMotionType::Kinematic,
                                        JPH::EMotionType::Dynamic};
        const BodyLayers& layers = physics_->body_layers();
        JPH::BodyCreationSettings settings = settings_for(*shape, def.state, motions[static_cast<int>(def.motion)],
                                                          def.motion == Motion::fixed ? layers.fixed : layers.loose);
        settings.mFriction = def.friction * def.friction / bodywork_friction;
        if (def.motion == Motion::dynamic) {
            settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
            settings.mMassPropertiesOverride.mMass = def.mass_kg;
            // A crash can throw a prop through the ground in one tick.
            settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
        } else {
            // Never used, but a mesh has no mass of its own, and a slow press must not doze off.
            settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
            settings.mMassPropertiesOverride = to_jolt_mass({1, Vec3(0), Mat3(1)});
            settings.mAllowSleeping = false;
        }
        return add(settings, &def.shape);
    }

    BodyId add_loose_body(const Shape& shape, float mass_kg, const BodyState& state) override {
        const Result<BodyId> body = add_body({shape, state, Motion::dynamic, mass_kg, 0.6F});
        return body ? *body : BodyId{};
    }

    BodyId add_fixed_body(const Shape& shape, const Pose& pose, float friction) override {
        const Result<BodyId> body = add_body({shape, {pose}, Motion::fixed, 0, friction});
        return body ? *body : BodyId{};
    }

    BodyId add_car_body(const Collider& collider, const BodyState& state) override {
        // Cars of one model usually arrive together, and then share their hulls.
        const JPH::ShapeRefC shape = newest_hulls_.rebuild(collider);
        if (shape == nullptr) return {};
        JPH::BodyCreationSettings settings =
            settings_for(shape, state, JPH::EMotionType::Dynamic, physics_->body_layers().car);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride = to_jolt_mass(collider.mass);
        // As the lattice moves, so that a hand-over changes nothing.
        settings.mLinearDamping = 0;
        settings.mAngularDamping = 0;
        settings.mApplyGyroscopicForce = true;
        const Result<BodyId> body = add(settings, nullptr);
        if (!body) return {};
        hulls_[*body] = newest_hulls_;
        return *body;
    }

    void remove_body(BodyId body) override {
        const JPH::Body* found = find(body);
        if (found == nullptr || !physics_->owns(found->GetID())) return;
        wake_neighbours(*found);
        physics_->bodies().RemoveBody(to_jolt(body));
        physics_->destroy(to_jolt(body));
        hulls_.erase(body);
    }

    bool has_body(BodyId body) const override { return find(body) != nullptr; }

    void set_collider(BodyId car, const Collider& collider) override {
        JPH::Body* found = find(car);
        if (found == nullptr) return;
        if (const JPH::ShapeRefC shape = hulls_[car].rebuild(collider)) {
            physics_->bodies().SetShape(found->GetID(), shape, false, JPH::EActivation::Activate);
        }
        if (found->IsStatic() || collider.mass.mass_kg <= 0) return;
        found->GetMotionProperties()->SetMassProperties(JPH::EAllowedDOFs::All, to_jolt_mass(collider.mass));
    }

    void set_proxy(BodyId car, bool is_proxy) override {
        const JPH::Body* found = find(car);
        if (found == nullptr) return;
        if (is_proxy) wake_neighbours(*found);
        physics_->mark_proxy(*found, is_proxy);
        physics_->bodies().SetMotionType(found->GetID(),
                                         is_proxy ? JPH::EMotionType::Kinematic : JPH::EMotionType::Dynamic,
                                         JPH::EActivation::Activate);
    }

    void ignore_car(BodyId loose, BodyId car) override {
        JPH::Body* found = find(loose);
        if (found == nullptr) return;
        physics_->ignore_car(*found, find(car));
        physics_->bodies().InvalidateContactCache(found->GetID());
    }

    MassProperties mass_of(BodyId body) const override {
        const JPH::Body* found = find(body);
        if (found == nullptr || inverse_mass_of(*found) == 0) return {};
        const JPH::Mat44 inverse = found->GetMotionProperties()->GetLocalSpaceInverseInertia();
        Mat3 columns(from_jolt(inverse.GetAxisX()), from_jolt(inverse.GetAxisY()), from_jolt(inverse.GetAxisZ()));
        // A game's body may be locked against turning.
        constexpr float locked_per_kgm2 = 1e-9F;
        if (glm::determinant(columns) == 0) columns += Mat3(locked_per_kgm2);
        return {1 / inverse_mass_of(*found), from_jolt(found->GetShape()->GetCenterOfMass()), glm::inverse(columns)};
    }

    BodyState state(BodyId body) const override {
        const JPH::Body* found = find(body);
        if (found == nullptr) return {};
        return {{from_jolt(found->GetPosition()), from_jolt(found->GetRotation())},
                from_jolt(found->GetLinearVelocity()),
                from_jolt(found->GetAngularVelocity())};
    }

    void set_state(BodyId body, const BodyState& state) override {
        JPH::Body* found = find(body);
        if (found == nullptr) return;
        if (!found->IsActive()) wake_neighbours(*found);
        physics_->bodies().SetPositionAndRotation(found->GetID(), to_jolt(state.pose.position_m),
                                                  to_jolt(state.pose.rotation).Normalized(),
                                                  JPH::EActivation::Activate);
        if (found->IsStatic()) return;
        found->SetLinearVelocityClamped(to_jolt(state.velocity_mps));
        found->SetAngularVelocityClamped(to_jolt(state.spin_radps));
        physics_->note_motion(*found);
    }

    bool is_asleep(BodyId body) const override {
        const JPH::Body* found = find(body);
        return found == nullptr || !found->IsActive();
    }

    void put_to_sleep(BodyId body) override {
        if (has_body(body)) physics_->bodies().DeactivateBody(to_jolt(body));
    }

    void apply_impulse(BodyId body, Vec3 linear_ns, Vec3 angular_nms) override {
        JPH::Body* found = find(body);
        if (found == nullptr || !found->IsDynamic()) return;
        if (!found->IsActive()) physics_->bodies().ActivateBody(found->GetID());
        found->AddImpulse(to_jolt(linear_ns));
        found->AddAngularImpulse(to_jolt(angular_nms));
        physics_->note_motion(*found);
    }

    void apply_impulse_at(BodyId body, Vec3 linear_ns, Vec3 point_m) override {
        if (const JPH::Body* found = find(body)) {
            apply_impulse(body, linear_ns,
                          glm::cross(point_m - from_jolt(found->GetCenterOfMassPosition()), linear_ns));
        }
    }

    void find_approaches(BodyId car, float dt_s, std::vector<Approach>& found) override {
        jolt::find_approaches(*physics_, car, dt_s, found);
    }

    void gather_obstacles(const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found) override {
        jolt::gather_obstacles(*physics_, region_m, origin_m, dt_s, found);
    }

    std::optional<WheelHit> cast_wheel(const WheelCast& cast) override { return jolt::cast_wheel(*physics_, cast); }

    std::optional<RayHit> cast_ray(Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) override {
        return jolt::cast_ray(*physics_, from_m, travel_m, accepts);
    }

    void find_bodies(const Bounds& region_m, std::vector<BodyId>& found) override {
        found.clear();
        for (const JPH::BodyID id : physics_->bodies_near(to_jolt(region_m))) found.push_back(from_jolt(id));
    }

    bool allow_concurrent_queries(float dt_s) override {
        // All that a query would otherwise work out and keep.
        physics_->greatest_travel_m(dt_s);
        return true;
    }

    void prepare_collider(BodyId car, const Collider& collider) override {
        if (const auto known = hulls_.find(car); known != hulls_.end()) known->second.rebuild(collider);
    }

    Result<Bytes> save_bodies() const override { return physics_->save(hulls_); }
    Status restore_bodies(std::span<const std::uint8_t> bytes) override { return physics_->restore(hulls_, bytes); }

private:
    // A game may keep a body that it has taken out of the system.
    JPH::Body* find(BodyId body) const {
        JPH::Body* found = physics_->body(to_jolt(body));
        return found != nullptr && found->IsInBroadPhase() && found->IsRigidBody() ? found : nullptr;
    }

    Result<BodyId> add(const JPH::BodyCreationSettings& settings, const Shape* shape) {
        const Result<JPH::Body*> made = physics_->create(settings, shape);
        if (!made) return made.error();
        const JPH::Body& body = **made;
        physics_->bodies().AddBody(body.GetID(), JPH::EActivation::Activate);
        physics_->note_motion(body);
        return from_jolt(body.GetID());
    }

    // Whatever rests on a body that is leaving must fall. A car's wheels hold it a little way off.
    void wake_neighbours(const JPH::Body& body) {
        JPH::AABox around_m = body.GetWorldSpaceBounds();
        around_m.ExpandBy(JPH::Vec3::sReplicate(0.6F));
        for (const JPH::BodyID id : physics_->bodies_near(around_m)) {
            // A kinematic body would never sleep again, nor would anything that touches it.
            if (physics_->body(id)->IsDynamic()) physics_->bodies().ActivateBody(id);
        }
    }

    std::unique_ptr<Physics> physics_;
    CarHulls newest_hulls_;
    std::map<BodyId, CarHulls> hulls_;
};

} // namespace

std::unique_ptr<JoltHost> host_on(std::unique_ptr<Physics> physics) {
    return std::make_unique<HostOnJolt>(std::move(physics));
}

} // namespace crumple::jolt
