/* Reads a text, or a file a section at a time. */
#include "read/find/rows.h"

#include <stdlib.h>

/* No array is ever NULL, so that each has an end. */
vk_finder *vk_finder_new(void) {
    vk_finder *f = vk_allocate(sizeof *f);
    if (f && VK_RESERVE(&f->lexer.tokens, 1) && VK_RESERVE(&f->rows, 1) && VK_RESERVE(&f->cells, 1) &&
        VK_RESERVE(&f->arranged, 1) && VK_RESERVE(&f->matrix, 1) && VK_RESERVE(&f->steps, 1))
        return f;
    vk_finder_free(f);
    return NULL;
}

void vk_finder_free(vk_finder *f) {
    if (!f)
        return;
    void *arrays[] = {f->lexer.tokens.items, f->rows.items,   f->cells.items, f->arranged.items,
                      f->matrix.items,       f->picked.items, f->fits.items,  f->steps.items,
                      f->row_ends.items,     f->seen.items};
    for (size_t i = 0; i < VK_COUNT_OF(arrays); i++)
        free(arrays[i]);
    free(f);
}

void vk_finder_serve(vk_finder *finder, vk_dialects *dialects) {
    finder->dialects = dialects;
}

vk_dialects *vk_dialects_of(const vk_finder *finder) {
    return finder->dialects;
}

static void begin(vk_finder *f, const vk_reading *reading) {
    unsigned fixed = vk_fixed_size(reading->dialect->options);
    f->reading = *reading;
    f->habits = reading->habits ? *reading->habits : (vk_habits){0};
    f->lexer = (vk_lexer){reading->text,
                          reading->dialect,
                          fixed && fixed < 4 ? fixed : 4,
                          reading->purpose >= VK_PROMPT,
                          reading->purpose != VK_FILE && reading->purpose < VK_PROMPT,
                          {reading->text.start, reading->text.start, 0, false},
                          .tokens = f->lexer.tokens};
    f->lexer.least_side = (unsigned)vk_min(f->lexer.least_side, reading->dialect->layout.size);
    f->tally = (vk_tally){0};
    f->boards = f->run_end = 0;
    f->record_end = reading->text.start;
    f->is_in_sheet = false;
    f->rows.count = f->cells.count = 0;
    f->has_hidden_edge = false;
}

const vk_tally *vk_find(vk_finder *f, const vk_reading *reading) {
    begin(f, reading);
    while (f->lexer.place.at < reading->text.end && !vk_memory_is_short())
        vk_take_line(f);
    vk_settle(f);
    return &f->tally;
}

bool vk_find_section(vk_finder *f, const vk_reading *reading) {
    vk_section *section = reading->section;
    uint32_t end = reading->text.start;
    begin(f, reading);
    while (f->rows.count || !(f->boards || end - reading->text.start > VK_LONGEST_BARE_SECTION)) {
        if (end == reading->text.end || vk_memory_is_short()) {
            if (reading->unfinished || end == reading->text.start)
                return false;
            f->lexer.seen_end = end + 1;
            vk_settle(f);
            break;
        }
        bool is_next_title = vk_take_line(f) && f->boards;
        f->lexer.seen_end = (uint32_t)vk_max(f->lexer.seen_end, f->lexer.place.at);
        section->skipped.count -= is_next_title && section->skipped.count;
        end = is_next_title ? end : f->lexer.place.at;
    }
    if (f->lexer.seen_end > reading->text.end && reading->unfinished)
        return false;
    section->text.end = end;
    section->seen_end = (uint32_t)vk_min(f->lexer.seen_end, reading->text.end);
    section->is_irregular |= !f->habits.is_bank && !f->habits.has_boards;
    vk_store *store = &section->store;
    for (size_t i = store->boards.count; i--;) {
        vk_board *board = &store->boards.items[i], *next = i + 1 < store->boards.count ? board + 1 : NULL;
        board->record_end = next && next->record == board->record ? next->record_end
                            : !next && !f->habits.is_on_lines
                                ? end
                                : (uint32_t)vk_min(end, vk_next_line(reading->text, board->record_end - 1));
    }
    vk_claim_text(section, section->text.start, end);
    return true;
}
