/* The shapes in which rows make boards: one line, a line in pieces, or a stack of rows. */
#include "read/find/rows.h"

/* 0 if the words are equally long. `10 0 8` and `1 0 0 8` differ in it, even as characters. */
static uint32_t shape_of_words(const vk_cell *words, size_t count) {
    uint32_t hash = 1;
    bool is_regular = true;
    for (size_t i = 0; i < count; i++) {
        hash = hash * 31 + words[i].length;
        is_regular &= words[i].length == words->length;
    }
    return is_regular ? 0 : hash | 1;
}

/* ---- One line ---- */

/* `735 5 3 0 ... 1.5`, or `7 5,3,0,...`. A doubled cell is neither. */
static bool is_id_or_rating(const vk_dialect *dialect, vk_split split, const vk_cell *end,
                            const vk_cell *next, uint8_t gap, uint8_t next_gap) {
    if (split == VK_BY_CHARACTERS)
        return end->length != next->length;
    return (end->length > 1 && vk_cell_of(dialect, end->symbol) < 0) || gap != next_gap;
}

static size_t arrange_line(vk_finder *f, const vk_row *row, vk_split split, const vk_dialect *dialect) {
    const vk_cell *cells = vk_cells_of(f, row, split);
    size_t count = row->by[split].count, area = vk_area(dialect);
    vk_split unit = split == VK_BY_CHARACTERS ? VK_BY_WORDS : split;
    const vk_cell *first = vk_cells_of(f, row, unit), *last = first + row->by[unit].count - 1;
    if (count < area || (split != VK_BY_FIELDS && row->has_gaps))
        return 0;
    if (count > area && last - first > 2 &&
        is_id_or_rating(dialect, split, first, first + 1, first[1].gap, first[2].gap)) {
        size_t length = split == VK_BY_CHARACTERS ? first->length : 1;
        cells += length, count -= length, first++;
    }
    if (count > area && last - first > 2 &&
        is_id_or_rating(dialect, split, last, last - 1, last->gap, last[-1].gap))
        count -= split == VK_BY_CHARACTERS ? last->length : 1, last--;
    bool fits =
        split == VK_BY_CHARACTERS
            ? count == area && !shape_of_words(first, (size_t)(last - first) + 1) &&
                  (first->length % dialect->layout.size == 0 || dialect->layout.size % first->length == 0)
            : count == area || (count == 2 * area && area > 16);
    return fits && vk_append_cells(&f->arranged, cells, count) ? count / area : 0;
}

/* `53  7    6  195 ...`, with just as many characters as a board. */
static size_t arrange_spaced_line(vk_finder *f, const vk_row *row, const vk_dialect *dialect) {
    size_t area = vk_area(dialect);
    const vk_cell *cells = vk_cells_of(f, row, VK_BY_CHARACTERS);
    uint32_t start = row->start - cells->column;
    if (row->width != area || area < 81 || !row->is_drawn || !VK_RESERVE(&f->arranged, area))
        return 0;
    for (uint32_t i = 0, next = 0; i < area; i++) {
        bool is_written = next < row->by[VK_BY_CHARACTERS].count && cells[next].column == i;
        if (!is_written && f->reading.text.bytes[start + i] != ' ')
            return 0;
        f->arranged.items[f->arranged.count++] =
            is_written ? cells[next++] : (vk_cell){start + i, start + i, VK_LOST_SYMBOL, .gap = ' '};
    }
    return 1;
}

/* A line that was too long for its program: `"53..7....6..195....98....6." + "8...6...34..8.3..1" + ...`. */
static size_t arrange_pieces(vk_finder *f, size_t first, const vk_dialect *dialect) {
    for (size_t i = first; i < vk_min(first + 3, f->rows.count) && f->arranged.count < vk_area(dialect);
         i++) {
        const vk_row *row = &f->rows.items[i];
        if (row->by[VK_BY_WORDS].count != 1 || row->kind != VK_STRING || (i == first && row->weight < 16) ||
            row->weight >= vk_area(dialect) || (i > first && row->starts_passage))
            return 0;
        vk_append_cells(&f->arranged, vk_cells_of(f, row, VK_BY_CHARACTERS), row->by[VK_BY_CHARACTERS].count);
        if (i > first)
            VK_APPEND(&f->picked, (uint32_t)i);
    }
    return f->arranged.count == vk_area(dialect);
}

/* ---- Stacks ---- */

