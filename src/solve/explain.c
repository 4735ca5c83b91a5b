/* Takes clues away one at a time, and puts back each one without which there is a solution. A clue that was
 * put back stays needed, since taking others away only adds solutions. */
#include "solve/table.h"

#include <string.h>

typedef struct inquiry {
    vk_table_solver solver;
    vk_effort effort; /* one budget for all its searches */
    uint8_t *clues;
    size_t cell_count;
    uint64_t solutions; /* from the last search: 0, 1 or undecided */
} inquiry;

/* Returns false if memory is short. */
static bool search_clues(inquiry *state) {
    state->solutions = 0;
    return validoku_check_numbers(state->solver.candidates.rules, state->clues, 0, 1, NULL) ||
           vk_solve_table(&state->solver, state->clues, &state->effort, &state->solutions, NULL);
}

/* With `by_singles`, a clue goes only if singles alone show it to be spare, which takes no step. */
static bool drop_spare_clues(inquiry *state, bool by_singles) {
    uint64_t held_back = by_singles ? state->effort.steps_left : 0;
    state->effort.steps_left -= held_back;
    for (size_t cell = 0; cell < state->cell_count; cell++) {
        uint8_t clue = state->clues[cell];
        if (!clue)
            continue;
        state->clues[cell] = 0;
        if (!search_clues(state))
            return false;
        if (state->solutions)
            state->clues[cell] = clue;
        if (state->solutions == VALIDOKU_UNDECIDED && !by_singles)
            return true;
    }
    state->effort.steps_left += held_back;
    state->solutions = 0;
    return true;
}

bool validoku_explain(const validoku_rules *rules, const uint8_t *cells, const validoku_search *search,
                      uint8_t *clues, uint64_t *clue_count, validoku_error *error) {
    rules = vk_rules_or_classic(rules);
    inquiry state = {.clues = clues, .cell_count = vk_cell_count(rules)};
    if (!vk_start_effort(&state.effort, rules, search, error))
        return false;
    state.effort.search.limit = 1;
    for (size_t cell = 0; cell < state.cell_count; cell++)
        if (cells[cell] > rules->size)
            return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "r%zuc%zu holds %u, and the values end at %u",
                                cell / rules->size + 1, cell % rules->size + 1, cells[cell], rules->size);
    memmove(clues, cells, state.cell_count);

    /* Singles go first: they keep a plain reason plain, and spare the searches on half-emptied boards. */
    bool done = vk_init_table_solver(&state.solver, rules) && search_clues(&state) &&
                (state.solutions || (drop_spare_clues(&state, true) && drop_spare_clues(&state, false)));
    vk_free_table_solver(&state.solver);
    if (!done)
        return vk_core_fail(error, VALIDOKU_ERROR_MEMORY, "out of memory");
    if (state.solutions == 1)
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE,
                            "the board has a solution, so its clues can all stand");
    *clue_count = state.solutions;
    for (size_t cell = 0; cell < state.cell_count && !state.solutions; cell++)
        *clue_count += clues[cell] != 0;
    return true;
}
