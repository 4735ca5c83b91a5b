/* Each board is one pattern with its values, rows and columns shuffled, and its clues drawn afresh. On 9x9
 * the clues alone have about 75 bits of entropy, so no run meets the same puzzle twice. */
#include "boards.h"

#include <stdlib.h>
#include <string.h>

enum { CLUES_IN_256 = 89 };

/* SplitMix64. */
static uint64_t next_random(board_maker *maker) {
    uint64_t bits = maker->random += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static unsigned below(board_maker *maker, unsigned limit) {
    return (unsigned)((next_random(maker) >> 32) * limit >> 32);
}

static void permute(board_maker *maker, uint8_t *order, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        unsigned other = i ? below(maker, i + 1) : 0;
        order[i] = (uint8_t)i;
        order[i] = order[other];
        order[other] = (uint8_t)i;
    }
}

/* Orders the groups, and the lines within each. Stores group * group_step + line * line_step for each line.
 */
static void shuffle_lines(board_maker *maker, unsigned groups, unsigned lines, unsigned group_step,
                          unsigned line_step, uint8_t *shifts) {
    uint8_t group_order[BENCH_MAX_SIZE], line_order[BENCH_MAX_SIZE];
    permute(maker, group_order, groups);
    for (unsigned group = 0; group < groups; group++) {
        permute(maker, line_order, lines);
        for (unsigned line = 0; line < lines; line++)
            *shifts++ = (uint8_t)(group_order[group] * group_step + line_order[line] * line_step);
    }
}

static void make_solution(board_maker *maker, char *solution) {
    unsigned height = maker->box_height, width = maker->box_width, size = height * width;
    uint8_t rows[BENCH_MAX_SIZE] = {0}, columns[BENCH_MAX_SIZE] = {0}, values[BENCH_MAX_SIZE];
    char symbols[2 * BENCH_MAX_SIZE] = {0}; /* twice over, which saves a division */
    shuffle_lines(maker, width, height, 1, width, rows);
    shuffle_lines(maker, height, width, width, 1, columns);
    permute(maker, values, size);
    for (unsigned i = 0; i < size; i++)
        symbols[i] = symbols[size + i] = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[values[i]];
    for (unsigned row = 0; row < size; row++)
        for (unsigned column = 0; column < size; column++)
            *solution++ = symbols[rows[row] + columns[column]];
}

unsigned make_puzzle(board_maker *maker, char *puzzle, char *solution) {
    unsigned size = maker->box_height * maker->box_width, cell_count = size * size;
    char full[BENCH_MAX_SIZE * BENCH_MAX_SIZE];
    if (size < 2 || size > BENCH_MAX_SIZE)
        abort();
    make_solution(maker, full);
    if (solution)
        memcpy(solution, full, cell_count);

    uint64_t draws = 0;
    for (unsigned cell = 0; cell < cell_count; cell++, draws >>= 8) {
        if (cell % 8 == 0)
            draws = next_random(maker);
        int clue = (draws & 0xFF) < CLUES_IN_256;
        puzzle[cell] = (char)('.' + clue * (full[cell] - '.'));
    }
    if (below(maker, 100000000) >= maker->percent_conflicts * 1e6)
        return 0;
    unsigned row = below(maker, size) * size, column = below(maker, size);
    unsigned other = (column + 1 + below(maker, size - 1)) % size;
    puzzle[row + column] = puzzle[row + other] = full[row + column];
    return 1;
}
