#include "signal.hpp"

#include "sound.hpp"

#include <algorithm>
#include <complex>
#include <numeric>

namespace crumple::sound {
namespace {

constexpr float sample_s = 1.0F / sample_rate_hz;

std::size_t samples_in(float length_s) {
    return static_cast<std::size_t>(std::lround(length_s * sample_rate_hz));
}

float root_mean_square(const Signal& signal) {
    const double sum = std::inner_product(signal.begin(), signal.end(), signal.begin(), 0.0);
    return static_cast<float>(std::sqrt(sum / static_cast<double>(signal.size())));
}

} // namespace

float Dice::between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine_() >> 8U) * 0x1p-24F;
}

float Dice::spread(float low, float high) {
    return low * std::pow(high / low, between(0, 1));
}

Signal silence(float length_s) {
    return Signal(samples_in(length_s));
}

Signal noise(float length_s, Dice& dice) {
    Signal signal = silence(length_s);
    for (float& sample : signal) sample = dice.between(-1, 1);
    return signal;
}

Signal crackle(float length_s, float per_s, Dice& dice) {
    Signal signal = silence(length_s);
    for (int grain = 0; grain < static_cast<int>(per_s * length_s); ++grain) {
        const float size = dice.between(-1, 1);
        signal[samples_in(dice.between(0, length_s)) % signal.size()] += size * size * size;
    }
    return signal;
}

Signal band(const Signal& signal, float centre_hz, float quality) {
    // A state-variable filter with trapezoidal integrators, which is stable at any frequency.
    const float step = std::tan(pi * centre_hz * sample_s);
    const float share = 1 / (1 + step * (step + 1 / quality));
    float band_state = 0;
    float low_state = 0;
    const auto filter = [&](float sample) {
        const float passed = share * (band_state + step * (sample - low_state));
        band_state = 2 * passed - band_state;
        low_state += 2 * step * passed;
        return passed;
    };
    const std::size_t settling = std::min(signal.size(), samples_in(3 * (quality + 1) / centre_hz));
    for (std::size_t index = signal.size() - settling; index < signal.size(); ++index) filter(signal[index]);
    Signal result(signal.size());
    for (std::size_t index = 0; index < signal.size(); ++index) result[index] = filter(signal[index]);
    return result;
}

Signal struck(Signal signal, float attack_s, float decay_s) {
    constexpr float inaudible = 1e-6F;
    const float kept = std::exp(-sample_s / decay_s);
    float left = 1;
    for (std::size_t index = 0; index < signal.size(); ++index) {
        signal[index] *= left * std::min(1.0F, static_cast<float>(index) * sample_s / attack_s);
        left = left > inaudible ? left * kept : 0;
    }
    return signal;
}

Signal wander(float length_s, float rate_hz, Dice& dice) {
    std::vector<float> knots(std::max<std::size_t>(2, std::lround(length_s * rate_hz)));
    for (float& knot : knots) knot = dice.between(-1, 1);
    const float mean = std::accumulate(knots.begin(), knots.end(), 0.0F) / static_cast<float>(knots.size());
    Signal signal = silence(length_s);
    for (std::size_t index = 0; index < signal.size(); ++index) {
        const std::size_t knot = index * knots.size() / signal.size();
        const float along =
            static_cast<float>(index * knots.size() % signal.size()) / static_cast<float>(signal.size());
        signal[index] =
            glm::mix(knots[knot], knots[(knot + 1) % knots.size()], glm::smoothstep(0.0F, 1.0F, along)) - mean;
    }
    return signal;
}

Signal modulated(Signal signal, const Signal& by, float depth) {
    for (std::size_t index = 0; index < signal.size(); ++index) signal[index] *= 1 + depth * by[index];
    return signal;
}

void add(Signal& mix, const Signal& layer, float level) {
    const float scale = level / root_mean_square(layer);
    for (std::size_t index = 0; index < mix.size(); ++index) mix[index] += scale * layer[index];
}

void add_ring(Signal& mix, float at_s, float frequency_hz, float decay_s, float amplitude) {
    const std::complex<float> turn = std::polar(std::exp(-sample_s / decay_s), 2 * pi * frequency_hz * sample_s);
    std::complex<float> phasor = amplitude;
    const std::size_t end = std::min(mix.size(), samples_in(at_s + 8 * decay_s));
    for (std::size_t index = samples_in(at_s); index < end; ++index) {
        mix[index] += phasor.imag();
        phasor *= turn;
    }
}

void add_tone(Signal& mix, float frequency_hz, float amplitude, const Signal& stray, float depth) {
    const auto count = static_cast<double>(mix.size());
    const double turns_per_sample = std::round(frequency_hz * count / sample_rate_hz) / count;
    // A phase of its own keeps the harmonics of one note from all peaking together.
    double turns = 0.000618 * frequency_hz * frequency_hz;
    for (std::size_t index = 0; index < mix.size(); ++index) {
        mix[index] += amplitude * std::sin(2 * pi * static_cast<float>(turns - std::floor(turns)));
        turns += turns_per_sample * (1.0 + depth * stray[index]);
    }
}

Signal finished_loop(Signal signal, float level) {
    const float scale = level / root_mean_square(signal);
    for (float& sample : signal) sample = std::tanh(scale * sample);
    return signal;
}

Signal finished_shot(Signal signal, float level) {
    constexpr float overdrive = 2;
    constexpr float attack_s = 0.001F;
    const auto [least, greatest] = std::ranges::minmax(signal);
    const float scale = overdrive / std::max(-least, greatest);
    const auto last = static_cast<float>(signal.size() - 1);
    for (std::size_t index = 0; index < signal.size(); ++index) {
        const auto place = static_cast<float>(index);
        const float fade = std::min({1.0F, place * sample_s / attack_s, 4 * (last - place) / last});
        signal[index] = fade * level * std::tanh(scale * signal[index]);
    }
    return signal;
}

} // namespace crumple::sound
