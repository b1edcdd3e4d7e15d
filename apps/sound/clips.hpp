// Every sound that there is, made from noise and tones.
#pragma once

#include "signal.hpp"

namespace crumple::sound {

enum class Clip : std::uint8_t {
    // These loop.
    engine_hum,
    engine_roar,
    skid_squeal,
    skid_gravel,
    skid_soft,
    scrape,
    // These are shots, which play once.
    knock,
    bang,
    crash,
    clank,
    glass_crack,
    glass_shatter,
    tyre_burst,
    blast,
};
inline constexpr int clip_count = static_cast<int>(Clip::blast) + 1;

// The engine's clips are of four cylinders at these revs.
inline constexpr float clip_rpm = 3000;

constexpr bool loops(Clip clip) {
    return clip < Clip::knock;
}

// Shots come in several takes, so that no two in a row are alike.
constexpr int takes_of(Clip clip) {
    return loops(clip) || clip >= Clip::tyre_burst ? 1 : 3;
}

Signal synthesise(Clip clip, int take);

} // namespace crumple::sound
