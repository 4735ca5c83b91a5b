/* Decides from the first rows which columns hold boards, and in what layout. */
#include "read/columns/state.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_IN_HEAD = 256, BYTES_IN_HEAD = 1 << 20, NUMBERS_IN_HEAD = 1 << 13 };

/* ---- Numbers ---- */

/* The fast path, for a column of boards with nothing missing. Returns no count for any other. */
static vk_number_counts count_small_numbers(const validoku_column *column, size_t rows) {
    uint8_t bytes[2 * NUMBERS_IN_HEAD], lowest = UINT8_MAX, highest = 0;
    size_t area = vk_max(vk_cells_in_value(column), 1);
    size_t count = area * vk_min(rows, (NUMBERS_IN_HEAD + area - 1) / area);
    if (!column->holds_boards || column->missing || column->blank_cells || count > sizeof bytes ||
        column->stride != vk_cells_in_value(column) * column->width || !column->stride ||
        !vk_narrow_numbers(vk_numbers_at(column, 0), vk_type_of_column(column), count, -1, bytes))
        return (vk_number_counts){0};
    for (size_t i = 0; i < count; i++) {
        lowest = bytes[i] < lowest ? bytes[i] : lowest;
        highest = bytes[i] > highest ? bytes[i] : highest;
    }
    uint16_t zeros = 0, highest_count = 0;
    for (size_t i = 0; i < count; i++) {
        zeros = (uint16_t)(zeros + (bytes[i] == 1));
        highest_count = (uint16_t)(highest_count + (bytes[i] == highest));
    }
    return (vk_number_counts){.count = count,
                              .zeros = zeros,
                              .highest_count = highest_count,
                              .lowest = lowest - 1,
                              .highest = highest - 1};
}

/* `cells` gets how many of them a board could have. */
static vk_number_counts count_numbers(const vk_column_field *item, const vk_dialect *dialect, size_t rows,
                                      size_t *cells) {
    const validoku_column *column = &item->column;
    vk_number_counts seen = {0};
    vk_number_type type = vk_type_of_column(column);
    size_t count = vk_cells_in_value(column);
    for (size_t row = 0; row < rows && seen.count < NUMBERS_IN_HEAD; row++) {
        const uint8_t *numbers = vk_numbers_at(column, row), *blanks = vk_blanks_at(column, row);
        for (size_t i = 0; !vk_is_missing(column, row) && i < count; i++) {
            seen.has_null |= blanks && blanks[i];
            if (blanks && blanks[i])
                continue;
            double number = vk_load_number(numbers + i * column->width, type);
            vk_count_number(&seen, number);
            *cells += !column->holds_boards && vk_cell_of(dialect, vk_symbol_of_real(number)) >= 0;
        }
    }
    return seen;
}

static bool refuse_shape(vk_detector *detector, const validoku_column *column, bool is_one_hot) {
    uint64_t shape[3] = {0};
    const char *text = "(N";
    for (size_t i = 0; i < column->axes; i++) {
        memmove(shape, shape + 1, sizeof shape - sizeof *shape);
        shape[2] = column->shape[i];
        text = vk_arena_print(detector->memory, "%s, %zu%s", text, column->shape[i],
                              i + 1 < column->axes ? "" : ")");
    }
    return is_one_hot ? vk_refuse_one_hot(detector, shape, VK_COUNT_OF(shape), text)
                      : vk_refuse_shape(detector, text);
}

static bool detect_numbers(vk_detector *detector, vk_column_field *item, size_t rows) {
    const validoku_column *column = &item->column;
    vk_field *field = &item->field;
    unsigned fixed = vk_fixed_size(detector->options), side = fixed ? fixed : item->side;
    vk_dialect dialect;
    vk_dialect_init(&dialect, vk_layout_of_numbers(detector->options, item->side), detector->options);
    size_t cells = 0;
    vk_number_counts seen = count_small_numbers(column, detector->options->without_templates ? 0 : rows);
    seen = seen.count ? seen : count_numbers(item, &dialect, rows, &cells);
    field->is_known = seen.count > 0;
    field->holds_boards = column->holds_boards || field->roles.is_selected ||
                          vk_is_named_as_boards(field->name) || (field->is_known && 2 * cells >= seen.count);
    if (!field->holds_boards || !vk_is_wanted(field->roles, detector->plan))
        return true;
    bool is_one_hot = seen.lowest == 0 && seen.highest == 1 && vk_cells_in_value(column) >= 64 &&
                      (!item->side || (item->side == 27 && column->axes == 1 && !fixed));
    if (is_one_hot || !item->side)
        return refuse_shape(detector, column, is_one_hot);
    return vk_detect_numbers(detector, side, side == item->side ? seen : (vk_number_counts){0},
                             field->roles.is_answer || vk_has_only_answers(detector->options),
                             &field->detection);
}

