// The Highway targets that kernels are built for. Include it before Highway.
#pragma once

// The scalar target is always built, as the reference. AVX-512 is built only for a kernel that fills its sixteen lanes,
// and defines CRUMPLE_SIXTEEN_LANES first.
#ifdef CRUMPLE_SIXTEEN_LANES
#define CRUMPLE_TOO_WIDE 0
#else
#define CRUMPLE_TOO_WIDE HWY_AVX3
#endif
// NEON's later targets add only AES and bfloat16, and GCC cannot inline our structs' constructors into them.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_BROKEN_EMU128 1
#define HWY_DISABLED_TARGETS                                                                              \
    (HWY_SSSE3 | HWY_SSE4 | CRUMPLE_TOO_WIDE | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | \
     HWY_ALL_SVE | HWY_NEON | HWY_NEON_BF16)
