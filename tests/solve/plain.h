/* The oracle: a backtracking solver that knows the rules by geometry, and seeded boards to give it. */
#ifndef TESTS_SOLVE_PLAIN_H
#define TESTS_SOLVE_PLAIN_H

#include "random_boards.h"
#include "validoku/solve.h"

enum { MOST_CELLS = 256 };

typedef struct game_kind {
    board_shape shape;
    unsigned flags;
    bool jigsaw; /* the regions are the shape's boxes, with cells traded between them */
} game_kind;

typedef struct game {
    unsigned size, cell_count;
    validoku_rules *rules;
    uint8_t numbers[VALIDOKU_REGION + 1][MOST_CELLS]; /* of a cell's unit of each kind, or 0 */
    bool peers[MOST_CELLS][MOST_CELLS];
    uint8_t solution[MOST_CELLS];
} game;

/* Small enough for the oracle. The first is the classic one. */
extern const game_kind game_kinds[];
extern const size_t game_kind_count;

game *new_game(uint64_t *seed, game_kind kind);
void free_game(game *played);

/* Boards with one solution, several and none, and a few that are not valid. */
void random_search_board(uint64_t *seed, const game *played, uint8_t *cells);

/* Whether no other cell of this one's units holds the value. */
bool fits(const game *played, const uint8_t *cells, unsigned cell, unsigned value);
bool is_valid_plainly(const game *played, const uint8_t *cells);
uint64_t count_plainly(const game *played, const uint8_t *cells, uint64_t limit);

/* As many of the two as the count promises are solutions of the board, and they differ. */
void assert_witnesses(const game *played, const uint8_t *cells, uint64_t count, const uint8_t *witnesses);

#endif
