// Four or eight texels at a time, once for each Highway target. Each lane gives the bits that scalar code would.
#include <crumple/math.hpp>

#include <hwy/highway.h>

#include <cmath>
#include <cstdint>
#include <cstring>

#if defined(CRUMPLE_PAINT_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef CRUMPLE_PAINT_LANES
#undef CRUMPLE_PAINT_LANES
#else
#define CRUMPLE_PAINT_LANES
#endif

HWY_BEFORE_NAMESPACE();
namespace crumple::paint::HWY_NAMESPACE {

inline constexpr int lane_count = HWY_TARGET == HWY_AVX2 ? 8 : 4;

// The compiler's own vectors, which are four wide even where Highway has only its scalar target.
using Floats = float __attribute__((vector_size(4 * lane_count)));
using Ints = std::int32_t __attribute__((vector_size(4 * lane_count))); // a comparison gives -1 for true
using Words = std::uint32_t __attribute__((vector_size(4 * lane_count)));
using Halves = std::uint16_t __attribute__((vector_size(4 * lane_count)));
using Pairs = std::uint64_t __attribute__((vector_size(4 * lane_count)));

// Four words from `first`, and with eight lanes another four from `stride` bytes on.
inline Words load_rows(const void* first, [[maybe_unused]] std::ptrdiff_t stride) {
#if HWY_TARGET == HWY_AVX2
    const auto* row = static_cast<const __m128i_u*>(first);
    return Words(_mm256_loadu2_m128i(row + stride / 16, row));
#else
    Words words;
    std::memcpy(&words, first, sizeof(words));
    return words;
#endif
}
inline void store_rows(Words words, void* first, [[maybe_unused]] std::ptrdiff_t stride) {
#if HWY_TARGET == HWY_AVX2
    auto* row = static_cast<__m128i_u*>(first);
    _mm256_storeu2_m128i(row + stride / 16, row, __m256i(words));
#else
    std::memcpy(first, &words, sizeof(words));
#endif
}

// Each lane's word, and the one after it.
struct Neighbours {
    Words left;
    Words right;
};
HWY_INLINE Neighbours gather_neighbours(const std::uint32_t* words, const std::array<std::uint32_t, lane_count>& at) {
#if HWY_TARGET == HWY_AVX2
    // Broadcasts and blends are quicker than the gather instruction, and leave the shuffle units free.
    const auto one = [&](int lane) {
        return _mm256_broadcastq_epi64(_mm_loadl_epi64(reinterpret_cast<const __m128i_u*>(words + at[lane])));
    };
    const auto pairs = [&](int lane) {
        return Words(_mm256_blend_epi32(_mm256_blend_epi32(one(lane), one(lane + 1), 0x0C),
                                        _mm256_blend_epi32(one(lane + 4), one(lane + 5), 0xC0), 0xF0));
    };
    const Words low = pairs(0);
    const Words high = pairs(2);
    return {__builtin_shufflevector(low, high, 0, 2, 8, 10, 4, 6, 12, 14),
            __builtin_shufflevector(low, high, 1, 3, 9, 11, 5, 7, 13, 15)};
#else
    const auto one = [&](int lane) {
        std::uint64_t pair = 0;
        std::memcpy(&pair, words + at[lane], sizeof(pair));
        return pair;
    };
    const auto low = Words(Pairs{one(0), one(1)});
    const auto high = Words(Pairs{one(2), one(3)});
    return {__builtin_shufflevector(low, high, 0, 2, 4, 6), __builtin_shufflevector(low, high, 1, 3, 5, 7)};
#endif
}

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
    const Floats lows = low - Floats{};
    return value > lows ? value : lows;
}
inline Floats at_most(Floats value, float high) {
    const Floats highs = high - Floats{};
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
#if HWY_TARGET == HWY_AVX2
    return _mm256_movemask_ps(__m256(mask)) != 0;
#else
    return (Pairs(mask)[0] | Pairs(mask)[1]) != 0;
#endif
}
inline Floats square_root(Floats value) {
#if HWY_TARGET == HWY_AVX2
    return _mm256_sqrt_ps(value);
#else
    return Floats{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
#endif
}
// Rises smoothly from 0 at `from` to 1 at `to`.
inline Floats ease(float from, float to, Floats value) {
    const Floats share = at_most(at_least((value - from) * (1 / (to - from)), 0), 1);
    return share * share * (3 - 2 * share);
}

struct Vectors {
    Floats x;
    Floats y;
    Floats z;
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

} // namespace crumple::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
