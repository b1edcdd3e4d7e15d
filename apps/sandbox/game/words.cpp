#include "game/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace crumple::sandbox {

std::string plain_words(std::string_view name) {
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    for (const std::string_view noun : {"door ", "fender ", "bumper "}) {
        if (!words.starts_with(noun)) continue;
        words = fmt::format("{} {}", words.substr(noun.size()), noun.substr(0, noun.size() - 1));
        break;
    }
    if (!words.empty() && words[0] >= 'a' && words[0] <= 'z') words[0] += 'A' - 'a';
    return words;
}

std::string part_words(const CarModel& model, int part) {
    return plain_words(model.parts[part].name);
}

std::string pane_words(const CarModel& model, int pane) {
    return plain_words(model.panes[pane].name);
}

std::string lamp_words(const CarModel& model, int lamp) {
    constexpr float middle_m = 0.15F;
    const Vec3 centre_m = model.lamps[lamp].centre_m;
    const char* side = centre_m.x > middle_m ? "Left" : centre_m.x < -middle_m ? "Right" : "Middle";
    return fmt::format("{} {}", side, centre_m.z > 0 ? "headlamp" : "tail lamp");
}

std::string corner_words(const CarModel& model, int wheel) {
    const Wheel& built = model.wheels[wheel];
    const char* axle = built.axle == 0 ? "Front" : built.axle == model.wheels.back().axle ? "Rear" : "Middle";
    return fmt::format("{} {}", axle, built.centre_m.x > 0 ? "left" : "right");
}

std::string energy_words(float energy_j) {
    if (energy_j < 1000) return fmt::format("{:.0f} J", energy_j);
    return fmt::format("{:.{}f} kJ", energy_j / 1000, energy_j < 10'000 ? 1 : 0);
}

std::string zone_words(const Zone& zone) {
    if (std::holds_alternative<DamageZone>(zone.def)) return fmt::format("Damage zone {}", zone.id.value);
    const HitZone* counter = std::get_if<HitZone>(&zone.def);
    if (counter == nullptr) return fmt::format("Protection box {}", zone.id.value);
    return fmt::format("Hit zone {}: {} in {} hit{}",
                       counter->name.empty() ? fmt::to_string(zone.id.value) : counter->name,
                       energy_words(zone.tally.energy_j), zone.tally.hits, zone.tally.hits == 1 ? "" : "s");
}

SettingWords setting_words(std::string_view name) {
    // The last word of each of the longest names adds nothing that the panel has room for.
    for (const auto& [ending, unit] : {std::pair<std::string_view, const char*>("_mps", "m/s"),
                                       {"_m", "m"},
                                       {"_s", "s"},
                                       {"_exponent", ""},
                                       {"_amplification", ""}}) {
        if (name.ends_with(ending)) return {plain_words(name.substr(0, name.size() - ending.size())), unit};
    }
    return {plain_words(name), ""};
}

} // namespace crumple::sandbox
