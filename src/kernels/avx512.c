/* 64 boards at a time with AVX-512 F and BW, and single boards with AVX2. */
#include "kernels/group.h"

#ifdef VK_HAS_X86
#include <immintrin.h>

#define ISA(name) avx512_##name
#define ISA_TARGET __attribute__((target("avx512f,avx512bw,popcnt")))

typedef uint8_t avx512_vector __attribute__((vector_size(64)));

static inline ISA_TARGET avx512_vector avx512_load_parts(const uint8_t *first, size_t step) {
    __m512i parts = _mm512_castsi128_si512(_mm_loadu_si128((const void *)first));
    parts = _mm512_inserti32x4(parts, _mm_loadu_si128((const void *)(first + step)), 1);
    parts = _mm512_inserti32x4(parts, _mm_loadu_si128((const void *)(first + 2 * step)), 2);
    return (avx512_vector)_mm512_inserti32x4(parts, _mm_loadu_si128((const void *)(first + 3 * step)), 3);
}

static inline ISA_TARGET __m512i avx512_load_halves(const uint8_t *first, size_t step) {
    __m512i low = _mm512_castsi256_si512(_mm256_loadu_si256((const void *)first));
    return _mm512_inserti64x4(low, _mm256_loadu_si256((const void *)(first + step)), 1);
}

/* Loads are what limits this kernel, and this takes half as many as two calls of avx512_load_parts. */
static inline ISA_TARGET void avx512_load_wide_parts(const uint8_t *first, size_t step, avx512_vector *low,
                                                     avx512_vector *high) {
    __m512i near = avx512_load_halves(first, step), far = avx512_load_halves(first + 2 * step, step);
    *low = (avx512_vector)_mm512_shuffle_i32x4(near, far, 0x88);
    *high = (avx512_vector)_mm512_shuffle_i32x4(near, far, 0xDD);
}

static inline ISA_TARGET avx512_vector avx512_minimum(avx512_vector a, avx512_vector b) {
    return (avx512_vector)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

static inline ISA_TARGET avx512_vector avx512_load_table(const uint8_t *table) {
    return (avx512_vector)_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table));
}

static inline ISA_TARGET avx512_vector avx512_look_up(avx512_vector table, avx512_vector index) {
    return (avx512_vector)_mm512_shuffle_epi8((__m512i)table, (__m512i)index);
}

static inline ISA_TARGET avx512_vector avx512_zip_low(avx512_vector a, avx512_vector b) {
    return (avx512_vector)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
}

static inline ISA_TARGET avx512_vector avx512_zip_high(avx512_vector a, avx512_vector b) {
    return (avx512_vector)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
}

static inline ISA_TARGET avx512_vector avx512_add_saturating(avx512_vector a, avx512_vector b) {
    return (avx512_vector)_mm512_adds_epu8((__m512i)a, (__m512i)b);
}

static inline ISA_TARGET avx512_vector avx512_or3(avx512_vector a, avx512_vector b, avx512_vector c) {
    return (avx512_vector)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)c, 0xFE);
}

static inline ISA_TARGET avx512_vector avx512_majority(avx512_vector a, avx512_vector b, avx512_vector c) {
    return (avx512_vector)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)c, 0xE8);
}

static inline ISA_TARGET avx512_vector avx512_or_xor(avx512_vector a, avx512_vector b, avx512_vector c) {
    return (avx512_vector)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)c, 0xF6);
}

static inline ISA_TARGET uint64_t avx512_nonzero_lanes(avx512_vector v) {
    return _mm512_test_epi8_mask((__m512i)v, (__m512i)v);
}

#include "kernels/lanes.h"

/* The compiler's test also asks whether the operating system saves these registers. */
static bool avx512_runs_here(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt");
}

const vk_kernel vk_avx512_kernel = {
    .name = "avx512",
    .runs_here = avx512_runs_here,
    .check_one = vk_check_avx2,
    .check_many = avx512_check_many,
    .translate = avx512_translate,
    .compare = avx512_compare,
};
#endif
