/* Which vector instructions may be used outside the kernels. It follows the kernel in use, so that forcing
 * one tests and times what a processor of that kind would run. */
#ifndef VK_BASE_VECTORS_H
#define VK_BASE_VECTORS_H

#include "kernels/kernels.h"

#ifdef VK_HAS_X86
#include <immintrin.h>

#define VK_AVX512 __attribute__((target("avx512f,avx512bw,avx512vbmi,avx512vbmi2,bmi,bmi2,popcnt")))
#define VK_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

static inline bool vk_uses_avx512(void) {
    return vk_current_kernel() == &vk_avx512_kernel && __builtin_cpu_supports("avx512vbmi2");
}

static inline bool vk_uses_avx2(void) {
    return (vk_current_kernel() == &vk_avx2_kernel || vk_current_kernel() == &vk_avx512_kernel) &&
           __builtin_cpu_supports("bmi2");
}

/* Each byte's entry in a table of 128, whatever its top bit. */
static inline VK_AVX512 __m512i vk_look_up_64(const uint8_t *table, __m512i bytes) {
    return _mm512_permutex2var_epi8(_mm512_loadu_si512(table), bytes, _mm512_loadu_si512(table + 64));
}
#endif

#endif