static const vk_row *picked_row(const vk_finder *f, size_t i) {
    return &f->rows.items[f->picked.items[i]];
}

static bool has_symbol(const vk_finder *f, const vk_row *row, vk_split split, uint32_t symbol) {
    const vk_cell *cells = vk_cells_of(f, row, split);
    for (size_t i = 0; i < row->by[split].count; i++)
        if (cells[i].symbol == symbol)
            return true;
    return false;
}

/* A rule is a row of blanks only if it is as wide as the others, and they spell their blanks as it does. */
static bool may_be_blanks(const vk_finder *f, const vk_row *rule, const vk_row *model, vk_split split) {
    if (split == VK_BY_COLUMNS)
        return rule->is_drawn && !rule->by[VK_BY_WORDS].count &&
               rule->by[split].count == model->by[split].count;
    const vk_cell *cells = vk_cells_of(f, rule, split);
    size_t count = rule->by[split].count;
    if (!count || count != model->by[split].count ||
        (split == VK_BY_CHARACTERS && rule->by[VK_BY_WORDS].count != model->by[VK_BY_WORDS].count))
        return false;
    const vk_row *end = f->rows.items + vk_min(f->rows.count, (size_t)(model - f->rows.items) + 2 * count);
    for (const vk_row *row = model; row < end; row++)
        if (!row->is_rule && has_symbol(f, row, split, cells[count - 1].symbol))
            return true;
    return false;
}

static bool pick_rows(vk_finder *f, size_t first, vk_way way, unsigned side) {
    const vk_row *rows = f->rows.items, *model = rows + first;
    size_t end = vk_min(f->rows.count, first + 3 * (size_t)side), rules = 0;
    while (model + 1 < rows + end && model->is_rule)
        model++;
    for (size_t i = first; i < end && f->picked.count < side && (i == first || !rows[i].starts_passage);
         i++) {
        bool is_row = !rows[i].is_rule ||
                      (way.shape == VK_STACKED_WITH_RULES && may_be_blanks(f, rows + i, model, way.split));
        is_row &= way.split >= VK_BY_FIELDS ||
                  rows[i].by[VK_BY_WORDS].count; /* a frame may have empty lines in it */
        if ((!is_row && i == first) ||
            (is_row && way.split != VK_BY_COLUMNS && rows[i].by[way.split].count < side))
            return false;
        /* Nor is a sentence after a gap one of its rows, or a line among lists. */
        if (is_row && i > first && !rows[i].is_rule &&
            ((rows[i].kind == VK_FLAT_LIST) != (model->kind == VK_FLAT_LIST) ||
             (rows[i - 1].is_rule && rows[i].kind == VK_PLAIN && !rows[i].has_bars && !rows[i].is_alone &&
              rows[f->picked.items[f->picked.count - 1]].is_alone && way.split < VK_BY_FIELDS)))
            return false;
        rules += is_row && rows[i].is_rule;
        if (is_row)
            VK_APPEND(&f->picked, (uint32_t)i);
    }
    return f->picked.count == side && (way.shape == VK_STACKED || rules);
}

/* Past the width of the other rows, one may have a note. */
static bool ends_in_note(const vk_cell *cells, size_t width, size_t count) {
    bool has_prose = false;
    for (size_t i = width; i < count; i++) {
        if (cells[i].symbol != VK_PROSE_SYMBOL && cells[i].symbol != VK_EMPTY_SYMBOL)
            return false;
        has_prose |= cells[i].symbol == VK_PROSE_SYMBOL;
    }
    return has_prose;
}

/* The label of `1 53..7....` or `10 4A.B...` stays one cell. */
static size_t stack_characters(vk_finder *f, unsigned side) {
    uint32_t usual_shape = 0;
    size_t width = 0;
    for (size_t i = 0; i < side; i++) {
        const vk_row *row = picked_row(f, i);
        const vk_cell *words = vk_cells_of(f, row, VK_BY_WORDS);
        size_t count = row->by[VK_BY_CHARACTERS].count;
        bool has_label = count % side && words->length <= 3 && (count - words->length) % side == 0;
        uint32_t shape = shape_of_words(words + has_label, row->by[VK_BY_WORDS].count - has_label);
        usual_shape = i ? usual_shape : shape;
        count -= has_label ? words->length : 0;
        width = i ? width : count + has_label;
        if (row->has_gaps || count + has_label != width || shape != usual_shape ||
            !vk_append_cells(&f->matrix, words, has_label) ||
            !vk_append_cells(&f->matrix,
                             vk_cells_of(f, row, VK_BY_CHARACTERS) + row->by[VK_BY_CHARACTERS].count - count,
                             count))
            return 0;
    }
    return width;
}

