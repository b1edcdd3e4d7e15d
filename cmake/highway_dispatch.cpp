// The two functions of Highway's library that its headers need to choose a SIMD width. Built only with
// CRUMPLE_HEADER_FOLDER, for platforms that have no such library to hand.
#include <hwy/targets.h>

namespace hwy {

int64_t SupportedTargets() {
#if HWY_ARCH_X86 && HWY_COMPILER_GCC
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
        return HWY_AVX2 | HWY_ENABLED_BASELINE;
#endif
    return HWY_ENABLED_BASELINE;
}

ChosenTarget& GetChosenTarget() {
    static ChosenTarget chosen;
    return chosen;
}

} // namespace hwy
