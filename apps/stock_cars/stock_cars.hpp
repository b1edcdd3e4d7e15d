// The stock cars, as ordinary models.
#pragma once

#include "design.hpp"

#include <crumple/model_file.hpp>

namespace crumple::stock {

std::vector<Design> all_designs();
Model build_car(const Design& design);

} // namespace crumple::stock
