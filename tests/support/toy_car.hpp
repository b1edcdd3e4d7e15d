#pragma once

#include <crumple/car_model.hpp>

namespace crumple::test {

// A box on wheels with one of everything, whose saves are small.
CarModel toy_car();

} // namespace crumple::test
