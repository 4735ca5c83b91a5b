/* Decides whether the head is a table, and finds its delimiter, its header and its columns of boards. */
#include "read/fields/cell_order.h"
#include "read/find/words.h"
#include "read/forms/forms.h"
#include "read/forms/table.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 256, MOST_TITLES = 32, SHORT_QUOTE = 1 << 16, LONGEST_NAME = 64, TOP_BYTES = 1 << 14 };

typedef struct row {
    uint32_t start, end;
    const vk_text *values;
    size_t count;
    bool remark;
    size_t filled; /* how many of its values are not empty */
} row;

typedef struct survey {
    vk_detector *detector;
    vk_text head;
    vk_table *table;
    vk_arena *scratch;
    row rows[MOST_ROWS], *rows_end;
    const row *header;
    const row *body; /* its first row */
} survey;

static bool is_full(const survey *s, const row *r) {
    return !r->remark && r->count == s->table->column_count;
}

/* ---- Rows ---- */

static void split_head(survey *s) {
    vk_texts values = {0};
    vk_csv *csv = &s->table->csv;
    bool has_long_quote = false;
    vk_arena_empty(s->scratch);
    s->rows_end = s->rows;
    csv->longest_quote = VK_LONGEST_LINE;
    for (uint32_t at = s->head.start, end; at < s->head.end && s->rows_end < s->rows + MOST_ROWS; at = end) {
        bool remark = vk_is_table_remark(*csv, s->head, at);
        /* Where values span lines, one that the head cuts off is no stray quote. */
        bool unfinished = has_long_quote && !remark && !s->detector->is_all;
        end = vk_split_row(*csv, remark ? vk_part(s->head, at, vk_next_line(s->head, at)) : s->head,
                           unfinished, at, &values);
        if (end == VK_NOWHERE)
            break;
        has_long_quote |= vk_next_line(s->head, at) < end;
        size_t size = values.count * sizeof *values.items;
        size_t filled = vk_count_filled(&values);
        vk_text *copy = filled ? vk_arena_take(s->scratch, size) : NULL;
        if (copy)
            *s->rows_end++ = (row){at, end, memcpy(copy, values.items, size), values.count, remark, filled};
    }
    csv->longest_quote = has_long_quote ? VK_LONGEST_LINE : SHORT_QUOTE;
    free(values.items);
}

/* Whole, damaged, or rounded by a spreadsheet. A name can come close to a board of letters, so that does not
 * count. */
static bool is_board(const survey *s, vk_text value) {
    size_t lower = 0;
    for (uint32_t at = value.start; at < value.end; at++)
        lower += value.bytes[at] - (unsigned)'a' < 26;
    bool is_sentence = 2 * lower > value.end - value.start && vk_contains(value, " ");
    if (value.end - value.start < VK_SMALLEST_BOARD || is_sentence)
        return vk_is_rounded(value);
    vk_detection detection = vk_detect_layout(s->detector->finder, &value, 1, 0);
    return detection.whole || (detection.close && !vk_has_letter(value));
}

/* The commonest number of values, and of equally common ones the first. Returns 0 unless most rows have
 * several. */
static size_t count_columns(const survey *s, size_t fewest) {
    size_t best = 0, most = 0, rows = 0, split = 0;
    bool is_past_titles = false;
    for (const row *r = s->rows; r < s->rows_end; r++) {
        size_t same = 0;
        for (const row *other = r; !r->remark && r->count != best && other < s->rows_end; other++)
            same += !other->remark && other->count == r->count;
        if (r->count >= fewest && same > most) {
            best = r->count;
            most = same;
        }
        is_past_titles = is_past_titles || (!r->remark && (r->count >= fewest || is_board(s, *r->values)));
        rows += !r->remark && is_past_titles;
        split += !r->remark && r->count >= fewest;
    }
    return split * 2 > rows ? best : 0;
}

/* ---- The header ---- */

