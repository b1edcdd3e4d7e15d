// An instant replay that is being watched: a place on the tape, and how it moves.
#pragma once

#include "game/tape.hpp"

namespace crumple::sandbox {

// The tape must outlive it, and take no more ticks meanwhile.
class Playback {
public:
    // Starts shortly before the car's hardest recent impact, or else a few seconds back.
    Playback(const Tape& tape, CarId car);

    // `wind`, from -1 to 1, moves it by hand. Returns the events that it played past, of which winding has none.
    std::vector<Event> advance(double elapsed_s, float wind);
    // These two pause it.
    void seek(double time_s);
    void step(double tick_s) { seek(time_s_ + tick_s); }
    // At the end, it plays again from where it first started.
    void toggle_pause();

    const Tape& tape() const { return *tape_; }
    double time_s() const { return time_s_; }
    bool is_paused() const { return is_paused_; }
    // When the car was hit hard enough to show.
    const std::vector<double>& impacts_s() const { return impacts_s_; }

    int slow_motion = 0; // in `slow_motion_divisors`

private:
    const Tape* tape_;
    std::vector<double> impacts_s_;
    double first_s_;
    double time_s_;
    bool is_paused_ = false;
};

} // namespace crumple::sandbox
