#include "jointed_car.hpp"

#include "jolt/physics.hpp"
#include "parts/geometry.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/SixDOFConstraint.h>
#include <fmt/format.h>

namespace crumple::bench {
namespace {

constexpr float tick_s = 1.0F / 60;

// The usual way to deform a car in a rigid-body engine: a body for each node, and a six-degree-of-freedom spring joint
// for each link along the three axes. It has no diagonals, no plasticity and no wheels, and steps once a tick.
class JointedCar {
public:
    JointedCar(const CarModel& car, bool with_parts) {
        const LatticeModel& lattice = car.lattice;
        float nose_m = 0;
        std::vector<JPH::Body*> bodies;
        for (const LatticeNode& node : lattice.nodes) {
            bodies.push_back(add_node(node.position_m, node.mass_kg));
            nose_m = std::max(nose_m, node.position_m.z + radius_m);
        }
        for (int part = 1; with_parts && part < std::ssize(car.parts); ++part) add_part(car, part, bodies);
        for (std::size_t index = 0; index < 3 * bodies.size(); ++index) {
            if (lattice.links[index].stiffness_n_per_m <= 0) continue;
            const std::size_t node = index % bodies.size();
            join(*bodies[node], *bodies[node + lattice.link_offset(static_cast<int>(index / bodies.size()))],
                 lattice.links[index]);
        }
        add_fixed_box({0, -2, 0}, {100, 2, 100});
        add_fixed_box({0, 2, nose_m + 2}, {4, 2, 2});
        physics_.system().OptimizeBroadPhase();
    }

    void step() { physics_.step(tick_s); }
    int joint_count() const { return joint_count_; }
    int node_count() const { return node_count_; }

private:
    static constexpr float radius_m = 0.05F;

    JPH::Body* add_node(Vec3 position_m, float mass_kg) {
        JPH::BodyCreationSettings settings(ball_, jolt::to_jolt(position_m), JPH::Quat::sIdentity(),
                                           JPH::EMotionType::Dynamic, jolt::layers::moving);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = mass_kg;
        settings.mLinearVelocity = {0, 0, crash_speed_mps};
        settings.mCollisionGroup = JPH::CollisionGroup(one_car_, 0, 0);
        JPH::Body* body = physics_.bodies().CreateBody(settings);
        physics_.bodies().AddBody(body->GetID(), JPH::EActivation::Activate);
        ++node_count_;
        return body;
    }

    // The points at which our part keeps its own shape, held by the fewest joints that make them one piece.
    void add_part(const CarModel& car, int part, std::span<JPH::Body* const> shell) {
        constexpr Link spring{1e5F, 100};
        const auto nearest = [](std::span<JPH::Body* const> among, Vec3 point_m) {
            return std::ranges::min(among, {}, [&](const JPH::Body* body) {
                return glm::distance(jolt::from_jolt(body->GetPosition()), point_m);
            });
        };
        const parts::Geometry geometry(car, part);
        const std::span probes = std::span(geometry.probes).subspan(geometry.joint_count);
        std::vector<JPH::Body*> sheet;
        for (const parts::Probe& probe : probes) {
            JPH::Body* node = add_node(probe.undamaged_m, geometry.mass_kg / static_cast<float>(probes.size()));
            if (!sheet.empty()) join(*nearest(sheet, probe.undamaged_m), *node, spring);
            sheet.push_back(node);
        }
        for (const Joint& joint : car.parts[part].joints)
            join(*nearest(shell, joint.position_m), *nearest(sheet, joint.position_m), spring);
    }

    void join(JPH::Body& first, JPH::Body& second, const Link& link) {
        using Axis = JPH::SixDOFConstraintSettings::EAxis;
        JPH::SixDOFConstraintSettings settings;
        settings.SetEmbedded();
        settings.mPosition1 = settings.mPosition2 = 0.5F * (first.GetPosition() + second.GetPosition());
        for (JPH::MotorSettings& motor : settings.mMotorSettings) {
            motor.mSpringSettings = {JPH::ESpringMode::StiffnessAndDamping, link.stiffness_n_per_m,
                                     link.damping_ns_per_m};
        }
        auto* joint = static_cast<JPH::SixDOFConstraint*>(settings.Create(first, second));
        for (int axis = 0; axis < Axis::Num; ++axis)
            joint->SetMotorState(static_cast<Axis>(axis), JPH::EMotorState::Position);
        physics_.system().AddConstraint(joint);
        ++joint_count_;
    }

    void add_fixed_box(JPH::Vec3 centre_m, JPH::Vec3 half_m) {
        physics_.bodies().CreateAndAddBody({new JPH::BoxShape(half_m), centre_m, JPH::Quat::sIdentity(),
                                            JPH::EMotionType::Static, jolt::layers::fixed},
                                           JPH::EActivation::DontActivate);
    }

    std::unique_ptr<jolt::Physics> owned_ = jolt::own_physics({});
    jolt::Physics& physics_ = *owned_;
    JPH::ShapeRefC ball_ = new JPH::SphereShape(radius_m);
    // Nodes of one car do not collide with each other.
    JPH::Ref<JPH::GroupFilterTable> one_car_ = new JPH::GroupFilterTable(1);
    int node_count_ = 0;
    int joint_count_ = 0;
};

} // namespace

JointedCrash crash_jointed_car(const CarModel& car, bool with_parts) {
    JointedCar jointed(car, with_parts);
    const double total_us = time_us([&] {
        for (int tick = 0; tick < crash_ticks; ++tick) jointed.step();
    });
    return {total_us / crash_ticks,
            fmt::format("{} Jolt bodies and {} six-DOF spring joints at 60 Hz, into a wall at 56 km/h",
                        jointed.node_count(), jointed.joint_count())};
}

} // namespace crumple::bench