static bool names_boards(vk_text name) {
    static const char *const words[] = {"uzzle", "oard", "uiz",   "olution", "uestion",
                                        "nswer", "rid",  "udoku", NULL};
    return vk_any_word(vk_contains, name, words);
}

/* A long value with many digits or dots is a board, or was one. */
static bool is_data(const survey *s, vk_text value, bool stands_alone) {
    size_t cells = 0;
    for (uint32_t at = value.start; at < value.end; at++)
        cells += vk_is_digit(value.bytes[at]) || vk_is_among(value.bytes[at], ".*");
    bool is_sentence = stands_alone && vk_has_letter(value) && vk_contains(value, " ");
    return (!is_sentence && (value.end - value.start > LONGEST_NAME || cells >= 7)) || is_board(s, value);
}

static bool is_data_row(const survey *s, const row *r) {
    for (size_t i = 0; i < r->count; i++)
        if (is_data(s, vk_trimmed(r->values[i]), r->count == 1))
            return true;
    return false;
}

/* pandas numbers the columns that have no names. */
static bool numbers_columns(const survey *s, const row *r) {
    size_t first = r->values->start == r->values->end;
    size_t from = first < r->count && vk_equals(r->values[first], "1");
    for (size_t i = first; i < r->count; i++)
        if (!vk_equals(r->values[i], vk_arena_print(s->scratch, "%zu", i - first + from)))
            return false;
    return first < r->count;
}

/* The same numbers, sorted as text: 0, 1, 10, 11. In any other order they could be a row of a grid. */
static bool has_sorted_numbers(const survey *s, const row *r) {
    size_t first = r->values->start == r->values->end;
    size_t from = first < r->count && vk_equals(r->values[first], "1");
    const char *before = "";
    for (size_t i = first; i < r->count; i++) {
        const char *name = vk_excerpt(s->scratch, r->values[i]);
        if (name[strspn(name, "0123456789")] || strcmp(before, name) >= 0 ||
            strtoul(name, NULL, 10) - from >= r->count - first)
            return false;
        before = name;
    }
    return r->count >= VK_SMALLEST_BOARD;
}

/* How much a row is like a header. Returns -1 for data, and 0 for a title. */
static int likeness_to_header(const survey *s, const row *r) {
    const vk_options *options = s->detector->options;
    int likeness = 0;
    size_t names = 0, numbers = 0;
    if (is_full(s, r) && (numbers_columns(s, r) || has_sorted_numbers(s, r)))
        return 4;
    for (const vk_text *value = r->values; value < r->values + r->count; value++) {
        vk_text name = vk_trimmed(*value);
        if (is_data(s, name, r->count == 1))
            return r->remark ? 0 : -1;
        bool is_word = vk_has_letter(name) && !vk_contains(name, " ");
        names += vk_has_letter(name);
        numbers += name.start < name.end && !vk_has_letter(name) && !vk_equals(name, "#");
        likeness += vk_has_letter(name) + is_word + (is_word && names_boards(name) ? 3 : 0);
        for (size_t i = 0; i < options->fields.count; i++)
            likeness += vk_equals(name, options->fields.items[i]) && is_word ? 8 : 0;
    }
    if (numbers > names && is_full(s, r))
        return -1;
    bool is_title = names == 1 && r->count > 1 && vk_has_letter(r->values[0]) && likeness < 5;
    bool is_comment = r->remark && (size_t)likeness < 2 * r->count;
    bool fits = r->count + 1 >= s->table->column_count && r->count <= s->table->column_count;
    return fits && !is_title && !is_comment ? likeness : 0;
}

static void find_header(survey *s) {
    int best = 0;
    s->header = NULL;
    for (s->body = s->rows; s->body < s->rows_end && s->body - s->rows < MOST_TITLES; s->body++) {
        int likeness = likeness_to_header(s, s->body);
        if (likeness < 0)
            break;
        /* R leaves the column of row names out of its header. */
        bool is_short = s->body->count < s->table->column_count;
        if (likeness > best && (!is_short || (s->body->count > 1 && s->table->csv.delimiter))) {
            best = likeness;
            s->header = s->body;
        }
    }
    s->body = s->header ? s->header + 1 : s->rows;
    s->table->header_start = s->header ? s->header->start : 0;
    s->table->body_start = s->header ? s->header->end : 0;
}

