#include "read/find/cells.h"

#include "read/find/rows.h"

#include <stdlib.h>

enum { USUAL_SIDE = 9, SMALLEST_SIDE = 4 };

void vk_begin_cells(vk_listed_cells *list, vk_text text) {
    list->text = text;
    list->cells.count = list->row_ends.count = 0;
}

void vk_free_cells(vk_listed_cells *list) {
    free(list->cells.items);
    free(list->row_ends.items);
}

bool vk_add_cell(vk_listed_cells *list, vk_text word) {
    vk_text trimmed = vk_trimmed(word);
    vk_cell cell = {trimmed.start, trimmed.end, VK_EMPTY_SYMBOL, .gap = ' '};
    if (trimmed.start < trimmed.end)
        cell.symbol = vk_symbol_of_word(trimmed);
    else /* it stands at its quote, if it has one */
        cell.at =
            word.start - (word.start > list->text.start && vk_is_among(word.bytes[word.start - 1], "\"'"));
    VK_APPEND(&list->cells, cell);
    /* A longer number may be a row. */
    return vk_is_one_cell(cell.symbol) && cell.symbol <= vk_symbol_of_number(VALIDOKU_MAX_SIZE + 1);
}

/* Returns how many there are. With `marks` NULL, each character is a cell. */
static size_t split_row(vk_listed_cells *list, vk_text row, const char *marks, bool keeps_empty) {
    size_t before = list->cells.count;
    for (uint32_t at = row.start, start = at; at < row.end;) {
        uint32_t end = at, character = vk_next_plain(&row, &at);
        bool is_mark = vk_is_among(character, marks ? marks : keeps_empty ? "" : " \t\r\n,;|");
        if (marks && !is_mark && at < row.end)
            continue;
        if (keeps_empty || start < (is_mark ? end : at))
            vk_add_cell(list, vk_part(row, start, is_mark ? end : at));
        if (keeps_empty && is_mark && at == row.end)
            vk_add_cell(list, vk_part(row, at, at));
        start = at;
    }
    for (size_t i = before; !marks && i < list->cells.count; i++)
        list->cells.items[i].gap = 0;
    return list->cells.count - before;
}

void vk_add_cells_of_row(vk_listed_cells *list, vk_text row, size_t side) {
    static const struct {
        const char *marks;
        bool keeps_empty;
    } ways[] = {{" \t\r\n,;|", false}, {NULL, false}, {",;", true}, {NULL, true}};
    size_t before = list->cells.count, best = 0, least_miss = SIZE_MAX;
    for (size_t i = 0; i < VK_COUNT_OF(ways); i++) {
        size_t count = split_row(list, row, ways[i].marks, ways[i].keeps_empty);
        size_t miss = vk_max(count, side) - vk_min(count, side);
        best = miss < least_miss ? i : best;
        least_miss = vk_min(miss, least_miss);
        list->cells.count = before;
    }
    split_row(list, row, ways[best].marks, ways[best].keeps_empty);
}

void vk_end_row(vk_listed_cells *list) {
    VK_APPEND(&list->row_ends, (uint32_t)list->cells.count);
}

vk_candidate vk_candidate_of(const vk_listed_cells *list) {
    return (vk_candidate){list->text, list->cells.items, (uint32_t)list->cells.count,
                          list->row_ends.count ? list->row_ends.items : NULL,
                          .rows = (uint32_t)list->row_ends.count};
}

/* ---- Detection ---- */

unsigned vk_side_of_candidate(const vk_candidate *candidate) {
    unsigned side = vk_side_of(candidate->count, SMALLEST_SIDE, VALIDOKU_MAX_SIZE);
    for (uint32_t row = 0; row < candidate->rows; row++)
        side = candidate->row_ends[row] == (row + 1) * side ? side : 0;
    return side;
}

/* A whole shape has a vote for each cell, and a damaged one a single vote for the nearest side. */
static unsigned vote_on_side(const vk_candidate *samples, size_t count) {
    size_t votes[VALIDOKU_MAX_SIZE + 1] = {0}, best = USUAL_SIDE;
    for (const vk_candidate *sample = samples; sample < samples + count; sample++) {
        size_t side = SMALLEST_SIDE;
        while (side < VALIDOKU_MAX_SIZE && side * side + side <= sample->count)
            side++;
        votes[side] += vk_side_of_candidate(sample) ? sample->count : 1;
        best = votes[side] > votes[best] ? side : best;
    }
    return (unsigned)best;
}

static vk_detection try_cells(const vk_options *options, vk_layout layout, const vk_candidate *samples,
                              size_t count) {
    vk_detection d = {layout, .samples = count};
    vk_dialect dialect;
    vk_dialect_init(&dialect, layout, options);
    size_t area = vk_area(&dialect);
    for (const vk_candidate *sample = samples; sample < samples + count; sample++) {
        size_t legal = 0;
        for (uint32_t i = 0; i < sample->count; i++)
            legal += vk_cell_of(&dialect, sample->cells[i].symbol) >= 0;
        bool is_whole = legal == area && sample->count == area;
        if (is_whole)
            vk_note_evidence(&d.tally.evidence, &dialect, sample);
        d.whole += is_whole;
        bool has_height = !sample->rows || sample->rows + 1 - layout.size <= 2;
        d.close += !is_whole && has_height && vk_is_usual_side(layout.size) &&
                   legal * 4 >= vk_max(area, sample->count) * 3;
        *(sample->row_ends ? &d.tally.grids : &d.tally.line_boards) += is_whole;
    }
    d.tally.malformed = count - d.whole;
    d.tally.close = d.close;
    d.tally.score = d.whole * area + d.close;
    return d;
}

vk_detection vk_detect_cells(const vk_options *options, const vk_candidate *samples, size_t count) {
    unsigned side = vk_fixed_size(options) ? vk_fixed_size(options) : vote_on_side(samples, count);
    vk_detection best = {0};
    for (unsigned symbols = VK_DIGITS; symbols <= VK_GIVEN && (!best.layout.size || best.whole < count);
         symbols++) {
        if (!vk_may_spell(options, side, symbols))
            continue;
        vk_detection other =
            try_cells(options, (vk_layout){(uint8_t)side, .symbols = (uint8_t)symbols}, samples, count);
        best = !best.layout.size || other.tally.score > best.tally.score ? other : best;
    }
    best.layout = vk_settled_layout(best.layout, &best.tally.evidence);
    return best;
}
