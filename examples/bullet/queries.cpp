// What Crumple asks about the world.
#include "bullet_host.hpp"
#include "leaves.hpp"

#include <algorithm>

namespace example {
namespace {

// Bullet acts on contacts about this far apart, so Crumple must hear of them first.
constexpr float contact_distance_m = 0.025F;
// A cast comes this close, and works out the rest of the way from the normal.
constexpr float cast_reach_m = 0.003F;
constexpr float least_uprightness = 0.3F;
constexpr float lightest_ground_kg = 25;

struct Collector final : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy* proxy) override {
        objects.push_back(static_cast<const btCollisionObject*>(proxy->m_clientObject));
        return true;
    }
    std::vector<const btCollisionObject*> objects;
};

Bounds bounds_now_m(const btRigidBody& body) {
    return bounds_of(*body.getCollisionShape(), body.getWorldTransform());
}

// The most that any point of the body moves faster than its centre of mass.
float swing_mps(const btRigidBody& body) {
    const float spin_radps = body.getAngularVelocity().length();
    return spin_radps > 0 ? spin_radps * glm::length(bounds_now_m(body).size()) / 2 : 0;
}

float speed_mps(const btRigidBody& body) {
    return body.getLinearVelocity().length() + swing_mps(body);
}

// Near the origin of a query, where single precision is enough.
btTransform relative(btTransform transform, Vec3 origin_m) {
    transform.getOrigin() -= to_bullet(origin_m);
    return transform;
}

btTransform turned(const btRigidBody& body, float dt_s, Vec3 origin_m) {
    btTransform after;
    btTransformUtil::integrateTransform(body.getWorldTransform(), {0, 0, 0}, body.getAngularVelocity(), dt_s, after);
    return relative(after, origin_m);
}

// Whether it may stand for the nearest hit so far.
using TouchFilter = std::function<bool(const Touch&)>;

// Replaces `nearest` if `moving`, which starts at `origin_m`, meets the body sooner.
bool cast_at(const Leaf& moving, Vec3 origin_m, Vec3 travel_m, const btRigidBody& body, const TouchFilter& counts,
             std::optional<Touch>& nearest) {
    bool replaced = false;
    const Bounds path_m = swept(bounds_of(moving.shape, moving.transform), travel_m).grown(cast_reach_m);
    for_each_leaf(*body.getCollisionShape(), relative(body.getWorldTransform(), origin_m), path_m,
                  [&](const Leaf& leaf) {
                      std::optional<Touch> touch = sweep(moving, travel_m, leaf, cast_reach_m);
                      if (!touch || glm::dot(touch->normal, travel_m) >= 0 || !counts(*touch)) return;
                      // Exactly, where the sweep's own answer wavers by enough to make a parked car tremble.
                      const Vec3 normal = touch->normal;
                      const Vec3 on_plane_m = touch->is_flat ? leaf.support_m(normal) : touch->point_m;
                      const float gap_m = glm::dot(moving.support_m(-normal) - on_plane_m, normal);
                      touch->fraction = std::max(-gap_m / glm::dot(travel_m, normal), 0.0F);
                      if (touch->fraction > 1 || (nearest && nearest->fraction <= touch->fraction)) return;
                      nearest = touch;
                      replaced = true;
                  });
    return replaced;
}

} // namespace

Vec3 BulletHost::Entry::velocity_at_mps(Vec3 point_m) const {
    return from_bullet(body->getVelocityInLocalPoint(to_bullet(point_m) - body->getCenterOfMassPosition()));
}

std::vector<const BulletHost::Entry*> BulletHost::near(const Bounds& region_m) const {
    Collector collector;
    world_.getBroadphase()->aabbTest(to_bullet(region_m.low), to_bullet(region_m.high), collector);
    std::vector<const Entry*> found;
    for (const btCollisionObject* object : collector.objects) {
        const auto id = ids_.find(object);
        if (id == ids_.end() || !object->hasContactResponse()) continue;
        const Entry* entry = find(id->second);
        if (bounds_now_m(*entry->body).overlaps(region_m)) found.push_back(entry);
    }
    std::ranges::sort(found, {}, &Entry::id);
    return found;
}

float BulletHost::greatest_travel_m(float dt_s) {
    if (dt_s == 0) return 0;
    if (!greatest_speed_mps_) {
        greatest_speed_mps_ = 0;
        for (const auto& [id, entry] : entries_)
            greatest_speed_mps_ = std::max(*greatest_speed_mps_, speed_mps(*entry.body));
    }
    return *greatest_speed_mps_ * dt_s;
}

