/* Reads the rows of a table. */
#include "read/forms/table.h"
#include "read/find/words.h"
#include "read/forms/forms.h"

#include <string.h>

enum { LONGEST_ID = 10 };

/* An id such as `#12`, or a spreadsheet's `#N/A`, starts a row and not a comment. */
static bool starts_row(vk_csv csv, vk_text text, uint32_t at) {
    uint32_t end = at + 1;
    while (end < text.end && end - at < LONGEST_ID && text.bytes[end] != csv.delimiter &&
           !vk_is_space(text.bytes[end]))
        end++;
    bool is_error = vk_equals(vk_part(text, at, end), "#N/A") || vk_is_among(text.bytes[end - 1], "!?");
    if (end == text.end || vk_is_line_end(text.bytes[end]))
        return is_error && csv.delimiter;
    return end > at + 1 && csv.delimiter && text.bytes[end] == csv.delimiter &&
           (is_error || vk_is_digit(text.bytes[at + 1]));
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

size_t vk_count_filled(const vk_texts *values) {
    size_t filled = 0;
    for (size_t i = 0; i < values->count; i++)
        filled += vk_trimmed(values->items[i]).start < values->items[i].end;
    return filled;
}

/* The value of a column, or all the cells of its span with the delimiters and quotes between them. */
static vk_text column_text(const vk_column *column, const vk_text *first) {
    if (!column->span)
        return *first;
    const vk_text *last = first + column->span - 1;
    return (vk_text){first->bytes, first->start - (first->escapes == VK_CSV_ESCAPES),
                     last->end + (last->escapes == VK_CSV_ESCAPES), VK_UNESCAPED};
}

/* ---- Labels ---- */

/* It cannot make its row a comment. */
static bool may_start_row(const vk_dialect *dialect, const uint8_t *value, uint32_t length) {
    (void)dialect;
    return !length || (*value != '#' && *value != ' ');
}

static bool is_word(const vk_dialect *dialect, const uint8_t *value, uint32_t length) {
    return length && may_start_row(dialect, value, length);
}

static const vk_label_rule *rule_for(const vk_table *table, size_t column, vk_text value) {
    static const char delimiters[] = VK_DELIMITERS;
    static const vk_label_rule quoted = {"\"", NULL}, word = {"\" ,;:|", is_word};
    static const vk_label_rule first[] = {
        {"\"", may_start_row}, {"\",", may_start_row}, {"\";", may_start_row}, {"\"|", may_start_row}};
    static const vk_label_rule later[] = {{"\"", NULL}, {"\",", NULL}, {"\";", NULL}, {"\"|", NULL}};
    if (value.escapes == VK_CSV_ESCAPES)
        return &quoted;
    if (table->csv.delimiter == VK_ANY_SEPARATOR)
        return &word;
    return (column ? later : first) + (strchr(delimiters, table->csv.delimiter) - delimiters);
}

/* ---- Rows ---- */

/* A stray delimiter leaves two values that are no boards, but together nearly one. */
static bool is_split_board(const vk_field *field, const vk_text *value) {
    uint32_t area = vk_area(field->dialect), first = value[0].end - value[0].start;
    uint32_t second = value[1].end - value[1].start;
    return first != area && second != area && first + second + 1 >= area && first + second <= area + 1;
}

/* Text among the rows, such as a title or a total, is a row only if it could fill the table's columns. */
static bool is_title(const vk_table *table, vk_scan *scan, vk_text line) {
    size_t count = scan->columns.count;
    if ((table->header && vk_equals(line, table->header)) || vk_equals(line, "```"))
        return true;
    if (scan->is_first && table->column_count > 1 && line.end - line.start <= 7 && vk_is_all_digits(line))
        return true; /* it counts the boards */
    bool is_delimited = table->csv.delimiter != VK_ANY_SEPARATOR;
    if (is_delimited ? count > 1 || count == table->column_count
                     : count == table->column_count && table->header)
        return false;
    for (size_t i = 0; table->header && i < vk_min(count, table->column_count); i++)
        if (vk_expects_board(&table->columns[i].field))
            return false;
    return (vk_has_letter(line) || vk_is_among(line.bytes[line.start], "{}()[]")) &&
           !vk_find_run(scan->plan->dialect, line, VK_FEWEST_IN_RUN, NULL);
}

/* What is left of a last row may be its id alone, which would pass for a title. */
static bool is_cut_row(const vk_table *table, vk_text line) {
    return table->header && table->column_count > 1 && !vk_is_line_end(line.bytes[line.end - 1]) &&
           !vk_contains(line, " ") && !vk_equals(line, "```");
}

static void add_missing(const vk_table *table, vk_scan *scan, const vk_column *column, vk_text at_hand) {
    const vk_texts *values = &scan->columns;
    const char *fault =
        vk_arena_print(scan->section.strings, VK_BAD_RECORD "the row has %zu field%s, expected %zu",
                       values->count, values->count == 1 ? "" : "s", table->column_count);
    vk_text rest =
        vk_part(at_hand, column->span ? at_hand.start : at_hand.end, values->items[values->count - 1].end);
    vk_add_value(&scan->tree, (vk_value){rest, column->field.key, .fault = fault, .kind = VK_FAULT});
}

static void add_span(vk_tree *tree, const vk_column *column, const vk_text *cells) {
    vk_text all = column_text(column, cells);
    size_t span =
        vk_add_value(tree, (vk_value){all, column->field.key, .order = column->order, .kind = VK_CELLS});
    for (size_t i = 0; i < column->span; i++)
        vk_add_value(tree, (vk_value){.text = cells[i]});
    vk_close_value(tree, span, all.end);
}

/* The row is an object with a value for each column. Values past the last column have no name. */
static void add_row(const vk_table *table, vk_scan *scan) {
    const vk_texts *values = &scan->columns;
    vk_tree *tree = &scan->tree;
    size_t row = vk_add_value(tree, (vk_value){scan->section.text, .kind = VK_OBJECT}), next = 0,
           span_end = 0;
    for (size_t i = 0; i < table->column_count; i++, next++) {
        const vk_column *column = &table->columns[i];
        const vk_field *field = &column->field;
        const vk_text *at_hand = &values->items[vk_min(next, values->count - 1)];
        vk_text value = *at_hand;
        span_end = column->span && vk_expects_board(field) ? i + column->span : span_end;
        if (next >= values->count || (column->span && values->count != table->column_count)) {
            if (vk_expects_board(field))
                add_missing(table, scan, column, value);
            continue;
        }
        /* A quote that is taken for a stray may be closed on a later row. */
        scan->section.is_irregular |=
            value.escapes == VK_UNESCAPED && table->csv.delimiter && vk_starts_with(vk_trimmed(value), "\"");
        if (!column->span && vk_expects_board(field) && values->count - next > table->column_count - i &&
            is_split_board(field, at_hand))
            value.end = values->items[++next].end;
        if (column->span)
            add_span(tree, column, at_hand);
        else if (i >= span_end || field->roles.kept)
            vk_add_value(
                tree, (vk_value){value, field->key, .rule = i < span_end ? NULL : rule_for(table, i, value)});
    }
    for (; next < values->count && !(span_end && values->count != table->column_count); next++)
        vk_add_value(tree, (vk_value){.text = values->items[next]});
    vk_close_value(tree, row, scan->section.text.end);
}

/* No writer quotes a name such as `#top`. Its row has a board where the other rows have. */
static bool fills_columns(const vk_table *table, const vk_texts *values) {
    if (values->count != table->column_count || vk_expects_board(&table->columns->field))
        return false;
    for (size_t i = 1; i < values->count; i++) {
        const vk_column *column = &table->columns[i];
        vk_text value = column_text(column, values->items + i);
        if (vk_expects_board(&column->field) &&
            2 * (value.end - value.start) >= vk_area(column->field.dialect))
            return true;
    }
    return false;
}

/* With a board in the first column, a `#` may stand in place of its first cell. */
static bool is_remark(const vk_table *table, const vk_scan *scan, vk_text text) {
    const vk_field *first = &table->columns->field;
    if (!vk_is_table_remark(table->csv, text, text.start))
        return false;
    vk_text line = vk_trimmed(vk_part(text, text.start, vk_line_end(text, text.start)));
    return !(scan->base + text.start >= table->body_start && vk_expects_board(first) &&
             vk_starts_with(line, "#") &&
             !vk_is_comment(first->dialect, vk_part(line, line.start + 1, line.end)));
}

static bool pass_over(vk_section *section, uint32_t end) {
    section->text.end = end;
    vk_claim_text(section, section->text.start, end);
    return true;
}

static bool next_row(vk_scan *scan) {
    const vk_table *table = scan->plan->state;
    vk_section *section = &scan->section;
    vk_text text = section->text;
    vk_texts *values = &scan->columns;
    uint64_t offset = scan->base + text.start;
    if (text.start == text.end)
        return false;
    if (table->header && offset == table->header_start)
        return table->body_start - scan->base <= text.end &&
               pass_over(section, (uint32_t)(table->body_start - scan->base));
    bool may_be_remark = is_remark(table, scan, text);
    if (may_be_remark &&
        (!table->csv.delimiter || offset < table->body_start || vk_starts_with(vk_trimmed(text), "# ")))
        return pass_over(section, vk_next_line(text, text.start));
    uint32_t end = vk_split_row(table->csv, text, !scan->is_last, text.start, values);
    if (end == VK_NOWHERE)
        return false;
    if (may_be_remark && !fills_columns(table, values))
        return pass_over(section, vk_next_line(text, text.start));
    section->text.end = end;
    /* With one column, quotes around nothing are how pandas writes a missing value. */
    bool is_missing =
        values->count == 1 && table->column_count == 1 && values->items->escapes == VK_CSV_ESCAPES;
    if (!vk_count_filled(values) && !is_missing)
        section->record_count = values->count && offset >= table->body_start;
    else if (scan->is_sample
                 ? values->count != table->column_count
                 : offset < table->body_start || (!is_cut_row(table, section->text) &&
                                                  is_title(table, scan, vk_trimmed(section->text))))
        VK_APPEND(&section->skipped, text.start);
    else
        add_row(table, scan);
    return true;
}

const vk_form vk_table_form = {"csv", vk_detect_table, .next_record = next_row};
