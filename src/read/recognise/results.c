/* Tallies what the recogniser finds and, unless it is on trial, stores it. */
#include "read/recognise/parts.h"

/* A line that is a whole board outweighs a row of a whole grid, which outweighs a near miss. */
enum { LINE_BOARD_SCORE = 4, GRID_ROW_SCORE = 2, CLOSE_ROW_SCORE = 1 };

void vk_make_record(vk_recogniser *r, size_t first_entry, const vk_row *first, const vk_row *last) {
    vk_found *found = r->reading.found;
    if (r->reading.purpose != VK_FILE || first_entry >= found->entries.count)
        return;
    vk_entry *entry = &found->entries.items[first_entry];
    bool shares_line = first_entry && first->line_start < r->record_end;
    bool has_preface = !r->reading.dialect->layout.lines && r->settled <= r->record_end;
    entry->record = shares_line ? entry[-1].record : found->record_count++;
    entry->record_start = shares_line   ? entry[-1].record_start
                          : has_preface ? r->record_end
                                        : first->line_start;
    entry->record_end = r->record_end = last->line_end;
    for (size_t i = first_entry; i > 0 && found->entries.items[i - 1].record == entry->record &&
                                 found->entries.items[i - 1].record_end != entry->record_end;
         i--)
        found->entries.items[i - 1].record_end = entry->record_end;
}

static void note_evidence(vk_recogniser *r, const vk_cell *cells, size_t pitch) {
    vk_tally *tally = &r->tally;
    for (size_t row = 0; row < r->size; row++) {
        for (const vk_cell *cell = cells + row * pitch; cell < cells + row * pitch + r->size; cell++) {
            tally->seen[cell->character & 127] = true;
            tally->values |= (uint64_t)(cell->value > 0) << (cell->value & 63);
            tally->other_blank |= cell->value == 0 && cell->character != '0';
            if ((unsigned)cell->value > tally->highest)
                tally->highest = (unsigned)cell->value;
        }
    }
}

static void store_board(vk_recogniser *r, const vk_cell *cells, size_t pitch) {
    vk_found *found = r->reading.found;
    uint8_t *values = vk_room_for_board(found, r->reading.dialect);
    if (!values || !VK_RESERVE(&found->places, r->area))
        return;
    uint32_t *places = found->places.items + found->places.count, i = 0;
    for (size_t row = 0; row < r->size; row++) {
        for (const vk_cell *cell = cells + row * pitch; cell < cells + row * pitch + r->size; cell++, i++) {
            values[i] = (uint8_t)cell->value;
            places[i] = cell->at - cells->at;
        }
    }
    vk_entry *entry = vk_add_board(found, r->reading.dialect, cells->at);
    if (entry && places[r->area - 1] != r->area - 1) {
        entry->places = (uint32_t)found->places.count;
        found->places.count += r->area;
    }
}

void vk_report_board(vk_recogniser *r, const vk_cell *cells, size_t pitch, const vk_row *first,
                     const vk_row *last) {
    bool is_line = first == last;
    /* A number of 16 small digits is too easy to come by. */
    if (r->reading.purpose == VK_ASIDE && is_line && r->size < 6)
        return;
    vk_tally *tally = &r->tally;
    tally->line_boards += is_line;
    bool shows_rows = !is_line || (first->packed && first->words >= r->size);
    tally->one_liners += !shows_rows;
    tally->grids += !is_line;
    tally->score += shows_rows ? GRID_ROW_SCORE * r->size : LINE_BOARD_SCORE;
    tally->board_lines += is_line ? 1 : r->size;
    tally->packed |= first->packed && first->words < first->width;
    if (!r->reading.found) {
        note_evidence(r, cells, pitch);
        return;
    }
    size_t entry = r->reading.found->entries.count;
    store_board(r, cells, pitch);
    vk_make_record(r, entry, first, last);
}

bool vk_wants_malformed(vk_recogniser *r, vk_likeness likeness, size_t rows) {
    vk_purpose purpose = r->reading.purpose;
    if ((purpose == VK_REPLY && likeness == VK_FAR) ||
        (purpose == VK_ASIDE && (likeness != VK_CLOSE || r->size < 9)))
        return false;
    r->tally.malformed++;
    if (likeness == VK_CLOSE) {
        r->tally.close++;
        r->tally.score += CLOSE_ROW_SCORE * rows;
    }
    return r->reading.found != NULL;
}

void vk_report_malformed(vk_recogniser *r, const vk_row *first, const vk_row *last, const char *fault,
                         uint32_t fault_at) {
    size_t entry = r->reading.found->entries.count;
    bool has_cells = first->first_cell < r->cells.count;
    vk_add_malformed(r->reading.found, has_cells ? r->cells.items[first->first_cell].at : first->start, fault,
                     fault_at);
    vk_make_record(r, entry, first, last);
}

void vk_report_skipped(vk_recogniser *r, uint32_t line_start) {
    vk_found *found = r->reading.found;
    if (!found || r->reading.purpose != VK_FILE || line_start < r->record_end)
        return;
    if (!found->skipped.count || found->skipped.items[found->skipped.count - 1] != line_start)
        VK_APPEND(&found->skipped, line_start);
}
