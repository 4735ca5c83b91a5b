/* A local search for nearly empty boards. On a large one, a tree search commits to early mistakes and the
 * clauses are many, while solutions lie so thick that swapping values finds one in milliseconds. */
#ifndef VK_SOLVE_REPAIR_H
#define VK_SOLVE_REPAIR_H

#include "solve/candidates.h"
#include "solve/effort.h"

/* Returns true if it filled `solution`, a board. False proves nothing, and `solution` is then blank. */
bool vk_solve_by_repair(const vk_candidates *candidates, vk_effort *effort, uint8_t *solution);

#endif
