#include "mixer.hpp"

#include <AL/alext.h>

#include <algorithm>
#include <numeric>

namespace crumple::sound {
namespace {

// The other voices are for those that have lost their place to fade out on.
constexpr std::size_t most_winners = 24;
// A sound is at its full gain within this distance, which is about that of a chase camera.
constexpr float near_m = 7;
constexpr float inaudible = 0.001F;
constexpr float fade_s = 0.035F;
// So that two engines that are about as loud do not take turns.
constexpr float holders_advantage = 1.4F;
constexpr float recovery_s = 0.3F; // of the mix, after it was turned down
// Shots that start together are in step at first, and so add almost by amplitude.
constexpr float in_step = 0.6F;
// Speakers overshoot between samples, so the mix stays under full scale.
constexpr float headroom = 0.8F;

float carry(Vec3 from_m, Vec3 ear_m) {
    return near_m / std::max(glm::distance(from_m, ear_m), near_m);
}

bool is_finite(const Cue& cue) {
    return std::isfinite(glm::length(cue.position_m) + glm::length(cue.velocity_mps) + cue.gain + cue.pitch);
}

// At its true rate, a crash at a tenth of its speed would be below hearing.
float slowing(float time_scale) {
    return std::sqrt(time_scale);
}

// Takes come with equal peaks, which can leave one much louder than another. Only energy should make a hit louder.
std::vector<Signal> even_takes(Clip clip) {
    std::vector<Signal> takes;
    std::vector<float> levels;
    for (int number = 0; number < takes_of(clip); ++number) {
        const Signal& take = takes.emplace_back(synthesise(clip, number));
        levels.push_back(std::sqrt(std::inner_product(take.begin(), take.end(), take.begin(), 0.0F)));
    }
    const float mean = std::accumulate(levels.begin(), levels.end(), 0.0F) / static_cast<float>(levels.size());
    for (std::size_t number = 0; number < takes.size(); ++number) {
        for (float& sample : takes[number]) sample *= mean / levels[number];
    }
    return takes;
}

void place(const Listener& listener, float time_scale) {
    const Vec3 velocity_mps = listener.velocity_mps * time_scale;
    const std::array axes{listener.forward.x, listener.forward.y, listener.forward.z,
                          listener.up.x,      listener.up.y,      listener.up.z};
    alListenerfv(AL_POSITION, &listener.position_m.x);
    alListenerfv(AL_VELOCITY, &velocity_mps.x);
    alListenerfv(AL_ORIENTATION, axes.data());
}

} // namespace

Mixer::Mixer(Device device) : device_(std::move(device)) {
    device_.make_current();
    for (int index = 0; index < clip_count; ++index) {
        const auto clip = static_cast<Clip>(index);
        for (const Signal& signal : even_takes(clip)) {
            Take take{.samples = static_cast<int>(signal.size())};
            alGenBuffers(1, &take.buffer);
            alBufferData(take.buffer, AL_FORMAT_MONO_FLOAT32, signal.data(),
                         static_cast<ALsizei>(signal.size() * sizeof(float)), sample_rate_hz);
            takes_[index].push_back(take);
        }
    }
    for (Voice& voice : voices_) {
        alGenSources(1, &voice.source);
        alSourcef(voice.source, AL_REFERENCE_DISTANCE, near_m);
        // A car is wide, so one that drives through the listener does not jump from ear to ear.
        alSourcef(voice.source, AL_SOURCE_RADIUS, 1.5F);
    }
}

Mixer::~Mixer() {
    device_.make_current();
    for (const Voice& voice : voices_) alDeleteSources(1, &voice.source);
    for (const std::vector<Take>& takes : takes_) {
        for (const Take& take : takes) alDeleteBuffers(1, &take.buffer);
    }
}

int Mixer::voices() const {
    return static_cast<int>(std::ranges::count_if(voices_, [](const Voice& voice) { return voice.take != nullptr; }));
}

void Mixer::collect_bids(std::span<const Cue> cues, Vec3 ear_m) {
    for (Voice& voice : voices_) {
        if (voice.take == nullptr || loops(voice.cue.clip) || !voice.is_wanted) continue;
        ALint played = 0;
        alGetSourcei(voice.source, AL_SAMPLE_OFFSET, &played);
        const float left = 1 - static_cast<float>(played) / static_cast<float>(voice.take->samples);
        bids_.push_back({voice.cue.gain * left * left * carry(voice.cue.position_m, ear_m), &voice.cue, &voice});
    }
    for (const Cue& cue : cues) {
        Bid bid{cue.gain * carry(cue.position_m, ear_m), &cue};
        if (!is_finite(cue) || !(bid.loudness > inaudible)) continue;
        const auto holder = std::ranges::find_if(voices_, [&](const Voice& voice) {
            return voice.take != nullptr && voice.cue.clip == cue.clip && voice.cue.car == cue.car;
        });
        if (loops(cue.clip) && holder != voices_.end()) {
            bid.voice = &*holder;
            if (holder->is_wanted) bid.loudness *= holders_advantage;
        }
        bids_.push_back(bid);
    }
}

Mixer::Voice* Mixer::start(const Cue& cue) {
    const auto voice = std::ranges::find(voices_, nullptr, &Voice::take);
    if (voice == voices_.end()) return nullptr;
    const auto clip = static_cast<std::size_t>(cue.clip);
    voice->take = &takes_[clip][starts_[clip]];
    starts_[clip] = (starts_[clip] + 1) % takes_of(cue.clip);
    voice->cue = cue;
    alSourcei(voice->source, AL_BUFFER, static_cast<ALint>(voice->take->buffer));
    alSourcei(voice->source, AL_LOOPING, loops(cue.clip) ? AL_TRUE : AL_FALSE);
    if (loops(cue.clip)) {
        // Cars that idle in step would sound like one loud car.
        const float start = dice_.between(0, 0.99F) * static_cast<float>(voice->take->samples);
        alSourcei(voice->source, AL_SAMPLE_OFFSET, static_cast<ALint>(start));
        voice->gain = 0;
    } else {
        voice->cue.pitch *= dice_.between(0.94F, 1.06F);
        voice->gain = cue.gain;
    }
    return &*voice;
}

void Mixer::release(Voice& voice) {
    alSourceRewind(voice.source);
    alSourcei(voice.source, AL_BUFFER, 0);
    voice.take = nullptr;
    voice.is_wanted = false;
}

void Mixer::steer(Voice& voice, float elapsed_s) {
    voice.gain = glm::mix(voice.is_wanted ? voice.cue.gain : 0, voice.gain, std::exp(-elapsed_s / fade_s));
    ALint state = AL_INITIAL;
    alGetSourcei(voice.source, AL_SOURCE_STATE, &state);
    if (state == AL_STOPPED || (!voice.is_wanted && voice.gain < inaudible)) return release(voice);
    const Vec3 velocity_mps = voice.cue.velocity_mps * time_scale_;
    alSourcef(voice.source, AL_GAIN, voice.gain);
    alSourcef(voice.source, AL_PITCH, voice.cue.pitch * slowing(time_scale_));
    alSourcefv(voice.source, AL_POSITION, &voice.cue.position_m.x);
    alSourcefv(voice.source, AL_VELOCITY, &velocity_mps.x);
    if (state == AL_INITIAL) alSourcePlay(voice.source);
}

// OpenAL's limiter flattens the tops of a mix that is far too loud, so it is left only the odd peak to catch.
void Mixer::make_room(std::span<const Bid> winners, float elapsed_s) {
    float power = 0;
    float starting = 0;
    for (const Bid& bid : winners) {
        const bool is_loop = loops(bid.cue->clip);
        const float loudness = is_loop && bid.voice != nullptr ? bid.loudness / holders_advantage : bid.loudness;
        power += loudness * loudness;
        if (!is_loop && bid.voice == nullptr) starting += loudness;
    }
    const float room = 1 / std::max({1.0F, std::sqrt(power), in_step * starting});
    mix_gain_ = std::min(room, glm::mix(1.0F, mix_gain_, std::exp(-elapsed_s / recovery_s)));
}

void Mixer::play(std::span<const Cue> cues, const Listener& listener, float volume, float elapsed_s, float time_scale) {
    device_.make_current();
    bids_.clear();
    if (time_scale > 0) {
        time_scale_ = time_scale;
        if (volume > 0) collect_bids(cues, listener.position_m);
    }
    const auto winners = static_cast<std::ptrdiff_t>(std::min(bids_.size(), most_winners));
    std::ranges::partial_sort(bids_, bids_.begin() + winners, std::greater{}, &Bid::loudness);
    make_room(std::span(bids_).first(winners), elapsed_s);

    for (Voice& voice : voices_) voice.is_wanted = false;
    // A shot cannot wait for a voice, as a loop can.
    for (const bool is_loop : {false, true}) {
        for (const Bid& bid : std::span(bids_).first(winners)) {
            if (loops(bid.cue->clip) != is_loop) continue;
            Voice* voice = bid.voice != nullptr ? bid.voice : start(*bid.cue);
            if (voice == nullptr) continue;
            if (is_loop) voice->cue = *bid.cue;
            voice->is_wanted = true;
        }
    }

    if (volume > 0) volume_ = volume;
    alListenerf(AL_GAIN, headroom * mix_gain_ * volume_);
    place(listener, time_scale_);
    for (Voice& voice : voices_) {
        if (voice.take != nullptr) steer(voice, elapsed_s);
    }
}

} // namespace crumple::sound
