/* The entries of an answer that no solution of its puzzle has. */
#ifndef VK_SOLVE_MISTAKES_H
#define VK_SOLVE_MISTAKES_H

#include "validoku/solve.h"

/* Blanks them, unless the puzzle has no solution at all. `solutions` is its count up to 2, with its
 * witnesses, and becomes VALIDOKU_UNDECIDED if a further search does. The first witness becomes a solution
 * that is left when the entries are kept in reading order while any remains. Fails as
 * validoku_count_solutions does. */
bool vk_erase_mistakes(const validoku_rules *rules, const uint8_t *puzzle, uint64_t *solutions,
                       uint8_t *witnesses, const validoku_search *search, uint8_t *answer,
                       validoku_error *error);

#endif
