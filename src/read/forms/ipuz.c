/* ipuz, a JSON form that states its own rules, which ipuz_rules.c reads. */
#include "read/forms/ipuz.h"

#include "read/find/make.h"
#include "read/forms/forms.h"

#include <stdlib.h>

static const char *const board_keys[] = {"puzzle", "saved", "solution", NULL};

/* ---- Boards ---- */

/* A cell may be an object, with its value under one of a few keys and a style that may state a rule. */
static vk_text value_of_cell(vk_ipuz *p, vk_text cell) {
    static const char *const keys[] = {"given", "value", "guess", "cell"};
    if (!p->scan->error.kind)
        vk_check_ipuz_style(p, cell, true);
    for (size_t i = 0; i < VK_COUNT_OF(keys); i++)
        if (vk_json_member(cell, keys[i], &cell))
            return cell;
    return vk_json_opener(cell) == '{' ? vk_part(cell, cell.start, cell.start) : cell;
}

/* A saved game lists the player's notes for a cell that is still blank. */
static vk_text without_notes(vk_text cell) {
    return vk_json_opener(cell) == '[' ? vk_part(cell, cell.start, cell.start) : cell;
}

/* Returns a fault, or NULL. */
static const char *read_cells(vk_ipuz *p, vk_text board, size_t side, bool has_notes, vk_texts *cells) {
    bool has_rows = vk_json_opener(board) == '[', is_square = side > 0;
    for (vk_json_items rows = vk_items_of(board, '['); has_rows && vk_next_item(&rows);) {
        size_t before = cells->count;
        has_rows = vk_json_opener(rows.value) == '[';
        for (vk_json_items columns = vk_items_of(rows.value, '['); vk_next_item(&columns);) {
            if (cells->count > (size_t)VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE)
                return "the board is past the limit of a side, which is 255";
            vk_text cell = value_of_cell(p, columns.value);
            VK_APPEND(cells, has_notes ? without_notes(cell) : cell);
        }
        is_square &= cells->count - before == side;
    }
    if (!has_rows)
        return "this is not an array of rows";
    return is_square ? NULL : VK_WRONG_SHAPE "the rows do not make a square";
}

/* ---- `empty` may be a symbol too, as its default of 0 is in a hexadecimal charset ---- */

typedef enum empty_meaning { BLANK, BLANK_IF_QUOTED_ALIKE, SYMBOL, UNCLEAR } empty_meaning;

static bool is_quoted_alike(vk_text a, vk_text b) {
    return vk_is_among(a.bytes[a.start - 1], "\"'") == vk_is_among(b.bytes[b.start - 1], "\"'");
}

static empty_meaning meaning_of_empty(vk_text empty, const vk_dialect *dialect, const vk_texts *cells) {
    if (empty.end - empty.start != 1 || vk_cell_of_word(dialect, empty) <= 0)
        return BLANK;
    size_t alike = 0, unlike = 0, digits_alike = 0, other_blanks = 0;
    for (const vk_text *cell = cells->items; cell < cells->items + cells->count; cell++) {
        if (vk_is_same(*cell, empty))
            ++*(is_quoted_alike(*cell, empty) ? &alike : &unlike);
        else if (cell->start == cell->end) /* "", unless it is what is left of notes or a style */
            other_blanks += !vk_json_closer(cell->bytes[cell->start]);
        else if (vk_cell_of_word(dialect, *cell) == 0)
            other_blanks++;
        else
            digits_alike += vk_is_digit(cell->bytes[cell->start]) && is_quoted_alike(*cell, empty);
    }
    if (alike && (unlike || !digits_alike))
        return BLANK_IF_QUOTED_ALIKE;
    return other_blanks || alike + unlike <= dialect->layout.size ? SYMBOL : UNCLEAR;
}

static vk_board *add_board(vk_ipuz *p, vk_text rows, bool has_notes) {
    vk_store *store = &p->scan->section.store;
    vk_arena *strings = p->scan->section.strings;
    vk_texts *cells = &p->scan->columns;
    size_t side = vk_count_items(rows, '[');
    cells->count = 0;
    const char *fault = read_cells(p, rows, side, has_notes, cells);
    if (fault)
        return vk_add_malformed(store, rows.start, fault, rows.start);
    uint32_t at = cells->items->start;
    unsigned fixed = vk_fixed_size(&p->options);
    if (fixed && fixed != side)
        return vk_add_malformed(store, at, vk_arena_print(strings, "%zu rows, expected %u", side, fixed), at);
    vk_layout layout = {.size = (uint8_t)side, .symbols = p->options.alphabet.count ? VK_GIVEN : VK_NUMBERS};
    const vk_dialect *dialect = vk_dialect_for(&p->dialects, layout);
    empty_meaning meaning = dialect ? meaning_of_empty(p->empty, dialect, cells) : BLANK;
    if (meaning == UNCLEAR)
        return vk_add_malformed(
            store, at,
            vk_arena_print(strings,
                           "'%s' is both a value and the mark of a blank; give the file another 'empty'",
                           vk_excerpt(strings, p->empty)),
            at);
    vk_cell *made = dialect ? vk_allocate(cells->count * sizeof *made) : NULL;
    for (size_t i = 0; made && i < cells->count; i++) {
        vk_text cell = cells->items[i];
        bool is_empty = vk_is_same(cell, p->empty) && meaning != SYMBOL &&
                        (meaning == BLANK || is_quoted_alike(cell, p->empty));
        made[i] = (vk_cell){cell.start, cell.end,
                            .symbol = is_empty || cell.start == cell.end ? VK_EMPTY_SYMBOL
                                                                         : vk_symbol_of_word(cell)};
    }
    rows.escapes = VK_JSON_ESCAPES;
    vk_board *board = made ? vk_make_board(&p->scan->section, dialect,
                                           &(vk_candidate){rows, made, .count = (uint32_t)cells->count})
                           : NULL;
    free(made);
    return board;
}

