#include "report/finding.h"

#include <stdio.h>
#include <stdlib.h>

enum { CONFLICTS_IN_MESSAGE = 3, CLUES_IN_MESSAGE = 6, MISTAKES_IN_MESSAGE = 12 };

/* ---- Conflicts ---- */

static void store_conflict(const validoku_conflict *conflict, void *context) {
    vk_finding *finding = context;
    vk_cell_list *cells = &finding->conflict_cells;
    if (!VK_RESERVE(cells, conflict->cell_count) || !VK_RESERVE(&finding->conflicts, 1))
        return;
    finding->conflicts.items[finding->conflicts.count++] = *conflict;
    for (unsigned i = 0; i < conflict->cell_count; i++)
        cells->items[cells->count++] = conflict->cells[i];
}

/* A constraint starts with its rule. */
static void store_broken(const validoku_rule *rule, void *context) {
    VK_APPEND(&((vk_finding *)context)->broken, (const vk_constraint *)rule);
}

static bool is_valid_with_box(const validoku_board *board, unsigned height) {
    validoku_rules_spec spec = {.struct_size = sizeof spec,
                                .size = board->size,
                                .box_height = height,
                                .box_width = board->size / height};
    validoku_rules *rules = validoku_rules_new(&spec, NULL);
    if (!rules) {
        vk_note_no_memory();
        return false;
    }
    size_t failures = validoku_check_numbers(rules, board->cells, vk_board_area(board), 1, NULL);
    validoku_rules_free(rules);
    return failures == 0;
}

static void find_box_hint(vk_finding *finding, const validoku_board *board) {
    /* Other boxes would move the groups, and may not be allowed. */
    if (finding->options->reading.variants || vk_has_named_rules(board->rules))
        return;
    for (size_t i = 0; i < finding->conflicts.count; i++)
        if (finding->conflicts.items[i].unit != VALIDOKU_BOX)
            return;
    unsigned used_height, used_width;
    validoku_rules_box(board->rules, &used_height, &used_width);
    for (unsigned height = 2; height <= board->size / 2; height++) {
        if (height != used_height && board->size % height == 0 && is_valid_with_box(board, height)) {
            finding->hint_height = height;
            finding->hint_width = board->size / height;
            return;
        }
    }
}

static void load_conflicts(vk_finding *finding, const validoku_board *board) {
    finding->conflicts.count = finding->conflict_cells.count = finding->broken.count = 0;
    finding->hint_height = finding->hint_width = 0;
    if (board->status != VALIDOKU_CONFLICT)
        return;
    validoku_conflicts(board->rules, board->cells, store_conflict, finding);
    validoku_broken_rules(board->rules, board->cells, store_broken, finding);
    /* The copies of the cells have stopped moving, so each conflict can now point at its own. */
    for (size_t i = 0, start = 0; i < finding->conflicts.count; i++) {
        finding->conflicts.items[i].cells = finding->conflict_cells.items + start;
        start += finding->conflicts.items[i].cell_count;
    }
    find_box_hint(finding, board);
}

/* ---- Pairs ---- */

static size_t count_blanks(const validoku_board *board) {
    uint16_t blanks = 0; /* enough for any board, and a narrow sum makes short vector code */
    for (size_t i = 0; i < vk_board_area(board); i++)
        blanks = (uint16_t)(blanks + (board->cells[i] == 0));
    return blanks;
}

bool vk_looks_swapped(const validoku_board *puzzle, const validoku_board *answer) {
    return !count_blanks(puzzle) && count_blanks(answer);
}

validoku_place vk_puzzle_place(const validoku_board *puzzle) {
    return puzzle->fault ? puzzle->fault_place : puzzle->place;
}

/* A puzzle's symbols are not known, and need not be the answer's, so its values go by number. */
static void put_conflicts(vk_bytes *out, vk_finding *finding, const validoku_board *board) {
    for (size_t i = 0; i < finding->conflicts.count && i < CONFLICTS_IN_MESSAGE; i++) {
        vk_put(out, i ? "; " : "");
        if (board == finding->puzzle)
            vk_put_format(out, "value %u", finding->conflicts.items[i].value);
        else
            vk_put(out, vk_symbol(finding, finding->conflicts.items[i].value));
        vk_put_repeat(out, &finding->conflicts.items[i], board->size);
    }
    size_t count = finding->conflicts.count + finding->broken.count;
    for (size_t i = finding->conflicts.count; i < count && i < CONFLICTS_IN_MESSAGE; i++) {
        vk_put(out, i ? "; " : "");
        vk_put_broken(out, finding, board, finding->broken.items[i - finding->conflicts.count]);
    }
    if (count > CONFLICTS_IN_MESSAGE) {
        vk_put(out, "; and ");
        vk_put_count(out, count - CONFLICTS_IN_MESSAGE, "more conflict");
    }
    if (finding->hint_height) {
        vk_put(out, "; ");
        vk_put_box_hint(out, finding);
    }
}

