// What node names hint at, and the names that parts are given.
#pragma once

#include <crumple/car_model.hpp>

#include <string_view>

namespace crumple::bake::panels {

// Lower-case words, split at capitals, digits and punctuation: "BodyDoorL.001" is body, door, l.
std::vector<std::string> words_of(std::string_view name);

// The name's words joined by underscores, digits kept: "Hinge DoorFront.001" is hinge_door_front_001.
std::string plain_name(std::string_view name);

// Whether the name has a word for this kind of part, in any language that the baker knows.
bool names_kind(std::string_view name, PartKind kind);

// Whether the name is only what a modelling program calls a new object: "Empty.002", "Null", "Group_3".
bool is_default_name(std::string_view name);

// `rank` counts doors from the front; `side` is positive on the left; `end` is positive at the front.
std::string door_name(int rank, float side);
std::string back_door_name(float side);
std::string fender_name(float end, float side);
std::string bumper_name(float end);

} // namespace crumple::bake::panels
