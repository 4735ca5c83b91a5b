/* Rows that are nothing but whole boards become cells at once. Any other is left to rows.c. */
#include "read/columns/state.h"

#include <string.h>

/* With no offset, -1 is a blank too. Returns false if a number is no cell. */
static bool convert_numbers(const vk_column_field *item, size_t row, size_t rows, uint8_t *cells) {
    const validoku_column *column = &item->column;
    const vk_options *options = item->dialect->options;
    const uint8_t *blanks = vk_blanks_at(column, row);
    size_t count = rows * vk_area(item->dialect);
    uint8_t shift = (uint8_t)(1 - vk_min((size_t)options->offset, 1)), highest = 0;
    if (options->alphabet.given || options->blanks.given ||
        !vk_narrow_numbers(vk_numbers_at(column, row), vk_type_of_column(column), count,
                           options->offset - shift, cells))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint8_t above = cells[i] > shift ? cells[i] : shift;
        highest = above > highest ? above : highest;
        cells[i] = (uint8_t)(above - shift);
    }
    for (size_t i = 0; blanks && i < count; i++)
        cells[i] = blanks[i] ? 0 : cells[i];
    return highest <= item->side + shift;
}

/* ---- Rows ---- */

static bool convert_value(const vk_column_field *item, size_t row, uint8_t *cells) {
    const validoku_column *column = &item->column;
    size_t area = vk_area(item->dialect);
    if (vk_is_missing(column, row))
        return false;
    if (vk_has_numbers(column))
        return convert_numbers(item, row, 1, cells);
    return (size_t)(column->offsets[row + 1] - column->offsets[row]) == area &&
           validoku_text_to_numbers(item->dialect->rules, (const char *)column->data + column->offsets[row],
                                    cells) == area;
}

static bool is_plain(const vk_column_field *item, const vk_column_field *first) {
    return item->dialect && item->dialect->rules && !item->field.roles.rule_key &&
           item->dialect->layout.size == first->dialect->layout.size &&
           (vk_has_numbers(&item->column) ||
            (item->column.type == VALIDOKU_TEXTS && item->dialect->suits_kernels));
}

/* Its bytes are what a kernel takes. */
static bool are_cells(const vk_column_field *item) {
    const validoku_column *column = &item->column;
    const vk_options *options = item->dialect->options;
    return column->type == VALIDOKU_UNSIGNED && column->width == 1 &&
           column->stride == vk_area(item->dialect) && !column->missing && !column->blank_cells &&
           !options->offset && !options->alphabet.given && !options->blanks.given;
}

/* The kernel finds the bytes that are no cells, and leaves the others in the cache for the copy. Returns how
 * many rows come before the first such byte. */
static size_t check_in_place(const vk_column_field *item, size_t row, size_t end, uint8_t *statuses,
                             uint8_t *cells) {
    size_t area = vk_area(item->dialect), done = 0;
    for (size_t most = 16; row + done < end;
         most = vk_min(4 * most, 1024)) { /* so that no row is checked over and over */
        const uint8_t *numbers = vk_numbers_at(&item->column, row + done);
        size_t count = vk_min(most, end - row - done);
        bool any_failed = validoku_check_numbers(item->dialect->rules, numbers, area, count, statuses + done);
        const uint8_t *malformed = any_failed ? memchr(statuses + done, VALIDOKU_MALFORMED, count) : NULL;
        memcpy(cells + done * area, numbers, count * area);
        if (malformed)
            return (size_t)(malformed - statuses);
        done += count;
    }
    return done;
}

/* A stored solution comes last, and is no board of the record. It stands for all rules, so none is checked.
 */
static vk_template *make_model(const vk_columns *columns, vk_board_list *list) {
    if (!columns->count)
        return NULL;
    for (size_t i = 0; i < columns->count; i++)
        if (!is_plain(&columns->items[i], columns->items))
            return NULL;
    const vk_options *options = columns->items->dialect->options;
    bool has_solution = options->solution_field && columns->items[columns->count - 1].field.roles.is_map;
    size_t count = columns->count - has_solution, area = vk_area(columns->items->dialect);
    for (size_t i = 0; i < count; i++)
        if (columns->items[i].field.roles.is_map)
            return NULL;
    vk_board *boards = count && options->kept.count == has_solution
                           ? vk_arena_take(&list->strings, count * sizeof *boards)
                           : NULL;
    for (uint32_t i = 0; boards && i < count; i++)
        boards[i] = (vk_board){columns->items[i].dialect, columns->items[i].field.name,
                               .cells = i * (uint32_t)area, .kept = VK_NOWHERE};
    vk_template *model = boards ? vk_model_rows(list, boards, count) : NULL;
    if (model) {
        model->ends_in_solution = has_solution;
        model->cell_count = (uint32_t)(columns->count * area);
        model->is_checked = has_solution || (columns->count == 1 && are_cells(columns->items));
    }
    return model;
}

/* Returns how many rows it converted, which is all that it tried or none. */
static size_t convert_together(const vk_columns *columns, size_t row, size_t end, uint8_t *cells) {
    uint8_t own[4096];
    size_t area = vk_area(columns->items->dialect), rows = vk_min(end - row, sizeof own / area);
    for (size_t i = 0; i < columns->count; i++) {
        const vk_column_field *item = &columns->items[i];
        if (!vk_has_numbers(&item->column) || item->column.missing ||
            item->column.stride != area * item->column.width ||
            !convert_numbers(item, row, rows, columns->count == 1 ? cells : own))
            return 0;
        for (size_t k = 0; columns->count > 1 && k < rows; k++)
            memcpy(cells + (k * columns->count + i) * area, own + k * area, area);
    }
    return rows;
}

/* Returns how many rows come before the first that is not plain. */
static size_t convert_rows(const vk_columns *columns, size_t end, uint8_t *cells) {
    size_t row = columns->row, area = vk_area(columns->items->dialect);
    for (size_t more; row < end && (more = convert_together(columns, row, end, cells)); row += more)
        cells += more * columns->count * area;
    for (size_t i = 0; row < end && convert_value(&columns->items[i], row, cells); cells += area) {
        i = i + 1 < columns->count ? i + 1 : 0;
        row += !i;
    }
    return row - columns->row;
}

/* A solution that seems to have a blank may be written in 0 to F. */
static size_t count_full_solutions(const vk_template *model, size_t area, const uint8_t *cells, size_t rows) {
    size_t row = 0;
    while (row < rows && !memchr(cells + (row + 1) * model->cell_count - area, 0, area))
        row++;
    return row;
}

void vk_read_plain_rows(vk_columns *columns, vk_board_list *list, vk_template **model, size_t end) {
    *model = *model ? *model : make_model(columns, list);
    size_t most = end - columns->row;
    if (!*model || !VK_RESERVE(&list->store.cells, most * (*model)->cell_count) ||
        !VK_RESERVE(&list->statuses, most * columns->count))
        return;
    uint8_t *cells = list->store.cells.items + list->store.cells.count;
    uint8_t *statuses = list->statuses.items + list->statuses.count;
    size_t count = (*model)->is_checked && columns->count == 1
                       ? check_in_place(columns->items, columns->row, end, statuses, cells)
                       : convert_rows(columns, end, cells);
    if ((*model)->ends_in_solution) {
        count = count_full_solutions(*model, vk_area(columns->items->dialect), cells, count);
        memset(statuses, VALIDOKU_VALID, count * columns->count);
    }
    vk_commit_rows(list, *model, count);
    columns->row += count;
}
