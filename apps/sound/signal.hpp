// The few operations that every clip is made with.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace crumple::sound {

// One channel at `sample_rate_hz`.
using Signal = std::vector<float>;

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high);
    // Each octave is as likely as the next.
    float spread(float low, float high);

private:
    std::mt19937 engine_;
};

Signal silence(float length_s);
Signal noise(float length_s, Dice& dice);
// Single samples at random times, mostly small: the grit of gravel and of tearing metal.
Signal crackle(float length_s, float per_s, Dice& dice);

// A resonance. It treats the signal as a loop, so that a loop has no seam.
Signal band(const Signal& signal, float centre_hz, float quality);
// Rises from nothing over `attack_s`, and falls by a factor of e every `decay_s`.
Signal struck(Signal signal, float attack_s, float decay_s);
// A slow random wave between about -1 and 1 that loops.
Signal wander(float length_s, float rate_hz, Dice& dice);
// Multiplies by 1 + depth * by.
Signal modulated(Signal signal, const Signal& by, float depth);

// Adds `layer`, scaled so that its root mean square is `level`.
void add(Signal& mix, const Signal& layer, float level);
// Adds one mode of something that is struck at `at_s`.
void add_ring(Signal& mix, float at_s, float frequency_hz, float decay_s, float amplitude);
// Adds a tone whose frequency strays by `depth` times `stray`. It makes a whole number of turns, so that it loops.
void add_tone(Signal& mix, float frequency_hz, float amplitude, const Signal& stray, float depth);

// Both round off the peaks and scale the signal to `level`: a loop's root mean square, or the peak of a shot.
Signal finished_loop(Signal signal, float level);
// It also starts and ends at zero.
Signal finished_shot(Signal signal, float level);

} // namespace crumple::sound
