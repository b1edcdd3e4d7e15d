// The least rigid-body engine that a crash needs: a floor, a slanting wall, and bodies that touch only those two.
// It uses nothing but + - * / and square roots, so it gives the same bits on every platform.
#pragma once

#include <crumple/host.hpp>

#include <map>

namespace crumple::test {

class WallHost final : public Host {
public:
    Vec3 gravity_mps2() const override { return {0, -standard_gravity_mps2, 0}; }
    void step(float dt_s) override;

    BodyId add_car_body(const Collider& collider, const BodyState& state) override;
    BodyId add_loose_body(const Shape& shape, float mass_kg, const BodyState& state) override;
    BodyId add_fixed_body(const Shape&, const Pose&, float) override { return {}; }
    void remove_body(BodyId body) override { bodies_.erase(body); }
    bool has_body(BodyId body) const override { return body && (body.value <= plane_count || bodies_.contains(body)); }

    void set_collider(BodyId car, const Collider& collider) override { bodies_.at(car).collider = collider; }
    void set_proxy(BodyId car, bool is_proxy) override { bodies_.at(car).is_proxy = is_proxy; }
    void ignore_car(BodyId, BodyId) override {}

    MassProperties mass_of(BodyId body) const override;
    BodyState state(BodyId body) const override;
    void set_state(BodyId body, const BodyState& state) override { bodies_.at(body).state = state; }
    bool is_asleep(BodyId) const override { return false; }
    void put_to_sleep(BodyId) override {}
    void apply_impulse(BodyId body, Vec3 linear_ns, Vec3 angular_nms) override;
    void apply_impulse_at(BodyId body, Vec3 linear_ns, Vec3 point_m) override;

    void find_approaches(BodyId body, float dt_s, std::vector<Approach>& found) override;
    void gather_obstacles(const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found) override;
    std::optional<WheelHit> cast_wheel(const WheelCast& cast) override;
    std::optional<RayHit> cast_ray(Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) override;
    void find_bodies(const Bounds&, std::vector<BodyId>& found) override { found = {BodyId{1}, BodyId{2}}; }

private:
    static constexpr std::uint32_t plane_count = 2; // they are bodies 1 and 2

    struct Body {
        Collider collider;
        BodyState state;
        bool is_proxy = false;

        Vec3 centre_m() const { return state.pose.to_world(collider.mass.centre_m); }
        Vec3 velocity_at(Vec3 point_m) const;
        Mat3 inverse_inertia() const;
    };

    std::map<BodyId, Body> bodies_;
    std::uint32_t last_id_ = plane_count;
};

} // namespace crumple::test
