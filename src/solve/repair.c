/* Each row holds every value throughout. A cell in a conflict swaps with the best partner in its row. */
#include "solve/repair.h"

#include <string.h>

enum {
    LEAST_PERCENT_OPEN = 70,
    TRIES_FOR_EACH_CELL = 64,
    ODDS_AGAINST_WORSE = 30,
    /* A swap that mends a diagonal disturbs two columns and two boxes, and must still look worthwhile. */
    DIAGONAL_WEIGHT = 4
};

typedef struct repair {
    const vk_candidates *candidates;
    unsigned size, cell_count;
    uint8_t *board;
    uint8_t *tallies; /* at unit * (n + 1) + value */
    int cost;         /* the repeats, weighted */
    uint64_t seed;
} repair;

static unsigned random_below(repair *state, unsigned limit) {
    state->seed = state->seed * UINT64_C(6364136223846793005) + 1;
    return (unsigned)((state->seed >> 32) * limit >> 32);
}

static bool is_open(const repair *state, unsigned cell) {
    return vk_has_several(state->candidates->values[cell]);
}

static uint8_t *tally_of(const repair *state, size_t unit, unsigned cell) {
    return state->tallies + unit * (state->size + 1) + state->board[cell];
}

/* Counts the cell's value in, or out. A cell's first unit is its row, which never repeats. */
static void tally(repair *state, unsigned cell, bool in) {
    const vk_seats *seats = state->candidates->seats + cell;
    for (unsigned i = 1; i < seats->count; i++) {
        bool diagonal = state->candidates->rules->units[seats->units[i]].kind == VALIDOKU_DIAGONAL;
        int weight = diagonal ? DIAGONAL_WEIGHT : 1;
        uint8_t *count = tally_of(state, seats->units[i], cell);
        state->cost += in ? weight * ((*count)++ > 0) : -weight * (--*count > 0);
    }
}

static bool can_be_mended(const repair *state, unsigned cell) {
    const vk_seats *seats = state->candidates->seats + cell;
    for (unsigned i = 1; i < seats->count; i++)
        if (*tally_of(state, seats->units[i], cell) > 1)
            return is_open(state, cell);
    return false;
}

static void swap(repair *state, unsigned one, unsigned other) {
    uint8_t value = state->board[one];
    tally(state, one, false);
    tally(state, other, false);
    state->board[one] = state->board[other];
    state->board[other] = value;
    tally(state, one, true);
    tally(state, other, true);
}

static void fill_row(repair *state, unsigned first) {
    const uint64_t *values = state->candidates->values;
    uint64_t missing = 0;
    for (unsigned cell = first; cell < first + state->size; cell++)
        missing |= is_open(state, cell) ? values[cell] : 0;
    for (unsigned cell = first; cell < first + state->size; cell++) {
        uint64_t allowed = is_open(state, cell) ? missing : values[cell];
        uint64_t later = allowed & UINT64_MAX << random_below(state, state->size);
        unsigned value = vk_lowest_bit(later ? later : allowed);
        missing &= ~vk_bit(value);
        state->board[cell] = (uint8_t)(value + 1);
        tally(state, cell, true);
    }
}

/* While the cost is not 0 an open cell is in a conflict, since the settled cells have none among them. */
static void try_a_swap(repair *state) {
    unsigned cell = random_below(state, state->cell_count);
    while (!can_be_mended(state, cell))
        cell = cell + 1 < state->cell_count ? cell + 1 : 0;
    unsigned first = cell - cell % state->size, best = cell, ties = 0;
    int best_cost = 0;
    for (unsigned other = first; other < first + state->size; other++) {
        if (other == cell || !is_open(state, other))
            continue;
        swap(state, cell, other);
        if (!ties || state->cost < best_cost) {
            best_cost = state->cost;
            ties = 0;
        }
        if (state->cost == best_cost && !random_below(state, ++ties))
            best = other;
        swap(state, cell, other);
    }
    if (ties && (best_cost <= state->cost || !random_below(state, ODDS_AGAINST_WORSE)))
        swap(state, cell, best);
}

bool vk_solve_by_repair(const vk_candidates *candidates, vk_effort *effort, uint8_t *solution) {
    unsigned size = candidates->rules->size, open = 0;
    repair state = {.candidates = candidates, .size = size, .cell_count = size * size, .board = solution};
    memset(solution, 0, state.cell_count);
    for (unsigned cell = 0; cell < state.cell_count; cell++)
        open += is_open(&state, cell);
    /* Rows, columns, boxes, windows and groups, and two diagonals. */
    uint8_t tallies[(5 * VALIDOKU_MAX_SEARCH_SIZE + 2) * (VALIDOKU_MAX_SEARCH_SIZE + 1)] = {0};
    state.tallies = tallies;
    if (open * 100 < state.cell_count * LEAST_PERCENT_OPEN)
        return false;

    for (unsigned row = 0; row < size; row++)
        fill_row(&state, row * size);
    /* As many tries as the side cost about as much as a conflict, and so make a step. */
    for (unsigned tries = 0; state.cost && tries < open * TRIES_FOR_EACH_CELL; tries += size) {
        if (!vk_take_step(effort) || vk_is_stopped_after(effort, (size_t)state.cell_count * 8))
            break;
        for (unsigned i = 0; state.cost && i < size; i++)
            try_a_swap(&state);
    }
    if (state.cost)
        memset(solution, 0, state.cell_count);
    return !state.cost;
}
