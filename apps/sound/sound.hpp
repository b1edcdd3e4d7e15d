// The sound of a world of cars, synthesised and played through OpenAL. See docs/sandbox.md.
#pragma once

#include <crumple/paint.hpp>

namespace crumple::sound {

inline constexpr int sample_rate_hz = 48000;
inline constexpr int most_voices = 32;

struct Listener {
    Vec3 position_m{0};
    Vec3 forward{0, 0, 1};
    Vec3 up{0, 1, 0};
    Vec3 velocity_mps{0}; // in the world's time: that of the car that the camera follows, if it follows one
};

struct EngineReading {
    CarId car;
    float rpm = 0;
    float load = 0; // from 0 when coasting to 1 at full throttle
};

// What lasting sounds need and a Frame lacks. A replay keeps one beside each of its frames.
struct Readings {
    std::vector<EngineReading> engines; // those that run
    std::vector<Scrape> scrapes;
};

Readings take_readings(const World& world);

// Use it from one thread.
class Sound {
public:
    // Plays on the system's default device. With none it plays nothing, and `problem` says why.
    static Sound open();
    // Plays into `render`.
    static Sound open_loopback();
    Sound(Sound&&) noexcept;
    Sound& operator=(Sound&&) noexcept;
    ~Sound();

    // Call it once for each frame shown, with the events since the last call. `elapsed_s` is real time, and
    // `time_scale` is 1 in play, less in slow motion, and 0 while paused or scrubbing, which fades everything out.
    void update(const Frame& frame, std::span<const Event> events, const Readings& readings, const Listener& listener,
                float elapsed_s, float time_scale = 1);
    // From 0 to 1.
    void set_volume(float volume);

    // Empty while there is a device.
    const std::string& problem() const;
    // That are sounding or fading out.
    int voices() const;
    // The next samples from a loopback device: x is left and y right, and full scale is 1. Zeros from any other.
    std::vector<Vec2> render(int count);

private:
    struct State;
    explicit Sound(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace crumple::sound
