// What one crash came to, and the limits that it is held to.
#pragma once

#include <crumple/tools/sweep.hpp>

namespace crumple::sweep {

inline constexpr float most_energy_gain_percent = 1;
inline constexpr float deepest_sinking_m = 0.1F; // the thickness of the thinnest wall
inline constexpr float deepest_overlap_m = 0.2F; // about half a cell

enum class Check : std::uint8_t { finite, energy, tunnelling, inversion, spike, stuck, rest };
inline constexpr std::array<std::string_view, 7> check_names = {"finite", "energy", "tunnelling", "inversion",
                                                                "spike",  "stuck",  "rest"};

struct Outcome {
    int number = 0;
    std::string scenario;
    std::vector<std::string> cars; // the crash's own first
    float speed_kmh = 0;
    float angle_deg = 0;
    float from_origin_m = 0;

    // Of the crash's own car.
    float crush_m = 0;
    float health = 1;

    // Of the whole scene.
    int pieces_lost = 0;
    bool finite = true;
    float energy_gain_percent = 0;   // over the lowest earlier energy
    float energy_excess_percent = 0; // over the first
    float sunk_m = 0;                // a car's body into a prop, or the axis of a pole into it
    float piece_sunk_m = 0;          // the centre of a loose part or wheel into a prop
    float overlap_m = 0;             // one car into another
    int inverted_cells = 0;
    int spikes = 0;
    bool stuck = false;
    float duration_s = 0;
    std::string still_moving; // "car", "part", "wheel" or "prop"; empty if all came to rest
    std::uint64_t state_hash = 0;
    float cpu_s = 0;

    bool fails(Check check) const;
    // The names of the checks that it fails, with spaces between.
    std::string failures() const;
};

} // namespace crumple::sweep
