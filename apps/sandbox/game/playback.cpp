#include "game/playback.hpp"

#include "game/settings.hpp"

#include <algorithm>

namespace crumple::sandbox {
namespace {

constexpr double plain_rewind_s = 5;
constexpr double recent_s = 10;
constexpr double lead_in_s = 1.5;
constexpr float notable_impact_j = 2000;
constexpr double winding_rate = 3;

} // namespace

Playback::Playback(const Tape& tape, CarId car) : tape_(&tape), first_s_(tape.end_s() - plain_rewind_s) {
    float hardest_j = 0;
    for (const Event& event : tape.events_between(tape.start_s(), tape.end_s())) {
        if (event.type != EventType::impact || event.car != car || event.energy_j < notable_impact_j) continue;
        impacts_s_.push_back(event.time_s);
        if (event.time_s < tape.end_s() - recent_s || event.energy_j <= hardest_j) continue;
        hardest_j = event.energy_j;
        first_s_ = event.time_s - lead_in_s;
    }
    time_s_ = first_s_ = std::max(first_s_, tape.start_s());
}

void Playback::seek(double time_s) {
    time_s_ = std::clamp(time_s, tape_->start_s(), tape_->end_s());
    is_paused_ = true;
}

void Playback::toggle_pause() {
    if (is_paused_ && time_s_ == tape_->end_s()) time_s_ = first_s_;
    is_paused_ = !is_paused_;
}

std::vector<Event> Playback::advance(double elapsed_s, float wind) {
    const double step_s = elapsed_s / slow_motion_divisors[slow_motion];
    if (wind != 0) seek(time_s_ + winding_rate * wind * step_s);
    if (is_paused_) return {};
    const double from_s = std::exchange(time_s_, std::min(time_s_ + step_s, tape_->end_s()));
    is_paused_ = time_s_ == tape_->end_s();
    return tape_->events_between(from_s, time_s_);
}

} // namespace crumple::sandbox
