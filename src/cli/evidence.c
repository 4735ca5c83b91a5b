#include "evidence.h"

#include "finding.h"

enum { CELLS_IN_MESSAGE = 6 };

static size_t cell_count_of(const struct finding *finding) {
    return (size_t)finding->board->size * finding->board->size;
}

/* ---- Loading ---- */

/* Lists the cells in which two boards differ, or with NULL those of the one that are not blank. */
static struct cell_list list_cells(struct buffer *store, const uint8_t *board, const uint8_t *other,
                                   size_t cell_count) {
    store->length = 0;
    uint16_t *cells = (void *)buffer_extend(store, cell_count * sizeof *cells);
    size_t count = 0;
    for (size_t cell = 0; cell < cell_count; cell++)
        if (board[cell] != (other ? other[cell] : 0))
            cells[count++] = (uint16_t)cell;
    return (struct cell_list){cells, count};
}

static void load(struct finding *finding, const struct evidence *evidence) {
    const validoku_board *board = finding->board;
    struct search_finding *search = &finding->search;
    *search = (struct search_finding){.solutions = evidence->solutions};
    if (board->status != VALIDOKU_VALID || evidence->solutions == VALIDOKU_UNDECIDED)
        return;
    size_t cell_count = cell_count_of(finding);
    for (; evidence->witnesses && search->witness_count < 2 && search->witness_count < search->solutions;
         search->witness_count++)
        search->witnesses[search->witness_count] = evidence->witnesses + search->witness_count * cell_count;
    if (search->witness_count == 2)
        search->differences =
            list_cells(&finding->list_store, search->witnesses[0], search->witnesses[1], cell_count);
    if (search->solutions)
        return;
    search->has_dead_end = validoku_find_dead_end(board->rules, board->cells, &search->dead_end);
    search->was_explained = finding->settings->explain;
    if (evidence->clues)
        search->clues = list_cells(&finding->list_store, evidence->clues, NULL, cell_count);
}

/* ---- Words ---- */

static void put_dead_end(struct buffer *out, struct finding *finding) {
    const validoku_dead_end *dead_end = &finding->search.dead_end;
    if (dead_end->value) {
        put(out, finding_symbol(finding, dead_end->value));
        put(out, " has no place in ");
        put(out, validoku_unit_name(dead_end->unit));
        put_char(out, ' ');
        put_number(out, dead_end->number);
    } else {
        finding->cause_cell = dead_end->cell;
        put(out, "no value can go in ");
        put_cell_name(out, dead_end->cell, finding->board->size);
    }
}

static void put_differences(struct buffer *out, struct finding *finding) {
    struct cell_list list = finding->search.differences;
    put(out, finding->search.solutions == 2 && finding->settings->max_solutions > 2 ? ", which differ in "
                                                                                    : "; two differ in ");
    put_count(out, list.count, "cell");
    for (size_t i = 0; i < list.count && i < CELLS_IN_MESSAGE; i++) {
        put(out, i ? ", " : " (");
        put_cell_name(out, list.cells[i], finding->board->size);
    }
    if (list.count > CELLS_IN_MESSAGE)
        put_format(out, ", and %zu more", list.count - CELLS_IN_MESSAGE);
    put_char(out, ')');
}

/* Returns a word for the count. */
static const char *put_solutions(struct buffer *out, struct finding *finding) {
    const struct search_finding *search = &finding->search;
    put(out, finding->ok && search->solutions ? "valid, and it has " : "valid, but it has ");
    if (!search->solutions) {
        put(out, search->has_dead_end ? "no solution: " : "no solution");
        if (search->has_dead_end)
            put_dead_end(out, finding);
        else if (!search->was_explained)
            put(out, "; --explain finds the clues to blame");
        return "unsolvable";
    }
    bool is_capped = search->solutions == finding->settings->max_solutions;
    put(out, is_capped ? "at least " : "exactly ");
    put_count(out, search->solutions, "solution");
    if (search->differences.count)
        put_differences(out, finding);
    if (search->solutions > 1)
        return finding->ok ? "solvable" : "ambiguous";
    return is_capped ? "solvable" : "unique";
}

void put_size_refusal(struct buffer *out, unsigned size) {
    put_format(out, "a side of %u is too large to search; the limit is %d", size, VALIDOKU_MAX_SEARCH_SIZE);
}

/* Returns the word that leads it. */
static const char *put_verdict(struct buffer *out, struct finding *finding, enum outcome outcome) {
    switch (outcome) {
    case OUTCOME_INCOMPLETE:
        put(out, "valid, but not solved: ");
        finding_explain_blanks(finding);
        return "incomplete";
    case OUTCOME_UNDECIDED:
        put(out, "valid, but the search ran out of steps; try a larger --budget");
        return "undecided";
    case OUTCOME_TOO_LARGE:
        put(out, "valid, but ");
        put_size_refusal(out, finding->board->size);
        return "undecided";
    default:
        if (finding->settings->require != REQUIRE_SOLVED)
            return put_solutions(out, finding);
        put(out, "valid, and it has no blank");
        return "solved";
    }
}

void finding_add_evidence(struct finding *finding, enum outcome outcome, const struct evidence *evidence) {
    load(finding, evidence);
    finding->cause.length = finding->cause_cell = 0;
    if (finding->board->status == VALIDOKU_VALID)
        finding->label = put_verdict(&finding->cause, finding, outcome);
}

void put_explanation(struct buffer *out, const struct finding *finding) {
    struct cell_list list = finding->search.clues;
    if (!list.cells) {
        put(out, "--explain ran out of steps; try a larger --budget");
    } else if (!list.count) {
        put(out, "these rules allow no solution, whatever the clues");
    } else {
        put_count(out, list.count, "clue");
        put(out, list.count > 1 ? " cannot all stand" : " cannot stand");
    }
    for (size_t i = 0; list.cells && i < list.count; i++) {
        put(out, i ? ", " : ": ");
        put_cell_name(out, list.cells[i], finding->board->size);
        put_char(out, '=');
        put(out, finding_symbol(finding, finding->board->cells[list.cells[i]]));
    }
}

void put_witness(struct buffer *out, const struct finding *finding, size_t which) {
    char symbols[VALIDOKU_MAX_SEARCH_SIZE + 1] = {0};
    bool are_bytes = true, are_numbers = false;
    for (unsigned value = 1; value <= finding->board->size; value++) {
        const char *symbol = finding_symbol(finding, value);
        symbols[value] = symbol[0];
        are_bytes &= strlen(symbol) == 1;
        are_numbers |= strspn(symbol, "0123456789") > 1;
    }
    const uint8_t *cells = finding->search.witnesses[which];
    for (size_t cell = 0; cell < cell_count_of(finding); cell++) {
        if (cell && are_numbers)
            put_char(out, ' ');
        if (are_bytes)
            put_char(out, symbols[cells[cell]]);
        else
            put(out, finding_symbol(finding, cells[cell]));
    }
}
