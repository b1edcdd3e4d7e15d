#include "bake/structure/build_structure.hpp"

#include "bake/structure/mould.hpp"
#include "bake/structure/strengths.hpp"
#include "core/failure.hpp"
#include "model/embedding.hpp"

namespace crumple::bake {
namespace {

// Leaves room for links that line up as the car is crushed.
constexpr float highest_stability_load = 0.9F;

void keep_stable(LatticeModel& lattice) {
    const float load = stability_load(lattice);
    if (!(load < infinity)) throw Failure("the body is too flat or too small to be given a structure");
    if (load <= highest_stability_load) return;
    for (Link& link : lattice.links) {
        link.stiffness_n_per_m *= highest_stability_load / load;
        link.damping_ns_per_m *= highest_stability_load / load;
    }
}

} // namespace

void build_structure(CarModel& car) {
    car.lattice = mould_block(car);
    assign_strengths(car, car.lattice);
    keep_stable(car.lattice);
    for (CarMesh& mesh : car.meshes) {
        mesh.embedding.clear();
        if (mesh.wheel >= 0) continue;
        mesh.embedding.reserve(mesh.surface.positions.size());
        for (const Vec3 position_m : mesh.surface.positions) {
            mesh.embedding.push_back(lattice_coordinates(car.lattice, position_m));
        }
    }
}

} // namespace crumple::bake
