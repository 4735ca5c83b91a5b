/* Text, as a compiler writes it, so that an editor can jump to each place. */
#include "escape.h"
#include "report.h"

/* "bank.txt:1204:81: conflict: " */
static void put_lead(struct buffer *out, const struct report *report, validoku_place place, const char *color,
                     const char *label) {
    paint(out, &report->style, PAINT_PLACE);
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

/* The place is that of the last clashing cell, where a person who reads the board meets the repeat. */
static void put_conflict(struct buffer *out, const struct report *report, const struct finding *finding,
                         const validoku_conflict *conflict) {
    size_t last = conflict->cells[conflict->cell_count - 1];
    validoku_place place = validoku_batch_cell_place(finding->batch, finding->position, last);
    put_lead(out, report, place, PAINT_FAILED, "conflict");
    put_visible(out, finding_symbol(finding, conflict->value));
    put_repeat(out, conflict, finding->board->size);
    put_char(out, '\n');
}

static void put_finding(struct buffer *out, const struct report *report, struct finding *finding) {
    const validoku_board *board = finding->board;
    if (finding->ok) {
        put_lead(out, report, board->place, PAINT_PASSED, finding->status);
        put(out, "no value is repeated\n");
    }
    if (board->fault) {
        put_lead(out, report, board->fault_place, PAINT_FAILED, finding->status);
        put_visible(out, board->fault);
        put_char(out, '\n');
    }
    for (size_t i = 0; i < finding->conflict_count; i++)
        put_conflict(out, report, finding, &finding->conflicts[i]);
    if (finding->hint_height) {
        put_lead(out, report, board->place, PAINT_NOTE, "note");
        put_box_hint(out, finding);
        put_char(out, '\n');
    }
}

static void put_summary(struct buffer *out, const struct summary *summary) {
    put(out, summary->sentence);
    put(out, summary->complete ? "\n" : "; not all input was read\n");
}

const struct report_form text_form = {"", put_visible, put_finding, put_summary};
