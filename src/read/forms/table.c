/* Reads the rows of a table. */
#include "read/forms/table.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_ID = 10, MOST_QUICK_MISSES = 8 };

#define EACH_BYTE UINT64_C(0x0101010101010101)

/* An id such as `#12`, or a spreadsheet's `#N/A`, starts a row and not a comment. */
static bool starts_row(vk_csv csv, vk_text text, uint32_t at) {
    uint32_t end = at + 1;
    while (end < text.end && end - at < LONGEST_ID && text.bytes[end] != csv.delimiter &&
           !vk_is_space(text.bytes[end]))
        end++;
    return end > at + 1 && end < text.end && csv.delimiter && text.bytes[end] == csv.delimiter &&
           (vk_is_digit(text.bytes[at + 1]) || vk_starts_with(vk_part(text, at, end), "#N/A") ||
            text.bytes[end - 1] == '!');
}

bool vk_is_table_remark(vk_csv csv, vk_text text, uint32_t at) {
    while (at < text.end && text.bytes[at] == ' ')
        at++;
    if (at < text.end && text.bytes[at] == '#')
        return !starts_row(csv, text, at);
    size_t strokes = 0;
    for (; at < text.end && vk_is_among(text.bytes[at], "-=+|: "); at++)
        strokes += vk_is_among(text.bytes[at], "-=");
    return strokes >= 3 && (at == text.end || vk_is_line_end(text.bytes[at]));
}

bool vk_is_empty_row(const vk_texts *values) {
    for (size_t i = 0; i < values->count; i++)
        if (vk_trimmed(values->items[i]).start < values->items[i].end)
            return false;
    return true;
}

vk_text vk_span_text(const vk_text *first, size_t span) {
    const vk_text *last = first + span - 1;
    return (vk_text){first->bytes, first->start - (first->escapes == VK_CSV_ESCAPES),
                     last->end + (last->escapes == VK_CSV_ESCAPES), VK_UNESCAPED};
}

/* ---- Rows of packed boards and short values, which is most rows ---- */

/* The top bit is set in the first byte that is below `limit`, and in none before it. */
static inline uint64_t bytes_below(uint64_t word, uint8_t limit) {
    return (word - EACH_BYTE * limit) & ~word & EACH_BYTE << 7;
}

/* The first quote, `stop` or control code up to CR, eight bytes at a time. Returns VK_NOWHERE near `end`. */
static inline uint32_t find_stop(const uint8_t *bytes, uint32_t at, uint32_t end, uint8_t stop) {
    for (uint64_t word; at + sizeof word <= end; at += (uint32_t)sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        word = le64toh(word);
        uint64_t stops = bytes_below(word, '\r' + 1) | bytes_below(word ^ EACH_BYTE * '"', 1) |
                         bytes_below(word ^ EACH_BYTE * stop, 1);
        if (stops)
            return at + (uint32_t)__builtin_ctzll(stops) / 8;
    }
    return VK_NOWHERE;
}

/* Returns where the value ends, which is before `limit`, or VK_NOWHERE. */
static inline uint32_t read_quick_value(const vk_table *table, const vk_field *field, vk_chunk *chunk,
                                        vk_record *record, uint32_t at, uint32_t limit) {
    const uint8_t *bytes = chunk->text.bytes;
    uint32_t quoted = bytes[at] == '"', start = at + quoted, end;
    if (vk_expects_board(field)) {
        end = start + vk_area(field->dialect);
        vk_entry *entry = end < limit ? vk_add_packed(chunk->found, field->dialect, bytes, start) : NULL;
        if (!entry)
            return VK_NOWHERE;
        entry->field = field->name;
    } else {
        end = find_stop(bytes, start, limit, quoted ? '"' : table->csv.delimiter);
        if (end == VK_NOWHERE || vk_is_worth_a_look(field, end - start))
            return VK_NOWHERE;
    }
    if (field->duties.kept)
        vk_keep(chunk, record, field->duties, vk_part(chunk->text, start, end));
    return quoted && (bytes[end] != '"' || end + 1 == limit) ? VK_NOWHERE : end + quoted;
}

