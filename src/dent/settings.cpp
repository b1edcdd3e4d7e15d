#include <crumple/dent.hpp>

#include <algorithm>
#include <sstream>

namespace crumple {

std::span<const DentSettingRange> dent_setting_ranges() {
    static constexpr auto ranges = std::to_array<DentSettingRange>({
        {"radius_m", &DentSettings::radius_m, 0.01F, 5, false},
        {"amplitude_m", &DentSettings::amplitude_m, 0, 2, false},
        {"noise", &DentSettings::noise, 0, 1, false},
        {"wrinkle_m", &DentSettings::wrinkle_m, 0.02F, 2, false},
        {"hit_cap_m", &DentSettings::hit_cap_m, 0, 3, false},
        {"total_cap_m", &DentSettings::total_cap_m, 0, 3, false},
        {"least_speed_mps", &DentSettings::least_speed_mps, 0, 50, false},
        {"least_interval_s", &DentSettings::least_interval_s, 0, 10, false},
        {"accumulation_rate", &DentSettings::accumulation_rate, 0, 4, true},
        {"nonlinearity_exponent", &DentSettings::nonlinearity_exponent, 1, 4, true},
        {"shear_multiplier", &DentSettings::shear_multiplier, 0, 2, true},
        {"buckling_amplification", &DentSettings::buckling_amplification, 0, 2, true},
    });
    return ranges;
}

Status validate_dent_settings(const DentSettings& settings) {
    for (const DentSettingRange& range : dent_setting_ranges()) {
        const float value = settings.*range.member;
        if (value >= range.least && value <= range.greatest) continue;
        std::ostringstream message;
        message << "a dent's " << range.name << " must be from " << range.least << " to " << range.greatest;
        return Error{message.str()};
    }
    if (!std::ranges::all_of(settings.falloff, [](float value) { return value >= 0 && value <= 1; }))
        return Error{"each value of a dent's falloff must be from 0 to 1"};
    return {};
}

} // namespace crumple
