#pragma once

#include "scene/sweep/trial.hpp"
#include "support/stock_car.hpp"

#include <gtest/gtest.h>

namespace crumple::test {

inline SweepDef stock_sweep(const std::vector<std::string>& names = {"sedan", "hatchback", "pickup", "van"}) {
    SweepDef def;
    for (const std::string& name : names) def.cars.push_back({name, stock_car(name)});
    return def;
}

} // namespace crumple::test
