// The last seconds of a run, as they looked and sounded, for instant replay.
#pragma once

#include "sound/sound.hpp"

#include <deque>

namespace crumple::sandbox {

// The oldest ticks go when either is passed. The last two always stay.
struct TapeLimits {
    double length_s = 20;
    std::size_t bytes = std::size_t{256} << 20U;
};

class Tape {
public:
    explicit Tape(const TapeLimits& limits = {}) : limits_(limits) {}

    // The world after a tick, with that tick's events.
    void record(Frame frame, std::span<const Event> events, sound::Readings readings);

    // The rest need something to have been recorded. Times are the world's, and are held to the tape's.
    double start_s() const { return moments_.front().frame.time_s; }
    double end_s() const { return moments_.back().frame.time_s; }
    // Blended between ticks.
    Frame frame_at(double time_s) const;
    const sound::Readings& readings_at(double time_s) const { return moments_[index_at(time_s)].readings; }
    // Of the ticks that ended after `from_s`, and no later than `to_s`.
    std::vector<Event> events_between(double from_s, double to_s) const;
    // About what it keeps from being freed.
    std::size_t bytes() const { return bytes_; }

private:
    using Nodes = std::shared_ptr<const std::vector<Vec3>>;

    struct Moment {
        Frame frame;              // with no nodes
        std::vector<Nodes> nodes; // of each car and then its parts; shared between ticks while they do not move
        std::vector<Event> events;
        sound::Readings readings;
        std::size_t bytes = 0; // that go with it
    };

    std::size_t index_at(double time_s) const;
    static Frame whole_frame(const Moment& moment);
    void charge(Moment& moment, std::size_t bytes);

    TapeLimits limits_;
    std::deque<Moment> moments_;
    std::size_t bytes_ = 0;
};

} // namespace crumple::sandbox
