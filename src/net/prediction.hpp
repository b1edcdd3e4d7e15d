// A client's physics runs a round trip ahead of what it hears. The server's word on a body is set against where the
// client had that body at the same moment, and the difference is made up gradually.
#pragma once

#include <crumple/host.hpp>

#include <deque>

namespace crumple::net {

class Prediction {
public:
    // `state` is the server's at `at_s` of the client's time, and `now` the client's at `now_s`. Returns where to put
    // the body at once, if it is too far out to be eased.
    std::optional<BodyState> hear(const BodyState& state, double at_s, const BodyState& now, double now_s);
    // After each step. Returns whether it has moved the body.
    bool ease(BodyState& now, double now_s);

    std::optional<Pose> resting; // of a loose body that the server has asleep

private:
    struct Moment {
        double time_s = 0;
        BodyState state;
    };

    BodyState recall(double at_s) const;

    std::deque<Moment> past_; // as it would have been, had the corrections so far never been needed
    bool is_out_ = false;
    double heard_s_ = 0;
    // What is still to be made up.
    Vec3 shift_m_{0};
    Vec3 turn_rad_{0};
    Vec3 velocity_mps_{0};
    Vec3 spin_radps_{0};
};

} // namespace crumple::net
