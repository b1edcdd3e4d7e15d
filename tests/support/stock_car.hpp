// Tests that include this link crumple::bake, and depend on the target stock_cars.
#pragma once

#include "core/failure.hpp"
#include "support/folders.hpp"

#include <crumple/bake.hpp>

namespace crumple::test {

inline std::filesystem::path stock_folder() {
    return build_folder() / "share" / "crumple" / "cars";
}

inline SharedCarModel stock_car(const std::string& name = "sedan") {
    static std::map<std::string, SharedCarModel> loaded;
    SharedCarModel& car = loaded[name];
    if (!car) car = or_fail(load_car(name, stock_folder()));
    return car;
}

} // namespace crumple::test
