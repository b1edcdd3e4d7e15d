// Lines over the scene that show what the damage models are doing.
#pragma once

#include "game/hit_log.hpp"

#include <crumple/car_meshes.hpp>
#include <crumple/render.hpp>
#include <crumple/zones.hpp>

namespace crumple::sandbox {

// From green at 0 through yellow to red at 1, as displayed.
Vec3 damage_colour(float damage);
Vec3 zone_colour(const Zone& zone);

struct Section {
    std::string name;
    float damage = 0; // from 0 to 1
};

// A `dent` car's parts, a `swap` car's panels, or a lattice's sides.
std::vector<Section> sections_of(const World& world, CarId car);

// The paintwork's edges on the side that faces the eye, in the colour of their damage.
class SectionLines {
public:
    void add(const World& world, const CarView& car, Vec3 eye_m, std::vector<DebugLine>& lines);

private:
    CarView skinned_;
    std::vector<SkinnedMesh> meshes_;
};

void add_zone_lines(const World& world, const CarView& car, std::vector<DebugLine>& lines);
// An arrow into each place where this car was hit, longer for more energy.
void add_hit_lines(std::span<const LoggedHit> hits, const CarView& car, std::vector<DebugLine>& lines);

} // namespace crumple::sandbox
