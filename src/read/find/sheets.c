/* Grids among margins: side by side, beside labels and notes, or drawn with spaces for blanks. */
#include "base/places.h"
#include "read/find/rows.h"

#include <string.h>

enum { WIDEST = 1024 };

static const vk_row *picked_row(const vk_finder *f, size_t i) {
    return &f->rows.items[f->picked.items[i]];
}

/* ---- Drawings ---- */

unsigned vk_common_divisor(unsigned a, unsigned b) {
    while (b) {
        unsigned rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

typedef enum mark { SPACE, WRITTEN, BAR, SLOT } mark;

/* Marks the columns that have a cell or a bar. Returns how many there are, or 0 if the rows are no drawing:
 * they have the same bars, and one length unless their spaces were trimmed. */
static size_t mark_columns(const vk_finder *f, vk_split split, uint8_t marks[WIDEST]) {
    size_t width = 0, bars = 0, shortest = SIZE_MAX;
    bool is_padded = false;
    for (size_t i = 0; i < f->picked.count; i++) {
        const vk_row *row = picked_row(f, i);
        if (!row->is_drawn || row->width >= WIDEST || (i && row->by[VK_BY_COLUMNS].count != bars))
            return 0;
        bars = row->by[VK_BY_COLUMNS].count;
        for (const vk_cell *bar = vk_cells_of(f, row, VK_BY_COLUMNS), *end = bar + bars; bar < end; bar++) {
            if (i && marks[bar->column % WIDEST] != BAR)
                return 0;
            marks[bar->column % WIDEST] = BAR;
        }
        for (const vk_cell *cell = vk_cells_of(f, row, split), *end = cell + row->by[split].count; cell < end;
             cell++)
            marks[cell->column % WIDEST] = WRITTEN;
        width = vk_max(width, row->width);
        shortest = vk_min(shortest, row->width);
        is_padded |= row->ends_in_space;
    }
    return is_padded && !bars && shortest != width ? 0 : width;
}

static unsigned pitch_of(const uint8_t *marks, size_t width) {
    unsigned pitch = 0;
    for (size_t x = 0, last = SIZE_MAX; x < width; x++) {
        pitch =
            marks[x] == WRITTEN && last != SIZE_MAX ? vk_common_divisor((unsigned)(x - last), pitch) : pitch;
        last = marks[x] == WRITTEN ? x : marks[x] == BAR ? SIZE_MAX : last;
    }
    return pitch;
}

/* Between two bars, cells stand at a regular pitch. Outside the bars there are none, unless some are written.
 */
static size_t mark_slots(uint8_t *marks, size_t width, unsigned pitch) {
    size_t slots = 0, phase = pitch / 2;
    for (size_t start = 0, end; start < width; start = end + 1) {
        const uint8_t *bar = memchr(marks + start, BAR, width - start);
        end = bar ? (size_t)(bar - marks) : width;
        const uint8_t *written = memchr(marks + start, WRITTEN, end - start);
        phase = written ? ((size_t)(written - marks) - start) % pitch : phase;
        for (size_t x = start + phase; x < end && (written || (start && bar)); x += pitch) {
            bool is_padding = bar && pitch > 1 && x + 1 == end && marks[x] != WRITTEN;
            slots += !is_padding;
            marks[x] = is_padding ? SPACE : SLOT;
        }
    }
    return slots;
}

size_t vk_line_up(vk_finder *f, const vk_dialect *dialect) {
    vk_split split = dialect->layout.symbols == VK_NUMBERS ? VK_BY_WORDS : VK_BY_CHARACTERS;
    uint8_t marks[WIDEST];
    if (!picked_row(f, 0)->is_drawn || picked_row(f, 0)->by[VK_BY_FIELDS].count == dialect->layout.size)
        return 0;
    memset(marks, SPACE, sizeof marks);
    size_t width = mark_columns(f, split, marks);
    unsigned pitch = pitch_of(marks, width);
    size_t written = 0, blanks = 0;
    for (size_t x = 0; x < width; x++)
        written += marks[x] == WRITTEN;
    size_t slots = pitch ? mark_slots(marks, width, pitch) : 0;
    for (size_t i = 0; slots && i < f->picked.count; i++) {
        const vk_row *row = picked_row(f, i);
        const vk_cell *cell = vk_cells_of(f, row, split), *end = cell + row->by[split].count;
        uint32_t start = cell < end ? cell->end - 1 - cell->column : row->start, last = start + row->width;
        for (uint32_t x = 0; x < width; x++) {
            uint32_t at = (uint32_t)vk_min(vk_max(start + x, row->line_start), vk_min(last, row->after.at));
            if (marks[x] == SLOT)
                VK_APPEND(&f->matrix, cell < end && cell->column == x
                                          ? *cell++
                                          : (vk_cell){at, at, VK_EMPTY_SYMBOL, .gap = ' '});
        }
        slots = cell == end ? slots : 0;
        blanks += row->is_rule ? 0 : written - row->by[split].count;
    }
    /* A few spaces are cells that a full grid has lost. */
    bool is_askew =
        pitch == 1 && !picked_row(f, 0)->has_bars && slots > dialect->layout.size + dialect->layout.size / 2U;
    bool ends_in_gap = !picked_row(f, 0)->width || !picked_row(f, f->picked.count - 1)->width;
    return vk_memory_is_short() || is_askew || ends_in_gap ||
                   blanks <= (picked_row(f, 0)->has_bars ? 0U : dialect->layout.size)
               ? 0
               : slots;
}

/* ---- Columns ---- */

typedef enum column_kind { MARGIN, LABELS, FILLED } column_kind;

typedef struct sheet {
    vk_finder *finder;
    size_t width, side;
    vk_split split;
    uint8_t kinds[WIDEST + 1];
} sheet;

/* Labels count up, or are one bullet all the way down. */
static void classify_columns(sheet *s, const vk_dialect *dialect, bool has_labels) {
    for (size_t x = 0; x < s->width; x++) {
        const vk_cell *top = s->finder->matrix.items + x;
        size_t known = 0, written = 0, alike = 0;
        for (const vk_cell *cell = top; cell < top + s->side * s->width; cell += s->width) {
            written += !vk_is_unwritten(cell->symbol);
            known += !vk_is_unwritten(cell->symbol) && vk_cell_of(dialect, cell->symbol) >= 0;
            alike += cell->symbol == top->symbol;
        }
        bool is_label = has_labels && (vk_counts_up(top, s->side, s->width) ||
                                       (!x && alike == s->side && vk_is_stroke(top->symbol)));
        s->kinds[x] = is_label || (written == s->side && !known) ? LABELS : known ? FILLED : MARGIN;
    }
    s->kinds[s->width] = LABELS;
}

/* Where the grid starts whose first filled column is `first`, or SIZE_MAX. A grid with an empty column at its
 * edge may fit only one place, or else the place of the grids in the head. */
static size_t start_of_grid(sheet *s, size_t lowest, size_t first) {
    size_t last = first, end = first;
    for (; end < s->width && s->kinds[end] != LABELS && (end < first + s->side || s->kinds[end] == MARGIN);
         end++)
        last = s->kinds[end] == FILLED ? end : last;
    if (last + 1 == first + s->side)
        return first;
    end -= s->kinds[end] == FILLED; /* an empty column parts two grids */
    size_t earliest = vk_max(lowest, vk_max(last + 1, s->side) - s->side), known = SIZE_MAX, count = 0;
    for (size_t start = earliest; start <= first && start + s->side <= end; start++, count++)
        if (start < 64 && s->finder->habits.starts >> start & 1)
            known = start;
    /* A spreadsheet saves nothing past its last filled column. */
    bool may_be_cut = earliest < first && end == s->width && s->finder->is_in_sheet && !lowest;
    s->finder->has_hidden_edge |= s->split == VK_BY_FIELDS && (count > 1 || may_be_cut);
    return count == 1 && !may_be_cut ? earliest : known;
}

static size_t take_grids(sheet *s) {
    vk_finder *f = s->finder;
    size_t count = f->arranged.count = 0;
    for (size_t x = 0, lowest = 0; x < s->width; x++) {
        lowest = s->kinds[x] == LABELS ? x + 1 : lowest;
        if (s->kinds[x] != FILLED)
            continue;
        size_t start = start_of_grid(s, lowest, x);
        if (start == SIZE_MAX || (s->split == VK_BY_CHARACTERS && !f->matrix.items[start].gap) ||
            !VK_RESERVE(&f->arranged, s->side * s->side))
            return 0;
        for (size_t row = 0; row < s->side; row++, f->arranged.count += s->side)
            memcpy(f->arranged.items + f->arranged.count, f->matrix.items + row * s->width + start,
                   s->side * sizeof(vk_cell));
        f->first_column |= start < 32 ? 1U << start : 0;
        count++;
        x = start + s->side - 1;
        lowest = x + 2;
    }
    return count * s->side < s->side * s->side || s->width > count * s->side ? count : 0;
}

/* ---- Rows ---- */

static bool is_empty_row(const vk_finder *f, size_t i) {
    return i < f->rows.count && f->rows.items[i].is_rule && f->rows.items[i].by[VK_BY_FIELDS].count &&
           !f->rows.items[i].has_bars;
}

static bool is_like(const vk_row *row, const vk_row *model) {
    return !row->is_rule && !row->is_heading && row->by[VK_BY_FIELDS].count == model->by[VK_BY_FIELDS].count;
}

bool vk_touches_rows(const vk_finder *f, size_t top, size_t bottom) {
    const vk_row *first = &f->rows.items[top], *next = &f->rows.items[bottom + 1];
    return (top && !first->starts_passage && is_like(first - 1, first)) ||
           (bottom + 1 < f->rows.count && !next->starts_passage && is_like(next, first));
}

bool vk_keeps_pitch(const vk_finder *f, size_t top) {
    size_t pitch = f->habits.pitch, side = f->reading.dialect->layout.size, gap = pitch - side;
    if (!pitch || f->boards || top >= pitch || (f->reading.past_top && vk_rules_before(f, top) != gap) ||
        top + side > f->rows.count || vk_rules_before(f, f->rows.count) < f->rows.count - top - side)
        return false;
    size_t line = vk_count_lines(f->reading.text, f->reading.text.start, f->rows.items[top].line_start);
    return f->reading.past_top ? line == gap : line % pitch == f->habits.top % pitch;
}

/* Empty rows within a grid part its bands, so they come at equal steps. */
static bool has_even_bands(const vk_finder *f) {
    size_t band = 0, gap = 0;
    for (size_t i = 1; i < f->picked.count; i++) {
        size_t skipped = 0;
        for (size_t row = f->picked.items[i - 1] + 1; row < f->picked.items[i]; row++)
            skipped += is_empty_row(f, row);
        band = band || !skipped ? band : i;
        gap = gap ? gap : skipped;
        if (band && (f->picked.count % band || skipped != (i % band ? 0 : gap)))
            return false;
    }
    return true;
}

/* An empty row at the edge of a grid could be the gap beside one that has lost a row, unless the usual gap is
 * left beside it. */
static bool has_clear_edges(vk_finder *f, bool has_margins) {
    size_t top = f->picked.items[0], bottom = f->picked.items[f->picked.count - 1], above = 0, below = 0;
    while (is_empty_row(f, top - above - 1))
        above++;
    while (is_empty_row(f, bottom + below + 1))
        below++;
    bool is_first = above == top && !f->reading.past_top, is_last = bottom + below + 1 == f->rows.count;
    f->empty_rows = (uint32_t)vk_max(is_first ? 0 : above, below);
    if (bottom + 1 - top == f->picked.count && (f->habits.grids_touch || vk_keeps_pitch(f, top)))
        return true;
    if (vk_touches_rows(f, top, bottom))
        for (size_t i = 0; i < f->picked.count; i++)
            f->may_cross_gap |= is_empty_row(f, f->picked.items[i]);
    if (!is_empty_row(f, top) && !is_empty_row(f, bottom))
        return has_even_bands(f);
    size_t gap =
        f->habits.pitch && f->habits.empty_rows ? f->habits.pitch - f->picked.count : f->habits.empty_rows;
    f->has_hidden_edge = true;
    f->empty_rows = 0;
    bool is_under_title = !top && f->rows.items->starts_passage;
    bool ends_text = is_last && !below && f->lexer.place.at == f->reading.text.end;
    bool is_alone = !has_margins && (!top || f->rows.items[top - 1].is_rule) &&
                    (is_last || f->rows.items[bottom + 1].is_rule);
    return (gap || is_alone) && (above == gap || is_under_title) && (below == gap || ends_text);
}

/* Where a sheet's grids all have one place, that says more than the cells do. */
static size_t take_usual_grid(vk_finder *f, size_t width, size_t side) {
    size_t start = (size_t)__builtin_ctzll(f->habits.starts | UINT64_C(1) << 63);
    if (f->habits.starts != UINT64_C(1) << start || start + side > width || f->habits.is_side_by_side ||
        f->picked.items[side - 1] - f->picked.items[0] != side - 1 || !vk_keeps_pitch(f, f->picked.items[0]))
        return 0;
    size_t written = 0;
    for (size_t i = 0; i < side * width; i++) {
        bool is_written = !vk_is_unwritten(f->matrix.items[i].symbol);
        if (is_written && i % width - start >= side)
            return 0;
        written += is_written;
    }
    for (size_t row = 0; written && row < side; row++)
        vk_append_cells(&f->arranged, f->matrix.items + row * width + start, side);
    return f->has_usual_place = written > 0;
}

size_t vk_place_grids(vk_finder *f, size_t width, vk_split split, const vk_dialect *dialect) {
    size_t side = dialect->layout.size, count = 0;
    if (split == VK_BY_FIELDS && take_usual_grid(f, width, side))
        return 1;
    if (width == side && !(split == VK_BY_FIELDS && f->is_in_sheet)) {
        vk_cells unused = f->arranged;
        f->arranged = f->matrix;
        f->matrix = unused;
        count = f->first_column = 1;
    }
    sheet s;
    s.finder = f, s.width = width, s.side = side, s.split = split;
    for (int has_labels = 0; !count && has_labels <= 1 && width <= WIDEST; has_labels++) {
        classify_columns(&s, dialect, has_labels);
        count = take_grids(&s);
    }
    return split != VK_BY_FIELDS || (count && has_clear_edges(f, width > side)) ? count : 0;
}
