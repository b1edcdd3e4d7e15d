// What the player calls the pieces of a car. Each starts with a capital.
#pragma once

#include <crumple/zones.hpp>

namespace crumple::sandbox {

inline constexpr std::array<const char*, side_count> side_names = {"Front", "Rear", "Left", "Right", "Roof"};

// "door_front_left" gives "Front left door".
std::string plain_words(std::string_view name);
std::string part_words(const CarModel& model, int part);
std::string pane_words(const CarModel& model, int pane);
std::string lamp_words(const CarModel& model, int lamp);
// "Front left", for a wheel or its tyre.
std::string corner_words(const CarModel& model, int wheel);
// "450 J", "3.5 kJ" or "170 kJ".
std::string energy_words(float energy_j);
// With the tally of a hit zone.
std::string zone_words(const Zone& zone);

// "hit_cap_m" gives "Hit cap" and "m".
struct SettingWords {
    std::string label;
    std::string unit;
};
SettingWords setting_words(std::string_view name);

} // namespace crumple::sandbox
