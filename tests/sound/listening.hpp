// Plays through OpenAL's loopback device, and measures what comes out.
#pragma once

#include "sound/sound.hpp"

namespace crumple::test {

using Samples = std::vector<Vec2>;

inline constexpr float frame_s = 1.0F / 60;

// A listener at the origin who faces +Z, and what there is to hear.
struct Studio {
    sound::Sound sound = sound::Sound::open_loopback();
    Frame frame;
    std::vector<Event> events; // for the next frame only
    sound::Readings readings;
    sound::Listener listener;
    float time_scale = 1;

    CarView& add_car(Vec3 position_m = {0, 0, 5});
    Samples record(float length_s);
    // Takes everything away, and waits for silence.
    void clear();
};

float level(const Samples& samples);
float level(const Samples& samples, int channel);
float peak(const Samples& samples);
// The greatest second difference, which a click raises far above that of a low note.
float sharpest_corner(const Samples& samples);
// Until the last sample that is within 40 dB of the peak.
float duration_s(const Samples& samples);

// Of the first 16,384 samples.
struct Spectrum {
    explicit Spectrum(const Samples& samples);
    float strongest_hz() const;
    float share_between(float low_hz, float high_hz) const;

    std::vector<float> power;
};

} // namespace crumple::test