/* ---- Texts ---- */

/* The samples stand in `head` in the order of the rows and columns. */
static void sample_texts(vk_columns *columns, vk_bytes *head, vk_texts *objects) {
    vk_texts values = {0}, all = {0};
    for (size_t row = 0, filled = 0;
         row < columns->row_count && filled < ROWS_IN_HEAD && head->count < BYTES_IN_HEAD; row++) {
        size_t start = head->count;
        vk_copy_row(columns, row, head, &values);
        filled += head->count > start + columns->count;
        for (size_t i = 0; i < values.count; i++)
            VK_APPEND(&all, values.items[i]);
    }
    for (size_t i = 0; i < all.count && columns->count && !vk_memory_is_short(); i++) {
        vk_column_field *item = &columns->items[i % columns->count];
        vk_text value = all.items[i];
        value.bytes = head->items;
        if (item->has_objects && value.start < value.end)
            VK_APPEND(objects, value);
        else if (!vk_has_numbers(&item->column) && value.end - value.start <= VK_LONGEST_LINE)
            vk_add_sample(&item->field, value);
        item->field.first_sample = all.items[i % columns->count].start;
    }
    free(values.items);
    free(all.items);
}

static bool detect_fields(vk_detector *detector, vk_columns *columns, const vk_texts *objects) {
    vk_field *fields = NULL;
    for (size_t i = columns->count; i--;) {
        vk_column_field *item = &columns->items[i];
        item->field.stated_side = item->side;
        vk_detect_field(detector, &item->field);
        if (item->column.holds_boards && !item->field.detection.layout.size && !vk_has_numbers(&item->column))
            item->field.detection = vk_detect_layout(detector->finder, NULL, 0, item->side);
        item->field.holds_boards |= item->column.holds_boards;
        if (vk_has_numbers(&item->column) && !detector->error->kind)
            detect_numbers(detector, item, columns->row_count);
        item->field.next = fields;
        fields = item->has_objects ? fields : &item->field;
    }
    vk_sampler sampler = {detector, .fields = fields};
    if (!vk_begin_sampling(&sampler))
        return false;
    for (size_t i = 0; i < objects->count; i++) {
        vk_json json = vk_json_in(objects->items[i]);
        vk_empty_tree(&detector->scan->tree);
        vk_add_json(&detector->scan->tree, &json, NULL, true);
        vk_sample_tree(&sampler);
    }
    vk_choose_boards(&sampler, fields);
    columns->members = sampler.root;
    return !detector->error->kind && vk_plan_fields(detector, sampler.fields);
}

bool vk_detect_columns(vk_detector *detector, vk_columns *columns) {
    columns->source = detector->source;
    if (!vk_take_rows(columns, detector->options, detector->memory, detector->error))
        return false;
    bool has_texts = false;
    for (vk_column_field *item = columns->items; item < columns->items + columns->count; item++) {
        const char *name = item->has_objects ? NULL : item->column.name;
        item->field.name = name ? vk_arena_copy(detector->memory, name, strlen(name)) : NULL;
        if (name)
            vk_add_roles(&item->field.roles, detector->options, name);
        has_texts |= !vk_has_numbers(&item->column);
    }
    vk_bytes head = {0};
    vk_texts objects = {0};
    if (has_texts)
        sample_texts(columns, &head, &objects);
    for (size_t i = 0; !has_texts && i < columns->count; i++)
        columns->items[i].field.first_sample = (uint32_t)i;
    bool is_detected = detect_fields(detector, columns, &objects);
    free(head.items);
    free(objects.items);
    detector->plan->is_binary = true;
    detector->plan->advice =
        detector->plan->reads_only_selected ? "no column has a name that " VK_OPTION("field") " gives" : NULL;
    return is_detected;
}
