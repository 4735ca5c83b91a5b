/* Counts every value in every unit of a classic board, with no branch on a cell. */
#ifndef VK_CHECK_TALLIES_H
#define VK_CHECK_TALLIES_H

#include "check/check.h"

enum { VK_CLASSIC_UNITS = 27 };

/* A sum of tallies counts each value in four bits, and these are set by a count above 1. */
#define VK_TALLY_REPEATS UINT64_C(0xEEEEEEEEE)

/* Makes the compiler finish a sum here. Left alone, gcc loads all 81 tallies first, and spills them. */
static inline uint64_t vk_settled(uint64_t sum) {
#ifdef __GNUC__
    __asm__ volatile("" : "+r"(sum));
#endif
    return sum;
}

/* Sums the tallies of each unit, in the order of the table of units. */
static inline void vk_tally_units(const vk_alphabet *alphabet, const uint8_t *board,
                                  uint64_t sums[VK_CLASSIC_UNITS]) {
    uint64_t *rows = sums, *columns = sums + 9, *boxes = sums + 18;
    VK_UNROLL
    for (size_t unit = 0; unit < VK_CLASSIC_UNITS; unit++)
        sums[unit] = 0;
    VK_UNROLL_IF_LARGE
    for (size_t row = 0; row < 9; row++) {
        VK_UNROLL
        for (size_t left = 0; left < 9; left += 3) {
            uint64_t triad = 0;
            VK_UNROLL
            for (size_t column = left; column < left + 3; column++) {
                uint64_t tally = alphabet->tallies[board[9 * row + column]];
                triad += tally;
                columns[column] = vk_settled(columns[column] + tally);
            }
            triad = vk_settled(triad);
            rows[row] = vk_settled(rows[row] + triad);
            boxes[row / 3 * 3 + left / 3] = vk_settled(boxes[row / 3 * 3 + left / 3] + triad);
        }
    }
}

#endif
