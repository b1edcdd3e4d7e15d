// Plays one crash to its end, and checks it.
#pragma once

#include "scene/sweep/outcome.hpp"
#include "scene/sweep/scenarios.hpp"

#include <map>

namespace crumple {
struct CarKind;
}

namespace crumple::sweep {

// What a world works out for each model, which for a detailed one takes longer than a crash. One thread's trials pass
// it on to each other.
using KnownKinds = std::map<const CarModel*, std::shared_ptr<const CarKind>>;

// With every brake on, and without paint marks, which no check looks at and nothing else depends on.
Result<std::unique_ptr<Simulation>> set_up(const Staging& staging, KnownKinds& kinds);
// Also stops the press when its time is up.
void play_tick(const Staging& staging, Simulation& simulation);

// Also fills in the trace and the frames of `detail`, unless that is null.
Result<Outcome> run_trial(const SweepDef& def, const Crash& crash, KnownKinds& kinds, SweepCrash* detail = nullptr);

} // namespace crumple::sweep
