// Crumple's Host on a game's Bullet world. docs/own-engine.md gives the contract that it keeps.
#pragma once

#include "shapes.hpp"

#include <map>

namespace example {

class BulletHost final : public Host {
public:
    // The world must outlive the host, which steps it.
    explicit BulletHost(btDiscreteDynamicsWorld& world) : world_(world) {}
    ~BulletHost() override;
    BulletHost(const BulletHost&) = delete;
    BulletHost& operator=(const BulletHost&) = delete;

    // Shows the cars a body that the game has added to the world. Call `remove_body` before deleting it.
    BodyId adopt(btRigidBody& body);

    Vec3 gravity_mps2() const override { return from_bullet(world_.getGravity()); }
    void step(float dt_s) override;

    BodyId add_car_body(const Collider& collider, const BodyState& state) override;
    BodyId add_loose_body(const Shape& shape, float mass_kg, const BodyState& state) override;
    BodyId add_fixed_body(const Shape& shape, const Pose& pose, float friction) override;
    void remove_body(BodyId body) override;
    bool has_body(BodyId body) const override { return entries_.contains(body); }

    void set_collider(BodyId car, const Collider& collider) override;
    void set_proxy(BodyId car, bool is_proxy) override;
    void ignore_car(BodyId loose, BodyId car) override;

    MassProperties mass_of(BodyId body) const override;
    BodyState state(BodyId body) const override;
    void set_state(BodyId body, const BodyState& state) override;
    bool is_asleep(BodyId body) const override;
    void put_to_sleep(BodyId body) override;
    void apply_impulse(BodyId body, Vec3 linear_ns, Vec3 angular_nms) override;
    void apply_impulse_at(BodyId body, Vec3 linear_ns, Vec3 point_m) override;

    void find_approaches(BodyId body, float dt_s, std::vector<Approach>& found) override;
    void gather_obstacles(const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found) override;
    std::optional<WheelHit> cast_wheel(const WheelCast& cast) override;
    std::optional<RayHit> cast_ray(Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) override;
    void find_bodies(const Bounds& region_m, std::vector<BodyId>& found) override;

private:
    // Bullet multiplies two frictions, and bodywork on bodywork should give 0.4.
    static constexpr float bodywork_friction = 0.6325F;

    struct Entry {
        BodyId id;
        btRigidBody* body = nullptr;
        OwnedShape shape;                   // empty while an adopted body keeps its own
        std::unique_ptr<btRigidBody> owned; // null for an adopted body
        BodyId family;                      // the car that it ignores, or else itself
        bool is_proxy = false;

        float inverse_mass() const { return is_proxy ? 0 : body->getInvMass(); }
        Vec3 velocity_at_mps(Vec3 point_m) const;
    };

    Entry* find(BodyId body);
    const Entry* find(BodyId body) const;
    BodyId add(OwnedShape shape, float mass_kg, float friction, const BodyState& state);
    void set_family(Entry& entry, BodyId family);
    void wake_neighbours(const Entry& entry);
    // Solid bodies whose bounds meet the region, proxies included, in order of id.
    std::vector<const Entry*> near(const Bounds& region_m) const;
    float greatest_travel_m(float dt_s);

    btDiscreteDynamicsWorld& world_;
    std::map<BodyId, Entry> entries_;
    std::map<const btCollisionObject*, BodyId> ids_;
    std::uint32_t last_id_ = 0;
    std::optional<float> greatest_speed_mps_; // of any point of any body, once a query of this tick has asked
};

} // namespace example
