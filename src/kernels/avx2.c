/* 32 boards at a time with AVX2. */
#include "kernels/kernels.h"

#ifdef VK_HAS_X86
#include <immintrin.h>

#define ISA(name) avx2_##name
#define ISA_TARGET __attribute__((target("avx2,popcnt")))

typedef uint8_t avx2_vector __attribute__((vector_size(32)));

static inline ISA_TARGET avx2_vector avx2_load_parts(const uint8_t *first, size_t step) {
    __m256i low = _mm256_castsi128_si256(_mm_loadu_si128((const void *)first));
    return (avx2_vector)_mm256_inserti128_si256(low, _mm_loadu_si128((const void *)(first + step)), 1);
}

static inline ISA_TARGET avx2_vector avx2_load_table(const uint8_t *table) {
    return (avx2_vector)_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table));
}

static inline ISA_TARGET avx2_vector avx2_look_up(avx2_vector table, avx2_vector index) {
    return (avx2_vector)_mm256_shuffle_epi8((__m256i)table, (__m256i)index);
}

static inline ISA_TARGET avx2_vector avx2_zip_low(avx2_vector a, avx2_vector b) {
    return (avx2_vector)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
}

static inline ISA_TARGET avx2_vector avx2_zip_high(avx2_vector a, avx2_vector b) {
    return (avx2_vector)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

static inline ISA_TARGET avx2_vector avx2_add_saturating(avx2_vector a, avx2_vector b) {
    return (avx2_vector)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}

static inline ISA_TARGET avx2_vector avx2_or3(avx2_vector a, avx2_vector b, avx2_vector c) {
    return a | b | c;
}

static inline ISA_TARGET avx2_vector avx2_majority(avx2_vector a, avx2_vector b, avx2_vector c) {
    return (a & b) | ((a | b) & c);
}

static inline ISA_TARGET avx2_vector avx2_or_xor(avx2_vector a, avx2_vector b, avx2_vector c) {
    return a | (b ^ c);
}

static inline ISA_TARGET uint64_t avx2_nonzero_lanes(avx2_vector v) {
    return ~(uint32_t)_mm256_movemask_epi8((__m256i)(v == 0));
}

#include "kernels/lanes.h"

/* The compiler's test also asks whether the operating system saves these registers. */
static bool avx2_runs_here(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt");
}

const vk_kernel vk_avx2_kernel = {
    .name = "avx2",
    .runs_here = avx2_runs_here,
    .check_one = vk_check_portable,
    .check_many = avx2_check_many,
    .translate = avx2_translate,
};
#endif
