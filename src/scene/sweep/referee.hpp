// Watches a crash tick by tick for what must never happen.
#pragma once

#include "scene/sweep/energy_watch.hpp"
#include "scene/sweep/outcome.hpp"
#include "scene/sweep/scenarios.hpp"
#include "scene/sweep/shape_checks.hpp"

namespace crumple {
struct Car;
}

namespace crumple::sweep {

// The depths of Outcome, in one tick.
struct Depths {
    float sunk_m = 0;
    float piece_sunk_m = 0;
    float overlap_m = 0;
};

class Referee {
public:
    // The simulation holds the staging's props and cars. What is found goes into `outcome`, whose speed is known.
    Referee(const Staging& staging, Simulation& simulation, Outcome& outcome);

    // After each tick.
    void observe();
    // All is at rest, time is up, or the state is no longer finite.
    bool is_over() const;
    // Makes the checks that need the end. The last of them takes the scene apart.
    void conclude();

    const EnergyWatch& energy() const { return energy_; }
    const Depths& depths() const { return depths_; }

private:
    struct Watched {
        const Car* car;
        Shell shell;
        std::optional<std::uint32_t> shape_revision; // of the shell
    };

    Pose pose_of(const Solid& solid) const;
    float sunk_in_solids_m(const Watched& watched) const;
    float sunk_pieces_m(const std::vector<BodyId>& pieces) const;
    float pole_depth_m(const Watched& watched) const;
    float depth_in_car_m(const Watched& one, const Watched& other) const;
    const char* what_moves() const;
    static int entanglement(const Watched& one, const Watched& other);
    bool is_a_pair_stuck();

    const Staging& staging_;
    Simulation& simulation_;
    World& world_;
    WorldState& state_;
    Outcome& outcome_;
    EnergyWatch energy_;
    Depths depths_;
    double observed_s_ = 0;
    std::vector<Watched> watched_;
};

} // namespace crumple::sweep
