/* Turns rows into records, as a table's are. */
#include "read/columns/state.h"
#include "read/reply/reply.h"

enum { CELLS_IN_CHUNK = 256 << 10 };

/* Returns NULL, with the problem set, unless all the text is one value. */
static const vk_value *tree_of(vk_scan *scan, vk_json *json) {
    vk_empty_tree(&scan->tree);
    bool is_whole =
        vk_add_json(&scan->tree, json, NULL, false) && !vk_json_peek(json) && !vk_memory_is_short();
    return is_whole ? scan->tree.values.items : NULL;
}

/* ---- Values whose shape states their side ---- */

static const vk_dialect *dialect_of_numbers(vk_scan *scan, const vk_column_field *item) {
    vk_layout layout = vk_layout_of_numbers(scan->plan->options, item->side);
    layout.is_answer = item->field.roles.is_answer;
    return vk_dialect_for(vk_dialects_of(scan->finder), layout);
}

/* The dialect of such a value, or NULL with `fault` set. Rows show their own side, while cells in one list
 * may be a larger board cut short. */
static const vk_dialect *dialect_for_side(vk_scan *scan, const vk_column_field *item, vk_text value,
                                          const char **fault) {
    const vk_options *options = scan->plan->options;
    const vk_dialect *usual = item->field.dialect;
    unsigned side = item->side, expected = usual->layout.size;
    if (side != expected && item->column.axes == 1 && !options->any_size)
        *fault = vk_arena_print(scan->section.strings, VK_WRONG_SHAPE "%u cells, expected %u", side * side,
                                vk_area(usual));
    else if (side != expected && vk_fixed_size(options))
        *fault =
            vk_arena_print(scan->section.strings, VK_WRONG_SHAPE "a side of %u, expected %u", side, expected);
    else if (vk_has_numbers(&item->column))
        return dialect_of_numbers(scan, item);
    else if (side == expected)
        return usual;
    if (*fault)
        return NULL;
    vk_detection own = vk_detect_layout(scan->finder, &value, 1, side);
    const char *refusal = vk_refusal(&own, options);
    *fault = refusal ? vk_arena_print(scan->section.strings, "%s", refusal) : NULL;
    return refusal ? NULL : vk_dialect_for(vk_dialects_of(scan->finder), own.layout);
}

static void read_shaped(vk_scan *scan, vk_record *record, const vk_column_field *item, size_t row,
                        vk_text value) {
    const validoku_column *column = &item->column;
    vk_store *store = &scan->section.store;
    const char *fault = item->side ? NULL : VK_WRONG_SHAPE "its cells do not make a board";
    vk_field field = {.dialect = fault ? NULL : dialect_for_side(scan, item, value, &fault),
                      .holds_boards = true};
    vk_board *board = NULL;
    if (!field.dialect) {
        board = vk_add_malformed(store, value.start, fault ? fault : "out of memory", value.start);
    } else if (vk_has_numbers(column)) {
        board = vk_make_of_numbers(&scan->section, field.dialect, value.start, vk_numbers_at(column, row),
                                   vk_type_of_column(column), vk_blanks_at(column, row));
    } else {
        vk_json json = vk_json_in(value);
        const vk_value *list = column->type == VALIDOKU_LISTS ? tree_of(scan, &json) : NULL;
        vk_read_whole(scan, record, &field, item->field.name, list ? list : &(vk_value){value, .size = 1});
    }
    /* Among numbers that are no boards as a rule, only a whole one counts. */
    if (board && !board->dialect && item->field.is_known && !vk_expects_board(&item->field))
        store->boards.count--;
    else
        vk_join_record(scan, record, board, item->field.name);
    if (item->field.roles.is_puzzle)
        record->puzzle_dialect = field.dialect;
}

/* ---- Any value ---- */

static void read_object(vk_scan *scan, vk_record *record, const vk_field *root, vk_text text) {
    vk_json json = vk_json_in(text);
    const vk_value *object = tree_of(scan, &json);
    if (object && object->kind == VK_OBJECT)
        vk_read_into_record(scan, root, object, record);
    else
        vk_add_fault(scan, record, NULL, text.start,
                     vk_arena_print(scan->section.strings, VK_BAD_RECORD "%s",
                                    json.problem ? json.problem : "this is not a JSON object"),
                     text.start);
}

