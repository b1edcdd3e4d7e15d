#pragma once

namespace crumple {

struct WorldState;

// All that a tick knows of a recording, so that a game that makes none links none of it.
struct WorldReplay {
    virtual ~WorldReplay() = default;

    virtual void before_tick(WorldState& world) = 0;
    virtual void after_tick(WorldState& world) = 0;
};

} // namespace crumple
