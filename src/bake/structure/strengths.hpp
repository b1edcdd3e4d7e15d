#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

// The one set of structural parameters, for every car. Forces are for a whole cross-section, in multiples of the car's
// weight, so that they hold at any mass and however finely the car is divided. Lengths are for a car 4.5 m long.
struct Strengths {
    // Bumpers spring back from this much travel, losing most of the energy.
    float bumper_travel_m = 0.06F;
    float bumper_g = 7.5F;
    float bumper_damping_s = 0.045F;
    float proud_travel_share = 0.55F; // of how far a part of the bumper stands out, added to its travel
    float lip_travel_m = 0.09F;

    // Crumple zones grow stronger from the tip towards the cabin.
    float front_g = 12.5F;
    float front_g_per_m = 21;
    float front_length_m = 1.15F;
    float rear_g = 6.1F;
    float rear_g_per_m = 9;
    float rear_length_m = 0.8F;
    float zone_diagonal_share = 0.47F; // of the lengthwise link beside it
    float upper_row_share = 0.62F;     // the top of a crumple zone against its floor
    float engine_factor = 2.6F;

    float cabin_g = 60;
    float flank_g_per_m = 2.5F; // sideways, for each metre of the car's length
    float core_factor = 2.0F;   // the floor tunnel and cross-members, against the flanks
    float upright_g_per_m = 11;
    float roof_g_per_m = 4;
    float cabin_diagonal_share = 0.64F; // of the weaker of the two axial links beside it
};

// Gives a moulded block its regions, masses and links.
void assign_strengths(const CarModel& car, LatticeModel& lattice, const Strengths& strengths = {});

// An upper bound on how near the lattice is to an explosion at `lattice_step_s`; it is stable below 1.
float stability_load(const LatticeModel& lattice);

} // namespace crumple::bake
