#include "scene/sweep/outcome.hpp"

namespace crumple::sweep {

bool Outcome::fails(Check check) const {
    switch (check) {
        case Check::finite:
            return !finite;
        case Check::energy:
            return energy_gain_percent > most_energy_gain_percent;
        case Check::tunnelling:
            return sunk_m > deepest_sinking_m || piece_sunk_m > deepest_sinking_m || overlap_m > deepest_overlap_m;
        case Check::inversion:
            return inverted_cells > 0;
        case Check::spike:
            return spikes > 0;
        case Check::stuck:
            return stuck;
        case Check::rest:
            return !still_moving.empty();
    }
    return false;
}

std::string Outcome::failures() const {
    std::string names;
    for (std::size_t check = 0; check < check_names.size(); ++check) {
        if (fails(static_cast<Check>(check))) names.append(names.empty() ? "" : " ").append(check_names[check]);
    }
    return names;
}

} // namespace crumple::sweep
