// The ranges of the bake settings.
#pragma once

#include <crumple/bake.hpp>

namespace crumple::bake {

struct Range {
    float low;
    float high;

    bool holds(float value) const { return value >= low && value <= high; }
};

inline constexpr Range scale_range{1e-9F, 1e9F};
inline constexpr Range file_coordinate_range{-1e9F, 1e9F};
inline constexpr Range file_size_range{1e-9F, 1e9F};
inline constexpr Range length_range_m{2, 25};
inline constexpr Range car_coordinate_range_m{-15, 15};
inline constexpr Range mass_range_kg{100, 60000};
inline constexpr Range part_mass_range_kg{0.1F, 2000};
inline constexpr Range weight_share_range{0.2F, 0.8F};
inline constexpr Range colour_range{0, 1};
inline constexpr int smallest_atlas = 256;
inline constexpr int largest_atlas = 8192;
inline constexpr std::size_t fewest_wheels = 4;
inline constexpr std::size_t most_wheels = 16;
inline constexpr int most_cut_doors = 4; // an artist may model more

// For settings that were filled in by a program rather than read from a file. Throws Failure.
void check_settings(const BakeSettings& settings);

} // namespace crumple::bake
