// A computer driver. It charges at one car after another, nose or tail first, and pulls clear after each hit.
#pragma once

#include "core/random.hpp"
#include "scene/derby/field.hpp"

#include <crumple/driving.hpp>

namespace crumple::scene {

class Driver {
public:
    Driver(int car, std::uint64_t seed);

    // `elapsed_s` is the time since the last call. The worse the nose is hurt, from 0 to 1, the more the tail is used.
    Controls drive(Field& field, float nose_hurt, float elapsed_s);
    // It has met something solid at this point on the plan.
    void feel_hit(Vec2 point_m) { hit_m_ = point_m; }
    void drop_target(Field& field);

private:
    void react(Field& field, float elapsed_s);
    void pull_clear(Field& field, float way);
    void choose_target(Field& field, float nose_hurt);
    float cost_s(const Field& field, int target, float way, float nose_hurt);
    bool wall_is_close(const Field& field) const;
    Vec2 round_wrecks(const Field& field, Vec2 aim_m) const;
    Controls head_for(const Rival& self, Vec2 aim_m, float speed_mps) const;

    int car_;
    Random random_;
    int target_ = -1;
    float way_ = 1;         // 1 is nose first, and -1 tail first
    float hit_mps_ = 0;     // the closing speed that this charge aims for
    float patience_s_ = 0;  // left for this charge
    float committed_s_ = 0; // left before it may change `way_`
    float stuck_s_ = 0;
    float wiggle_ = 0; // steering with which it works itself free
    float wait_s_;     // its reaction to the start
    std::optional<Vec2> hit_m_;
};

} // namespace crumple::scene
