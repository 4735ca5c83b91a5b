/* Counting solutions: is a valid board solvable, and in just one way?
 *
 * A search takes boards as numbers (see core.h), of any rules with a side of up to 64. It always ends, and
 * its results do not depend on the batch, the thread or the time. Threads may share every call.
 *
 * Hard boards other than classic 9x9 go to CaDiCaL. At the extreme, a sparse 64x64 board with variants, that
 * takes over half a gigabyte, and a stop can wait for most of a second. If memory runs out in there, the call
 * fails, and what CaDiCaL held stays allocated, as it cannot be freed safely then. */
#ifndef VALIDOKU_SOLVE_H
#define VALIDOKU_SOLVE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#define VALIDOKU_MAX_SEARCH_SIZE 64

/* In place of a count, when the budget ran out or the search was stopped. Test for it before you compare one.
 */
#define VALIDOKU_UNDECIDED UINT64_MAX

/* Zero is the default of each member but the first, and NULL stands for all the defaults. */
typedef struct validoku_search {
    size_t struct_size; /* sizeof this struct, which lets it grow */
    uint64_t limit;     /* count up to this many solutions; by default 2 */
    uint64_t budget;    /* the most steps for one board, where a step is a guess or a conflict */
    /* Asked every few milliseconds. Once it returns true, the boards that are left are undecided. */
    bool (*should_stop)(void *context);
    void *context;
} validoku_search;

/* Stores a count for each board, capped at the limit: 0 for one that is not valid. Unless it is NULL,
 * `witnesses` has room for two boards for each, and gets its first two solutions, as far as they exist and
 * the limit allows. Each has been checked. Batches of a few hundred 9x9 boards are fastest. Fails for a side
 * that is too large, or if memory is short. */
VALIDOKU_API bool validoku_count_solutions(const validoku_rules *rules, const uint8_t *boards, size_t stride,
                                           size_t count, const validoku_search *search, uint64_t *counts,
                                           uint8_t *witnesses, validoku_error *error);

/* ---- Why a valid board has no solution ---- */

/* A blank with no candidate if `value` is 0; otherwise a value with no place in a unit. */
typedef struct validoku_dead_end {
    unsigned cell; /* row * n + column, counted from 0 */
    unsigned value;
    validoku_unit unit;
    unsigned number; /* of the unit, from 1 */
} validoku_dead_end;

/* Returns false if the clues leave no such plain reason, which does not make the board solvable. */
VALIDOKU_API bool validoku_find_dead_end(const validoku_rules *rules, const uint8_t *cells,
                                         validoku_dead_end *dead_end);

/* For a board with no solution, fills `clues` with a board that has only some of its clues: they cannot all
 * stand, and without any one of them there is a solution. Stores how many they are, or VALIDOKU_UNDECIDED.
 * Its searches share one budget, and the limit is ignored. Fails as validoku_count_solutions does, and for a
 * board that has a solution.
 */
VALIDOKU_API bool validoku_explain(const validoku_rules *rules, const uint8_t *cells,
                                   const validoku_search *search, uint8_t *clues, uint64_t *clue_count,
                                   validoku_error *error);

/* ---- Where an answer went wrong ---- */

/* Fills `mistakes`, which has room for n*n, with the cells of the answer whose values no solution of the
 * puzzle has there, ascending; or with none, if the puzzle has no solution. Stores how many they are, or
 * VALIDOKU_UNDECIDED. A puzzle with many solutions may take a search for each entry, each with the whole
 * budget. The search's limit is ignored. Fails as validoku_count_solutions does. */
VALIDOKU_API bool validoku_find_mistakes(const validoku_rules *rules, const uint8_t *puzzle,
                                         const uint8_t *answer, const validoku_search *search,
                                         uint16_t *mistakes, uint64_t *count, validoku_error *error);

#ifdef __cplusplus
}
#endif

#endif
