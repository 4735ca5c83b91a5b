/* Gathers the cells of a run of children. */
#include "read/children/runs.h"
#include "read/fields/cell_order.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_SIDE = 9 };

static const char part_names[] = "row r line cell c square sq tile given clue ",
                  group_names[] = "box boxe block subgrid region group column col ",
                  move_names[] =
                      "move step history hint action undo redo stack trace log error mistake change ";

typedef struct gathering {
    const vk_options *options;
    vk_arena *strings;
    vk_listed_cells *cells;
    vk_gathered *out;
    unsigned usual_side;

    const char *key;
} gathering;

static void fail(gathering *g, const vk_value *at, const char *fault) {
    if (g->out->fault)
        return;
    g->out->fault = fault;
    g->out->fault_at = at->text.start;
}

static void take_choice(gathering *g, const vk_run *run, vk_choice choice) {
    g->key = choice.key;
    g->out->is_regular = choice.is_named || (choice.key && !*choice.key && vk_is_scalar(run->items[0]));
    if (choice.key && choice.rival)
        fail(g, run->items[0],
             vk_arena_print(g->strings,
                            VK_TWO_READINGS
                            "'%s' and '%s' could each hold the values; pick one with " VK_OPTION("value-key"),
                            *choice.key ? choice.key : "#text", choice.rival));
}

static void check_order(gathering *g, const vk_value *const *children, size_t count,
                        const vk_choice *choice) {
    if (!vk_is_in_order(children, count, choice))
        fail(g, *children, "its parts are numbered in another order than they stand in; sort them");
}

/* A child that is NULL is a blank, which stands where the run starts. */
static void add_cells(gathering *g, const vk_value *const *children, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const vk_value *child = children[i], *value = child ? vk_value_under(child, g->key) : NULL;
        uint32_t at = child ? child->text.start : g->cells->text.start;
        if (child && !value && !child->name && !*g->key)
            fail(g, child, "a list or an object stands among plain cells");
        g->out->is_regular &=
            value && (!g->cells->cells.count || g->cells->cells.items[g->cells->cells.count - 1].at < at);
        vk_add_cell(g->cells, value ? value->text : vk_part(g->cells->text, at, at));
    }
}

/* ---- A child for each clue ---- */

/* Clues do not state the side. One stray number must not make a larger board of them, so both the coordinates
 * and the values have to show any side but the usual ones. Returns 0 if they do not. */
static size_t side_of_clues(const gathering *g, size_t extent, size_t highest_value) {
    size_t side = vk_max(extent, highest_value);
    if (vk_fixed_size(g->options))
        return vk_fixed_size(g->options);
    if (extent == highest_value && side >= 4 && side <= VALIDOKU_MAX_SIZE)
        return side;
    return g->usual_side ? g->usual_side : side == USUAL_SIDE || side == 4 ? side : 0;
}

static void place_clues(gathering *g, const vk_run *clues, size_t side, long origin) {
    const vk_value **cells = vk_allocate(side * side * sizeof(const vk_value *));
    for (size_t i = 0; cells && i < clues->count; i++) {
        long row, column;
        const vk_value *clue = clues->items[i];
        if (!vk_find_coordinates(clue, &row, &column))
            fail(g, clue, "this clue lacks its row or its column");
        else if (vk_max((size_t)(row - origin), (size_t)(column - origin)) >= side)
            fail(g, clue,
                 vk_arena_print(g->strings, "row %ld, column %ld is outside a %zux%zu board counted from %ld",
                                row, column, side, side, origin));
        else if (cells[(size_t)(row - origin) * side + (size_t)(column - origin)])
            fail(g, clue, vk_arena_print(g->strings, "row %ld, column %ld is given twice", row, column));
        else
            cells[(size_t)(row - origin) * side + (size_t)(column - origin)] = clue;
    }
    for (size_t row = 0; cells && row < side; row++) {
        add_cells(g, cells + row * side, side);
        vk_end_row(g->cells);
    }
    free((void *)cells);
}

/* Returns false unless most children have coordinates. */
static bool gather_clues(gathering *g, const vk_run *clues) {
    size_t placed = 0, highest_value = 0, top = SIZE_MAX, left = SIZE_MAX, bottom = 0, right = 0;
    for (size_t i = 0; i < clues->count; i++) {
        long row, column;
        const vk_value *value = vk_value_under(clues->items[i], g->key);
        if (!vk_find_coordinates(clues->items[i], &row, &column))
            continue;
        placed++;
        top = vk_min(top, (size_t)row);
        left = vk_min(left, (size_t)column);
        bottom = vk_max(bottom, (size_t)row);
        right = vk_max(right, (size_t)column);
        if (value && vk_number_held(value) > 0)
            highest_value = vk_max(highest_value, (size_t)vk_number_held(value));
    }
    if (placed * 2 < clues->count)
        return false;
    size_t highest = vk_max(bottom, right);
    bool has_zero = !top || !left;
    long origin = g->options->has_count_from ? (long)g->options->count_from : !has_zero;
    size_t side = side_of_clues(g, highest + !origin, highest_value);
    /* They may be just one row, or one box. */
    g->out->is_unmistakable &= (bottom - top + 1) * (right - left + 1) > (side ? side : USUAL_SIDE);
    if (!side)
        fail(g, clues->items[0],
             VK_TWO_READINGS "these clues do not show the side of their board; give " VK_OPTION("size"));
    else if (!g->options->has_count_from && !has_zero && highest < side)
        fail(g, clues->items[0],
             VK_TWO_READINGS "its rows and columns could be counted from 0 or from 1; give " VK_OPTION(
                 "count-from 0") " or " VK_OPTION("count-from 1"));
    else
        place_clues(g, clues, side, origin);
    return true;
}

