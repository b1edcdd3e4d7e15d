// What there is to hear at one moment, before the voices are shared out.
#pragma once

#include "clips.hpp"
#include "sound.hpp"

namespace crumple::sound {

struct Cue {
    Clip clip = Clip::knock;
    CarId car; // with the clip, it names a loop from one moment to the next
    Vec3 position_m{0};
    Vec3 velocity_mps{0};
    float gain = 1;
    float pitch = 1;
};

// Both append to `cues`.
void cue_events(std::span<const Event> events, std::vector<Cue>& cues);
// Engines, skids and scrapes: at most one cue for each clip of each car.
void cue_loops(const Frame& frame, const Readings& readings, std::vector<Cue>& cues);

} // namespace crumple::sound
