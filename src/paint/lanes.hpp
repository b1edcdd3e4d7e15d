// Four texels at a time. Each lane gives the bits that scalar code would, on every platform.
#pragma once

#include <crumple/math.hpp>

#include <cmath>
#include <cstdint>

namespace crumple::paint {

inline constexpr int lane_count = 4;

// The compiler's own vectors, so that the painter links no library and builds for WebAssembly as it is.
using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16))); // a comparison gives -1 for true
using Words = std::uint32_t __attribute__((vector_size(16)));
using Halves = std::uint16_t __attribute__((vector_size(16)));
using Pairs = std::uint64_t __attribute__((vector_size(16)));

inline Floats floats_of(Ints value) {
    return __builtin_convertvector(value, Floats);
}
inline Floats floats_of(Words small_value) {
    return floats_of(Ints(small_value));
}
inline Ints truncated(Floats value) {
    return __builtin_convertvector(value, Ints);
}
inline Floats at_least(Floats value, float low) {
    const Floats lows = {low, low, low, low};
    return value > lows ? value : lows;
}
inline Floats at_most(Floats value, float high) {
    const Floats highs = {high, high, high, high};
    return value < highs ? value : highs;
}
inline Floats magnitude(Floats value) {
    return Floats(Words(value) & 0x7FFFFFFFU);
}
// `value`, negated where `sign` is negative.
inline Floats times_sign(Floats value, Floats sign) {
    return Floats(Words(value) ^ (Words(sign) & 0x80000000U));
}
inline bool any(Ints mask) {
    return (Pairs(mask)[0] | Pairs(mask)[1]) != 0;
}
inline Floats square_root(Floats value) {
    return Floats{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
}
// Rises smoothly from 0 at `from` to 1 at `to`.
inline Floats ease(float from, float to, Floats value) {
    const Floats share = at_most(at_least((value - from) * (1 / (to - from)), 0), 1);
    return share * share * (3 - 2 * share);
}

struct Vectors {
    Floats x{};
    Floats y{};
    Floats z{};
};

inline Vectors in_every_lane(Vec3 a) {
    return {a.x - Floats{}, a.y - Floats{}, a.z - Floats{}};
}
inline Vectors operator+(const Vectors& a, const Vectors& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vectors operator*(const Vectors& a, Floats scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}
inline Vectors operator*(const Vectors& a, float scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}
inline Floats dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Vectors cross(const Vectors& a, const Vectors& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

} // namespace crumple::paint