// Both bodies are turned as they will be at the end of the tick, and one is swept along their relative path.
void BulletHost::find_approaches(BodyId body, float dt_s, std::vector<Approach>& found) {
    found.clear();
    const Entry* own = find(body);
    if (own == nullptr) return;
    const Vec3 origin_m = from_bullet(own->body->getCenterOfMassPosition());
    const btTransform start = turned(*own->body, dt_s, origin_m);
    const btCollisionShape& shape = *own->body->getCollisionShape();
    const float reach_m = speed_mps(*own->body) * dt_s + greatest_travel_m(dt_s) + contact_distance_m;
    for (const Entry* other : near(bounds_now_m(*own->body).grown(reach_m))) {
        if (other->is_proxy || other->family == own->family || (is_asleep(body) && is_asleep(other->id))) continue;
        const Vec3 travel_m = from_bullet(own->body->getLinearVelocity() - other->body->getLinearVelocity()) * dt_s;
        const auto meet = [&](const Leaf& moving, const Leaf& fixed) {
            std::optional<Touch> touch = sweep(moving, travel_m, fixed, contact_distance_m);
            if (!touch) return;
            // The joins of a mesh are not there to be struck.
            if (fixed.is_triangle()) {
                const auto [a, b, c] = fixed.corners_m();
                touch->normal = glm::normalize(glm::cross(b - a, c - a));
            }
            const Vec3 point_m = origin_m + touch->point_m;
            found.push_back({other->id, point_m - travel_m * touch->fraction, touch->normal, touch->depth_m,
                             other->velocity_at_mps(point_m), other->inverse_mass()});
        };
        const btTransform target = turned(*other->body, dt_s, origin_m);
        for_each_leaf(shape, start, bounds_of(shape, start), [&](const Leaf& moving) {
            const Bounds path_m = swept(bounds_of(moving.shape, moving.transform), travel_m).grown(contact_distance_m);
            for_each_leaf(*other->body->getCollisionShape(), target, path_m,
                          [&](const Leaf& fixed) { meet(moving, fixed); });
        });
    }
}

void BulletHost::gather_obstacles(const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found) {
    ObstacleBuilder builder(found);
    for (const Entry* entry : near(region_m.grown(greatest_travel_m(dt_s)))) {
        const btRigidBody& body = *entry->body;
        const Bounds reach_m = region_m.grown(speed_mps(body) * dt_s);
        if (entry->is_proxy || !reach_m.overlaps(bounds_now_m(body))) continue;
        const Bounds local_m{reach_m.low - origin_m, reach_m.high - origin_m};
        builder.begin_body(
            {entry->id, from_bullet(body.getCenterOfMassPosition()) - origin_m, from_bullet(body.getLinearVelocity()),
             from_bullet(body.getAngularVelocity()), body.getInvMass(), from_bullet(body.getInvInertiaTensorWorld()),
             body.getFriction() * bodywork_friction},
            local_m);
        describe_shape(*body.getCollisionShape(), relative(body.getWorldTransform(), origin_m), local_m, builder);
    }
}

std::optional<WheelHit> BulletHost::cast_wheel(const WheelCast& cast) {
    btCylinderShapeX tyre({cast.width_m / 2, cast.radius_m, cast.radius_m});
    tyre.setMargin(cast_reach_m);
    const Leaf moving{tyre, to_bullet(Pose{Vec3(0), cast.from.rotation})};
    const Vec3 up = -glm::normalize(cast.travel_m);
    const TouchFilter is_footing = [&](const Touch& touch) { return glm::dot(touch.normal, up) > least_uprightness; };
    std::optional<Touch> nearest;
    const Entry* ground = nullptr;
    for (const Entry* entry : near(swept(bounds_of(tyre, to_bullet(cast.from)), cast.travel_m))) {
        if (entry->family == cast.car || entry->inverse_mass() * lightest_ground_kg >= 1) continue;
        if (cast_at(moving, cast.from.position_m, cast.travel_m, *entry->body, is_footing, nearest)) ground = entry;
    }
    if (!nearest) return std::nullopt;
    const Vec3 point_m = cast.from.position_m + nearest->point_m;
    return WheelHit{ground->id,
                    nearest->fraction,
                    point_m,
                    nearest->normal,
                    ground->velocity_at_mps(point_m),
                    ground->inverse_mass()};
}

std::optional<RayHit> BulletHost::cast_ray(Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) {
    const btSphereShape point(0);
    const TouchFilter enters = [](const Touch& touch) { return touch.depth_m == 0; };
    std::optional<Touch> nearest;
    BodyId struck;
    for (const Entry* entry : near(swept({from_m, from_m}, travel_m))) {
        if (accepts && !accepts(entry->id)) continue;
        if (cast_at({point, btTransform::getIdentity()}, from_m, travel_m, *entry->body, enters, nearest))
            struck = entry->id;
    }
    if (!nearest) return std::nullopt;
    return RayHit{struck, nearest->fraction, nearest->normal};
}

void BulletHost::find_bodies(const Bounds& region_m, std::vector<BodyId>& found) {
    found.clear();
    for (const Entry* entry : near(region_m)) {
        if (!entry->is_proxy) found.push_back(entry->id);
    }
}

} // namespace example
