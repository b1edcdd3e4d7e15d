// The host of a damage-only world. It holds the cars where they are reported, and lets what comes off them fall. All
// that it knows of the level is the ground's height, and the faces that cars have lately touched.
#pragma once

#include <crumple/host.hpp>

#include <map>

namespace crumple {

// The game's own numbers for its bodies are kept apart from the host's by this bit.
inline constexpr std::uint32_t game_body_bit = 1U << 31U;

class MirrorHost final : public Host {
public:
    // A disc, solid behind its normal.
    struct Face {
        BodyId body;
        Vec3 centre_m{0};
        Vec3 normal{0, 1, 0};
        float radius_m = 0;
        float life_s = 0; // with none, it lasts for one tick and stops only rays
    };

    // `ground_under` may be empty.
    MirrorHost(float ground_height_m, std::function<float(Vec3)> ground_under);

    void add_face(Face face);
    void age_faces(float dt_s);
    // The body moves only by `report` from now on.
    void hand_over(BodyId body);
    bool report(BodyId body, const BodyState& state);
    std::span<const Vec3> hull_of(BodyId body) const;

    Vec3 gravity_mps2() const override { return {0, -standard_gravity_mps2, 0}; }
    void step(float dt_s) override;
    BodyId add_car_body(const Collider& collider, const BodyState& state) override;
    BodyId add_loose_body(const Shape& shape, float mass_kg, const BodyState& state) override;
    BodyId add_fixed_body(const Shape& /*shape*/, const Pose& /*pose*/, float /*friction*/) override { return {}; }
    void remove_body(BodyId body) override;
    bool has_body(BodyId body) const override { return bodies_.contains(body); }
    void set_collider(BodyId car, const Collider& collider) override;
    void set_proxy(BodyId /*car*/, bool /*is_proxy*/) override {}
    void ignore_car(BodyId /*loose*/, BodyId /*car*/) override {}
    MassProperties mass_of(BodyId body) const override;
    BodyState state(BodyId body) const override;
    void set_state(BodyId body, const BodyState& state) override;
    bool is_asleep(BodyId body) const override;
    void put_to_sleep(BodyId body) override;
    void apply_impulse(BodyId body, Vec3 linear_ns, Vec3 angular_nms) override;
    void apply_impulse_at(BodyId body, Vec3 linear_ns, Vec3 point_m) override;
    void find_approaches(BodyId body, float dt_s, std::vector<Approach>& found) override;
    void gather_obstacles(const Bounds& region_m, Vec3 origin_m, float dt_s, Obstacles& found) override;
    std::optional<WheelHit> cast_wheel(const WheelCast& /*cast*/) override { return std::nullopt; }
    std::optional<RayHit> cast_ray(Vec3 from_m, Vec3 travel_m, const BodyFilter& accepts) override;
    void find_bodies(const Bounds& region_m, std::vector<BodyId>& found) override;

private:
    struct Body {
        BodyState state;
        MassProperties mass;
        std::vector<Vec3> hull_m;
        bool falls = false;
        bool asleep = false;
        float still_s = 0;
    };
    struct Touch {
        Vec3 arm_m{0};
        Vec3 normal{0};
        float gap_m = 0;
        float pushed_ns = 0;
        Vec3 dragged_ns{0};
    };

    Body* find(BodyId body);
    const Body* find(BodyId body) const;
    BodyId add(Body body);
    Vec3 level_m() const;
    float height_above_ground_m(Vec3 point_m) const;
    void find_touches(const Body& body, float reach_m);
    void fall(Body& body, float dt_s);

    std::map<BodyId, Body> bodies_; // the first is the level, so that it follows a shift of the origin as any body does
    std::uint32_t last_id_ = 0;
    std::function<float(Vec3)> ground_under_;
    std::vector<Face> faces_; // relative to the level
    std::vector<Touch> touches_;
};

} // namespace crumple
