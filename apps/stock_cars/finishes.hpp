// The materials that all stock cars share.
#pragma once

#include <crumple/mesh.hpp>

namespace crumple::stock {

enum class Finish : std::uint8_t {
    paint,
    gloss_black,
    plastic,
    primer,
    underseal,
    floor_pan,
    chrome,
    alloy,
    steel,
    rubber,
    glass,
    headlamp,
    clear_lens,
    white_light,
    tail_lamp,
    red_lens,
    red_light,
    amber_light,
    white_plastic,
    lettered_plate, // its picture is the only texture of a car
    cabin_trim,
    upholstery,
    engine_metal,
};

Material material_of(Finish finish, Vec3 paint_colour);

} // namespace crumple::stock
