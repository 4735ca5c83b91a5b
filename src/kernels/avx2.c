/* 32 boards at a time with AVX2, or one alone. */
#include "kernels/group.h"

#ifdef VK_HAS_X86
#include <immintrin.h>

#define ISA(name) avx2_##name
#define AVX2_TARGET __attribute__((target("avx2,popcnt")))
#define ISA_TARGET AVX2_TARGET

typedef uint8_t avx2_vector __attribute__((vector_size(32)));

static inline ISA_TARGET avx2_vector avx2_load_parts(const uint8_t *first, size_t step) {
    __m256i low = _mm256_castsi128_si256(_mm_loadu_si128((const void *)first));
    return (avx2_vector)_mm256_inserti128_si256(low, _mm_loadu_si128((const void *)(first + step)), 1);
}

static inline ISA_TARGET void avx2_load_wide_parts(const uint8_t *first, size_t step, avx2_vector *low,
                                                   avx2_vector *high) {
    *low = avx2_load_parts(first, step);
    *high = avx2_load_parts(first + 16, step);
}

static inline ISA_TARGET avx2_vector avx2_minimum(avx2_vector a, avx2_vector b) {
    return (avx2_vector)_mm256_min_epu8((__m256i)a, (__m256i)b);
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

/* ---- One classic board: a vector for each row ----
 *
 * The low half has a bit for each of the values 1 to 8, and the high half has the nines and the marks of
 * stray bytes. Only the first nine lanes of a half count. */

static inline AVX2_TARGET avx2_vector avx2_load_row(const vk_alphabet *alphabet, const uint8_t *board,
                                                    size_t row) {
    __m256i tables =
        _mm256_loadu2_m128i((const void *)alphabet->nibble_nine, (const void *)alphabet->nibble_eight);
    avx2_vector high_half = (avx2_vector)_mm256_set_epi64x(-1, -1, 0, 0);
    /* The last load starts early, so as not to read past the board. */
    avx2_vector bytes = row < 8 ? avx2_load_table(board + 9 * row)
                                : (avx2_vector)_mm256_srli_si256((__m256i)avx2_load_table(board + 65), 7);
    return avx2_look_up((avx2_vector)tables, bytes) ^ (bytes & high_half);
}

/* On a ring of nine, each pair of cells is at most four apart. */
static inline AVX2_TARGET avx2_vector avx2_row_repeats(avx2_vector row) {
    static const uint8_t by_one[16] = {1, 2, 3, 4, 5, 6, 7, 8, 0}, by_two[16] = {2, 3, 4, 5, 6, 7, 8, 0, 1};
    avx2_vector next_two =
        avx2_look_up(row, avx2_load_table(by_one)) | avx2_look_up(row, avx2_load_table(by_two));
    return row & (next_two | avx2_look_up(next_two, avx2_load_table(by_two)));
}

AVX2_TARGET validoku_status vk_check_avx2(const validoku_rules *rules, const vk_alphabet *alphabet,
                                          const uint8_t *board) {
    static const uint8_t next_in_box[16] = {1, 2, 0, 4, 5, 3, 7, 8, 6};
    if (!vk_fits_nibbles(rules, alphabet))
        return vk_check_portable(rules, alphabet, board);
    avx2_vector repeats = {0}, bands[3];
    VK_UNROLL
    for (size_t band = 0; band < 3; band++) {
        avx2_vector rows[3];
        VK_UNROLL
        for (size_t i = 0; i < 3; i++) {
            rows[i] = avx2_load_row(alphabet, board, 3 * band + i);
            repeats |= avx2_row_repeats(rows[i]);
        }
        bands[band] = avx2_join(rows[0], rows[1], rows[2], &repeats);
        repeats |= bands[band] & avx2_look_up(bands[band], avx2_load_table(next_in_box));
    }
    avx2_vector columns = avx2_join(bands[0], bands[1], bands[2], &repeats);
    if (avx2_nonzero_lanes(columns & 0xF0) & 0x01FF0000)
        return VALIDOKU_MALFORMED;
    return avx2_nonzero_lanes(repeats) & 0x01FF01FF ? VALIDOKU_CONFLICT : VALIDOKU_VALID;
}

/* The compiler's test also asks whether the operating system saves these registers. */
static bool avx2_runs_here(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt");
}

const vk_kernel vk_avx2_kernel = {
    .name = "avx2",
    .runs_here = avx2_runs_here,
    .check_one = vk_check_avx2,
    .check_many = avx2_check_many,
    .translate = avx2_translate,
    .compare = avx2_compare,
};
#endif