static void explain_bad_puzzle(vk_finding *finding) {
    const char *fault = finding->puzzle->fault;
    vk_put(&finding->cause, fault ? "the puzzle is malformed: " : "the puzzle has a conflict: ");
    vk_put(&finding->cause, fault ? fault : "");
    load_conflicts(finding, finding->puzzle);
    put_conflicts(&finding->cause, finding, finding->puzzle);
}

/* "2 clues changed: r1c2 from 3 to 5, r1c4 from 7 to blank" */
static void explain_changed_clues(vk_finding *finding) {
    vk_bytes *out = &finding->cause;
    finding->cause_cell = finding->changed.items[0];
    vk_put_count(out, finding->changed.count, "clue");
    for (size_t i = 0; i < finding->changed.count && i < CLUES_IN_MESSAGE; i++) {
        unsigned cell = finding->changed.items[i], value = finding->board->cells[cell];
        vk_put(out, i ? ", " : " changed: ");
        vk_put_cell_name(out, cell, finding->board->size);
        vk_put(out, " from ");
        vk_put(out, vk_symbol(finding, finding->puzzle->cells[cell]));
        vk_put(out, " to ");
        vk_put(out, value ? vk_symbol(finding, value) : "blank");
    }
    if (finding->changed.count > CLUES_IN_MESSAGE)
        vk_put_format(out, ", and %u more", (unsigned)finding->changed.count - CLUES_IN_MESSAGE);
    if (vk_looks_swapped(finding->puzzle, finding->board))
        vk_put(out, "; " VK_SWAP_HINT);
}

void vk_explain_blanks(vk_finding *finding) {
    const validoku_board *answer = finding->board;
    size_t blanks = count_blanks(answer);
    finding->cause_cell = strlen((const char *)answer->cells); /* a blank is a NUL, and there is one */
    vk_put_count(&finding->cause, blanks, "blank");
    vk_put(&finding->cause, blanks > 1 ? " left, the first at " : " left, at ");
    vk_put_cell_name(&finding->cause, (unsigned)finding->cause_cell, answer->size);
}

static void put_next_cause(vk_finding *finding, const char *words) {
    vk_put(&finding->cause, finding->cause.count ? "; " : "");
    vk_put(&finding->cause, words);
}

/* "2 mistakes: r3c7, r4c1". It names no value. */
static void explain_mistakes(vk_finding *finding) {
    const validoku_board *answer = finding->board;
    vk_bytes *out = &finding->cause;
    if (!answer->mistake_count) {
        vk_put(out, finding->grade == VALIDOKU_GRADE_CONFLICT ? "each entry alone fits some solution"
                                                              : "no mistake so far");
        return;
    }
    vk_put_count(out, answer->mistake_count, "mistake");
    for (size_t i = 0; i < answer->mistake_count && i < MISTAKES_IN_MESSAGE; i++) {
        vk_put(out, i ? ", " : ": ");
        vk_put_cell_name(out, answer->mistakes[i], answer->size);
    }
    if (answer->mistake_count > MISTAKES_IN_MESSAGE)
        vk_put_format(out, ", and %u more", (unsigned)answer->mistake_count - MISTAKES_IN_MESSAGE);
}

static void explain_unmet(vk_finding *finding, vk_unmet_requirement unmet) {
    static const struct {
        const char *label, *words;
    } texts[VK_UNMET_KINDS] = {{"", ""},
                               [VK_INCOMPLETE] = {"unsolved", "the puzzle has a blank"},
                               [VK_UNSOLVABLE] = {"unsolvable", "the puzzle has no solution"},
                               [VK_AMBIGUOUS] = {"ambiguous", "the puzzle has more than one solution"},
                               [VK_UNDECIDED] = {"undecided", VK_OUT_OF_STEPS},
                               [VK_TOO_LARGE] = {"undecided", "the puzzle is too large to search"}};
    put_next_cause(finding, "");
    const char *option = vk_put_advice(&finding->cause, finding->options, texts[unmet].words);
    finding->option = option ? option : finding->option;
    if (unmet == VK_UNSOLVABLE || unmet == VK_AMBIGUOUS)
        vk_put_doubt(&finding->cause, finding->puzzle->rules);
    if (finding->knows_clues) {
        vk_put(&finding->cause, ": ");
        vk_put_explanation(&finding->cause, finding);
    }
    if (finding->grade == VALIDOKU_GRADE_CORRECT)
        finding->label = texts[unmet].label;
}

