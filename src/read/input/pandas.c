/* By default pandas writes a table column by column: {"puzzle": {"0": ..., "1": ...}, "answer": {...}}. Where
 * the values of a row belong together, this gives it as a list of records. That takes all of it in memory. */
#include "read/input/json_syntax.h"
#include "read/input/source.h"

#include <stdlib.h>
#include <string.h>

enum { SNIFFED_BYTES = 1 << 10, MOST_BYTES = 1 << 30 };

typedef struct column {
    vk_text name;
    vk_json_items rows;
} column;

typedef VK_ARRAY(column) column_list;

typedef struct transposer {
    vk_stream stream;
    column_list columns;
    vk_bytes out;
    size_t used;
    bool has_rows, has_ended;
} transposer;

static void append(vk_bytes *out, const char *marks, vk_text text) {
    /* A string gets its quotes back. */
    uint32_t quotes = text.escapes != VK_UNESCAPED && vk_is_among(text.bytes[text.start - 1], "\"'");
    vk_append_bytes(out, marks, strlen(marks));
    vk_append_bytes(out, text.bytes + text.start - quotes, text.end - text.start + 2 * quotes);
}

static void write_row(transposer *self) {
    self->out.count = self->used = 0;
    for (size_t i = 0; i < self->columns.count && !self->has_ended; i++) {
        column *c = &self->columns.items[i];
        self->has_ended = !vk_next_item(&c->rows);
        if (self->has_ended)
            break;
        append(&self->out, i ? "," : self->has_rows ? ",\n{" : "[\n{", c->name);
        append(&self->out, ":", c->rows.value);
    }
    VK_APPEND(&self->out, self->has_ended ? ']' : '}');
    self->has_rows = true;
}

static size_t read_rows(vk_stream *stream, uint8_t *bytes, size_t room) {
    transposer *self = (transposer *)stream;
    if (self->used == self->out.count && !self->has_ended)
        write_row(self);
    size_t length = vk_min(room, self->out.count - self->used);
    if (length)
        memcpy(bytes, self->out.items + self->used, length);
    self->used += length;
    return length;
}

static void close_rows(vk_stream *stream) {
    free(((transposer *)stream)->columns.items);
    free(((transposer *)stream)->out.items);
}

static bool is_number(vk_text key) {
    return vk_json_number(key) != UINT64_MAX;
}

static bool have_same_rows(vk_json_items a, vk_json_items b) {
    bool has_a, has_b;
    do {
        has_a = vk_next_item(&a);
        has_b = vk_next_item(&b);
    } while (has_a && has_b && vk_is_same(a.key, b.key) && is_number(a.key));
    return !has_a && !has_b;
}

static bool list_columns(vk_text document, column_list *columns) {
    vk_json_items members = vk_items_of(document, '{');
    while (vk_next_item(&members)) {
        column next = {members.key, vk_items_of(members.value, '{')};
        if (vk_json_opener(members.value) != '{' ||
            (columns->count && !have_same_rows(columns->items->rows, next.rows)))
            return false;
        VK_APPEND(columns, next);
    }
    return !members.json.problem && !vk_json_peek(&members.json) && columns->count > 1;
}

/* Columns that are numbered, such as `0` or `r1c1`, are the cells of a board. */
static bool starts_cell_columns(vk_text name, vk_json json) {
    vk_text value;
    return name.start < name.end && vk_is_digit(name.bytes[name.end - 1]) && vk_json_scalar(&json, &value) &&
           (value.end - value.start <= strlen("null"));
}

static bool should_transpose(vk_text start, bool needs_rows) {
    vk_json json = vk_json_in(start);
    vk_json_level level;
    vk_text keys[2];
    for (size_t i = 0; i < VK_COUNT_OF(keys); i++)
        if (vk_json_peek(&json) != '{' || !vk_json_enter(&json, &level) ||
            !vk_json_next(&json, &level, &keys[i]))
            return false;
    return is_number(keys[1]) && (needs_rows || starts_cell_columns(keys[0], json));
}

bool vk_unwrap_pandas(vk_source *source, bool needs_rows) {
    if (!should_transpose(vk_without_byte_order_mark(vk_stream_peek(source->top, SNIFFED_BYTES)), needs_rows))
        return false;
    vk_text text = vk_stream_peek(source->top, MOST_BYTES);
    column_list columns = {0};
    bool is_table =
        text.end < MOST_BYTES && list_columns(vk_trimmed(vk_without_byte_order_mark(text)), &columns);
    transposer *self = is_table ? vk_source_push(source, sizeof *self, read_rows, close_rows) : NULL;
    if (self)
        self->columns = columns;
    else
        free(columns.items);
    return self != NULL;
}
