// A demolition derby: an arena, computer drivers and a score. A Simulation runs it. See docs/derby.md.
#pragma once

#include <crumple/scene.hpp>

namespace crumple {

inline constexpr int most_derby_cars = 2000;
// A collision of two cars that closes with this much energy dents a stock car for good.
inline constexpr float denting_energy_j = 5000;

struct DerbyDef {
    int cars = 24;
    std::vector<SharedCarModel> models; // the cars take them in turn
    DamageSettings damage;
    float area_per_car_m2 = 130; // more, if the models need it to stand apart
    float props_per_car = 0.5F;
    float pedestrians_per_car = 0.25F;
    float countdown_s = 3;
    float time_limit_s = 180;        // from the end of the countdown
    float stalled_s = 15;            // a car that stays in one place for this long is out
    float rejoin_after_s = infinity; // a car that has been out for this long is mended and goes on
    std::uint64_t seed = 0;          // of the places and the drivers' choices
};

// A round arena about the origin, on dirt, with all that is in it.
Result<Scene> derby_scene(const DerbyDef& def);
// Inside the wall.
float arena_radius_m(const DerbyDef& def);

enum class DerbyPhase : std::uint8_t { countdown, running, over };
enum class DerbyFate : std::uint8_t { running, engine_dead, stalled, left_arena };

struct DerbyEntrant {
    CarId car;
    float score = 0; // 100 for each side's worth of health that it has taken from running cars
    DerbyFate fate = DerbyFate::running;
    float out_at_s = 0; // on the derby's clock
    float still_s = 0;  // for how long it has stayed in one place
};

struct DerbyState {
    DerbyPhase phase = DerbyPhase::countdown;
    float clock_s = 0;                  // negative during the countdown; it stops at the end
    std::vector<DerbyEntrant> entrants; // in the scene's order
    int running = 0;
    int denting_impacts = 0; // collisions between two entrants, each counted once
};

// Indices of the entrants, best first: running cars by score, then the rest by score. Once the derby is over, the
// first is the winner.
std::vector<int> standings(const DerbyState& derby);
// "running", "engine_dead" and so on.
std::string_view name_of(DerbyFate fate);

} // namespace crumple
