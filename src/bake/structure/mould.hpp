#pragma once

#include <crumple/car_model.hpp>

namespace crumple::bake {

// A block of 200 to 400 nodes, moulded so that its outside lies on the car's bodywork. Sets positions only.
LatticeModel mould_block(const CarModel& car);

} // namespace crumple::bake
