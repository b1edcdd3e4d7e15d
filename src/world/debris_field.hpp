#pragma once

#include "debris/field.hpp"

namespace crumple {

struct WorldState;

// The world's one field of debris, made when it is first asked for.
debris::Field& debris_field(WorldState& world);

} // namespace crumple
