// The Highway targets that kernels are built for. Include it before Highway.
#pragma once

// The scalar target is always built, as the reference. Blocks are eight wide, so wider targets would gain nothing.
// NEON's later targets add only AES and bfloat16, and GCC cannot inline our structs' constructors into them.
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_BROKEN_EMU128 1
#define HWY_DISABLED_TARGETS                                                                                    \
    (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | \
     HWY_NEON | HWY_NEON_BF16)