static size_t stack_cells(vk_finder *f, vk_split split, unsigned side) {
    size_t width = SIZE_MAX;
    /* Under an empty corner stand the labels of rows. */
    if (picked_row(f, 0)->is_heading && split == VK_BY_FIELDS &&
        picked_row(f, 0)->by[split].count == side + 1 &&
        vk_is_unwritten(vk_cells_of(f, picked_row(f, 0), split)->symbol) &&
        !vk_is_unwritten(vk_cells_of(f, picked_row(f, side - 1), split)->symbol))
        return 0;
    for (size_t i = 0; i < side; i++)
        width = vk_min(width, picked_row(f, i)->by[split].count);
    for (size_t i = 0; i < side; i++) {
        const vk_row *row = picked_row(f, i);
        const vk_cell *cells = vk_cells_of(f, row, split);
        if ((split == VK_BY_WORDS && row->has_gaps) ||
            (row->by[split].count > width && !ends_in_note(cells, width, row->by[split].count)) ||
            !vk_append_cells(&f->matrix, cells, width))
            return 0;
    }
    return width;
}

static size_t arrange_stack(vk_finder *f, size_t first, vk_way way, const vk_dialect *dialect) {
    unsigned side = dialect->layout.size;
    if (!pick_rows(f, first, way, side))
        return 0;
    f->matrix.count = 0;
    size_t width = way.split == VK_BY_COLUMNS      ? vk_line_up(f, dialect)
                   : way.split == VK_BY_CHARACTERS ? stack_characters(f, side)
                                                   : stack_cells(f, way.split, side);
    return width >= side ? vk_place_grids(f, width, way.split, dialect) : 0;
}

/* ---- Any shape ---- */

/* Nothing is a blank only if that is how the board's blanks are written: among zeros, the empty field of
 * `5,0,0,` is a lost cell. In a list or a drawing it takes a row's worth to show that. */
static void settle_unwritten(const vk_finder *f, vk_cell *cells, const vk_dialect *dialect) {
    size_t area = vk_area(dialect), empty = 0, lost = 0, marked = 0;
    for (size_t i = 0; i < area; i++) {
        empty += cells[i].symbol == VK_EMPTY_SYMBOL;
        lost += cells[i].symbol == VK_LOST_SYMBOL;
    }
    for (size_t i = 0; (lost || empty == 1) && i < area; i++)
        marked += !vk_is_unwritten(cells[i].symbol) && vk_cell_of(dialect, cells[i].symbol) == 0;
    bool is_cut = cells[area - 1].at == f->reading.text.end && f->reading.purpose == VK_FILE;
    bool is_in_quotes = f->rows.items[f->picked.items[0]].kind == VK_FLAT_LIST;
    bool is_lost =
        lost ? marked || lost < dialect->layout.size : empty == 1 && !is_in_quotes && (marked || is_cut);
    for (size_t i = 0; (lost || is_lost) && i < area; i++)
        if (cells[i].symbol == (lost ? VK_LOST_SYMBOL : VK_EMPTY_SYMBOL))
            cells[i].symbol = is_lost ? VK_LOST_SYMBOL : VK_EMPTY_SYMBOL;
}

size_t vk_arrange(vk_finder *f, size_t first, vk_way way, const vk_dialect *dialect) {
    const vk_row *row = &f->rows.items[first];
    f->arranged.count = f->picked.count = f->first_column = f->empty_rows = 0;
    f->may_cross_gap = f->has_usual_place = false;
    size_t count = 0;
    if (way.shape >= VK_STACKED) {
        count = arrange_stack(f, first, way, dialect);
    } else if (row->by[VK_BY_WORDS].count) {
        VK_APPEND(&f->picked, (uint32_t)first);
        count = way.shape == VK_IN_PIECES    ? arrange_pieces(f, first, dialect)
                : way.split == VK_BY_COLUMNS ? arrange_spaced_line(f, row, dialect)
                                             : arrange_line(f, row, way.split, dialect);
    }
    for (size_t i = 0; way.split >= VK_BY_FIELDS && i < count; i++)
        settle_unwritten(f, f->arranged.items + i * vk_area(dialect), dialect);
    return vk_memory_is_short() ? 0 : count;
}
