/* The solver for any table of units. docs/solver.md says how it works. */
#ifndef VK_SOLVE_TABLE_H
#define VK_SOLVE_TABLE_H

#include "solve/candidates.h"
#include "solve/effort.h"

/* A guess, or once its branch is done, its denial. */
typedef struct vk_decision {
    vk_candidate candidate;
    bool holds;
    uint32_t removed_before;
} vk_decision;

/* Room that serves one board after another. Nothing in it carries over. */
typedef struct vk_table_solver {
    vk_candidates candidates;
    vk_decision *path;
    uint8_t *guide;    /* a solution that guesses follow where they can, or blanks */
    uint64_t patience; /* how many dead ends in a row send a branch to CaDiCaL */
    /* With rules beyond units: the guesses before implied checks are added, and the patience up to which a
     * branch is only started again. */
    uint64_t quick_guesses, last_restart;
} vk_table_solver;

/* Returns false if memory is short. Free it in either case. */
bool vk_init_table_solver(vk_table_solver *solver, const validoku_rules *rules);
void vk_free_table_solver(vk_table_solver *solver);

/* Stores the count, up to the effort's limit, or VALIDOKU_UNDECIDED; and unless `witnesses` is NULL, the
 * first two solutions, not yet checked. Returns false if memory is short. */
bool vk_solve_table(vk_table_solver *solver, const uint8_t *valid_board, vk_effort *effort, uint64_t *count,
                    uint8_t *witnesses);

#endif
