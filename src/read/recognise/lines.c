/* Leads the recogniser through a text line by line, and keeps track of how far that is settled. */
#include "read/recognise/parts.h"

#include <stdlib.h>

enum { LONGEST_PREFACE = 1 << 16 };

static void settle(vk_recogniser *r, uint32_t at) {
    r->settled = at;
    if (!r->reading.found)
        return;
    const vk_found *found = r->reading.found;
    r->settled_mark = vk_mark_of(found);
    while (r->settled_mark.skipped && found->skipped.items[r->settled_mark.skipped - 1] >= at)
        r->settled_mark.skipped--;
}

/* A grid's record takes in the title above it, so that stays unsettled until the grid has come. */
static void settle_what_is_done(vk_recogniser *r) {
    /* So does the top of a file, where a lone number is a count. */
    if (vk_is_at_top(r) && r->line.end - r->record_end <= LONGEST_PREFACE)
        return;
    if (r->rows.count) {
        if (r->record_end > r->settled && r->rows.items[0].line_start >= r->record_end)
            settle(r, r->record_end);
    } else if (r->reading.dialect->layout.lines || r->line.end - r->record_end > LONGEST_PREFACE) {
        settle(r, r->line.end);
    } else if (r->record_end > r->settled) {
        settle(r, r->record_end);
    }
}

static void report_text(vk_recogniser *r) {
    if (!r->reading.dialect->layout.in_step || r->reading.purpose != VK_FILE || vk_is_at_top(r)) {
        vk_report_skipped(r, r->line.start);
    } else if (vk_wants_malformed(r, VK_FAR, 1)) {
        vk_text line = vk_trimmed(vk_part(r->reading.text, r->line.start, r->line.end));
        vk_arena *strings = &r->reading.found->strings;
        vk_row row = {line.start, line.end, r->line.start, r->line.end, .first_cell = UINT32_MAX};
        vk_report_malformed(r, &row, &row,
                            vk_arena_print(strings, "'%s' is not a board", vk_excerpt(strings, line)),
                            line.start);
    }
}

uint32_t vk_read_line(vk_recogniser *r, uint32_t at) {
    if (!vk_tokenize(r, at))
        return VK_NOWHERE;
    vk_range words = vk_trimmed_to_words(r, (vk_range){0, r->tokens.count});
    if (r->line.comment) {
        /* It parts nothing. */
    } else if (vk_is_rule(r)) {
        vk_note_gap(r, VK_RULE_GAP);
    } else {
        vk_trim_punctuation(r);
        r->tally.lines += words.first < words.end;
        bool used = vk_read_pieces(r);
        /* A line that ends a run is judged again without it, as it would be at the start of a chunk. */
        if (!used && words.first < words.end && r->rows.count) {
            vk_end_run(r);
            used = vk_read_pieces(r);
        }
        if (used) {
            /* Its boards and rows are on their way. */
        } else if (words.first < words.end) {
            report_text(r);
        } else if (vk_piece_end(r, 0) == r->tokens.count) {
            vk_note_gap(r, r->tokens.count && r->tokens.items[0].mark == '|' ? VK_RULE_GAP : VK_BLANK_GAP);
        }
    }
    if (r->reading.unfinished)
        settle_what_is_done(r);
    return r->line.end;
}

void vk_begin_reading(vk_recogniser *r, const vk_reading *reading) {
    r->reading = *reading;
    r->tally = (vk_tally){0};
    r->size = reading->dialect->layout.size;
    r->area = vk_area(reading->dialect);
    r->rows.count = r->cells.count = 0;
    r->gap = VK_NO_GAP;
    r->last_bracket = 0;
    r->record_end = reading->text.start;
    settle(r, reading->text.start);
}

bool vk_is_idle(const vk_recogniser *r) {
    return r->rows.count == 0;
}

void vk_note_lines_read(vk_recogniser *r, uint32_t end) {
    r->reading.past_top = true;
    r->record_end = end;
    settle(r, end);
}

uint32_t vk_end_reading(vk_recogniser *r) {
    if (!r->reading.unfinished || !r->reading.found) {
        vk_end_run(r);
        return r->reading.text.end;
    }
    vk_undo_to(r->reading.found, r->settled_mark);
    return r->settled;
}

uint32_t vk_recognise(vk_recogniser *r, const vk_reading *reading) {
    vk_begin_reading(r, reading);
    for (uint32_t at = reading->text.start; at < reading->text.end;)
        at = vk_read_line(r, at);
    return vk_end_reading(r);
}

const vk_tally *vk_last_tally(const vk_recogniser *r) {
    return &r->tally;
}

vk_recogniser *vk_recogniser_new(void) {
    return vk_allocate(sizeof(vk_recogniser));
}

void vk_recogniser_serve(vk_recogniser *r, vk_dialects *dialects) {
    r->dialects = dialects;
}

vk_dialects *vk_dialects_of(const vk_recogniser *r) {
    return r->dialects;
}

void vk_recogniser_free(vk_recogniser *r) {
    while (r) {
        vk_recogniser *inner = r->inner;
        free(r->tokens.items);
        free(r->cells.items);
        free(r->rows.items);
        free(r);
        r = inner;
    }
}
