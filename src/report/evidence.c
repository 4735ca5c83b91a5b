#include "report/finding.h"

enum { CELLS_IN_MESSAGE = 6 };

/* ---- Loading ---- */

/* Lists the cells in which two boards differ, or with NULL those of the one that are not blank. */
static void list_cells(vk_cell_list *list, const uint8_t *board, const uint8_t *other, size_t area) {
    for (size_t cell = 0; cell < area; cell++)
        if (board[cell] != (other ? other[cell] : 0))
            VK_APPEND(list, (uint16_t)cell);
}

void vk_load_clues_to_blame(vk_finding *finding) {
    const uint8_t *clues = finding->result->clues;
    finding->knows_clues = clues != NULL;
    if (clues)
        list_cells(&finding->clues, clues, NULL,
                   vk_board_area(finding->puzzle ? finding->puzzle : finding->board));
}

static void load(vk_finding *finding) {
    const validoku_board *board = finding->board;
    if (board->witnesses)
        finding->witness_count = board->solutions > 1 ? 2 : 1;
    size_t area = vk_board_area(board);
    if (board->witnesses && board->solutions > 1)
        list_cells(&finding->differences, board->witnesses, board->witnesses + area, area);
    if (board->solutions)
        return;
    finding->has_dead_end = validoku_find_dead_end(board->rules, board->cells, &finding->dead_end);
    finding->was_explained = finding->options->explain && !finding->options->summary;
    vk_load_clues_to_blame(finding);
}

/* ---- Words ---- */

static void put_dead_end(vk_bytes *out, vk_finding *finding) {
    const validoku_dead_end *dead_end = &finding->dead_end;
    if (dead_end->value) {
        vk_put(out, vk_symbol(finding, dead_end->value));
        vk_put(out, " has no place in ");
        vk_put(out, validoku_unit_name(dead_end->unit));
        vk_put_char(out, ' ');
        vk_put_number(out, dead_end->number);
    } else {
        finding->cause_cell = dead_end->cell;
        vk_put(out, "no value can go in ");
        vk_put_cell_name(out, dead_end->cell, finding->board->size);
    }
}

static void put_differences(vk_bytes *out, vk_finding *finding) {
    const vk_cell_list *list = &finding->differences;
    vk_put(out, finding->board->solutions == 2 && finding->options->max_solutions > 2 ? ", which differ in "
                                                                                      : "; two differ in ");
    vk_put_count(out, list->count, "cell");
    for (size_t i = 0; i < list->count && i < CELLS_IN_MESSAGE; i++) {
        vk_put(out, i ? ", " : " (");
        vk_put_cell_name(out, list->items[i], finding->board->size);
    }
    if (list->count > CELLS_IN_MESSAGE)
        vk_put_format(out, ", and %u more", (unsigned)list->count - CELLS_IN_MESSAGE);
    vk_put_char(out, ')');
}

/* Returns a word for the count. */
static const char *put_solutions(vk_bytes *out, vk_finding *finding) {
    vk_put(out, finding->ok && finding->board->solutions ? "valid, and it has " : "valid, but it has ");
    if (!finding->board->solutions) {
        vk_put(out, finding->has_dead_end ? "no solution: " : "no solution");
        if (finding->has_dead_end)
            put_dead_end(out, finding);
        else if (!finding->was_explained)
            finding->option =
                vk_put_advice(out, finding->options, "; " VK_OPTION("explain") " finds the clues to blame");
        return "unsolvable";
    }
    bool is_capped = finding->board->solutions == finding->options->max_solutions;
    vk_put(out, is_capped ? "at least " : "exactly ");
    vk_put_count(out, finding->board->solutions, "solution");
    if (finding->differences.count)
        put_differences(out, finding);
    if (finding->board->solutions > 1)
        return finding->ok ? "solvable" : "ambiguous";
    return is_capped ? "solvable" : "unique";
}

/* Returns the word that leads it. */
static const char *put_verdict(vk_bytes *out, vk_finding *finding, vk_unmet_requirement unmet) {
    switch (unmet) {
    case VK_INCOMPLETE:
        vk_put(out, "valid, but not solved: ");
        vk_explain_blanks(finding);
        return "incomplete";
    case VK_UNDECIDED:
        finding->option = vk_put_advice(out, finding->options, "valid, but " VK_OUT_OF_STEPS);
        return "undecided";
    case VK_TOO_LARGE:
        vk_put_format(out, "valid, but " VK_SIZE_REFUSAL, finding->board->size, VALIDOKU_MAX_SEARCH_SIZE);
        return "undecided";
    default:
        if (finding->options->require != VK_REQUIRE_SOLVED)
            return put_solutions(out, finding);
        vk_put(out, "valid, and it has no blank");
        return "solved";
    }
}

void vk_add_evidence(vk_finding *finding, vk_unmet_requirement unmet) {
    load(finding);
    finding->label = put_verdict(&finding->cause, finding, unmet);
    if (finding->board->solutions != 1 && finding->board->solutions != VALIDOKU_UNDECIDED)
        vk_put_doubt(&finding->cause, finding->board->rules);
}

void vk_put_explanation(vk_bytes *out, vk_finding *finding) {
    const vk_cell_list *list = &finding->clues;
    if (!finding->knows_clues) {
        finding->option =
            vk_put_advice(out, finding->options,
                          VK_OPTION("explain") " ran out of steps; try a larger " VK_OPTION("budget"));
    } else if (!list->count) {
        vk_put(out, "these rules allow no solution, whatever the clues");
    } else {
        vk_put_count(out, list->count, "clue");
        vk_put(out, list->count > 1 ? " cannot all stand" : " cannot stand");
    }
    for (size_t i = 0; i < list->count; i++) {
        vk_put(out, i ? ", " : ": ");
        const validoku_board *board = finding->puzzle ? finding->puzzle : finding->board;
        vk_put_cell_name(out, list->items[i], board->size);
        const char *symbol = vk_symbol(finding, board->cells[list->items[i]]);
        vk_put(out, *symbol ? "=" : ""); /* an unreadable answer has no symbols */
        vk_put(out, symbol);
    }
}

void vk_put_witness(vk_bytes *out, const vk_finding *finding, size_t which) {
    char symbols[VALIDOKU_MAX_SEARCH_SIZE + 1] = {0};
    bool are_bytes = true, are_numbers = false;
    for (unsigned value = 1; value <= finding->board->size; value++) {
        const char *symbol = vk_symbol(finding, value);
        symbols[value] = symbol[0];
        are_bytes &= strlen(symbol) == 1;
        are_numbers |= strspn(symbol, "0123456789") > 1;
    }
    const uint8_t *cells = vk_witness(finding, which);
    for (size_t cell = 0; cell < vk_board_area(finding->board); cell++) {
        if (cell && are_numbers)
            vk_put_char(out, ' ');
        if (are_bytes)
            vk_put_char(out, symbols[cells[cell]]);
        else
            vk_put(out, vk_symbol(finding, cells[cell]));
    }
}
