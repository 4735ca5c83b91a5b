#include "plain.h"

#include "testing.h"

#include <stdlib.h>
#include <string.h>

const game_kind game_kinds[] = {
    {{9, 3}, 0, false},
    {{1, 0}, 0, false},
    {{2, 0}, 0, false},
    {{4, 2}, 0, false},
    {{5, 0}, 0, false},
    {{6, 2}, 0, false},
    {{6, 3}, 0, false},
    {{8, 2}, 0, false},
    {{12, 3}, 0, false},
    {{16, 4}, 0, false},
    {{5, 0}, VALIDOKU_WITH_DIAGONALS, false},
    {{6, 2}, VALIDOKU_WITH_GROUPS, false},
    {{9, 3}, VALIDOKU_WITH_DIAGONALS, false},
    {{9, 3}, VALIDOKU_WITH_WINDOWS, false},
    {{4, 2}, VALIDOKU_WITH_DIAGONALS | VALIDOKU_WITH_WINDOWS, false},
    {{9, 3}, VALIDOKU_WITH_DIAGONALS | VALIDOKU_WITH_GROUPS, false},
    {{6, 2}, 0, true},
    {{9, 3}, 0, true},
};
const size_t game_kind_count = COUNT_OF(game_kinds);

bool fits(const game *played, const uint8_t *cells, unsigned cell, unsigned value) {
    for (unsigned other = 0; other < played->cell_count; other++)
        if (cells[other] == value && played->peers[cell][other])
            return false;
    return true;
}

bool is_valid_plainly(const game *played, const uint8_t *cells) {
    for (unsigned cell = 0; cell < played->cell_count; cell++)
        if (cells[cell] > played->size || (cells[cell] && !fits(played, cells, cell, cells[cell])))
            return false;
    return true;
}

typedef struct backtracking {
    const game *played;
    uint8_t cells[MOST_CELLS];
    uint8_t blockers[MOST_CELLS][17]; /* how many of a cell's peers hold a value */
    uint8_t choices[MOST_CELLS];      /* how many values none of them holds */
    uint64_t count, limit;
} backtracking;

static void change(backtracking *state, unsigned cell, unsigned value, bool placed) {
    state->cells[cell] = placed ? (uint8_t)value : 0;
    for (unsigned other = 0; other < state->played->cell_count; other++) {
        if (!state->played->peers[cell][other])
            continue;
        if (placed && state->blockers[other][value]++ == 0)
            state->choices[other]--;
        if (!placed && --state->blockers[other][value] == 0)
            state->choices[other]++;
    }
}

/* Tries each value in the blank with the fewest. At the limit, it leaves the last solution in the cells. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as there are cells
static void backtrack(backtracking *state) {
    unsigned best = MOST_CELLS;
    for (unsigned cell = 0; cell < state->played->cell_count; cell++)
        if (!state->cells[cell] && (best == MOST_CELLS || state->choices[cell] < state->choices[best]))
            best = cell;
    if (best == MOST_CELLS) {
        state->count++;
        return;
    }
    for (unsigned value = 1; value <= state->played->size; value++) {
        if (state->blockers[best][value])
            continue;
        change(state, best, value, true);
        backtrack(state);
        if (state->count == state->limit)
            return;
        change(state, best, value, false);
    }
}

static backtracking search_plainly(const game *played, const uint8_t *cells, uint64_t limit) {
    backtracking state = {.played = played, .limit = limit};
    memset(state.choices, (int)played->size, sizeof state.choices);
    for (unsigned cell = 0; cell < played->cell_count; cell++)
        if (cells[cell])
            change(&state, cell, cells[cell], true);
    backtrack(&state);
    return state;
}

uint64_t count_plainly(const game *played, const uint8_t *cells, uint64_t limit) {
    return is_valid_plainly(played, cells) ? search_plainly(played, cells, limit).count : 0;
}

void assert_witnesses(const game *played, const uint8_t *cells, uint64_t count, const uint8_t *witnesses) {
    for (size_t which = 0; which < count && which < 2; which++) {
        const uint8_t *witness = witnesses + which * played->cell_count;
        assert_true(is_valid_plainly(played, witness));
        for (unsigned cell = 0; cell < played->cell_count; cell++)
            assert_true(witness[cell] && (!cells[cell] || cells[cell] == witness[cell]));
    }
    if (count > 1)
        assert_memory_not_equal(witnesses, witnesses + played->cell_count, played->cell_count);
}

static void number_units(game *played, game_kind kind, unsigned cell) {
    unsigned size = played->size, row = cell / size, column = cell % size, height = kind.shape.box_height;
    played->numbers[VALIDOKU_ROW][cell] = (uint8_t)(row + 1);
    played->numbers[VALIDOKU_COLUMN][cell] = (uint8_t)(column + 1);
    if (kind.flags & VALIDOKU_WITH_DIAGONALS) /* a bit for each, as the centre is on both */
        played->numbers[VALIDOKU_DIAGONAL][cell] =
            (uint8_t)((row == column) + 2 * (row + column == size - 1));
    if (!height)
        return;
    unsigned width = size / height, pitch = height + 1;
    played->numbers[kind.jigsaw ? VALIDOKU_REGION : VALIDOKU_BOX][cell] =
        (uint8_t)(unit_of(kind.shape, VALIDOKU_BOX, cell) + 1);
    if (kind.flags & VALIDOKU_WITH_WINDOWS && row % pitch && column % pitch)
        played->numbers[VALIDOKU_WINDOW][cell] = (uint8_t)(row / pitch * (height - 1) + column / pitch + 1);
    if (kind.flags & VALIDOKU_WITH_GROUPS)
        played->numbers[VALIDOKU_GROUP][cell] = (uint8_t)(row % height * width + column % width + 1);
}

