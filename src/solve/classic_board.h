/* One board of the 9x9 solver, as 27 words: for each value and each band of three rows, a bit for each cell
 * where the value may still go. A row takes ten bits, and the tenth catches carries.
 *
 *     bit  9 | 8 7 6 | 5 4 3 | 2 1 0     the band's first row; a triad is what it shares with a box
 *
 * The words of one board lie `step` words apart, since they are one lane of 27 vectors. */
#ifndef VK_SOLVE_CLASSIC_BOARD_H
#define VK_SOLVE_CLASSIC_BOARD_H

#include "check/check.h"

#include <string.h>

enum { VK_WORDS = 27, VK_ROW_BITS = 10 };

#define VK_EACH_ROW(bits) ((uint32_t)(bits) * (1U | 1U << 10 | 1U << 20))
#define VK_ALL_CELLS VK_EACH_ROW(0777)
#define VK_EACH_BYTE UINT64_C(0x0101010101010101)

#define VK_BOARD_INLINE static inline __attribute__((always_inline))

VK_BOARD_INLINE uint64_t vk_little_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

/* Cells go in and out through four planes, which hold one bit of each cell's value. */
VK_BOARD_INLINE void vk_load_band(const uint8_t *cells, uint32_t *words, size_t step, uint32_t *clues) {
    uint32_t planes[4] = {0};
    VK_UNROLL_IF_LARGE
    for (unsigned row = 0; row < 3; row++) {
        uint64_t eight;
        memcpy(&eight, cells + 9 * row, sizeof eight);
        eight = vk_little_endian(eight);
        VK_UNROLL
        for (unsigned bit = 0; bit < 4; bit++) {
            uint32_t gathered =
                (uint32_t)((eight >> bit & VK_EACH_BYTE) * UINT64_C(0x0102040810204080) >> 56);
            planes[bit] |= (gathered | (cells[9 * row + 8] >> bit & 1U) << 8) << VK_ROW_BITS * row;
        }
    }
    *clues = planes[0] | planes[1] | planes[2] | planes[3];
    VK_UNROLL
    for (unsigned value = 1; value <= 9; value++) {
        uint32_t cells_of_value = VK_ALL_CELLS;
        VK_UNROLL
        for (unsigned bit = 0; bit < 4; bit++)
            cells_of_value &= value >> bit & 1 ? planes[bit] : ~planes[bit];
        words[3 * (value - 1) * step] = cells_of_value | (VK_ALL_CELLS ^ *clues);
    }
}

VK_BOARD_INLINE void vk_store_band(const uint32_t *words, size_t step, uint8_t *cells) {
    uint32_t planes[4] = {0};
    VK_UNROLL
    for (unsigned value = 1; value <= 9; value++) {
        VK_UNROLL
        for (unsigned bit = 0; bit < 4; bit++)
            planes[bit] |= value >> bit & 1 ? words[3 * (value - 1) * step] : 0;
    }
    VK_UNROLL_IF_LARGE
    for (unsigned row = 0; row < 3; row++) {
        uint64_t eight = 0;
        unsigned ninth = 0;
        VK_UNROLL
        for (unsigned bit = 0; bit < 4; bit++) {
            uint64_t bits = planes[bit] >> VK_ROW_BITS * row;
            eight |= ((bits & 0xFF) * UINT64_C(0x8040201008040201) >> 7 & VK_EACH_BYTE) << bit;
            ninth |= (unsigned)(bits >> 8 & 1) << bit;
        }
        eight =
            vk_little_endian(__builtin_bswap64(eight)); /* the multiplication has turned the cells round */
        memcpy(cells + 9 * row, &eight, sizeof eight);
        cells[9 * row + 8] = (uint8_t)ninth;
    }
}

#define VK_ROW_OF(bit) (0777U << (bit) / 10 * 10)
#define VK_COLUMN_OF(bit) VK_EACH_ROW(1U << (bit) % 10)
#define VK_NEAR(bit) (VK_ROW_OF(bit) | VK_EACH_ROW(7U << (bit) % 10 / 3 * 3))
#define VK_TEN(F, first)                                                                                     \
    F(first), F((first) + 1), F((first) + 2), F((first) + 3), F((first) + 4), F((first) + 5),                \
        F((first) + 6), F((first) + 7), F((first) + 8), 0
#define VK_TABLE(F)                                                                                          \
    { VK_TEN(F, 0), VK_TEN(F, 10), VK_TEN(F, 20) }

/* For each bit of a word: its column, and its row and box. */
static const uint32_t vk_columns[30] = VK_TABLE(VK_COLUMN_OF), vk_neighbours[30] = VK_TABLE(VK_NEAR);

/* Returns 32 * band + bit. Of the cells with two candidates, it takes the one that sees most open cells. */
VK_BOARD_INLINE unsigned vk_choose_cell(const uint32_t *open, const uint32_t *pairs, size_t step) {
    const uint32_t *choices = pairs[0] | pairs[step] | pairs[2 * step] ? pairs : open;
    unsigned best = 0;
    VK_UNROLL_IF_LARGE
    for (unsigned band = 0; band < 3; band++) {
        uint64_t other_bands = open[(band + 1) % 3 * step] | (uint64_t)open[(band + 2) % 3 * step] << 32;
        for (uint32_t rest = choices[band * step]; rest; rest &= rest - 1) {
            unsigned bit = (unsigned)__builtin_ctz(rest);
            int seen = __builtin_popcount(open[band * step] & vk_neighbours[bit]) +
                       __builtin_popcountll(other_bands & vk_columns[bit] * UINT64_C(0x100000001));
            unsigned ranked = (unsigned)seen << 7 | 32 * band | bit;
            best = ranked > best ? ranked : best;
        }
    }
    return best & 127;
}

/* Puts a value in a cell, and leaves in `other` the board where it is not there. */
VK_BOARD_INLINE void vk_guess(uint32_t *words, size_t step, unsigned cell, uint32_t *other) {
    VK_UNROLL_IF_LARGE
    for (size_t i = 0; i < VK_WORDS; i++)
        other[i] = words[i * step];
    unsigned band = cell / 32, bit = cell % 32, values = 0;
    VK_UNROLL
    for (unsigned value = 0; value < 9; value++)
        values |= (other[3 * value + band] >> bit & 1) << value;
    unsigned first = 3 * (unsigned)__builtin_ctz(values) + band, rest = values & (values - 1);
    unsigned second = 3 * (unsigned)__builtin_ctz(rest) + band;
    uint32_t own = 1U << bit, placed = ~vk_neighbours[bit] | own;
    words[first * step] &= placed;
    words[second * step] &= ~own;
    other[first] &= ~own;
    if ((rest & (rest - 1)) == 0)
        other[second] &= placed;
}

#endif