/* ---- A child for each cell ---- */

/* Names such as `c7` or `r1c1` give the order. */
static void order_by_names(gathering *g, vk_run *cells, unsigned side) {
    const char **names = vk_arena_take(g->strings, cells->count * sizeof *names);
    const vk_value **stood = vk_arena_take(g->strings, cells->count * sizeof(const vk_value *));
    uint16_t *order = vk_arena_take(g->strings, cells->count * sizeof *order);
    if (!names || !stood || !order)
        return;
    for (size_t i = 0; i < cells->count; i++)
        names[i] = (stood[i] = cells->items[i])->name;
    if (!vk_order_cells(names, side, order)) {
        fail(g, *stood, "the names of its cells do not show their order");
        return;
    }
    for (size_t i = 0; i < cells->count; i++)
        cells->items[i] = stood[order[i]];
}

static bool is_nearly_an_area(const gathering *g, size_t count) {
    static const uint8_t sides[] = {4, 6, 8, 9, 10, 12, 16, 25};
    for (size_t i = 0; i < VK_COUNT_OF(sides); i++) {
        size_t side = vk_fixed_size(g->options) ? vk_fixed_size(g->options) : sides[i];
        if (count + side / 4 >= side * side && count <= side * side + side / 4)
            return true;
    }
    return false;
}

static void gather_cells(gathering *g, vk_run *cells, const vk_choice *choice) {
    const char *first = cells->items[0]->name, *second = cells->items[1]->name;
    unsigned side = vk_side_of(cells->count, 2, VALIDOKU_MAX_SIZE);
    g->out->is_unmistakable &= is_nearly_an_area(g, cells->count);
    if (cells->count * 4 < (size_t)VK_SMALLEST_BOARD * 3 && !g->out->is_unmistakable) {
        g->out->fault = NULL;
        return;
    }
    if (first && strcmp(first, second) != 0 && side)
        order_by_names(g, cells, side);
    else if (side)
        check_order(g, cells->items, cells->count, choice);
    add_cells(g, cells->items, cells->count);
}

/* ---- A child for each row ---- */

static void add_rows(gathering *g, const vk_run *rows, const char *row_key, const vk_choice *choice) {

    for (size_t i = 0; i < rows->count; i++) {
        const vk_value *row = vk_value_under(rows->items[i], row_key);
        vk_run cells = {0};
        if (row && !vk_is_scalar(row) && vk_take_inner_run(row, &cells) && cells.count && choice->key) {
            check_order(g, cells.items, cells.count, choice);
            add_cells(g, cells.items, cells.count);
        } else {
            g->out->is_regular = false;
            vk_add_cells_of_row(g->cells, (row ? row : rows->items[i])->text, rows->count);
        }
        vk_end_row(g->cells);
        free((void *)cells.items);
    }
}

static void gather_rows(gathering *g, const vk_run *rows, const vk_choice *outer, const char *name) {
    vk_run cells = {0};
    for (size_t i = 0; i < rows->count; i++) {
        const vk_value *row = vk_value_under(rows->items[i], outer->key);
        if (row)
            vk_take_inner_run(row, &cells);
    }
    vk_choice inner = cells.count ? vk_choose_key(&cells, 0, g->options) : (vk_choice){0};
    g->out->is_unmistakable |=
        inner.is_named ||
        (inner.key && ((!name && !*inner.key) || vk_is_named(cells.items[0]->name, part_names)));
    take_choice(g, &cells, inner);
    if (cells.count && !inner.key) {
        g->out->fault = NULL;
    } else if (!cells.count || !gather_clues(g, &cells)) {
        if (vk_is_named(rows->items[0]->name ? rows->items[0]->name : name, group_names))
            fail(g, rows->items[0], "its cells are not grouped by row, and state no row and column");
        check_order(g, rows->items, rows->count, outer);
        add_rows(g, rows, outer->key, &inner);
    }
    free((void *)cells.items);
}

/* ---- Any run ---- */

/* Many things come in nines or sixteens, so it takes a name, or so many bare children that no name is needed.
 * Numbers for keys are how pandas writes any column. */
static bool is_unmistakable(const vk_run *run, const char *name, const vk_choice *choice) {
    const char *child = run->items[0]->name;
    if (vk_is_named_as_boards(name) || vk_is_named(name, part_names) || vk_is_named(child, part_names))
        return true;
    if (child && vk_is_digit((uint8_t)*child) && name)
        return false;
    return choice->is_named ||
           (!*choice->key && run->count + 1 >= (choice->holds_rows ? USUAL_SIDE : USUAL_SIDE * USUAL_SIDE));
}

vk_gathered vk_gather(vk_scan *scan, vk_run *run, const char *name, unsigned usual_side) {
    const vk_options *options = scan->plan->options;
    vk_gathered gathered = {0};
    gathering g = {options, &scan->tree.names, &scan->cells, &gathered, usual_side, NULL};
    vk_text first = run->items[0]->text;
    vk_begin_cells(g.cells, vk_part(first, first.start, run->items[run->count - 1]->text.end));
    vk_choice choice = vk_choose_key(run, run->count <= VALIDOKU_MAX_SIZE ? run->count : 0, options);
    if (!choice.key || vk_is_named(name, move_names) || vk_is_named(run->items[0]->name, move_names))
        return gathered;
    gathered.is_unmistakable = is_unmistakable(run, name, &choice);
    take_choice(&g, run, choice);
    if (choice.holds_rows)
        gather_rows(&g, run, &choice, name);
    else if (!gather_clues(&g, run))
        gather_cells(&g, run, &choice);
    return gathered;
}