static void read_column(vk_scan *scan, vk_record *record, const vk_column_field *item, size_t row,
                        vk_text value) {
    const vk_field *field = &item->field;
    vk_store *store = &scan->section.store;
    size_t before = store->boards.count;
    if (vk_is_missing(&item->column, row)) {
        if (vk_expects_board(field))
            vk_add_fault(scan, record, field->name, value.start, "the board is missing", value.start);
        return;
    }
    vk_note_value(scan, record, field->roles, field->name, value);
    if (item->column.axes)
        vk_claim_text(&scan->section, value.start, value.end);
    vk_json json = vk_json_in(value);
    bool may_be_chat = field->roles.is_answer && !item->column.axes;
    bool is_odd_list = item->column.type == VALIDOKU_LISTS && vk_expects_board(field) &&
                       (may_be_chat || !vk_json_skip_grid(&json));
    const vk_value *tree = is_odd_list ? tree_of(scan, &json) : NULL;
    if (tree && vk_read_whole_puzzle(scan, record, field, field->name, tree))
        return;
    record->reply_is_json |= tree && field->roles.is_answer;
    if (tree && (field->roles.is_answer || (field->roles.is_puzzle && vk_is_chat(tree)))) {
        vk_claim_text(&scan->section, value.start, value.end);
        vk_read_text(scan, record, field, field->name, field->roles.is_answer ? value : vk_prompt_of(tree),
                     NULL);
    } else if (is_odd_list)
        vk_add_non_board(scan, record, field->name, value);
    else if (item->column.axes && field->dialect &&
             !(field->roles.is_answer && scan->plan->options->answer_tag))
        read_shaped(scan, record, item, row, value);
    else
        vk_read_text(scan, record, field, field->name, value, NULL);
    size_t count = store->boards.count - before;
    if (count > 1 && item->column.holds_boards && !field->roles.is_puzzle) {
        store->boards.count = before + 1;
        vk_reject(&store->boards.items[before],
                  vk_arena_print(scan->section.strings, "it holds %zu boards, and not one", count),
                  value.start);
    }
}

static void read_row(vk_columns *columns, vk_chunk *chunk) {
    vk_scan *scan = &chunk->scan;
    vk_bytes *bytes = &chunk->block.buffer;
    size_t row = columns->row++, start = bytes->count;
    vk_copy_row(columns, row, bytes, &scan->columns);
    if (vk_memory_is_short())
        return;
    chunk->boards.text = (vk_text){bytes->items, 0, (uint32_t)bytes->count, VK_UNESCAPED};
    vk_begin_section(&scan->section, vk_part(chunk->boards.text, (uint32_t)start, (uint32_t)bytes->count));
    vk_record record = vk_begin_record(scan, (uint32_t)start);
    for (size_t i = 0; i < columns->count; i++) {
        const vk_column_field *item = &columns->items[i];
        vk_text value = scan->columns.items[i];
        if (value.end - value.start > VK_LONGEST_LINE) {
            vk_claim_text(&scan->section, value.start, value.end);
            vk_add_fault(scan, &record, item->field.name, value.start,
                         "the text is longer than the limit of 16 MiB", value.start);
        } else if (!item->has_objects) {
            read_column(scan, &record, item, row, value);
        }
    }
    /* Answers among them take their side from the puzzle. */
    for (size_t i = 0; i < columns->count; i++) {
        vk_text value = scan->columns.items[i];
        if (columns->items[i].has_objects && !vk_is_missing(&columns->items[i].column, row) &&
            value.end - value.start <= VK_LONGEST_LINE)
            read_object(scan, &record, columns->members, value);
    }
    vk_end_record(scan, &record, (uint32_t)bytes->count,
                  columns->members->makes_record || !columns->members->has_boards);
    vk_commit(&chunk->boards, &scan->section, vk_unnamed_dialect(scan->plan), scan->plan->options);
}

/* ---- Chunks ---- */

static void choose_dialects(vk_columns *columns, vk_scan *scan) {
    for (vk_column_field *item = columns->items; item < columns->items + columns->count; item++) {
        const vk_dialect *usual = vk_expects_board(&item->field) ? item->field.dialect : NULL;
        if (item->field.roles.is_map && columns->items->dialect) {
            vk_layout layout = {columns->items->dialect->layout.size,
                                .symbols = scan->plan->options->alphabet.given ? VK_GIVEN : VK_DIGITS};
            usual = vk_dialect_for(vk_dialects_of(scan->finder), layout);
        }
        item->dialect = usual && (!item->column.axes || item->side == usual->layout.size) ? usual : NULL;
        if (item->dialect && vk_has_numbers(&item->column))
            item->dialect = dialect_of_numbers(scan, item);
    }
}

void vk_read_rows(vk_columns *columns, vk_chunk *chunk) {
    vk_scan *scan = &chunk->scan;
    const vk_options *options = scan->plan->options;
    scan->error_at = VK_NOWHERE;
    if (columns->row == columns->row_count && columns->row_count)
        vk_take_rows(columns, options, NULL, &scan->error);
    chunk->block.last = !columns->row_count;
    choose_dialects(columns, scan);
    size_t rows = CELLS_IN_CHUNK / vk_max(vk_area(scan->plan->dialect), 81) + 1,
           end = vk_min(columns->row_count, columns->row + rows);
    vk_template *model = NULL;
    while (columns->row < end && chunk->block.buffer.count < CELLS_IN_CHUNK * 4 && !vk_memory_is_short()) {
        if (!options->without_templates && !options->answer_tag)
            vk_read_plain_rows(columns, &chunk->boards, &model, end);
        if (columns->row < end)
            read_row(columns, chunk);
    }
    if (vk_memory_ran_out()) {
        vk_board_list_empty(&chunk->boards, chunk->boards.text);
        vk_fail_memory(&scan->error);
    }
}
