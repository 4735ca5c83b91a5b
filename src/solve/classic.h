/* The solver for classic 9x9 boards. docs/solver.md says how it works. */
#ifndef VK_SOLVE_CLASSIC_H
#define VK_SOLVE_CLASSIC_H

#include "validoku/solve.h"

typedef struct vk_classic_job {
    const validoku_search *search; /* with no default left in it */
    const uint8_t *boards;
    size_t stride, count;
    const uint8_t *statuses; /* a board that is not valid gets a count of 0 */
    uint64_t *counts;
    uint8_t *witnesses; /* two boards for each, not yet checked; or NULL */
} vk_classic_job;

/* Runs on the chosen kernel's instructions, with the same results on each. Returns false if memory is short.
 */
bool vk_solve_classic(const vk_classic_job *job);

#endif