static void read_member(vk_ipuz *p, vk_record *record, vk_text key, vk_text value) {
    const char *name = vk_decoded(p->scan->section.strings, key);
    vk_roles roles = {0};
    vk_add_roles(&roles, &p->options, name);
    roles.rule_key = VK_NO_RULE_KEY; /* the format has its own */
    vk_note_value(p->scan, record, roles, name, value);
    if (p->options.fields.count ? roles.is_selected
                                : vk_any_word(vk_equals, key, board_keys) && !vk_json_is_unset(value))
        vk_join_record(p->scan, record, add_board(p, value, vk_equals(key, "saved")), name);
}

/* ---- The form ---- */

/* The object may stand in a call, such as `ipuz(...)`. */
static vk_text unwrapped(vk_text text) {
    text = vk_trimmed(text);
    vk_text rest = text;
    while (rest.start < rest.end && vk_is_letter(rest.bytes[rest.start]))
        rest.start++;
    rest = vk_trimmed(rest);
    return vk_starts_with(rest, "(") ? vk_trimmed(vk_part(rest, rest.start + 1, rest.end)) : text;
}

/* How many rows the first board has, or 0 if that is no side. */
static unsigned side_of_boards(vk_text object) {
    size_t side = 0;
    vk_text board;
    for (const char *const *key = board_keys; *key && !side; key++)
        side = vk_json_member(object, *key, &board) ? vk_count_items(board, '[') : 0;
    return side <= VALIDOKU_MAX_SIZE ? (unsigned)side : 0;
}

/* Each key is known to the format or refused, so all of the file is claimed. */
static bool parse_ipuz(vk_scan *scan) {
    vk_ipuz *p = scan->plan->state;
    vk_text text = scan->section.text, object = unwrapped(text);
    if (!scan->is_last || text.start == text.end)
        return false;
    vk_claim_text(&scan->section, text.start, text.end);
    vk_json json = vk_json_in(object);
    if (vk_json_value(&json, &object)) {
        json.at += vk_json_peek(&json) == ')';
        json.at += vk_json_peek(&json) == ';';
        if (vk_json_peek(&json))
            vk_json_fail(&json, "more follows the puzzle, but an ipuz file holds only one");
    }
    if (json.problem) {
        scan->error_at = json.at;
        return VK_REFUSE(&scan->error, "%s", json.problem);
    }
    p->scan = scan;
    p->side = side_of_boards(object);
    if (!vk_read_ipuz_rules(p, object))
        return false;
    vk_record record = vk_begin_record(scan, object.start);
    for (vk_json_items members = vk_items_of(object, '{'); vk_next_item(&members);)
        read_member(p, &record, members.key, members.value);
    vk_end_record(scan, &record, object.end, true);
    return !scan->error.kind;
}

static bool mentions_ipuz(vk_text head, const char *key) {
    vk_text value;
    return vk_json_member(unwrapped(head), key, &value) && vk_contains(value, "ipuz.org");
}

static bool detect_ipuz(vk_detector *detector) {
    if (!mentions_ipuz(detector->head, "kind") && !mentions_ipuz(detector->head, "version"))
        return false;
    vk_ipuz *p = detector->plan->state = vk_arena_take(detector->memory, sizeof *p);
    if (!p)
        return vk_fail_memory(detector->error);
    p->options = *detector->options;
    p->empty = (vk_text){(const uint8_t *)":0", 1, 2, VK_JSON_ESCAPES}; /* the default, which has no quotes */
    p->dialects = (vk_dialects){.options = &p->options, .lock = VK_NEW_MUTEX};
    return true;
}

static void close_ipuz(void *state) {
    vk_dialects_free(&((vk_ipuz *)state)->dialects);
}

const vk_form vk_ipuz_form = {"json", detect_ipuz, parse_ipuz, .close = close_ipuz};
