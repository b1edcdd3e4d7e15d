// The running state of a car's zones.
#pragma once

#include "lattice/structure.hpp"

#include <crumple/zones.hpp>

namespace crumple {

struct CarZones {
    std::vector<Zone> all;
    std::uint32_t last_id = 0;

    // These follow from `all`.
    bool changes_damage = false;
    std::vector<float> node_freedoms;
    std::unique_ptr<const lattice::Structure> structure; // made when a lattice first needs it
};

struct Car;

Status check_zone(const ZoneDef& def);
// Call when `all` has been replaced.
void follow_zones(Car& car);

} // namespace crumple
