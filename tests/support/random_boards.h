/* Seeded boards of any shape, as numbers, and their verdicts by plain geometry, without the library. */
#ifndef TESTS_RANDOM_BOARDS_H
#define TESTS_RANDOM_BOARDS_H

#include "validoku/core.h"

typedef struct board_shape {
    unsigned size;
    unsigned box_height; /* 0 for no boxes */
} board_shape;

/* A number below `limit`. The seed may start at any value, and moves on. */
unsigned random_below(uint64_t *seed, size_t limit);

/* A full and valid board. */
void random_solution(uint64_t *seed, board_shape shape, uint8_t *cells);
/* A valid board, from empty to full. */
void random_puzzle(uint64_t *seed, board_shape shape, uint8_t *cells);
/* The same, but about half get a conflict, which is often in only one unit. */
void random_board(uint64_t *seed, board_shape shape, uint8_t *cells);

/* The number, from 0, of the cell's unit of this kind. Without boxes, each cell has a box to itself. */
unsigned unit_of(board_shape shape, validoku_unit kind, unsigned cell);
bool share_a_unit(board_shape shape, unsigned cell, unsigned other);
validoku_status status_by_geometry(board_shape shape, const uint8_t *cells);

#endif