static void name_columns(survey *s) {
    vk_arena *memory = s->detector->memory;
    vk_table *table = s->table;
    size_t unnamed = s->header ? table->column_count - s->header->count : table->column_count;
    /* Where a header has numbers for names, those are what a number means. */
    bool goes_by_position =
        !s->header || !(numbers_columns(s, s->header) || has_sorted_numbers(s, s->header));
    if (s->header)
        table->header = vk_decoded(memory, vk_trimmed(vk_part(s->head, s->header->start, s->header->end)));
    for (size_t i = 0; i < table->column_count; i++) {
        vk_field *field = &table->columns[i].field;
        vk_text name = i < unnamed ? vk_part(s->head, 0, 0) : s->header->values[i - unnamed];
        name.start +=
            i == 0 && name.start + 1 < name.end && name.bytes[name.start] == '#' && s->header->remark;
        name = vk_trimmed(name);
        const char *number = vk_arena_print(memory, "%zu", i + 1);
        field->name = name.start < name.end ? vk_decoded(memory, name) : number;
        field->path = field->key = field->name;
        field->sibling = field->next = i + 1 < table->column_count ? &table->columns[i + 1].field : NULL;
        vk_add_roles(&field->roles, s->detector->options, field->name);
        if (goes_by_position)
            vk_add_roles(&field->roles, s->detector->options, number);
    }
}

/* ---- A column for each cell ---- */

/* Names such as `c0` to `c80` are believed, unless most values speak against them. */
static bool holds_cells(const survey *s, size_t column, bool has_name) {
    size_t rows = 0, cells = 0, rising = 0;
    long before = 0;
    for (const row *r = s->body; r < s->rows_end; r++) {
        /* The title above a grid in a sheet makes no column of names. */
        if (!is_full(s, r) || r->filled == 1)
            continue;
        vk_text value = vk_trimmed(r->values[column]);
        uint32_t length = value.end - value.start;
        bool is_float = length > 2 && vk_equals(vk_part(value, value.end - 2, value.end), ".0");
        long number = 0;
        for (uint32_t at = value.start; at < value.end && length < 4 && vk_is_digit(value.bytes[at]); at++)
            number = number * 10 + value.bytes[at] - '0';
        rising += rows++ && number == before + 1;
        before = number;
        cells += length - (is_float ? 2 : 0) <= 2;
    }
    bool is_index = column == 0 && rows >= 2 && rising == rows - 1;
    return cells * 10 >= rows * (has_name ? 5 : 9) && !is_index;
}

static void add_span(survey *s, size_t first, size_t span) {
    vk_column *column = &s->table->columns[first];
    unsigned side = vk_side_of(span, 4, VALIDOKU_MAX_SIZE);
    uint16_t *order = side ? vk_arena_take(s->detector->memory, span * sizeof *order) : NULL;
    const char **names = order ? vk_arena_take(s->scratch, span * sizeof *names) : NULL;
    for (size_t i = 0; names && i < span; i++)
        names[i] = column[i].field.name;
    bool has_order = names && vk_order_cells(names, side, order);
    for (size_t cell = 0; has_order && cell < span; cell++)
        column->order = order[cell] == cell ? column->order : order;
    column->span = span;
    column->has_unclear_order = side && !has_order;
    column->field.key = column->field.name =
        vk_arena_print(s->detector->memory, "%s..%s", column[has_order ? order[0] : 0].field.name,
                       column[has_order ? order[span - 1] : span - 1].field.name);
    vk_add_roles(&column->field.roles, s->detector->options, column->field.name);
}

