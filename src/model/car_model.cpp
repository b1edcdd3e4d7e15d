#include <crumple/car_model.hpp>

namespace crumple {

CarModel with_mass(CarModel car, float mass_kg) {
    const float scale = mass_kg / car.mass_kg;
    car.mass_kg = mass_kg;
    for (Part& part : car.parts) part.mass_kg *= scale;
    for (LatticeNode& node : car.lattice.nodes) node.mass_kg *= scale;
    for (Link& link : car.lattice.links) {
        link.stiffness_n_per_m *= scale;
        link.damping_ns_per_m *= scale;
        link.yield_n *= scale;
    }
    return car;
}

} // namespace crumple
