/* Makes boards for the benchmarks, quickly and the same on every run. */
#ifndef BENCH_BOARDS_H
#define BENCH_BOARDS_H

#include <stdint.h>

enum { BENCH_MAX_SIZE = 35 };

typedef struct board_maker {
    unsigned box_height, box_width; /* their product is the side, from 2 to BENCH_MAX_SIZE */
    double percent_conflicts;       /* the share of puzzles that get a conflict, from 0 to 100 */
    uint64_t random;                /* any seed */
} board_maker;

/* Writes the next puzzle and, unless `solution` is NULL, the full board that it was cut from: n*n bytes each,
 * of 1-9, A-Z and '.', with no terminator. About 28 cells in 81 are clues; the puzzle may have other
 * solutions. Returns 1 if the puzzle got a conflict, and otherwise 0. */
unsigned make_puzzle(board_maker *maker, char *puzzle, char *solution);

#endif
