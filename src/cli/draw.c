/* A board on a terminal. One that is too wide is cut down to the rows and columns that have marks.
 *
 *         1  2   3  4
 *       +------+------+
 *     1 |[1] . | . [1]|
 *     2 | .  . | 2  . |
 *       +------+------+
 */
#include "escape.h"
#include "output.h"
#include "report.h"

#include <stdlib.h>

enum { MARGIN = 6, MAX_CUT_ROWS = 16 };
enum { CLASHES = 1, CHANGED = 2 }; /* the bits of a cell's mark; a search's evidence borrows their looks */

static const struct {
    const char *brackets, *color, *meaning;
} marks[] = {{"  ", NULL, NULL},
             [CLASHES] = {"[]", PAINT_FAILED, "conflict"},
             [CHANGED] = {"()", PAINT_CHANGED, "changed clue"},
             [CLASHES | CHANGED] = {"{}", PAINT_FAILED, "both"}};

struct frame {
    const char *across, *down, *blank;
    const char *joints[3][3]; /* top, middle and bottom; left, middle and right */
};

static const struct frame ascii_frame = {"-", "|", ".", {{"+", "+", "+"}, {"+", "+", "+"}, {"+", "+", "+"}}};
static const struct frame utf8_frame = {"─", "│", "·", {{"┌", "┬", "┐"}, {"├", "┼", "┤"}, {"└", "┴", "┘"}}};

/* The rows that are shown, or the columns. */
struct axis {
    unsigned lines[VALIDOKU_MAX_SIZE], count;
    unsigned box; /* how many lines a box spans */
};

struct drawing {
    struct buffer *out;
    const struct style *style;
    const struct finding *finding;
    const struct frame *frame;
    const uint8_t *cells;
    uint8_t *marked;
    size_t symbol_width;
    struct axis rows, columns;
};

/* ---- Choosing what to show ---- */

static bool starts_box(const struct axis *axis, unsigned i) {
    return i == 0 || axis->lines[i] / axis->box != axis->lines[i - 1] / axis->box;
}

static bool fits(const struct drawing *drawing) {
    size_t width = MARGIN + 1;
    for (unsigned i = 0; i < drawing->columns.count; i++)
        width += starts_box(&drawing->columns, i) + drawing->symbol_width + 2;
    return width <= drawing->style->columns;
}

static size_t widest_symbol(const struct finding *finding) {
    size_t widest = finding->board->size > 99 ? 2 : 1; /* room for the number of a column */
    for (unsigned value = 1; value <= finding->board->size; value++) {
        size_t width = visible_width(finding_symbol(finding, value));
        widest = width > widest ? width : widest;
    }
    return widest;
}

static void cut_to_marks(struct drawing *drawing) {
    unsigned size = drawing->finding->board->size;
    struct axis *rows = &drawing->rows, *columns = &drawing->columns;
    bool column_marked[VALIDOKU_MAX_SIZE] = {false};
    rows->count = columns->count = 0;
    for (unsigned row = 0; row < size && rows->count < MAX_CUT_ROWS; row++) {
        bool row_marked = false;
        for (unsigned column = 0; column < size; column++)
            if (drawing->marked[row * size + column])
                row_marked = column_marked[column] = true;
        if (row_marked)
            rows->lines[rows->count++] = row;
    }
    for (unsigned column = 0; column < size; column++)
        if (column_marked[column])
            columns->lines[columns->count++] = column;
    while (columns->count > 1 && !fits(drawing))
        columns->count--;
}

/* ---- Drawing ---- */

static void put_faint(const struct drawing *drawing, const char *text) {
    paint(drawing->out, drawing->style, PAINT_FAINT);
    put(drawing->out, text);
    paint(drawing->out, drawing->style, PAINT_PLAIN);
}

static void put_column_numbers(const struct drawing *drawing) {
    struct buffer *out = drawing->out;
    paint(out, drawing->style, PAINT_FAINT);
    put_repeated(out, " ", MARGIN - 1);
    for (unsigned i = 0; i < drawing->columns.count; i++) {
        int width = (int)drawing->symbol_width + 2 + starts_box(&drawing->columns, i);
        put_format(out, "%*u", width, drawing->columns.lines[i] + 1);
    }
    paint(out, drawing->style, PAINT_PLAIN);
    put_char(out, '\n');
}

static void put_rule(const struct drawing *drawing, const char *const joints[3]) {
    struct buffer *out = drawing->out;
    put_repeated(out, " ", MARGIN);
    paint(out, drawing->style, PAINT_FAINT);
    for (unsigned i = 0; i < drawing->columns.count; i++) {
        if (starts_box(&drawing->columns, i))
            put(out, joints[i > 0]);
        put_repeated(out, drawing->frame->across, drawing->symbol_width + 2);
    }
    put(out, joints[2]);
    paint(out, drawing->style, PAINT_PLAIN);
    put_char(out, '\n');
}

static void put_cell(const struct drawing *drawing, unsigned cell) {
    struct buffer *out = drawing->out;
    unsigned value = drawing->cells[cell];
    const char *symbol = value ? finding_symbol(drawing->finding, value) : drawing->frame->blank;
    unsigned marked = drawing->marked[cell];
    put_repeated(out, " ", drawing->symbol_width - (value ? visible_width(symbol) : 1));
    if (marked)
        paint(out, drawing->style, marks[marked].color);
    put_char(out, marks[marked].brackets[0]);
    put_visible(out, symbol);
    put_char(out, marks[marked].brackets[1]);
    if (marked)
        paint(out, drawing->style, PAINT_PLAIN);
}

