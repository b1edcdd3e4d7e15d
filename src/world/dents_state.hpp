// What the files of the `dent` damage model share.
#pragma once

#include "world/dents.hpp"
#include "world/world_state.hpp"

#include <crumple/dent.hpp>

namespace crumple {

struct CarDents {
    DentSettings settings;
    std::shared_ptr<const DentedMeshes> meshes; // replaced, never changed, because views share it
    std::optional<DentableMesh> nodes;          // the lattice's, which take each dent without its wrinkles
    std::vector<CarDentHit> recent;
    std::uint32_t shape_revision = 0; // the car's, when its `dented_shape_m` was last worked out
    bool collider_is_dented = false;
    bool collider_is_stale = false;
};

struct DentableProp {
    BodyId body;
    float toughness = 1;
    DentSettings settings;
    TriangleMesh built;
    DentableMesh mesh;
    std::shared_ptr<const Shape> dented;
    Pose pose; // at the start of the tick, which is when contacts are found
};

struct WorldDents {
    std::vector<DentableProp> props; // in order of body
};

CarDents& dents_of(Car& car);
// The car's meshes and its nodes, as they are before the first dent.
Result<std::pair<DentableMesh, DentableMesh>> undented_meshes(const WorldState& world, const Car& car);
Result<DentableMesh> undented_prop_mesh(const TriangleMesh& built, bool simd);
Status add_dent(const WorldState& world, Car& car, const CarDentHit& hit);
// Brings the car's coarse shape and its collider up to date with its dents.
void follow_dents(WorldState& world, Car& car);

// What a contact does to a car of the `dent` model.
CarDentHit dent_hit_of(WorldState& world, const Hit& hit);

void dent_props(WorldState& world);

} // namespace crumple