static void load_pair(vk_finding *finding, vk_unmet_requirement unmet) {
    const validoku_board *puzzle = finding->puzzle, *answer = finding->board;
    validoku_grade grade = finding->grade;
    finding->knows_mistakes = answer->progress >= 0 && unmet < VK_UNDECIDED;
    if (puzzle->cells && puzzle->size == answer->size && VK_RESERVE(&finding->changed, vk_board_area(answer)))
        finding->changed.count =
            validoku_changed_clues(answer->rules, puzzle->cells, answer->cells, finding->changed.items);
    if (grade == VALIDOKU_GRADE_BAD_PUZZLE)
        explain_bad_puzzle(finding);
    else if (finding->changed.count)
        explain_changed_clues(finding);
    else if (finding->knows_mistakes && answer->solutions && grade != VALIDOKU_GRADE_CORRECT &&
             grade != VALIDOKU_GRADE_UNREADABLE)
        explain_mistakes(finding);
    if (grade == VALIDOKU_GRADE_INCOMPLETE) {
        put_next_cause(finding, "");
        vk_explain_blanks(finding);
    }
    if (answer->mistake_count && !finding->changed.count)
        finding->cause_cell = answer->mistakes[0];
    if (!answer->solutions)
        vk_load_clues_to_blame(finding);
    if (unmet || !answer->solutions)
        explain_unmet(finding, unmet ? unmet : VK_UNSOLVABLE);
}

/* ---- Either ---- */

/* "identical to bank.txt:12" */
static void explain_duplicate(vk_finding *finding, const validoku_twin *duplicate, bool is_only_fault) {
    vk_bytes *out = &finding->cause;
    if (is_only_fault) {
        finding->label = "duplicate";
        finding->option = NULL;
        out->count = finding->cause_cell = 0;
    }
    put_next_cause(finding, duplicate->is_identical ? "identical to " : "a disguised copy of ");
    vk_put(out, duplicate->file);
    vk_put(out, duplicate->line ? ":" : ", index ");
    vk_put_number(out, duplicate->line ? duplicate->line : duplicate->index);
    if (duplicate->line && duplicate->line == finding->board->place.line &&
        duplicate->index != finding->board->index) {
        vk_put(out, ", index ");
        vk_put_number(out, duplicate->index);
    }
}

const char *vk_status_name(unsigned status, bool is_grade) {
    static const char *const statuses[] = {"valid", "conflict", "malformed"};
    return is_grade ? validoku_grade_name((validoku_grade)status) : statuses[status];
}

void vk_explain_finding(vk_finding *finding, unsigned failure) {
    finding->grade = (validoku_grade)(finding->puzzle ? failure & VK_STATUS_MASK : 0);
    finding->ok = !failure;
    finding->label = finding->status =
        vk_status_name(finding->puzzle ? (unsigned)finding->grade : finding->board->status, finding->puzzle);
    finding->cause.count = finding->cause_cell = finding->witness_count = 0;
    finding->changed.count = finding->differences.count = finding->clues.count = 0;
    finding->has_dead_end = finding->was_explained = finding->knows_clues = finding->knows_mistakes = false;
    const validoku_board *faulty =
        finding->grade == VALIDOKU_GRADE_BAD_PUZZLE ? finding->puzzle : finding->board;
    finding->option = faulty->option;
    if (finding->puzzle)
        load_pair(finding, vk_unmet_in(failure));
    else if (finding->board->status == VALIDOKU_VALID && vk_asks_beyond_validity(finding->options))
        vk_add_evidence(finding, vk_unmet_in(failure));
    if (VK_HAS_READERS && finding->board->duplicate_of)
        explain_duplicate(finding, finding->board->duplicate_of, failure == VK_IS_DUPLICATE);
    if (failure == VK_IS_DUPLICATE && finding->options->format == VK_FORMAT_TEXT)
        finding->witness_count = 0; /* a solution says nothing of a duplicate */
    load_conflicts(finding, finding->board);
    bool is_too_large = failure == VK_TOO_LARGE << VK_STATUS_BITS;
    finding->code = faulty->code ? faulty->code : is_too_large ? "too_large" : finding->label;
}

void vk_load_finding(vk_finding *finding, validoku_batch *batch, size_t position) {
    const validoku_reader *reader = batch->reader;
    unsigned failure = validoku_batch_failures(batch, NULL)[position];
    finding->batch = batch;
    finding->position = position;
    finding->options = &reader->options;
    finding->board = validoku_batch_board(batch, position);
    finding->dialect = vk_dialect_at(batch, position);
    finding->result = batch->searches.failures.count ? vk_search_result_of(batch, position) : NULL;
    finding->puzzle = validoku_batch_puzzle(batch, position);
    finding->puzzles_name = reader->puzzles ? reader->puzzles->options.name : NULL;
    vk_explain_finding(finding, failure);
}