/* Returns where the next row starts, or VK_NOWHERE. */
static inline uint32_t read_quick_values(const vk_table *table, vk_chunk *chunk, vk_record *record,
                                         uint32_t at, uint32_t limit) {
    const uint8_t *bytes = chunk->text.bytes;
    for (const vk_field *field = &table->columns->field;; field = field->next) {
        at = read_quick_value(table, field, chunk, record, at, limit);
        if (at == VK_NOWHERE)
            return at;
        if (!field->next)
            break;
        if (bytes[at] != table->csv.delimiter || ++at == limit)
            return VK_NOWHERE;
    }
    if (bytes[at] == '\r')
        return at + 1 + (at + 1 < limit && bytes[at + 1] == '\n');
    return bytes[at] == '\n' ? at + 1 : VK_NOWHERE;
}

/* Returns `at` if the row needs the general path. */
static inline uint32_t read_quick_row(const vk_table *table, vk_chunk *chunk, uint32_t at, uint32_t limit) {
    vk_found *found = chunk->found;
    uint8_t first = chunk->text.bytes[at];
    if ((first == '#' || first == ' ' || first == '-') &&
        vk_is_table_remark(table->csv, vk_part(chunk->text, at, limit), at))
        return at;
    vk_mark mark = vk_mark_of(found);
    vk_record record = vk_begin_record(chunk, at);
    uint32_t end = read_quick_values(table, chunk, &record, at, limit);
    if (found->entries.count == mark.entries)
        return at;
    if (end == VK_NOWHERE) {
        vk_undo_to(found, mark);
        return at;
    }
    for (vk_entry *entry = found->entries.items + mark.entries;
         entry < found->entries.items + found->entries.count; entry++) {
        entry->record = found->record_count;
        entry->record_start = at;
        entry->record_end = end;
        entry->kept = record.kept;
    }
    found->record_count++;
    if (chunk->lines.at == at)
        chunk->lines = (vk_cursor){end, {chunk->lines.place.line + 1, 1}};
    return end;
}

/* ---- Any row ---- */

/* A stray delimiter leaves two values that are no boards, but together nearly one. */
static bool is_split_board(const vk_field *field, const vk_text *value) {
    uint32_t area = vk_area(field->dialect), first = value[0].end - value[0].start;
    uint32_t second = value[1].end - value[1].start;
    return first != area && second != area && first + second + 1 >= area && first + second <= area + 1;
}

/* Text among the rows, such as a title or a total, is a row only if it could fill the table's columns. */
static bool is_title(const vk_table *table, vk_chunk *chunk, const vk_texts *values, vk_text line) {
    if ((table->header && vk_equals(line, table->header)) || vk_equals(line, "```"))
        return true;
    bool has_same_columns = values->count == table->column_count && table->csv.delimiter != VK_ANY_SEPARATOR;
    for (size_t i = 0; table->header && i < vk_min(values->count, table->column_count); i++)
        has_same_columns |= vk_expects_board(&table->columns[i].field);
    bool is_code = vk_is_among(line.bytes[line.start], "{}()[]");
    if (has_same_columns || !(vk_has_letter(line) || is_code) ||
        (values->count > 1 && table->csv.delimiter != VK_ANY_SEPARATOR))
        return false;
    const vk_dialect *dialect = table->extra.dialect;
    for (size_t i = 0; !dialect && i < table->column_count; i++)
        dialect = table->columns[i].field.dialect;
    vk_recognise(chunk->recogniser, &(vk_reading){line, dialect, VK_VALUE, .found = NULL});
    const vk_tally *tally = vk_last_tally(chunk->recogniser);
    return tally->line_boards + tally->grids + tally->malformed == 0 &&
           (values->count != table->column_count || !table->header);
}

/* What is left of a last row may be its id alone, which would pass for a title. */
static bool is_cut_row(const vk_table *table, vk_text line) {
    return table->header && table->column_count > 1 && !vk_is_line_end(line.bytes[line.end - 1]) &&
           !vk_contains(line, " ") && !vk_equals(line, "```");
}

static void add_misshapen(const vk_table *table, vk_chunk *chunk, vk_record *record, const vk_field *field,
                          const vk_texts *values, uint32_t at) {
    vk_found *found = chunk->found;
    size_t first_entry = found->entries.count;
    vk_add_malformed(found, at,
                     vk_arena_print(&found->strings, "the row has %zu field%s, expected %zu", values->count,
                                    values->count == 1 ? "" : "s", table->column_count),
                     values->items[values->count - 1].end);
    vk_claim(found, record, field->name, first_entry);
}

