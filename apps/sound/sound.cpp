#include "sound.hpp"

#include "mixer.hpp"

#include <algorithm>

namespace crumple::sound {

struct Sound::State {
    explicit State(Result<Device> device) {
        if (device)
            mixer.emplace(*std::move(device));
        else
            problem = device.error().message;
    }

    std::optional<Mixer> mixer;
    std::string problem;
    std::vector<Cue> cues;
    float volume = 1;
};

Sound::Sound(std::unique_ptr<State> state) : state_(std::move(state)) {}
Sound::Sound(Sound&&) noexcept = default;
Sound& Sound::operator=(Sound&&) noexcept = default;
Sound::~Sound() = default;

Sound Sound::open() {
    return Sound(std::make_unique<State>(Device::open_default()));
}

Sound Sound::open_loopback() {
    return Sound(std::make_unique<State>(Device::open_loopback()));
}

void Sound::update(const Frame& frame, std::span<const Event> events, const Readings& readings,
                   const Listener& listener, float elapsed_s, float time_scale) {
    if (!state_->mixer) return;
    state_->cues.clear();
    cue_events(events, state_->cues);
    cue_loops(frame, readings, state_->cues);
    state_->mixer->play(state_->cues, listener, state_->volume, elapsed_s > 0 ? elapsed_s : 0, time_scale);
}

void Sound::set_volume(float volume) {
    state_->volume = std::clamp(volume, 0.0F, 1.0F);
}

const std::string& Sound::problem() const {
    return state_->problem;
}

int Sound::voices() const {
    return state_->mixer ? state_->mixer->voices() : 0;
}

std::vector<Vec2> Sound::render(int count) {
    std::vector<Vec2> samples(std::max(count, 0), Vec2(0));
    if (state_->mixer) state_->mixer->device().render(samples);
    return samples;
}

} // namespace crumple::sound
