// Looks for energy from nowhere.
#pragma once

#include <crumple/scene.hpp>

namespace crumple::sweep {

// Counts the cars' bodies, springs and spinning wheels, all that has come off them, and loose props.
// Potential energy is measured from y = 0.
class EnergyWatch {
public:
    explicit EnergyWatch(Simulation& simulation);

    // After each tick. `is_worked_on` excuses a rise, as while a press moves.
    void observe(bool is_worked_on = false);

    double energy_j() const { return energy_j_; }
    // The most that it has stood above its lowest earlier value, less the kicks that parts get as they come off, as a
    // share of what it started with.
    double gain() const { return gain_j_ / start_j_; }
    // Likewise, but above what it started with.
    double excess() const { return excess_j_ / start_j_; }

    // Those that have come off the cars.
    const std::vector<BodyId>& loose_parts() const { return loose_parts_; }
    const std::vector<BodyId>& loose_wheels() const { return loose_wheels_; }

private:
    struct Strain {
        std::uint32_t shape_revision = 0;
        double energy_j = 0;
    };

    double measure_j();
    // Returns the energy of their kicks.
    double note_new_pieces();

    Simulation& simulation_;
    std::vector<Strain> strains_;             // of each car, kept while it is rigid
    std::vector<std::vector<Vec3>> mounts_m_; // of each car's wheels, after the last tick
    std::vector<BodyId> loose_parts_;
    std::vector<BodyId> loose_wheels_;
    double energy_j_;
    double start_j_;
    double lowest_j_;
    double gain_j_ = 0;
    double excess_j_ = 0;
    double kicks_j_ = 0;
};

} // namespace crumple::sweep
