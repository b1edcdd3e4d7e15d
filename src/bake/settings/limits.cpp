#include "bake/settings/limits.hpp"

#include "core/failure.hpp"

#include <fmt/format.h>

namespace crumple::bake {
namespace {

void check(std::string_view key, std::optional<float> value, Range range) {
    if (!value || range.holds(*value)) return;
    throw Failure(fmt::format("the setting `{}` is {}, and must be from {} to {}", key, *value, range.low, range.high));
}

void check(std::string_view key, std::optional<Vec3> value, Range range) {
    for (int axis = 0; value && axis < 3; ++axis) check(key, (*value)[axis], range);
}

void check_direction(std::string_view key, std::optional<Vec3> direction) {
    check(key, direction, file_coordinate_range);
    if (direction && glm::length(*direction) < 1e-6F)
        throw Failure(fmt::format("the setting `{}` has no direction", key));
}

} // namespace

void check_settings(const BakeSettings& settings) {
    check_direction("up", settings.up);
    check_direction("forward", settings.forward);
    check("scale", settings.scale, scale_range);
    check("length_m", settings.length_m, length_range_m);
    check("mass_kg", settings.mass_kg, mass_range_kg);
    check("front_weight_share", settings.front_weight_share, weight_share_range);
    check("cabin_front_m", settings.cabin_front_m, car_coordinate_range_m);
    check("cabin_rear_m", settings.cabin_rear_m, car_coordinate_range_m);
    check("paint_colour", settings.paint_colour, colour_range);
    check("atlas_size", static_cast<float>(settings.atlas_size), {smallest_atlas, largest_atlas});
    const std::size_t count = settings.wheels.size();
    if (count != 0 && (count < fewest_wheels || count > most_wheels || count % 2 != 0)) {
        throw Failure(fmt::format("the settings list {} wheels; list all of them, two for each axle, from {} to {}",
                                  count, fewest_wheels, most_wheels));
    }
    for (const WheelSetting& wheel : settings.wheels) {
        check("wheels.centre", wheel.centre, file_coordinate_range);
        check("wheels.radius", wheel.radius, file_size_range);
        check("wheels.width", wheel.width, file_size_range);
        check_direction("wheels.axis", wheel.axis);
    }
}

} // namespace crumple::bake
