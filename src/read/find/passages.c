/* Decides when the rows that wait can be searched. Each decision looks only at the section so far, so the
 * result does not depend on where blocks begin. */
#include "read/find/rows.h"

/* ---- Settling ---- */

static void forget_rows(vk_finder *f) {
    f->rows.count = f->cells.count = 0;
    f->has_hidden_edge = false;
}

static size_t first_with_weight(const vk_finder *f, size_t first) {
    while (first < f->rows.count && !f->rows.items[first].weight)
        first++;
    return first;
}

/* In a host, a few numbers are not worth a search. */
static bool may_hold_board(const vk_finder *f) {
    size_t weight = 0;
    if (f->reading.purpose != VK_FILE || f->habits.is_bank || f->habits.has_boards)
        return true;
    for (const vk_row *row = f->rows.items; row < f->rows.items + f->rows.count; row++)
        weight += row->is_rule ? 0
                               : vk_fit_of(f, row, f->reading.dialect).known +
                                     (row->has_marked_blanks || row->kind == VK_LONG_WORD || row->has_bars
                                          ? row->weight
                                          : 0);
    return weight >= (size_t)f->lexer.least_side * f->lexer.least_side;
}

/* Other cells could divide the rows in another way: they are many, or one that is as wide as the others is
 * left over, or is spaced unlike them and so would be a rule if it were all dashes. */
static bool depends_on_cells(const vk_finder *f) {
    size_t side = f->reading.dialect->layout.size, left = 0, grids = 0, words = 0;
    for (const vk_row *row = f->rows.items; row < f->rows.items + f->rows.count; row++) {
        if (row->by[VK_BY_CHARACTERS].count != side || row->is_heading)
            continue;
        if (left++ && row->by[VK_BY_WORDS].count != words && !f->habits.is_on_lines)
            return true;
        words = row->by[VK_BY_WORDS].count;
    }
    for (size_t i = 0; i < f->steps.count; i++)
        grids += f->steps.items[i].length >= side;
    return grids > 1 || (grids && left > side) || f->steps.count > 2 * side;
}

/* Rows that are just one whole board need no search. `whole` may have a length of 0. */
static void settle(vk_finder *f, vk_search_step whole) {
    size_t first = first_with_weight(f, 0);
    bool has_heading = first && f->rows.items[first - 1].is_heading;
    if (!whole.length && !has_heading && first < f->rows.count &&
        f->rows.count - first <= 3U * f->reading.dialect->layout.size)
        whole = vk_whole_step(f, first, f->reading.dialect);
    f->steps.count = 0;
    if (whole.length && first >= whole.first &&
        first_with_weight(f, whole.first + whole.length) == f->rows.count &&
        !(f->is_in_sheet && whole.way.shape == VK_IN_LINE) &&
        !(f->reading.is_undecided && whole.way.shape > VK_IN_LINE && !f->boards))
        VK_APPEND(&f->steps, whole);
    else if ((first < f->rows.count && may_hold_board(f)) ||
             (f->rows.count && f->rows.items[f->rows.count - 1].is_heading))
        vk_search(f);
    if (f->reading.section)
        f->reading.section->is_irregular |= depends_on_cells(f);
    vk_report_steps(f, f->steps.count);
    forget_rows(f);
}

void vk_settle(vk_finder *f) {
    settle(f, (vk_search_step){0});
}

/* The text after this row is read again. */
static void go_back_to(vk_finder *f, const vk_row *row) {
    f->lexer.seen_end = (uint32_t)vk_max(f->lexer.seen_end, f->lexer.place.at);
    f->lexer.place = row->after;
    f->lexer.depth = 0;
}

/* Of very many rows, those up to a whole board well before their end are settled, and the rest are read
 * again. The last may be only a part of a grid, so nothing is gained by using them. */
void vk_settle_most(vk_finder *f) {
    size_t tail = vk_min(f->reading.dialect->layout.size + 2U, f->rows.count / 4), end = f->rows.count - tail;
    for (size_t i = end; i < f->rows.count; i++)
        f->rows.items[i].weight = 0;
    vk_search(f);
    const vk_search_step *steps = f->steps.items;
    size_t count = f->steps.count;
    while (count > 1 && steps[count - 1].first + steps[count - 1].length > end)
        count--;
    for (size_t i = count;
         i > 0 && steps[i - 1].first + steps[i - 1].length > end / 4 && !steps[count - 1].is_whole; i--)
        count = steps[i - 1].is_whole ? i : count;
    vk_report_steps(f, count);
    if (count)
        go_back_to(f, &f->rows.items[f->steps.items[count - 1].first + f->steps.items[count - 1].length - 1]);
    vk_section *section = f->reading.section;
    while (section && section->skipped.count &&
           section->skipped.items[section->skipped.count - 1] >= f->lexer.place.at)
        section->skipped.count--;
    if (section)
        section->is_irregular = true;
    forget_rows(f);
}

