// The host's bodies. Its queries are in queries.cpp.
#include "bullet_host.hpp"

namespace example {
namespace {

// Bullet's own thresholds would put a car to sleep at walking pace.
constexpr float still_mps = 0.04F;
constexpr float still_radps = 0.08F;
constexpr float loose_friction = 0.6F;
constexpr float loose_damping = 0.05F;
// A crash can throw a part through the ground in one tick.
constexpr float swept_beyond_m = 0.1F;
constexpr float swept_radius_m = 0.02F;
// A car's wheels hold it a little way off what it rests on.
constexpr float resting_gap_m = 0.6F;

} // namespace

BulletHost::~BulletHost() {
    while (!entries_.empty()) remove_body(entries_.begin()->first);
}

BulletHost::Entry* BulletHost::find(BodyId body) {
    const auto found = entries_.find(body);
    return found != entries_.end() ? &found->second : nullptr;
}

const BulletHost::Entry* BulletHost::find(BodyId body) const {
    const auto found = entries_.find(body);
    return found != entries_.end() ? &found->second : nullptr;
}

BodyId BulletHost::adopt(btRigidBody& body) {
    BodyId& id = ids_[&body];
    if (id) return id;
    id = {++last_id_};
    entries_[id] = {.id = id, .body = &body, .family = id};
    return id;
}

void BulletHost::step(float dt_s) {
    world_.stepSimulation(dt_s, 0); // exactly one step, of this length
    world_.updateAabbs();           // they are a step behind, and queries follow
    greatest_speed_mps_.reset();
}

BodyId BulletHost::add(OwnedShape shape, float mass_kg, float friction, const BodyState& state) {
    if (shape.root == nullptr) return {};
    auto body = std::make_unique<btRigidBody>(mass_kg, nullptr, shape.root.get(), shape.inertia_kgm2);
    body->setFriction(friction);
    body->setSleepingThresholds(still_mps, still_radps);
    world_.addRigidBody(body.get());
    Entry& entry = *find(adopt(*body));
    entry.shape = std::move(shape);
    entry.owned = std::move(body);
    set_state(entry.id, state);
    return entry.id;
}

BodyId BulletHost::add_car_body(const Collider& collider, const BodyState& state) {
    return add(make_shape(collider), collider.mass.mass_kg, bodywork_friction, state);
}

BodyId BulletHost::add_loose_body(const Shape& shape, float mass_kg, const BodyState& state) {
    const BodyId id = add(make_shape(shape, mass_kg), mass_kg, loose_friction / bodywork_friction, state);
    if (const Entry* entry = find(id)) {
        entry->body->setDamping(loose_damping, loose_damping);
        entry->body->setCcdMotionThreshold(swept_beyond_m);
        entry->body->setCcdSweptSphereRadius(swept_radius_m);
    }
    return id;
}

BodyId BulletHost::add_fixed_body(const Shape& shape, const Pose& pose, float friction) {
    return add(make_shape(shape, 0), 0, friction / bodywork_friction, {pose});
}

void BulletHost::remove_body(BodyId body) {
    Entry* entry = find(body);
    if (entry == nullptr) return;
    wake_neighbours(*entry);
    set_family(*entry, {});
    if (entry->owned) world_.removeRigidBody(entry->body);
    ids_.erase(entry->body);
    entries_.erase(body);
}

void BulletHost::set_collider(BodyId car, const Collider& collider) {
    Entry* entry = find(car);
    // An adopted body's shape is the game's.
    if (entry == nullptr || !entry->owned) return;
    OwnedShape shape = make_shape(collider);
    if (shape.root == nullptr) return;
    const BodyState before = state(car);
    // Cached contacts point into the old shape.
    world_.getPairCache()->cleanProxyFromPairs(entry->body->getBroadphaseHandle(), world_.getDispatcher());
    entry->body->setCollisionShape(shape.root.get());
    if (collider.mass.mass_kg > 0 && !entry->body->isStaticOrKinematicObject())
        entry->body->setMassProps(collider.mass.mass_kg, shape.inertia_kgm2);
    entry->shape = std::move(shape);
    set_state(car, before);
}

// As a mere collision object that no group accepts, it stays in the broad phase but is neither moved nor touched.
void BulletHost::set_proxy(BodyId car, bool is_proxy) {
    Entry* entry = find(car);
    if (entry == nullptr || entry->is_proxy == is_proxy) return;
    if (is_proxy) wake_neighbours(*entry);
    entry->is_proxy = is_proxy;
    world_.removeRigidBody(entry->body);
    entry->body->forceActivationState(is_proxy ? DISABLE_SIMULATION : ACTIVE_TAG);
    if (is_proxy) {
        world_.addCollisionObject(entry->body, btBroadphaseProxy::DefaultFilter, 0);
    } else {
        world_.addRigidBody(entry->body);
    }
}

void BulletHost::set_family(Entry& entry, BodyId family) {
    for (auto& [id, other] : entries_) {
        const bool is_kin = other.family == family;
        if (id == entry.id || is_kin == (other.family == entry.family)) continue;
        entry.body->setIgnoreCollisionCheck(other.body, is_kin);
        other.body->setIgnoreCollisionCheck(entry.body, is_kin);
    }
    entry.family = family;
}

void BulletHost::ignore_car(BodyId loose, BodyId car) {
    Entry* entry = find(loose);
    if (entry == nullptr) return;
    set_family(*entry, car ? car : loose);
    world_.getPairCache()->cleanProxyFromPairs(entry->body->getBroadphaseHandle(), world_.getDispatcher());
}

MassProperties BulletHost::mass_of(BodyId body) const {
    const Entry* entry = find(body);
    if (entry == nullptr || entry->inverse_mass() == 0) return {};
    const btMatrix3x3& axes = entry->shape.centre.getBasis();
    return {entry->body->getMass(), from_bullet(entry->shape.centre.getOrigin()),
            from_bullet(axes.scaled(entry->body->getLocalInertia()).timesTranspose(axes))};
}

BodyState BulletHost::state(BodyId body) const {
    const Entry* entry = find(body);
    if (entry == nullptr) return {};
    return {from_bullet(entry->body->getWorldTransform() * entry->shape.centre.inverse()),
            from_bullet(entry->body->getLinearVelocity()), from_bullet(entry->body->getAngularVelocity())};
}

void BulletHost::set_state(BodyId body, const BodyState& state) {
    const Entry* entry = find(body);
    if (entry == nullptr) return;
    btRigidBody& rigid = *entry->body;
    if (is_asleep(body)) wake_neighbours(*entry);
    if (!rigid.isStaticObject()) {
        rigid.setLinearVelocity(to_bullet(state.velocity_mps));
        rigid.setAngularVelocity(to_bullet(state.spin_radps));
    }
    const btTransform transform = to_bullet(state.pose) * entry->shape.centre;
    rigid.setInterpolationWorldTransform(transform);
    rigid.setCenterOfMassTransform(transform);
    rigid.activate();
    world_.updateSingleAabb(&rigid);
    greatest_speed_mps_.reset();
}

bool BulletHost::is_asleep(BodyId body) const {
    const Entry* entry = find(body);
    return entry == nullptr || (!entry->is_proxy && !entry->body->isActive());
}

void BulletHost::put_to_sleep(BodyId body) {
    if (const Entry* entry = find(body)) {
        entry->body->setActivationState(ISLAND_SLEEPING);
        entry->body->setLinearVelocity({0, 0, 0});
        entry->body->setAngularVelocity({0, 0, 0});
    }
}

void BulletHost::apply_impulse(BodyId body, Vec3 linear_ns, Vec3 angular_nms) {
    const Entry* entry = find(body);
    if (entry == nullptr || entry->inverse_mass() == 0) return;
    // Waking restarts the wait for sleep, and a parked car's springs push in every tick.
    if (!entry->body->isActive()) entry->body->activate();
    entry->body->applyCentralImpulse(to_bullet(linear_ns));
    entry->body->applyTorqueImpulse(to_bullet(angular_nms));
}

void BulletHost::apply_impulse_at(BodyId body, Vec3 linear_ns, Vec3 point_m) {
    if (const Entry* entry = find(body))
        apply_impulse(body, linear_ns,
                      glm::cross(point_m - from_bullet(entry->body->getCenterOfMassPosition()), linear_ns));
}

void BulletHost::wake_neighbours(const Entry& entry) {
    const Bounds bounds_m = bounds_of(*entry.body->getCollisionShape(), entry.body->getWorldTransform());
    for (const Entry* other : near(bounds_m.grown(resting_gap_m))) other->body->activate();
}

} // namespace example
