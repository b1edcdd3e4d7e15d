// The words for each enumeration, in the order of its values.
#pragma once

#include <array>
#include <string_view>

namespace crumple::bake {

inline constexpr std::array<std::string_view, 8> class_words{"hatchback", "sedan", "sports", "suv",
                                                             "pickup",    "van",   "truck",  "bus"};
inline constexpr std::array<std::string_view, 7> role_words{"trim",     "paint",  "glass", "lamp",
                                                            "interior", "engine", "wheel"};
inline constexpr std::array<std::string_view, 6> part_words{"other", "door", "bonnet", "boot", "bumper", "fender"};
inline constexpr std::array<std::string_view, 3> joint_words{"hinge", "latch", "mount"};
inline constexpr std::array<std::string_view, 4> pane_words{"windscreen", "side", "rear", "roof"};

} // namespace crumple::bake