void vk_free_finding(vk_finding *finding) {
    free(finding->cause.items);
    free(finding->conflicts.items);
    free((void *)finding->broken.items);
    free(finding->changed.items);
    free(finding->differences.items);
    free(finding->clues.items);
    free(finding->conflict_cells.items);
    free(finding->message.items);
}

/* ---- Words that the forms share ---- */

const char *vk_symbol(const vk_finding *finding, unsigned value) {
    char *symbol = (char *)finding->symbol;
    if (finding->dialect)
        vk_write_symbol(finding->dialect, value, symbol);
    return finding->dialect ? symbol : "";
}

void vk_put_cell_name(vk_bytes *out, unsigned cell, unsigned size) {
    vk_put_char(out, 'r');
    vk_put_number(out, cell / size + 1);
    vk_put_char(out, 'c');
    vk_put_number(out, cell % size + 1);
}

void vk_put_repeat(vk_bytes *out, const validoku_conflict *conflict, unsigned size) {
    vk_put(out, " is repeated in ");
    vk_put(out, validoku_unit_name(conflict->unit));
    vk_put_char(out, ' ');
    vk_put_number(out, conflict->number);
    for (unsigned i = 0; i < conflict->cell_count; i++) {
        vk_put_bytes(out, i ? ", " : " (", 2);
        vk_put_cell_name(out, conflict->cells[i], size);
    }
    vk_put_char(out, ')');
}

void vk_put_solutions(vk_bytes *out, const vk_finding *finding, const char *null) {
    uint64_t count = finding->board->solutions, limit = finding->options->max_solutions;
    if (count == VALIDOKU_UNDECIDED)
        vk_put(out, null);
    else
        vk_put_number(out, count < limit ? count : limit);
}

const char *vk_put_advice(vk_bytes *out, const validoku_options *options, const char *marked) {
    vk_wording wording;
    vk_word(&wording, marked, options);
    vk_put(out, wording.text);
    return vk_option_of(&wording);
}

void vk_put_box_hint(vk_bytes *out, vk_finding *finding) {
    char hint[80];
    snprintf(hint, sizeof hint, "this board has no conflict with " VK_OPTION("box %ux%u"),
             finding->hint_height, finding->hint_width);
    finding->option = vk_put_advice(out, finding->options, hint);
}

/* " (line 3, column 81)", after the name of the input if that is another one. */
static void put_where(vk_bytes *out, const char *other_input, validoku_place place) {
    if (!other_input && !place.line)
        return;
    vk_put(out, " (");
    vk_put(out, other_input ? other_input : "");
    if (place.line) {
        vk_put(out, other_input ? ", line " : "line ");
        vk_put_number(out, place.line);
        vk_put(out, ", column ");
        vk_put_number(out, place.column);
    }
    vk_put_char(out, ')');
}

const char *vk_message(vk_finding *finding) {
    vk_bytes *out = &finding->message;
    out->count = 0;
    vk_put_bytes(out, finding->cause.items, finding->cause.count);
    if (finding->grade == VALIDOKU_GRADE_BAD_PUZZLE) {
        put_where(out, finding->puzzles_name, vk_puzzle_place(finding->puzzle));
    } else if (finding->board->fault) {
        vk_put(out, out->count ? "; " : "");
        vk_put(out, finding->board->fault);
        put_where(out, NULL, finding->board->fault_place);
    } else if (finding->conflicts.count || finding->broken.count) {
        vk_put(out, out->count ? "; " : "");
        put_conflicts(out, finding, finding->board);
    } else if (finding->was_explained) {
        vk_put(out, "; ");
        vk_put_explanation(out, finding);
    }
    return vk_string(out);
}

size_t vk_put_cells(vk_bytes *out, const uint8_t *cells, unsigned size, char separator) {
    size_t count = (size_t)size * size;
    if (!VK_RESERVE(out, 4 * count))
        return 0;
    if (size <= 9) { /* most of the time of --all goes here, and this loop becomes vector code */
        uint8_t *text = out->items + out->count;
        for (size_t i = 0; i < count; i++) {
            text[2 * i] = (uint8_t)('0' + cells[i]);
            text[2 * i + 1] = (uint8_t)separator;
        }
        out->count += 2 * count;
    } else {
        for (size_t i = 0; i < count; i++) {
            vk_put_number(out, cells[i]);
            vk_put_char(out, separator);
        }
    }
    out->count--; /* the last separator */
    return count_blanks(&(validoku_board){.size = size, .cells = cells});
}
