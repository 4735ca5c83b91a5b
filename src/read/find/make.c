#include "read/find/make.h"

typedef struct maker {
    vk_arena *strings;
    const vk_dialect *dialect;
    const vk_candidate *candidate;
    uint32_t fault_at;
} maker;

const char *vk_non_board_fault(vk_arena *strings, vk_text text) {
    text = vk_trimmed(text);
    return text.start == text.end ? "empty, where a board is expected"
                                  : vk_arena_print(strings, "'%s' is not a board", vk_excerpt(strings, text));
}

static size_t count_cells_like(const maker *m, int meaning) {
    size_t count = 0;
    for (uint32_t i = 0; i < m->candidate->count; i++)
        count += vk_cell_of(m->dialect, m->candidate->cells[i].symbol) == meaning;
    return count;
}

/* ---- Cells ---- */

static const char *cell_fault(maker *m, size_t position) {
    const vk_candidate *c = m->candidate;
    const vk_options *options = m->dialect->options;
    const vk_cell *cell = &c->cells[position];
    unsigned side = m->dialect->layout.size;
    size_t number = c->order ? 0 : position;
    while (c->order && c->order[number] != position)
        number++;
    size_t row = number / side + 1, column = number % side + 1;
    if (c->numbers)
        return vk_arena_print(m->strings, VK_BAD_CELL "%.17g in r%zuc%zu is not a whole number from %d to %d",
                              c->numbers[position], row, column, options->offset,
                              options->offset + (int)side);
    const char *shown = vk_excerpt(m->strings, vk_part(c->text, cell->at, cell->end));
    m->fault_at = cell->at;
    if (cell->symbol == VK_LOST_SYMBOL)
        return vk_arena_print(m->strings, VK_BAD_CELL "r%zuc%zu is missing: a comma has no cell beside it",
                              row, column);
    if (vk_cell_of(m->dialect, cell->symbol) == VK_STRAY || options->alphabet.given)
        return vk_arena_print(m->strings, VK_BAD_CELL "'%s' in r%zuc%zu is neither a value nor a blank%s",
                              shown, row, column,
                              count_cells_like(m, VK_STRAY) * 4 > c->count
                                  ? "; see " VK_OPTION("blank") " and " VK_OPTION("alphabet")
                                  : "");
    char lowest[VK_SYMBOL_BYTES], highest[VK_SYMBOL_BYTES];
    vk_write_symbol(m->dialect, 1, lowest);
    vk_write_symbol(m->dialect, side, highest);
    bool may_be_token =
        !options->offset && cell->symbol == vk_symbol_of_number(side + 1) && !count_cells_like(m, 0);
    return vk_arena_print(
        m->strings, VK_BAD_CELL "%s in r%zuc%zu is not a value from %s to %s%s", shown, row, column, lowest,
        highest,
        may_be_token ? "; if these are tokens, with 1 for a blank, give " VK_OPTION("offset 1") : "");
}

/* ---- Shapes ---- */

/* The first cell too many, or the end of too few. */
static uint32_t place_of_excess(const vk_cell *cells, uint32_t count, uint32_t wanted) {
    return count > wanted ? cells[wanted].at : cells[count - 1].end;
}

static const char *length_hint(const maker *m, vk_text text) {
    const vk_options *options = m->dialect->options;
    uint32_t count = m->candidate->count, area = vk_area(m->dialect);
    if (count < area && count + 2 * m->dialect->layout.size >= area && vk_is_all_digits(text) &&
        text.bytes[text.start] != '0' && count_cells_like(m, 0))
        return "; a spreadsheet may have stripped its leading zeros";
    if (count == area + 2 && vk_equals(vk_part(text, text.end - 2, text.end), ".0"))
        return "; a spreadsheet or a data frame has made a number of it, so import the original as text";
    bool may_differ =
        !vk_fixed_size(options) && !options->any_size && vk_side_of(count, 4, VALIDOKU_MAX_SIZE);
    return may_differ ? "; " VK_SIZE_ANY_HINT : "";
}

static const char *line_fault(maker *m) {
    const vk_candidate *c = m->candidate;
    vk_text text = vk_part(c->text, c->cells->at, c->cells[c->count - 1].end);
    uint32_t area = vk_area(m->dialect);
    if (c->count == area)
        return NULL;
    if (vk_is_rounded(text))
        return vk_arena_print(m->strings,
                              "a spreadsheet has rounded this board to %s; import the original as text",
                              vk_excerpt(m->strings, text));
    m->fault_at = place_of_excess(c->cells, c->count, area);
    if (c->count > VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE)
        return vk_arena_print(m->strings,
                              VK_WRONG_SHAPE "over %d cells, expected %u; the limit of a side is %d",
                              VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE, area, VALIDOKU_MAX_SIZE);
    return vk_arena_print(m->strings, VK_WRONG_SHAPE "%u cell%s, expected %u%s", c->count,
                          c->count == 1 ? "" : "s", area, length_hint(m, text));
}

static const char *grid_fault(maker *m) {
    const vk_candidate *c = m->candidate;
    unsigned side = m->dialect->layout.size;
    for (uint32_t row = 0, start = 0; row < c->rows && c->rows + 1 >= side; start = c->row_ends[row++]) {
        uint32_t width = c->row_ends[row] - start;
        if (width == side)
            continue;
        m->fault_at = width ? place_of_excess(c->cells + start, width, side) : m->fault_at;
        return vk_arena_print(m->strings, VK_WRONG_SHAPE "row %u has %u cell%s, expected %u", row + 1, width,
                              width == 1 ? "" : "s", side);
    }
    return c->rows == side ? NULL
                           : vk_arena_print(m->strings, VK_WRONG_SHAPE "%u row%s, expected %u", c->rows,
                                            c->rows == 1 ? "" : "s", side);
}

vk_board *vk_make_board(vk_section *section, const vk_dialect *dialect, const vk_candidate *candidate) {
    vk_store *store = &section->store;
    uint32_t at = candidate->count ? candidate->cells->at : candidate->text.start;
    maker m = {section->strings, dialect, candidate, at};
    const char *fault = candidate->fault      ? candidate->fault
                        : !candidate->count   ? vk_non_board_fault(section->strings, candidate->text)
                        : candidate->row_ends ? grid_fault(&m)
                                              : line_fault(&m);
    vk_board *board =
        fault ? vk_add_malformed(store, at, fault, m.fault_at) : vk_add_board(store, dialect, at);
    if (!board || !board->dialect)
        return board;
    board->order = candidate->order;
    for (uint32_t i = 0; i < candidate->count; i++) {
        int value = vk_cell_of(dialect, candidate->cells[i].symbol);
        store->cells.items[board->cells + i] = value < 0 ? UINT8_MAX : (uint8_t)value;
        store->places.items[board->places + i] = candidate->cells[i].at - at;
        if (value < 0 && board->dialect) {
            fault = cell_fault(&m, i);
            vk_reject(board, fault, m.fault_at);
            board->side_with_strays = candidate->order ? 0 : dialect->layout.size % UINT8_MAX;
            board->is_listed = candidate->numbers != NULL;
        }
    }
    return board;
}
