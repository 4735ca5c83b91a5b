/* Text, as a compiler writes it, so that an editor can jump to each place. */
#include "escape.h"
#include "report.h"

/* "bank.txt:1204:81: conflict: " */
static void put_lead_in(struct buffer *out, const struct report *report, const char *other_input,
                        validoku_place place, const char *color, const char *label) {
    paint(out, &report->style, PAINT_PLACE);
    if (other_input)
        put_visible(out, other_input);
    else
        put_bytes(out, report->name.bytes, report->name.length);
    if (place.line) {
        put_char(out, ':');
        put_number(out, place.line);
        put_char(out, ':');
        put_number(out, place.column);
    }
    put(out, ": ");
    paint(out, &report->style, color);
    put(out, label);
    put_char(out, ':');
    paint(out, &report->style, PAINT_PLAIN);
    put_char(out, ' ');
}

static void put_lead(struct buffer *out, const struct report *report, validoku_place place, const char *color,
                     const char *label) {
    put_lead_in(out, report, NULL, place, color, label);
}

/* "id=17", or "no id" */
static void put_named_value(struct buffer *out, const char *name, const char *value) {
    put(out, value ? "" : "no ");
    put_visible(out, name);
    if (value) {
        put_char(out, '=');
        put_visible(out, value);
    }
}

/* " [field puzzle, id=17]" and the line end. A board in a binary file has no place but its index. */
static void put_ending_of(struct buffer *out, const struct report *report, const validoku_board *board,
                          const char *const *kept) {
    size_t start = out->length;
    if (!board->place.line) {
        put(out, " [index ");
        put_number(out, board->index);
    }
    if (board->field) {
        put(out, out->length == start ? " [field " : ", field ");
        put_visible(out, board->field);
    }
    for (size_t i = 0; i < report->settings->kept_count; i++) {
        put(out, out->length == start ? " [" : ", ");
        put_named_value(out, report->settings->kept[i], kept ? kept[i] : NULL);
    }
    if (out->length > start)
        put_char(out, ']');
    put_char(out, '\n');
}

static void put_ending(struct buffer *out, const struct report *report, const validoku_board *board) {
    put_ending_of(out, report, board, board->kept);
}

/* The place is that of the last clashing cell, where a person who reads the board meets the repeat. */
static void put_conflict(struct buffer *out, const struct report *report, const struct finding *finding,
                         const validoku_conflict *conflict) {
    size_t last = conflict->cells[conflict->cell_count - 1];
    validoku_place place = validoku_batch_cell_place(finding->batch, finding->position, last);
    /* A pair has one status, which leads one line. */
    bool is_note = finding->puzzle && (finding->changed_count || conflict > finding->conflicts);
    put_lead(out, report, place, is_note ? PAINT_NOTE : PAINT_FAILED, is_note ? "note" : "conflict");
    put_visible(out, finding_symbol(finding, conflict->value));
    put_repeat(out, conflict, finding->board->size);
    put_ending(out, report, finding->board);
}

/* At the cell that the cause names first, or at the fault of a bad puzzle. */
static void put_cause(struct buffer *out, const struct report *report, struct finding *finding) {
    bool is_puzzle = finding->grade == VALIDOKU_GRADE_BAD_PUZZLE;
    validoku_place place =
        is_puzzle ? puzzle_place(finding->puzzle)
                  : validoku_batch_cell_place(finding->batch, finding->position, finding->cause_cell);
    put_lead_in(out, report, is_puzzle ? finding->puzzles_name : NULL, place,
                finding->ok ? PAINT_PASSED : PAINT_FAILED, finding->label);
    put_visible(out, buffer_string(&finding->cause));
    put_ending_of(out, report, is_puzzle ? finding->puzzle : finding->board, finding->board->kept);
}

static void put_note(struct buffer *out, const struct report *report, struct finding *finding) {
    put_lead(out, report, finding->board->place, PAINT_NOTE, "note");
    put_visible(out, buffer_string(&finding->message));
    put_char(out, '\n');
}

static void put_evidence(struct buffer *out, const struct report *report, struct finding *finding) {
    struct buffer *note = &finding->message;
    size_t count = finding->search.witness_count;
    for (size_t i = 0; i < count; i++) {
        note->length = 0;
        put(note, count == 1 ? "solution: " : i ? "solution 2: " : "solution 1: ");
        put_witness(note, finding, i);
        put_note(out, report, finding);
    }
    if (finding->search.was_explained) {
        note->length = 0;
        put_explanation(note, finding);
        put_note(out, report, finding);
    }
}

static void put_finding(struct buffer *out, const struct report *report, struct finding *finding) {
    const validoku_board *board = finding->board;
    if (finding->ok && !finding->cause.length) {
        put_lead(out, report, board->place, PAINT_PASSED, finding->status);
        put(out, finding->puzzle ? "the answer solves the puzzle" : "no value is repeated");
        put_ending(out, report, board);
    }
    if (finding->cause.length)
        put_cause(out, report, finding);
    if (finding->grade == VALIDOKU_GRADE_BAD_PUZZLE)
        return;
    if (board->fault) {
        put_lead(out, report, board->fault_place, PAINT_FAILED, finding->status);
        put_visible(out, board->fault);
        put_ending(out, report, board);
    }
    for (size_t i = 0; i < finding->conflict_count; i++)
        put_conflict(out, report, finding, &finding->conflicts[i]);
    put_evidence(out, report, finding);
    if (finding->hint_height) {
        put_lead(out, report, board->place, PAINT_NOTE, "note");
        put_box_hint(out, finding);
        put_char(out, '\n');
    }
}

static void put_group_sentences(struct buffer *out, const struct summary *summary) {
    const struct tally *tally = summary->tally;
    for (size_t i = 0; i < tally->groups.count; i++) {
        put_named_value(out, summary->by, tally->groups.slots[i].value);
        put(out, ": ");
        summary->wording->put_sentence(out, summary->settings, &tally->groups.slots[i].counts);
        put_char(out, '\n');
    }
}

static void put_summary(struct buffer *out, const struct summary *summary) {
    const struct tally *tally = summary->tally;
    (summary->wording->put_tables ? summary->wording->put_tables : put_group_sentences)(out, summary);
    summary->wording->put_sentence(out, summary->settings, &tally->counts);
    if (tally->skipped_lines) {
        put(out, "; ");
        put_count(out, tally->skipped_lines, "line");
        put(out, " skipped");
    }
    put(out, tally->interrupted ? "; interrupted, so not complete\n"
             : tally->cut       ? "; not all input was read\n"
                                : "\n");
}

const struct report_form text_form = {NULL, put_visible, put_finding, put_summary};