/* Returns whether there are any. */
static bool find_spans(survey *s, bool by_stem) {
    bool has_spans = false;
    vk_table *table = s->table;
    const vk_text *names = s->header && s->header->count == table->column_count ? s->header->values : NULL;
    for (size_t first = 0, end; first < table->column_count; first = vk_max(end, first + 1)) {
        const char *stem = table->columns[first].field.name;
        for (end = first; end < table->column_count; end++) {
            const char *name = table->columns[end].field.name;
            if (!strpbrk(name, "0123456789") || !holds_cells(s, end, by_stem && names) ||
                (names && names[end].start == names[end].end) || (by_stem && !vk_share_stem(stem, name)))
                break;
        }
        /* With nothing beside the cells, these are lines of text, and may be the rows of a larger grid. */
        if (end - first == table->column_count && !s->header)
            return false;
        /* One board, or two side by side. */
        size_t count = end - first, span = vk_side_of(count, 4, UINT16_MAX) || count % 2 ? count : count / 2;
        for (size_t at = first; at < end && vk_side_of(span, 4, UINT16_MAX); at += span) {
            add_span(s, at, span);
            has_spans = true;
        }
    }
    return has_spans;
}

/* ---- Columns of boards ---- */

static bool detect_columns(survey *s) {
    vk_table *table = s->table;
    bool has_boards = false;
    vk_sampler sampler = {s->detector, table->root, .has_own_fields = true};
    *table->root = (vk_field){.path = "", .members = &table->columns->field, .makes_record = true};
    s->detector->plan->state = table;
    if (s->body < s->rows_end)
        vk_sample_records(&sampler, &vk_table_form, vk_part(s->head, s->body->start, s->rows_end[-1].end));
    vk_drop_samples(table->root);
    for (size_t i = 0; i < table->column_count; i++) {
        vk_column *column = &table->columns[i];
        vk_detect_field(s->detector, &column->field);
        vk_detection *detection = &column->field.detection;
        if (column->span) {
            column->field.holds_boards = detection->whole * 2 > detection->samples ||
                                         (detection->layout.size > 4 && column->field.holds_boards);
        }
        has_boards |= column->field.holds_boards;
    }
    /* With no other boards in sight, a header that names the cells is believed, however damaged the rows. */
    for (size_t i = 0; !has_boards && s->header && i < table->column_count; i++) {
        vk_field *field = &table->columns[i].field;
        if (!table->columns[i].span || !vk_has_letter(s->header->values[vk_min(i, s->header->count - 1)]))
            continue;
        unsigned side = vk_side_of(table->columns[i].span, 4, VALIDOKU_MAX_SIZE);
        field->detection =
            (vk_detection){{(uint8_t)side, .symbols = side > 9 ? VK_NUMBERS : VK_DIGITS}, .tally.score = 1};
        has_boards = field->holds_boards = side > 0;
    }
    return has_boards;
}

/* The brackets that the text opens, less those that it closes. */
static int count_open_brackets(vk_text value) {
    int open = 0;
    for (uint32_t at = value.start; value.escapes != VK_CSV_ESCAPES && at < value.end; at++)
        open += (int)vk_is_among(value.bytes[at], "([{") - (int)vk_is_among(value.bytes[at], ")]}");
    return open;
}

/* Its commas stand within brackets, which the first rows leave open, or most rows open in some value. */
static bool is_source_code(const survey *s) {
    size_t rows = 0, bracketed = 0;
    bool is_past_top = false;
    for (const row *r = s->rows; r < s->rows_end; r++) {
        int open = 0, most_open = 0;
        for (size_t i = 0; !r->remark && i < r->count; i++) {
            open += count_open_brackets(r->values[i]);
            most_open = open > most_open ? open : most_open;
        }
        if (open > 0 && !is_past_top && !(r->count > 1 && is_full(s, r) && s->header && r > s->header))
            return true;
        is_past_top = is_past_top || (r >= s->body && is_full(s, r) && (s->header || is_data_row(s, r)));
        rows += is_full(s, r);
        /* Neither a statement's end nor a comma in a line's comment is a delimiter. */
        vk_text first = *r->values;
        bool is_statement = vk_contains(first, "(") || vk_contains(first, "[") || vk_contains(first, "{");
        bracketed +=
            is_full(s, r) &&
            (most_open > 0 ||
             (first.escapes == VK_UNESCAPED &&
              (vk_contains(first, " #") || (is_statement && s->table->csv.delimiter == ';' && r->count == 2 &&
                                            vk_trimmed(r->values[1]).start == r->values[1].end))));
    }
    return bracketed * 2 > rows && !s->header;
}

