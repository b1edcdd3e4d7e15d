// Shares a fixed set of OpenAL sources among the cues that the listener would hear loudest.
#pragma once

#include "cues.hpp"
#include "device.hpp"

#include <AL/al.h>

namespace crumple::sound {

class Mixer {
public:
    explicit Mixer(Device device);
    ~Mixer();
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;

    // A loop sounds for as long as it is cued. A shot is cued once, and is dropped if there is no voice for it then.
    void play(std::span<const Cue> cues, const Listener& listener, float volume, float elapsed_s, float time_scale);
    int voices() const;
    const Device& device() const { return device_; }

private:
    struct Take {
        ALuint buffer = 0;
        int samples = 0;
    };

    struct Voice {
        ALuint source = 0;
        const Take* take = nullptr; // none while the voice is free
        Cue cue;
        float gain = 0; // follows the cue's, smoothly
        bool is_wanted = false;
    };

    // For a cue that has no voice yet, or a voice that wants to go on.
    struct Bid {
        float loudness = 0;
        const Cue* cue = nullptr;
        Voice* voice = nullptr;
    };

    void collect_bids(std::span<const Cue> cues, Vec3 ear_m);
    void make_room(std::span<const Bid> winners, float elapsed_s);
    Voice* start(const Cue& cue);
    void steer(Voice& voice, float elapsed_s);
    static void release(Voice& voice);

    Device device_;
    std::array<std::vector<Take>, clip_count> takes_;
    std::array<int, clip_count> starts_{};
    std::array<Voice, most_voices> voices_;
    std::vector<Bid> bids_;
    Dice dice_{1};
    float volume_ = 0;
    float mix_gain_ = 1;   // less while so much sounds that it would clip
    float time_scale_ = 1; // the last that was not zero
};

} // namespace crumple::sound
