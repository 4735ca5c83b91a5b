/* Text, as a compiler writes it, so that an editor can jump to each place. */
#include "report/escape.h"
#include "report/insides.h"

/* "bank.txt:1204:81: conflict: " */
static void put_lead_in(vk_bytes *out, const validoku_report *report, const char *other_input,
                        validoku_place place, const char *color, const char *label) {
    vk_paint(out, &report->options, VK_PAINT_PLACE);
    if (other_input)
        vk_put_visible(out, other_input);
    else
        vk_put_bytes(out, report->name.items, report->name.count);
    if (place.line) {
        vk_put_char(out, ':');
        vk_put_number(out, place.line);
        vk_put_char(out, ':');
        vk_put_number(out, place.column);
    }
    vk_put(out, ": ");
    vk_paint(out, &report->options, color);
    vk_put(out, label);
    vk_put_char(out, ':');
    vk_paint(out, &report->options, VK_PAINT_PLAIN);
    vk_put_char(out, ' ');
}

static void put_lead(vk_bytes *out, const validoku_report *report, validoku_place place, const char *color,
                     const char *label) {
    put_lead_in(out, report, NULL, place, color, label);
}

/* "id=17", or "no id" */
static void put_named_value(vk_bytes *out, const char *name, const char *value) {
    vk_put(out, value ? "" : "no ");
    vk_put_visible(out, name);
    if (value) {
        vk_put_char(out, '=');
        vk_put_visible(out, value);
    }
}

/* " [field puzzle, id=17]" and the line end. A board in a binary file has no place but its index. */
static void put_ending_of(vk_bytes *out, const vk_finding *finding, const validoku_board *board) {
    const char *const *kept = finding->board->kept;
    size_t start = out->count;
    if (!board->place.line) {
        vk_put(out, " [index ");
        vk_put_number(out, board->index);
    }
    if (board->field) {
        vk_put(out, out->count == start ? " [field " : ", field ");
        vk_put_visible(out, board->field);
    }
    for (size_t i = 0; i < finding->options->shown_count; i++) {
        vk_put(out, out->count == start ? " [" : ", ");
        put_named_value(out, finding->options->reading.kept.items[i], kept ? kept[i] : NULL);
    }
    if (out->count > start)
        vk_put_char(out, ']');
    vk_put_char(out, '\n');
}

static void put_ending(vk_bytes *out, const vk_finding *finding) {
    put_ending_of(out, finding, finding->board);
}

/* The place is that of the last clashing cell, where a person who reads the board meets the repeat. */
static void put_conflict_lead(vk_bytes *out, const validoku_report *report, const vk_finding *finding,
                              size_t cell, bool is_first) {
    validoku_place place = validoku_batch_cell_place(finding->batch, finding->position, cell);
    /* A pair has one status, which leads one line. */
    bool is_note = finding->puzzle && (finding->cause.count || !is_first);
    put_lead(out, report, place, is_note ? VK_PAINT_NOTE : VK_PAINT_FAILED, is_note ? "note" : "conflict");
}

static void put_conflicts(vk_bytes *out, const validoku_report *report, vk_finding *finding) {
    for (size_t i = 0; i < finding->conflicts.count; i++) {
        const validoku_conflict *conflict = &finding->conflicts.items[i];
        put_conflict_lead(out, report, finding, conflict->cells[conflict->cell_count - 1], !i);
        vk_put_visible(out, vk_symbol(finding, conflict->value));
        vk_put_repeat(out, conflict, finding->board->size);
        put_ending(out, finding);
    }
    for (size_t i = 0; i < finding->broken.count; i++) {
        const vk_constraint *broken = finding->broken.items[i];
        put_conflict_lead(out, report, finding, broken->rule.cells[0], !i && !finding->conflicts.count);
        finding->message.count = 0;
        vk_put_broken(&finding->message, finding, finding->board, broken);
        vk_put_visible(out, vk_string(&finding->message));
        put_ending(out, finding);
    }
}

/* "rules: killercage, thermometer; not applied: ruleset" */
static void put_rules(vk_bytes *out, const validoku_report *report, const validoku_board *board) {
    put_lead(out, report, board->place, VK_PAINT_NOTE, "note");
    vk_put(out, "rules applied: ");
    size_t start = out->count;
    vk_put_applied(out, board->rules, "", ", ");
    vk_put(out, out->count == start ? "the plain ones" : "");
    vk_put(out, board->rules->unapplied ? "; not applied: " : "");
    vk_put_unapplied(out, board->rules, "", ", ");
    vk_put_char(out, '\n');
}

