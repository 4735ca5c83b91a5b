/* One depth-first search does all the counting. Where it makes no headway, CaDiCaL either rules the branch
 * out or shows the way to a solution in it. So no solution is met twice, and none has to be remembered. */
#include "solve/table.h"

#include "solve/network.h"
#include "solve/repair.h"
#include "solve/sat.h"

#include <stdlib.h>
#include <string.h>

/* Encoding a board costs more than a later question does, and a board that was hard once stays so. */
enum { PATIENCE = 200, LATER_PATIENCE = 10 };

/* Under rules beyond units, most puzzles take a few guesses, and CaDiCaL's clauses are many. */
enum { QUICK_GUESSES = 300, LAST_RESTART = 1600 };

typedef struct walk {
    vk_table_solver *solver;
    vk_effort *effort;
    vk_sat *sat;    /* NULL until it is needed */
    size_t encoded; /* how many decisions of the path its clauses take for granted */
    size_t depth;
    size_t branch; /* the fewest decisions of the path under which no solution has been counted */
    uint64_t dead_ends, patience;
    uint64_t quick_guesses; /* left before it starts again with the implied checks; or 0 */
} walk;

bool vk_init_table_solver(vk_table_solver *solver, const validoku_rules *rules) {
    /* Each decision removes a candidate. */
    solver->path = malloc(vk_cell_count(rules) * rules->size * sizeof *solver->path);
    solver->guide = malloc(vk_cell_count(rules));
    solver->patience = PATIENCE;
    solver->last_restart = LAST_RESTART;
    solver->quick_guesses = QUICK_GUESSES;
    return vk_init_candidates(&solver->candidates, rules) && solver->path && solver->guide;
}

void vk_free_table_solver(vk_table_solver *solver) {
    (void)vk_memory_ran_out(); /* the caller has been told */
    vk_free_candidates(&solver->candidates);
    free(solver->path);
    free(solver->guide);
}

/* Adds a decision to the path, and returns false at a dead end. */
static bool decide(walk *state, vk_candidate candidate, bool holds) {
    vk_candidates *candidates = &state->solver->candidates;
    state->solver->path[state->depth++] = (vk_decision){candidate, holds, (uint32_t)candidates->removed};
    return holds ? vk_place(candidates, candidate) : vk_rule_out(candidates, candidate);
}

static void go_back_to(walk *state, size_t depth) {
    if (depth < state->depth)
        vk_restore(&state->solver->candidates, state->solver->path[depth].removed_before);
    state->depth = depth;
}

/* Denies the last guess, and earlier ones while that is a dead end. Returns false when none is left. */
static bool next_branch(walk *state) {
    while (state->depth) {
        vk_decision last = state->solver->path[state->depth - 1];
        if (state->branch > state->depth)
            state->branch = state->depth;
        go_back_to(state, state->depth - 1);
        if (state->depth < state->encoded) {
            vk_free_sat(state->sat);
            state->sat = NULL;
        }
        if (last.holds && decide(state, last.candidate, false))
            return true;
    }
    return false;
}

/* VK_SOLUTION means that the search should go down from the top of the branch again, following the guide. */
static vk_answer ask_about_branch(walk *state) {
    vk_table_solver *solver = state->solver;
    go_back_to(state, state->branch);
    state->dead_ends = 0;
    /* What has failed so far leads to better first guesses. */
    if (solver->candidates.network &&
        (!vk_has_sat() || (!state->sat && state->patience < solver->last_restart))) {
        state->patience *= 2;
        return VK_SOLUTION;
    }
    if (state->patience > LATER_PATIENCE)
        state->patience = LATER_PATIENCE;
    if (!state->depth && !solver->candidates.network &&
        vk_solve_by_repair(&solver->candidates, state->effort, solver->guide))
        return VK_SOLUTION;
    if (!vk_has_sat()) {
        state->patience = UINT64_MAX; /* the plain search starts the branch again, and sees it through */
        return VK_SOLUTION;
    }
    if (!state->sat) {
        state->sat = vk_new_sat(&solver->candidates, state->effort);
        state->encoded = state->depth;
        if (!state->sat)
            return VK_NO_MEMORY;
    }
    for (size_t i = state->encoded; i < state->depth; i++)
        vk_assume(state->sat, solver->path[i].candidate, solver->path[i].holds);
    return vk_ask_sat(state->sat, solver->guide);
}

static void write_solution(const vk_candidates *candidates, uint8_t *board) {
    for (size_t cell = 0; cell < vk_cell_count(candidates->rules); cell++)
        board[cell] = (uint8_t)(vk_lowest_bit(candidates->values[cell]) + 1);
}

/* Moves on to the next full board. */
static vk_answer find_solution(walk *state) {
    vk_table_solver *solver = state->solver;
    size_t cell_count = vk_cell_count(solver->candidates.rules);
    vk_candidate guess;
    state->dead_ends = 0;
    while (vk_choose_guess(&solver->candidates, solver->guide, &guess)) {
        if (!vk_take_step(state->effort) || vk_is_stopped_after(state->effort, cell_count))
            return VK_NO_ANSWER;
        if (state->quick_guesses && !--state->quick_guesses)
            return VK_TOO_HARD;
        if (decide(state, guess, true))
            continue;
        if (solver->candidates.network)
            solver->candidates.network->failures[guess.cell]++;
        if (!next_branch(state))
            return VK_NO_SOLUTION;
        if (++state->dead_ends < state->patience)
            continue;
        vk_answer answer = ask_about_branch(state);
        if (answer == VK_NO_SOLUTION ? !next_branch(state) : answer != VK_SOLUTION)
            return answer;
    }
    state->branch = state->depth;
    return VK_SOLUTION;
}

static vk_answer count_from_clues(vk_table_solver *solver, const uint8_t *valid_board, vk_effort *effort,
                                  uint64_t *count, uint8_t *witnesses, bool is_thorough) {
    size_t cell_count = vk_cell_count(solver->candidates.rules);
    vk_network *network = solver->candidates.network;
    *count = 0;
    if (network)
        vk_start_network(network, cell_count, is_thorough);
    if (!vk_load_clues(&solver->candidates, valid_board))
        return VK_NO_SOLUTION;
    memset(solver->guide, 0, cell_count);

    walk state = {.solver = solver,
                  .effort = effort,
                  .patience =
                      is_thorough && network && network->is_mostly_sums ? UINT64_MAX : solver->patience,
                  .quick_guesses = network && !is_thorough ? solver->quick_guesses : 0};
    vk_answer answer;
    while ((answer = find_solution(&state)) == VK_SOLUTION) {
        if (witnesses && *count < 2)
            write_solution(&solver->candidates, witnesses + *count * cell_count);
        if (++*count == effort->search.limit || !next_branch(&state))
            break;
    }
    vk_free_sat(state.sat);
    return answer;
}

bool vk_solve_table(vk_table_solver *solver, const uint8_t *valid_board, vk_effort *effort, uint64_t *count,
                    uint8_t *witnesses) {
    vk_answer answer = vk_is_stopped_after(effort, vk_cell_count(solver->candidates.rules) * 8)
                           ? VK_NO_ANSWER
                           : count_from_clues(solver, valid_board, effort, count, witnesses, false);
    if (answer == VK_TOO_HARD)
        answer = vk_add_implied_checks(&solver->candidates)
                     ? count_from_clues(solver, valid_board, effort, count, witnesses, true)
                     : VK_NO_MEMORY;
    if (answer == VK_NO_ANSWER)
        *count = VALIDOKU_UNDECIDED;
    return answer != VK_NO_MEMORY;
}