/* ---- Where a grid ends ---- */

size_t vk_rules_before(const vk_finder *f, size_t row) {
    size_t count = 0;
    while (count < row && f->rows.items[row - count - 1].is_rule)
        count++;
    return count;
}

/* A whole grid that ends with the rows, or with one rule after them. Only a title stands above it, or else a
 * wider gap than any in it: among bands, one that has lost a row must not borrow from the next grid. */
static vk_search_step last_grid(vk_finder *f) {
    size_t side = f->reading.dialect->layout.size, count = f->rows.count, widest_gap = 0, titles = 0;
    for (size_t weight = 0; titles < count && (weight += f->rows.items[titles].weight) < vk_min(side, 8);)
        titles++;
    for (size_t first = count; first-- > count - vk_min(count, 3 * side);) {
        size_t gap = vk_rules_before(f, first);
        bool is_apart = gap > widest_gap || first <= titles || f->rows.items[first].starts_passage;
        vk_search_step step = first + side <= count && is_apart ? vk_whole_step(f, first, f->reading.dialect)
                                                                : (vk_search_step){0};
        if (step.way.shape >= VK_STACKED && first + step.length + f->rows.items[count - 1].is_rule >= count)
            return step;
        if (gap && widest_gap && gap != widest_gap)
            break;
        widest_gap = vk_max(widest_gap, gap);
    }
    return (vk_search_step){0};
}

/* The next line is empty, or starts as a title or a comment does and unlike the rows. */
static bool shows_end_of_grid(vk_finder *f) {
    const vk_text *text = &f->reading.text;
    uint32_t at = f->lexer.place.at;
    f->lexer.seen_end = (uint32_t)vk_max(f->lexer.seen_end, at + 1);
    if (at == text->end)
        return false;
    uint8_t next = text->bytes[at];
    return !f->reading.dialect->is_cell[next] &&
           (vk_is_line_end(next) || vk_is_letter(next) || next == '#' || next == '[') &&
           next != text->bytes[f->rows.items[f->rows.count - 1].line_start];
}

/* Only its place shows where a grid with empty rows ends, and the gap below it confirms that. */
static void settle_in_sheet(vk_finder *f) {
    size_t top = f->rows.count - f->habits.pitch, side = f->reading.dialect->layout.size;
    vk_search_step grid = f->habits.pitch && f->rows.count >= f->habits.pitch && vk_keeps_pitch(f, top)
                              ? vk_whole_step(f, top, f->reading.dialect)
                              : (vk_search_step){0};
    if (grid.length != side)
        return;
    go_back_to(f, &f->rows.items[top + side - 1]);
    f->rows.count = top + side;
    settle(f, grid);
}

void vk_settle_grid(vk_finder *f) {
    size_t count = f->rows.count;
    if (f->is_in_sheet)
        settle_in_sheet(f);
    if (count < f->reading.dialect->layout.size || f->is_in_sheet ||
        (f->lexer.depth && f->rows.items[count - 1].kind != VK_PLAIN))
        return;
    if (!f->habits.counts_rows && !shows_end_of_grid(f))
        return;
    vk_search_step grid = last_grid(f);
    /* A frame goes on below its last row. */
    bool is_framed =
        grid.first && f->rows.items[grid.first - 1].has_bars + (f->rows.items[grid.first].has_bars &&
                                                                f->rows.items[grid.first - 1].is_rule &&
                                                                f->rows.items[grid.first - 1].width > 0);
    if (grid.length && !(f->habits.counts_rows && is_framed && grid.first + grid.length == count))
        settle(f, grid);
}

/* ---- Where other boards end ---- */

/* A list with several rows is a passage of its own. */
void vk_settle_list(vk_finder *f, uint32_t start) {
    size_t first = f->rows.count, literals = 0;
    for (; first && f->rows.items[first - 1].start > start; first--)
        literals += f->rows.items[first - 1].kind >= VK_STRING;
    if (literals > 1) {
        f->rows.items[first].starts_passage = true;
        vk_settle(f);
    }
}

void vk_settle_line(vk_finder *f, size_t first_row) {
    for (size_t i = first_row; i < f->rows.count && !f->is_in_sheet; i++) {
        const vk_row *row = &f->rows.items[i];
        bool may_be_whole =
            vk_max(row->weight, vk_max(row->by[VK_BY_FIELDS].count * f->habits.is_on_lines,
                                       row->width * (row->weight > 16))) >= vk_area(f->reading.dialect);
        vk_search_step step = may_be_whole ? vk_whole_step(f, i, f->reading.dialect) : (vk_search_step){0};
        if (step.length == 1 && (step.way.split != VK_BY_FIELDS || f->habits.is_on_lines)) {
            settle(f, step);
            return;
        }
    }
}