/* At the cell that the cause names first, or at the fault of a bad puzzle. */
static void put_cause(vk_bytes *out, const validoku_report *report, vk_finding *finding) {
    bool is_puzzle = finding->grade == VALIDOKU_GRADE_BAD_PUZZLE;
    validoku_place place =
        is_puzzle ? vk_puzzle_place(finding->puzzle)
        : finding->board->fault
            ? finding->board->place
            : validoku_batch_cell_place(finding->batch, finding->position, finding->cause_cell);
    put_lead_in(out, report, is_puzzle ? finding->puzzles_name : NULL, place,
                finding->ok ? VK_PAINT_PASSED : VK_PAINT_FAILED, finding->label);
    vk_put_visible(out, vk_string(&finding->cause));
    put_ending_of(out, finding, is_puzzle ? finding->puzzle : finding->board);
}

static void put_note(vk_bytes *out, const validoku_report *report, vk_finding *finding) {
    put_lead(out, report, finding->board->place, VK_PAINT_NOTE, "note");
    vk_put_visible(out, vk_string(&finding->message));
    vk_put_char(out, '\n');
}

static void put_evidence(vk_bytes *out, const validoku_report *report, vk_finding *finding) {
    vk_bytes *note = &finding->message;
    size_t count = finding->witness_count;
    for (size_t i = 0; i < count; i++) {
        note->count = 0;
        vk_put(note, count == 1 ? "solution: " : i ? "solution 2: " : "solution 1: ");
        vk_put_witness(note, finding, i);
        put_note(out, report, finding);
    }
    if (finding->was_explained) {
        note->count = 0;
        vk_put_explanation(note, finding);
        put_note(out, report, finding);
    }
}

static void put_finding(vk_bytes *out, const validoku_report *report, vk_finding *finding) {
    const validoku_board *board = finding->board;
    if (finding->ok && !finding->cause.count) {
        put_lead(out, report, board->place, VK_PAINT_PASSED, finding->status);
        vk_put(out, finding->puzzle             ? "the answer solves the puzzle"
                    : board->rules->given_count ? "no rule is broken"
                                                : "no value is repeated");
        put_ending(out, finding);
    }
    if (finding->cause.count)
        put_cause(out, report, finding);
    if (finding->grade == VALIDOKU_GRADE_BAD_PUZZLE)
        return;
    if (board->fault) {
        put_lead(out, report, board->fault_place, VK_PAINT_FAILED, finding->status);
        vk_put_visible(out, board->fault);
        put_ending(out, finding);
    }
    put_conflicts(out, report, finding);
    put_evidence(out, report, finding);
    if (board->rules && board->rules->is_of_record)
        put_rules(out, report, board);
    if (finding->hint_height) {
        put_lead(out, report, board->place, VK_PAINT_NOTE, "note");
        vk_put_box_hint(out, finding);
        vk_put_char(out, '\n');
    }
}

static void put_group_sentences(vk_bytes *out, const vk_summary *summary) {
    for (size_t i = 0; i < summary->group_count; i++) {
        put_named_value(out, summary->options->by, summary->groups[i]->value);
        vk_put(out, ": ");
        vk_put_sentence(out, summary->options, &summary->groups[i]->counts);
        vk_put_char(out, '\n');
    }
}

static void put_summary(vk_bytes *out, const vk_summary *summary) {
    (summary->options->grading ? vk_put_grade_tables : put_group_sentences)(out, summary);
    vk_put_sentence(out, summary->options, summary->counts);
    if (summary->skipped_lines) {
        vk_put(out, "; ");
        vk_put_count(out, summary->skipped_lines, "line");
        vk_put(out, " skipped");
    }
    if (summary->skipped_files) {
        vk_put(out, "; ");
        vk_put_count(out, summary->skipped_files, "file");
        vk_put(out, " with no board");
    }
    vk_put(out, summary->ending == VALIDOKU_INTERRUPTED ? "; interrupted, so not complete\n"
                : summary->ending != VALIDOKU_READ_ALL  ? "; not all input was read\n"
                                                        : "\n");
}

const vk_report_form vk_text_report = {NULL, vk_put_visible, put_finding, put_summary};