static void put_row(const struct drawing *drawing, unsigned row) {
    paint(drawing->out, drawing->style, PAINT_FAINT);
    put_format(drawing->out, "%*u ", MARGIN - 1, row + 1);
    for (unsigned i = 0; i < drawing->columns.count; i++) {
        if (starts_box(&drawing->columns, i))
            put_faint(drawing, drawing->frame->down);
        put_cell(drawing, row * drawing->finding->board->size + drawing->columns.lines[i]);
    }
    put_faint(drawing, drawing->frame->down);
    put_char(drawing->out, '\n');
}

static void put_legend(struct buffer *out) {
    put_repeated(out, " ", MARGIN - 2);
    for (unsigned mark = CLASHES; mark <= (CLASHES | CHANGED); mark++)
        put_format(out, "  %c %c %s", marks[mark].brackets[0], marks[mark].brackets[1], marks[mark].meaning);
    put_char(out, '\n');
}

/* Returns false, and draws nothing, if it is too wide and there are no marks to cut it down to. */
static bool put_grid(struct drawing *drawing, const uint8_t *cells) {
    struct buffer *out = drawing->out;
    unsigned size = drawing->finding->board->size;
    drawing->cells = cells;
    for (unsigned line = 0; line < size; line++)
        drawing->rows.lines[line] = drawing->columns.lines[line] = line;
    drawing->rows.count = drawing->columns.count = size;

    bool is_cut = !fits(drawing);
    if (is_cut)
        cut_to_marks(drawing);
    if (!drawing->rows.count)
        return false;
    put_char(out, '\n');
    if (is_cut)
        put_format(out, "%u of %u rows and %u of %u columns:\n", drawing->rows.count, size,
                   drawing->columns.count, size);
    put_column_numbers(drawing);
    for (unsigned i = 0; i < drawing->rows.count; i++) {
        if (starts_box(&drawing->rows, i))
            put_rule(drawing, drawing->frame->joints[i > 0]);
        put_row(drawing, drawing->rows.lines[i]);
    }
    put_rule(drawing, drawing->frame->joints[2]);
    return true;
}

/* ---- Marking ---- */

static void mark_cells(struct drawing *drawing, struct cell_list list, uint8_t bit) {
    for (size_t i = 0; i < list.count; i++)
        drawing->marked[list.cells[i]] |= bit;
}

static void mark_if_dead_unit(const validoku_conflict *unit, void *context) {
    struct drawing *drawing = context;
    const validoku_dead_end *dead_end = &drawing->finding->search.dead_end;
    if (unit->unit == dead_end->unit && unit->number == dead_end->number)
        for (unsigned i = 0; i < unit->cell_count; i++)
            if (!drawing->finding->board->cells[unit->cells[i]])
                drawing->marked[unit->cells[i]] = CLASHES;
}

/* On a board of all ones, each unit is a conflict that lists its cells. */
static void mark_dead_end(struct drawing *drawing) {
    const struct finding *finding = drawing->finding;
    if (!finding->search.dead_end.value) {
        drawing->marked[finding->search.dead_end.cell] = CLASHES;
        return;
    }
    size_t count = (size_t)finding->board->size * finding->board->size;
    uint8_t *ones = memset(need_memory(malloc(count)), 1, count);
    validoku_conflicts(finding->board->rules, ones, mark_if_dead_unit, drawing);
    free(ones);
}

static void put_search_legend(struct buffer *out, const struct finding *finding) {
    const struct search_finding *search = &finding->search;
    put_repeated(out, " ", MARGIN - 2);
    if (search->has_dead_end && search->dead_end.value) {
        put(out, "  [ ] cannot be ");
        put_visible(out, finding_symbol(finding, search->dead_end.value));
    } else if (search->has_dead_end) {
        put(out, "  [ ] no candidate");
    }
    put(out, search->clues.count ? "  ( ) cannot all stand\n" : "\n");
}

bool has_drawing(const struct finding *finding) {
    const struct search_finding *search = &finding->search;
    return finding->grade != VALIDOKU_GRADE_BAD_PUZZLE &&
           (finding->conflict_count || finding->changed_count || search->witness_count ||
            search->has_dead_end || search->clues.count);
}

void put_drawing(struct buffer *out, const struct style *style, const struct finding *finding) {
    const struct search_finding *search = &finding->search;
    unsigned size = finding->board->size;
    struct drawing drawing = {.out = out,
                              .style = style,
                              .finding = finding,
                              .frame = style->utf8 ? &utf8_frame : &ascii_frame,
                              .marked = need_memory(calloc((size_t)size * size, sizeof(uint8_t))),
                              .symbol_width = widest_symbol(finding)};
    if (!validoku_rules_box(finding->board->rules, &drawing.rows.box, &drawing.columns.box))
        drawing.rows.box = drawing.columns.box = size;
    for (size_t i = 0; i < finding->conflict_count; i++)
        mark_cells(&drawing,
                   (struct cell_list){finding->conflicts[i].cells, finding->conflicts[i].cell_count},
                   CLASHES);
    mark_cells(&drawing, (struct cell_list){finding->changed, finding->changed_count}, CHANGED);
    mark_cells(&drawing, search->differences, CHANGED);
    mark_cells(&drawing, search->clues, CHANGED);
    if (search->has_dead_end)
        mark_dead_end(&drawing);

    if (put_grid(&drawing, search->witness_count ? search->witnesses[0] : finding->board->cells)) {
        if (search->witness_count == 2 && put_grid(&drawing, search->witnesses[1]))
            put_format(out, "%*s( ) where the two solutions differ\n", MARGIN, "");
        else if (search->has_dead_end || search->clues.count)
            put_search_legend(out, finding);
        else if (finding->changed_count)
            put_legend(out);
        put_char(out, '\n');
    }
    free(drawing.marked);
}
