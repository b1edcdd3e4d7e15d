// The hits so far, kept so that they can be shown, and made again under other settings.
#pragma once

#include <crumple/hits.hpp>

namespace crumple::sandbox {

struct LoggedHit {
    CarId car;
    HitDef hit; // in the car's frame
    double time_s = 0;
};

class HitLog {
public:
    // Fires the hit, which is in the frame of the car or of a part of it, and logs it. `frame` takes that to the world.
    Status fire(World& world, CarId car, const HitDef& hit, const Pose& frame);
    // Logs a collision as the hit by hand that is most like it.
    void note(const World& world, const Event& event);

    // Makes each car that was hit as new, and starts the hits over.
    Status replay(World& world);
    // Before each tick: fires those that are due.
    void carry_on(World& world);

    bool is_replaying() const { return next_ < hits_.size(); }
    // Oldest first.
    const std::vector<LoggedHit>& hits() const { return hits_; }

private:
    void add(const LoggedHit& hit);

    std::vector<LoggedHit> hits_;
    std::size_t next_ = 0;
    double due_s_ = 0;
};

} // namespace crumple::sandbox