/* Cells that hold the same value trade regions, so the solution stays one. */
static void trade_cells(uint64_t *seed, game *played) {
    uint8_t *regions = played->numbers[VALIDOKU_REGION];
    for (unsigned i = 0; i < played->cell_count; i++) {
        unsigned one = random_below(seed, played->cell_count), other = random_below(seed, played->cell_count);
        uint8_t region = regions[one];
        if (played->solution[one] == played->solution[other]) {
            regions[one] = regions[other];
            regions[other] = region;
        }
    }
    uint8_t renamed[MOST_CELLS] = {0}, count = 0;
    for (unsigned cell = 0; cell < played->cell_count; cell++) {
        if (!renamed[regions[cell]])
            renamed[regions[cell]] = ++count;
        regions[cell] = renamed[regions[cell]];
    }
}

static void find_peers(game *played) {
    for (unsigned kind = 0; kind < COUNT_OF(played->numbers); kind++)
        for (unsigned cell = 0; cell < played->cell_count; cell++)
            for (unsigned other = 0; other < played->cell_count; other++) {
                unsigned own = played->numbers[kind][cell], others = played->numbers[kind][other];
                if (cell != other && (kind == VALIDOKU_DIAGONAL ? own & others : own && own == others))
                    played->peers[cell][other] = true;
            }
}

game *new_game(uint64_t *seed, game_kind kind) {
    game *played = calloc(1, sizeof *played);
    if (!played)
        abort();
    played->size = kind.shape.size;
    played->cell_count = played->size * played->size;
    for (unsigned cell = 0; cell < played->cell_count; cell++)
        number_units(played, kind, cell);
    if (!kind.flags)
        random_solution(seed, kind.shape, played->solution);
    if (kind.jigsaw)
        trade_cells(seed, played);
    find_peers(played);
    backtracking filled = search_plainly(played, played->solution, 1);
    assert_int_equal(filled.count, 1);
    memcpy(played->solution, filled.cells, sizeof filled.cells);

    validoku_rules_spec spec = {.struct_size = sizeof spec, .size = played->size, .flags = kind.flags};
    if (kind.jigsaw) {
        spec.regions = played->numbers[VALIDOKU_REGION];
    } else if (kind.shape.box_height) {
        spec.box_height = kind.shape.box_height;
        spec.box_width = played->size / spec.box_height;
    }
    played->rules = validoku_rules_new(&spec, NULL);
    assert_non_null(played->rules);
    return played;
}

void free_game(game *played) {
    validoku_rules_free(played->rules);
    free(played);
}

void random_search_board(uint64_t *seed, const game *played, uint8_t *cells) {
    /* With fewer clues than this, the oracle can take too long. */
    unsigned least = played->size < 7 ? 0 : played->size < 10 ? 30 : 50;
    unsigned percent = least + random_below(seed, random_below(seed, 8) ? 30 : 101 - least);
    for (unsigned cell = 0; cell < played->cell_count; cell++)
        cells[cell] = random_below(seed, 100) < percent ? played->solution[cell] : 0;
    for (unsigned tries = random_below(seed, 2) * 2 * played->size; tries > 0; tries--) {
        unsigned cell = random_below(seed, played->cell_count), value = random_below(seed, played->size) + 1;
        if (fits(played, cells, cell, value))
            cells[cell] = (uint8_t)value;
    }
    if (!random_below(seed, 16))
        cells[random_below(seed, played->cell_count)] = (uint8_t)random_below(seed, played->size + 3);
}
