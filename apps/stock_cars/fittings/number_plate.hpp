// The lettering is a picture: as a layer of its own, it would sink into the plate wherever a crash folds it.
#pragma once

#include <crumple/mesh.hpp>

namespace crumple::stock {

inline constexpr Vec2 plate_size_m{0.456F, 0.121F};

// Facing +z, about the origin, with sides that reach back into the body. It takes Finish::lettered_plate.
Mesh number_plate();

Texture number_plate_picture();

} // namespace crumple::stock
