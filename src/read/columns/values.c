/* Takes rows from their supplier, and finds the values in them. */
#include "read/columns/state.h"

#include <string.h>

size_t vk_cells_in_value(const validoku_column *column) {
    size_t count = 1;
    for (size_t i = 0; i < column->axes; i++)
        count *= column->shape[i];
    return count;
}

vk_number_type vk_type_of_column(const validoku_column *column) {
    return (vk_number_type){"iuf"[column->type - VALIDOKU_SIGNED], (uint8_t)column -> width,
                            __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__};
}

const uint8_t *vk_numbers_at(const validoku_column *column, size_t row) {
    return (const uint8_t *)column->data + row * column->stride;
}

const uint8_t *vk_blanks_at(const validoku_column *column, size_t row) {
    return column->blank_cells ? column->blank_cells + row * vk_cells_in_value(column) : NULL;
}

/* ---- Taking rows ---- */

static unsigned side_of_shape(const validoku_column *column, const vk_options *options) {
    unsigned least = vk_fixed_size(options) || options->regions ? 1 : 4;
    bool is_square = column->axes == 1 || (column->axes == 2 && column->shape[0] == column->shape[1]);
    return is_square ? vk_side_of(vk_cells_in_value(column), least, VALIDOKU_MAX_SIZE) : 0;
}

static const char *misuse_of(const validoku_column *column, size_t rows) {
    if (column->struct_size < sizeof *column || column->type > VALIDOKU_FLOATS ||
        (column->axes && !column->shape))
        return "a column lacks its struct_size, type or shape";
    if (vk_has_numbers(column)) {
        bool has_width = column->width == 2 || column->width == 4 || column->width == 8 ||
                         (column->width == 1 && column->type != VALIDOKU_FLOATS);
        return has_width && column->axes ? NULL : "a column of numbers lacks its width or shape";
    }
    bool is_ordered = column->offsets && column->offsets[0] >= 0;
    for (size_t row = 0; is_ordered && row < rows; row++)
        is_ordered = column->offsets[row] <= column->offsets[row + 1];
    return is_ordered ? NULL : "a column of texts lacks offsets that ascend";
}

bool vk_take_rows(vk_columns *columns, const vk_options *options, vk_arena *memory, validoku_error *error) {
    validoku_rows rows = {0};
    columns->row = columns->row_count = 0;
    if (!columns->source->supply(columns->source->context, &rows, error))
        return !error->kind && VK_REFUSE(error, "the rows could not be read");
    if (memory) {
        columns->items = vk_arena_take(memory, rows.column_count * sizeof *columns->items);
        columns->count = columns->items && rows.count ? rows.column_count : 0;
    }
    if (rows.count && rows.column_count != columns->count)
        return VK_MISUSE(error, "the rows have %zu columns, after %zu", rows.column_count, columns->count);
    for (size_t i = 0; rows.count && i < columns->count; i++) {
        const validoku_column *column =
            (const void *)((const char *)rows.columns + i * rows.columns->struct_size);
        vk_column_field *item = &columns->items[i];
        const char *misuse = misuse_of(column, rows.count);
        item->has_objects |= memory && !misuse && column->type == VALIDOKU_OBJECTS;
        if (misuse || item->has_objects != (column->type == VALIDOKU_OBJECTS))
            return VK_MISUSE(error, "%s", misuse ? misuse : "a column of objects must be one throughout");
        item->column = *column;
        item->side = side_of_shape(column, options);
    }
    columns->row_count = rows.count;
    return true;
}

/* ---- Copying ---- */

static void spell_numbers(const validoku_column *column, size_t row, vk_bytes *bytes) {
    const uint8_t *numbers = vk_numbers_at(column, row), *blanks = vk_blanks_at(column, row);
    bool has_rows = column->axes == 2;
    vk_arena words = {0};
    for (size_t i = 0, count = vk_cells_in_value(column); i < count; i++) {
        double number = vk_load_number(numbers + i * column->width, vk_type_of_column(column));
        const char *word = blanks && blanks[i] ? "null" : vk_arena_print(&words, "%.17g", number);
        const char *before = !i                                      ? (has_rows ? "[[" : "[")
                             : has_rows && i % column->shape[1] == 0 ? "],["
                                                                     : ",";
        vk_append_bytes(bytes, before, strlen(before));
        vk_append_bytes(bytes, word, strlen(word));
    }
    vk_append_bytes(bytes, "]]", 1 + has_rows);
    vk_arena_empty(&words);
}

void vk_copy_row(const vk_columns *columns, size_t row, vk_bytes *bytes, vk_texts *values) {
    values->count = 0;
    for (size_t i = 0; i < columns->count; i++) {
        const validoku_column *column = &columns->items[i].column;
        vk_roles roles = columns->items[i].field.roles;
        uint32_t start = (uint32_t)bytes->count;
        if (!vk_is_missing(column, row) && !vk_has_numbers(column))
            vk_append_bytes(
                bytes, (const uint8_t *)column->data + column->offsets[row],
                vk_min((size_t)(column->offsets[row + 1] - column->offsets[row]), VK_LONGEST_LINE + 1));
        else if (!vk_is_missing(column, row) && (roles.kept || roles.rule_key))
            spell_numbers(column, row, bytes);
        bool is_object = column->type == VALIDOKU_LISTS && bytes->count > start && bytes->items[start] == '{';
        VK_APPEND(values,
                  (vk_text){NULL, start, (uint32_t)bytes->count,
                            column->type == VALIDOKU_TEXTS || is_object ? VK_UNESCAPED : VK_JSON_ESCAPES});
        VK_APPEND(bytes, '\n');
    }
    for (size_t i = 0; i < values->count; i++)
        values->items[i].bytes = bytes->items;
}
