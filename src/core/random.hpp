#pragma once

#include <cstdint>

namespace crumple {

// SplitMix64's finaliser: nearby inputs give unrelated outputs.
constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
    return bits ^ (bits >> 31U);
}

// A seeded sequence that is the same on every platform, unlike the standard library's distributions.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() { return scramble(state_ += 0x9E3779B97F4A7C15ULL); }
    int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }
    float unit() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
    float between(float low, float high) { return low + (high - low) * unit(); }

private:
    std::uint64_t state_;
};

} // namespace crumple
