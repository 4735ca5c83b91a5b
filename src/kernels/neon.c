/* 16 boards at a time with NEON, which every 64-bit Arm processor has. */
#include "kernels/group.h"

#ifdef VK_HAS_NEON
#include <arm_neon.h>

#define ISA(name) neon_##name
#define ISA_TARGET

typedef uint8x16_t neon_vector;

static inline neon_vector neon_load_parts(const uint8_t *first, size_t step) {
    (void)step;
    return vld1q_u8(first);
}

static inline void neon_load_wide_parts(const uint8_t *first, size_t step, neon_vector *low,
                                        neon_vector *high) {
    *low = neon_load_parts(first, step);
    *high = neon_load_parts(first + 16, step);
}

static inline neon_vector neon_minimum(neon_vector a, neon_vector b) {
    return vminq_u8(a, b);
}

static inline neon_vector neon_load_table(const uint8_t *table) {
    return vld1q_u8(table);
}

static inline neon_vector neon_look_up(neon_vector table, neon_vector index) {
    return vqtbl1q_u8(table, index & 0x8F);
}

static inline neon_vector neon_zip_low(neon_vector a, neon_vector b) {
    return vzip1q_u8(a, b);
}

static inline neon_vector neon_zip_high(neon_vector a, neon_vector b) {
    return vzip2q_u8(a, b);
}

static inline neon_vector neon_add_saturating(neon_vector a, neon_vector b) {
    return vqaddq_u8(a, b);
}

static inline neon_vector neon_or3(neon_vector a, neon_vector b, neon_vector c) {
    return a | b | c;
}

static inline neon_vector neon_majority(neon_vector a, neon_vector b, neon_vector c) {
    return vbslq_u8(a ^ b, c, a);
}

static inline neon_vector neon_or_xor(neon_vector a, neon_vector b, neon_vector c) {
    return a | (b ^ c);
}

static inline uint64_t neon_nonzero_lanes(neon_vector v) {
    neon_vector bits =
        vtstq_u8(v, v) & (neon_vector){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

#include "kernels/lanes.h"

const vk_kernel vk_neon_kernel = {
    .name = "neon",
    .check_one = vk_check_portable,
    .check_many = neon_check_many,
    .translate = neon_translate,
    .compare = neon_compare,
};
#endif
