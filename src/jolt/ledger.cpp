#include "jolt/ledger.hpp"

#include "core/archive_values.hpp"
#include "jolt/saved_state.hpp"

#include <algorithm>

namespace crumple::jolt {
namespace {

constexpr std::uint32_t jolt_release = JPH_VERSION_MAJOR * 1000 + JPH_VERSION_MINOR;

struct SavedBody {
    BodyId id;
    std::optional<Collider> collider; // of whose mass only the centre counts
    Shape shape;                      // where there is no collider
    JPH::EMotionType motion = JPH::EMotionType::Static;
    bool can_move = false; // it has motion properties
    JPH::ObjectLayer layer = 0;
    bool is_awake = false;
    bool casts = false;
    bool is_gyroscopic = false;
    bool has_stale_contacts = false;
    bool removes_inner_edges = false;
    std::optional<std::uint32_t> family;
    float friction = 0;
    float restitution = 0;
    Vec2 damping{0}; // linear and angular
    float inverse_mass = 0;
    Vec3 inverse_inertia{0};
    Quat inertia_axes{1, 0, 0, 0};
    Bytes state;

    // Made by a reader.
    CarHulls hulls;
    JPH::ShapeRefC built;
};

struct SavedSystem {
    std::vector<std::uint8_t> sequences;
    std::vector<std::uint32_t> free;
    std::vector<SavedBody> bodies;
    Bytes state;
    std::optional<float> known_speed_mps;
};

void transfer_body(Archive& archive, SavedBody& body) {
    archive(body.id);
    if (archive.flag(body.collider.has_value())) {
        if (!body.collider) body.collider.emplace();
        archive.list(body.collider->hulls_m, [&](std::vector<Vec3>& points_m) {
            archive.list(points_m, [&](Vec3& point_m) { archive.within(point_m, 1e5F); });
        });
        archive.within(body.collider->mass.centre_m, 1e5F);
    } else {
        archive(body.shape);
    }
    archive.choice(body.motion, JPH::EMotionType::Dynamic);
    archive.choice(body.layer, layers::resting);
    archive(body.can_move, body.is_awake, body.casts, body.is_gyroscopic, body.has_stale_contacts,
            body.removes_inner_edges, body.family);
    for (float* figure : {&body.friction, &body.restitution, &body.damping.x, &body.damping.y, &body.inverse_mass,
                          &body.inverse_inertia.x, &body.inverse_inertia.y, &body.inverse_inertia.z})
        archive.within(*figure, 0, 1e15F);
    archive(body.inertia_axes, body.state);

    const bool is_static = body.motion == JPH::EMotionType::Static;
    const bool is_surface = !body.collider && (std::holds_alternative<TriangleMesh>(body.shape) ||
                                               std::holds_alternative<HeightField>(body.shape));
    archive.require(is_static ? !body.is_awake : body.can_move, "a body's motion does not fit its kind");
    archive.require(body.motion != JPH::EMotionType::Dynamic || (body.inverse_mass > 0 && !is_surface),
                    "a dynamic body has no mass");
    // The gyroscopic force squares the angular momentum.
    const Vec3 per_kgm2 = body.inverse_inertia;
    archive.require(!body.is_gyroscopic || glm::clamp(per_kgm2, 1e-12F, 1e12F) == per_kgm2,
                    "a car's body has an inertia that none could have");
    // Saving checks as well, so that a Jolt with another layout is found out before anything depends on the file.
    check_body_state(body.state, !body.can_move);
}

void transfer_system(Archive& archive, SavedSystem& saved, std::size_t body_limit) {
    std::uint32_t release = jolt_release;
    archive(release);
    if (release != jolt_release) throw Failure("the bodies were saved by another release of Jolt");
    archive(saved.sequences, saved.free);
    archive.list(saved.bodies, [&](SavedBody& body) { transfer_body(archive, body); });
    archive(saved.state, saved.known_speed_mps);
    check_system_state(saved.state, body_limit);
    if (saved.sequences.size() > body_limit)
        throw Failure("the host has no room for the saved bodies: raise JoltHostDef::body_limit");

    std::vector<bool> is_taken(saved.sequences.size());
    const auto take = [&](std::uint32_t index) {
        archive.require(index < is_taken.size() && !is_taken[index], "a body's id is out of range or used twice");
        is_taken[index] = true;
    };
    for (const std::uint32_t index : saved.free) take(index);
    for (const SavedBody& body : saved.bodies) {
        const JPH::BodyID id = to_jolt(body.id);
        archive.require(!id.IsInvalid(), "a body has no id");
        take(id.GetIndex());
    }
}

SavedBody describe(const JPH::Body& body) {
    SavedBody saved{.id = from_jolt(body.GetID()),
                    .motion = body.GetMotionType(),
                    .can_move = body.CanBeKinematicOrDynamic(),
                    .layer = body.GetObjectLayer(),
                    .is_awake = body.IsActive(),
                    .is_gyroscopic = body.GetApplyGyroscopicForce(),
                    .has_stale_contacts = body.IsCollisionCacheInvalid(),
                    .removes_inner_edges = body.GetEnhancedInternalEdgeRemoval(),
                    .friction = body.GetFriction(),
                    .restitution = body.GetRestitution(),
                    .state = state_of(body)};
    if (body.GetCollisionGroup().GetGroupFilter() != nullptr) saved.family = body.GetCollisionGroup().GetGroupID();
    if (!saved.can_move) return saved;
    const JPH::MotionProperties& motion = *body.GetMotionPropertiesUnchecked();
    saved.casts = motion.GetMotionQuality() == JPH::EMotionQuality::LinearCast;
    saved.damping = {motion.GetLinearDamping(), motion.GetAngularDamping()};
    saved.inverse_mass = motion.GetInverseMassUnchecked();
    saved.inverse_inertia = from_jolt(motion.GetInverseInertiaDiagonal());
    saved.inertia_axes = from_jolt(motion.GetInertiaRotation());
    return saved;
}

SavedSystem read_system(std::span<const std::uint8_t> bytes, std::size_t body_limit) {
    Archive archive(bytes, 1);
    SavedSystem saved;
    transfer_system(archive, saved, body_limit);
    archive.require_end();
    for (SavedBody& body : saved.bodies) {
        body.built = body.collider ? body.hulls.rebuild(*body.collider) : or_fail(make_shape(body.shape));
        archive.require(body.built != nullptr, "a collider has no hull");
    }
    return saved;
}

void create_again(Physics& physics, const SavedBody& saved) {
    JPH::BodyCreationSettings settings(saved.built, JPH::RVec3::sZero(), JPH::Quat::sIdentity(), saved.motion,
                                       saved.layer);
    settings.mAllowDynamicOrKinematic = saved.can_move;
    settings.mMotionQuality = saved.casts ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
    settings.mApplyGyroscopicForce = saved.is_gyroscopic;
    settings.mEnhancedInternalEdgeRemoval = saved.removes_inner_edges;
    settings.mFriction = saved.friction;
    settings.mRestitution = saved.restitution;
    settings.mLinearDamping = saved.damping.x;
    settings.mAngularDamping = saved.damping.y;
    if (saved.family) settings.mCollisionGroup = family_of(JPH::BodyID(*saved.family & ~JPH::BodyID::cBroadPhaseBit));
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    settings.mMassPropertiesOverride = {1, JPH::Mat44::sIdentity()};
    JPH::Body& body = *physics.bodies().CreateBodyWithID(to_jolt(saved.id), settings);
    restore_state(body, saved.state);
    if (!saved.can_move) return;
    // Given as a matrix, the inertia would be split into axes again, and lose its last bits.
    body.GetMotionPropertiesUnchecked()->SetInverseMass(saved.inverse_mass);
    body.GetMotionPropertiesUnchecked()->SetInverseInertia(to_jolt(saved.inverse_inertia), to_jolt(saved.inertia_axes));
}

void replace_bodies(Physics& physics, const SavedSystem& saved) {
    JPH::BodyInterface& bodies = physics.bodies();
    JPH::BodyIDVector ids;
    physics.system().GetBodies(ids);
    if (!ids.empty()) {
        bodies.RemoveBodies(ids.data(), static_cast<int>(ids.size()));
        bodies.DestroyBodies(ids.data(), static_cast<int>(ids.size()));
    }
    // This frees the nodes of the emptied trees, of which there are only so many.
    physics.system().OptimizeBroadPhase();
    ids.clear();
    // Jolt looks for each id along its list of free ones, which starts with the last that was destroyed.
    for (auto body = saved.bodies.rbegin(); body != saved.bodies.rend(); ++body) {
        create_again(physics, *body);
        ids.push_back(to_jolt(body->id));
    }
    if (const int count = static_cast<int>(ids.size()); count > 0)
        bodies.AddBodiesFinalize(ids.data(), count, bodies.AddBodiesPrepare(ids.data(), count),
                                 JPH::EActivation::DontActivate);
    for (const SavedBody& body : saved.bodies) {
        if (body.has_stale_contacts) bodies.InvalidateContactCache(to_jolt(body.id));
        if (!body.is_awake) continue;
        // Waking a body starts its test for sleep anew.
        bodies.ActivateBody(to_jolt(body.id));
        restore_state(*physics.body(to_jolt(body.id)), body.state);
    }
    restore_state(physics.system(), saved.state);
    physics.note_new_bodies(saved.known_speed_mps);
}

} // namespace

JPH::Body* Ledger::create(Physics& physics, const JPH::BodyCreationSettings& settings) {
    if (free_.empty()) {
        if (sequences_.size() >= physics.system().GetMaxBodies()) return nullptr;
        free_.push_back(static_cast<std::uint32_t>(sequences_.size()));
        sequences_.push_back(0);
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    return physics.bodies().CreateBodyWithID(JPH::BodyID(index, ++sequences_[index]), settings);
}

void Ledger::destroy(Physics& physics, JPH::BodyID id) {
    physics.bodies().DestroyBody(id);
    free_.push_back(id.GetIndex());
    shapes_.erase(from_jolt(id));
}

Result<Bytes> Ledger::save(const Physics& physics, const std::map<BodyId, CarHulls>& hulls) const {
    return catch_failure("the host's bodies cannot be saved", [&] {
        SavedSystem saved{sequences_, free_, {}, state_of(physics.system()), physics.known_speed_mps()};
        JPH::BodyIDVector ids;
        physics.system().GetBodies(ids);
        saved.bodies.reserve(ids.size());
        for (const JPH::BodyID id : ids) {
            SavedBody& body = saved.bodies.emplace_back(describe(*physics.body(id)));
            if (const auto own = hulls.find(body.id); own != hulls.end()) body.collider = own->second.collider();
            if (body.collider) continue;
            const auto shape = shapes_.find(body.id);
            if (shape == shapes_.end()) throw Failure("one of them was not made by this host");
            body.shape = shape->second;
        }
        Bytes bytes;
        Archive archive(bytes);
        transfer_system(archive, saved, physics.system().GetMaxBodies());
        return bytes;
    });
}

Status Ledger::restore(Physics& physics, std::map<BodyId, CarHulls>& hulls, std::span<const std::uint8_t> bytes) {
    Result<SavedSystem> saved = catch_failure("", [&] { return read_system(bytes, physics.system().GetMaxBodies()); });
    if (!saved) return saved.error();
    replace_bodies(physics, *saved);
    sequences_ = std::move(saved->sequences);
    free_ = std::move(saved->free);
    shapes_.clear();
    hulls.clear();
    for (SavedBody& body : saved->bodies) {
        if (body.collider) {
            hulls[body.id] = std::move(body.hulls);
        } else {
            shapes_[body.id] = std::move(body.shape);
        }
    }
    return {};
}

} // namespace crumple::jolt
