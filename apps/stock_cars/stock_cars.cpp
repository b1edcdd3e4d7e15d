#include "stock_cars.hpp"

#include "fittings/fittings.hpp"

namespace crumple::stock {

std::vector<Design> all_designs() {
    return {sedan(), hatchback(), pickup(), van()};
}

Model build_car(const Design& design) {
    const Surface surface(design);
    const Body body = lay_out_panels(surface);
    Assembly car(design.name, design.paint_colour);
    add_panels(car, body);
    add_fascias(car, body);
    add_exterior_trim(car, body);
    add_wheels(car, surface);
    add_interior(car, surface);
    add_frame(car, surface);
    add_underbody(car, surface);
    add_engine_bay(car, surface);

    Model model = car.model();
    model.nodes.front().extras = {{"mass_kg", std::to_string(design.mass_kg)}, {"vehicle_class", design.name}};
    return model;
}

} // namespace crumple::stock