/* The boards stand in statements, as in `add("53..7....");` or `grid = [...]`, under no name of theirs. */
static bool has_statements(const survey *s) {
    size_t values = 0, statements = 0;
    for (size_t i = 0; i < s->table->column_count; i++) {
        const vk_field *field = &s->table->columns[i].field;
        bool is_named =
            field->roles.is_selected || (vk_is_named_as_boards(field->name) && !strchr(field->name, ' '));
        for (const row *r = s->body; field->holds_boards && !s->table->columns[i].span && r < s->rows_end;
             r++) {
            vk_text value = is_full(s, r) ? vk_trimmed(r->values[i]) : (vk_text){0};
            if (value.end - value.start < VK_SMALLEST_BOARD || !is_data(s, value, false))
                continue;
            bool is_list = vk_starts_with(value, "[") && value.bytes[value.end - 1] == ']';
            values++;
            statements += !is_named && value.escapes == VK_UNESCAPED && !is_list &&
                          (vk_contains(value, "\"") || vk_contains(value, "'") || vk_contains(value, " =") ||
                           vk_contains(value, "("));
        }
    }
    return statements * 3 > values;
}

/* A single column is a table only under a name such as `puzzle`: any other word may be one title of many. */
static bool is_lone_column(const survey *s) {
    if (!s->header || s->table->column_count != 1)
        return false;
    vk_text name = vk_trimmed(*s->header->values);
    return name.bytes[name.start] >= 'a' && !vk_contains(name, " ") && !vk_contains(name, ":") &&
           names_boards(name);
}

static bool try_delimiter(survey *s, uint8_t delimiter, size_t fewest_columns) {
    vk_table *table = s->table;
    *table = (vk_table){.csv.delimiter = delimiter};
    if (fewest_columns > 1 && !memchr(s->head.bytes + s->head.start, delimiter, s->head.end - s->head.start))
        return false;
    split_head(s);
    table->column_count = count_columns(s, fewest_columns);
    if (!table->column_count)
        return false;
    find_header(s);
    if (delimiter && !s->detector->forced && is_source_code(s))
        return false;
    bool is_lone = fewest_columns == 1 && delimiter && !s->detector->forced;
    if (is_lone && !is_lone_column(s))
        return false;
    table->columns = vk_arena_take(s->detector->memory, table->column_count * sizeof *table->columns);
    table->root = vk_arena_take(s->detector->memory, sizeof *table->root);
    if (!table->columns || !table->root)
        return false;
    name_columns(s);
    bool has_spans = delimiter && table->column_count >= 16 && (find_spans(s, true) || find_spans(s, false));
    /* Uprights also frame grids, and those have no header over whole boards. */
    if (delimiter == '|' && (!s->header || has_spans))
        return false;
    bool has_boards = detect_columns(s);
    if (!delimiter && !s->header && table->columns->field.puzzle_count) /* these are lines of links */
        return false;
    if (delimiter && !s->detector->forced && has_statements(s))
        return false;
    if (is_lone)
        return has_boards &&
               table->columns->field.detection.whole * 2 > table->columns->field.detection.samples;
    for (size_t i = 0; s->header && i < table->column_count; i++)
        has_boards |= table->columns[i].field.roles.is_selected &&
                      vk_has_letter(s->header->values[vk_min(i, s->header->count - 1)]);
    return has_boards;
}

/* ---- Opening ---- */