static void read_values(const vk_table *table, vk_chunk *chunk, vk_record *record, const vk_texts *values) {
    size_t next = 0;
    for (size_t i = 0; i < table->column_count; i++, next++) {
        const vk_column *column = &table->columns[i];
        const vk_field *field = &column->field;
        bool is_there = next < values->count && (!column->span || values->count == table->column_count);
        const vk_text *at_hand = &values->items[vk_min(next, values->count - 1)];
        if (!is_there) {
            if (vk_expects_board(field))
                add_misshapen(table, chunk, record, field, values,
                              column->span ? at_hand->start : at_hand->end);
            continue;
        }
        vk_text value = *at_hand;
        if (column->span)
            value = vk_span_text(at_hand, column->span);
        else if (vk_expects_board(field) && values->count - next > table->column_count - i &&
                 is_split_board(field, at_hand))
            value.end = values->items[++next].end;
        vk_keep(chunk, record, field->duties, *at_hand);
        vk_read_value(chunk, record, field, field->name, value);
    }
    for (; next < values->count; next++) {
        vk_text value = values->items[next];
        vk_field extra = {.dialect = table->extra.dialect};
        extra.duties.selected = extra.dialect && value.end - value.start == vk_area(extra.dialect);
        vk_read_value(chunk, record, &extra, NULL, value);
    }
}

/* No writer quotes a name such as `#top`. Its row has a board where the other rows have. */
static bool fills_columns(const vk_table *table, const vk_texts *values) {
    if (values->count != table->column_count || vk_expects_board(&table->columns->field))
        return false;
    for (size_t i = 1; i < values->count; i++) {
        const vk_column *column = &table->columns[i];
        vk_text value = column->span ? vk_span_text(values->items + i, column->span) : values->items[i];
        if (vk_expects_board(&column->field) && vk_is_worth_a_look(&column->field, value.end - value.start))
            return true;
    }
    return false;
}

static uint32_t read_row(const vk_table *table, vk_chunk *chunk, vk_text text, uint32_t at,
                         vk_texts *values) {
    uint64_t offset = chunk->base + at;
    if (table->header && offset == table->header_start)
        return table->body_start - chunk->base <= text.end ? (uint32_t)(table->body_start - chunk->base)
                                                           : VK_NOWHERE;
    bool is_remark = vk_is_table_remark(table->csv, text, at);
    if (is_remark && (!table->csv.delimiter || offset < table->body_start ||
                      vk_starts_with(vk_trimmed(vk_part(text, at, text.end)), "# ")))
        return vk_next_line(text, at);
    uint32_t end = vk_split_row(table->csv, text, !chunk->last, at, values);
    if (is_remark && end != VK_NOWHERE && !fills_columns(table, values))
        return vk_next_line(text, at);
    if (end == VK_NOWHERE || values->count == 0)
        return end;
    if (vk_is_empty_row(values)) {
        chunk->found->record_count += offset >= table->body_start;
    } else if (offset < table->body_start ||
               (!is_cut_row(table, vk_part(text, at, end)) &&
                is_title(table, chunk, values, vk_trimmed(vk_part(text, at, end))))) {
        VK_APPEND(&chunk->found->skipped, at);
    } else {
        vk_record record = vk_begin_record(chunk, at);
        read_values(table, chunk, &record, values);
        vk_end_record(chunk, &record, end, true);
    }
    return end;
}

static uint32_t parse_table(void *state, vk_chunk *chunk) {
    const vk_table *table = state;
    vk_text text = vk_whole_lines(chunk);
    vk_texts values = {0};
    bool may_be_quick =
        table->csv.delimiter != VK_ANY_SEPARATOR && !table->has_spans && !chunk->options->without_short_cuts;
    unsigned misses = 0;
    uint32_t at = text.start;
    while (at < text.end) {
        bool tries_quick =
            may_be_quick && misses < MOST_QUICK_MISSES && chunk->base + at >= table->body_start;
        uint32_t end = tries_quick ? read_quick_row(table, chunk, at, text.end) : at;
        misses = end == at ? misses + 1 : 0;
        if (end == at)
            end = read_row(table, chunk, text, at, &values);
        if (end == VK_NOWHERE)
            break;
        at = end;
    }
    free(values.items);
    return at;
}

const vk_form vk_table_form = {"csv", vk_open_table, parse_table, NULL};