static bool has_column(const vk_table *table, const char *name) {
    char *rest;
    unsigned long number = strtoul(name, &rest, 10);
    for (size_t i = 0; i < table->column_count; i++)
        if (strcmp(table->columns[i].field.name, name) == 0)
            return true;
    return vk_is_digit((uint8_t)*name) && *name != '0' && !*rest && number <= table->column_count;
}

static bool has_columns(vk_detector *detector, const vk_table *table, const vk_names *names) {
    for (size_t i = 0; i < names->count; i++) {
        if (has_column(table, names->items[i]))
            continue;
        if (table->header)
            return VK_MISUSE(detector->error, "there is no column '%s' in the header: %s", names->items[i],
                             table->header);
        return VK_MISUSE(detector->error,
                         "there is no column '%s'; with no header, they are numbered 1 to %zu",
                         names->items[i], table->column_count);
    }
    return true;
}

/* The bytes of a value for each board in it. A wrong delimiter leaves other fields stuck to the boards. */
static size_t looseness(const vk_table *table) {
    size_t bytes = 0, boards = 0;
    for (const vk_field *field = &table->columns->field; field; field = field->next) {
        const vk_tally *tally = &field->detection.tally;
        bytes += field->holds_boards ? field->sample_bytes : 0;
        boards += field->holds_boards ? vk_whole_boards(tally) + tally->close : 0;
    }
    return boards ? 16 * bytes / boards : SIZE_MAX;
}

static bool find_table(survey *s) {
    const vk_options *options = s->detector->options;
    bool is_text = options->input_format && strcmp(options->input_format, "text") == 0;
    vk_table best = {0};
    for (const char *next = VK_DELIMITERS; *next && !is_text; next++)
        if (try_delimiter(s, (uint8_t)*next, 2) && (!best.columns || looseness(s->table) < looseness(&best)))
            best = *s->table;
    *s->table = best;
    bool may_have_name = vk_has_letter(vk_part(s->head, s->head.start, vk_line_end(s->head, s->head.start)));
    if (best.columns || (!is_text && (s->detector->forced || may_have_name) && try_delimiter(s, ',', 1)))
        return true;
    return vk_needs_fields(options) && try_delimiter(s, VK_ANY_SEPARATOR, 1);
}

static bool has_clear_orders(vk_detector *detector, const vk_table *table) {
    for (const vk_column *column = table->columns; column < table->columns + table->column_count; column++)
        if (column->has_unclear_order && vk_expects_board(&column->field))
            return VK_REFUSE(detector->error,
                             "the names of the columns %s do not tell which cell each holds; number them "
                             "with no repeat or hole, as c0, c1, c2 or r1c1, r1c2",
                             column->field.name);
    return true;
}

bool vk_detect_table(vk_detector *detector) {
    const vk_options *options = detector->options;
    vk_dialect usual;
    vk_dialect_init(&usual, (vk_layout){.size = 9}, options);
    vk_text head = vk_head_lines(detector),
            top = vk_part(head, head.start, (uint32_t)vk_min(head.end, head.start + TOP_BYTES));
    detector->is_mostly_prose = vk_is_mostly_prose(&usual, top);
    if (detector->is_mostly_prose && !detector->forced && !vk_names_fields(options) &&
        !vk_pairs_fields(options) && !names_boards(vk_part(top, top.start, vk_line_end(top, top.start))))
        return false;
    vk_arena scratch = {0};
    survey s = {detector, vk_head_lines(detector), vk_arena_take(detector->memory, sizeof(vk_table)),
                .scratch = &scratch};
    bool found = s.table && find_table(&s);
    vk_arena_empty(&scratch);
    if (!found || !has_columns(detector, s.table, &options->fields) ||
        (!vk_is_one_of_two(options) && !has_columns(detector, s.table, &options->kept)))
        return false;
    vk_plan *plan = detector->plan;
    plan->state = s.table;
    plan->root = s.table->root;
    vk_go_by_lines(plan);
    plan->header_end = (uint32_t)vk_max(s.table->body_start, detector->head.start);
    return vk_plan_fields(detector, &s.table->columns->field) && has_clear_orders(detector, s.table);
}
