#include "read/children/runs.h"
#include "read/fields/cell_order.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_KEYS = 32, LONGEST_NAME = 64, MOST_FLAG_VALUES = 3 };

static const char value_names[] = "value val v digit ", number_names[] = "number num ",
                  entry_names[] = "entry gues input ", row_names[] = "row r y i rowindex row_index ",
                  column_names[] = "column col c x j colindex col_index columnindex column_index ",
                  index_names[] = "index idx pos position ",
                  group_names[] = "id box block square subgrid region cage ",
                  mark_names[] = "note mark candidate option possible possibilitie pencil pencilmark ";

bool vk_is_named(const char *name, const char *words) {
    char stem[LONGEST_NAME] = "";
    size_t length = name ? strlen(name) : 0;
    while (length && !vk_is_letter((uint8_t)name[length - 1]))
        length--;
    for (size_t i = 0; length < sizeof stem && i < length; i++)
        stem[i] = name[i];
    return vk_ends_in_word(stem, words, true);
}

/* ---- Runs ---- */

static bool is_square_name(const char *name) {
    return vk_is_letter((uint8_t)*name) && vk_is_digit((uint8_t)name[1]);
}

static bool are_alike(const char *a, const char *b) {
    return !a || !b ? a == b : vk_share_stem(a, b) || (is_square_name(a) && is_square_name(b));
}

const vk_value *vk_take_run(const vk_value *container, const vk_value *first, vk_run *run) {
    const vk_value *child = first;
    for (; child < vk_past(container) && are_alike(first->name, child->name); child = vk_past(child))
        VK_APPEND(run, child);
    return child;
}

size_t vk_take_inner_run(const vk_value *container, vk_run *run) {
    const vk_value *longest = NULL, *first = container + 1;
    size_t most = 0, count = 0;
    VK_FOR_EACH_WITHIN (child, container) {
        count = are_alike(first->name, child->name) ? count + 1 : 1;
        first = count == 1 ? child : first;
        longest = count > most ? first : longest;
        most = vk_max(most, count);
    }
    if (most < VK_SHORTEST_RUN || vk_is_named(longest->name, mark_names))
        return 0;
    if (run)
        vk_take_run(container, longest, run);
    return most;
}

/* ---- Values ---- */

const vk_value *vk_value_under(const vk_value *child, const char *key) {
    if (vk_is_scalar(child) || (!*key && vk_take_inner_run(child, NULL)))
        return child;
    return vk_member(child, key);
}

long vk_number_held(const vk_value *item) {
    vk_text text = vk_trimmed(item->text);
    long number = 0;
    uint32_t at = text.start;
    for (; at < text.end && vk_is_digit(text.bytes[at]) && number < VK_LONGEST_LINE; at++)
        number = number * 10 + (text.bytes[at] - '0');
    return at > text.start && (at == text.end || vk_equals(vk_part(text, at, text.end), ".0")) ? number : -1;
}

static bool is_nearly(size_t count, size_t wanted) {
    return wanted && count + 1 >= wanted && count <= wanted + 1;
}

/* In characters or in words. */
static bool is_row(const vk_value *value, size_t length) {
    if (!vk_is_scalar(value))
        return is_nearly(vk_take_inner_run(value, NULL), length);
    size_t characters = 0, words = 0;
    bool is_in_word = false;
    for (uint32_t at = value->text.start; at < value->text.end;) {
        bool is_gap = vk_parts_columns(vk_next_plain(&value->text, &at));
        characters += !is_gap;
        words += !is_gap && !is_in_word;
        is_in_word = !is_gap;
    }
    return (is_nearly(characters, length) || is_nearly(words, length)) &&
           !(length < 9 && vk_has_letter(value->text));
}

/* ---- Keys ---- */

/* What the children have under one key. */
typedef struct key_survey {
    size_t present, rows, cells;
    uint64_t kinds;       /* a bit for each cell, by its first byte and its length */
    long lowest, highest; /* among the cells, where -1 is any that is no number */
} key_survey;

static key_survey survey_key(const vk_run *run, const char *key, size_t row_length) {
    key_survey found = {.lowest = VALIDOKU_MAX_SIZE, .highest = -1};
    for (size_t i = 0; i < run->count; i++) {
        const vk_value *value = vk_value_under(run->items[i], key);
        vk_text text = value ? vk_trimmed(value->text) : (vk_text){0};
        if (text.start == text.end || vk_equals(text, "null") || (*key && value == run->items[i]))
            continue;
        long number = vk_number_held(value);
        found.present++;
        found.rows += is_row(value, row_length);
        if (!vk_is_scalar(value) || (text.end - text.start > 2 && (number < 0 || number > VALIDOKU_MAX_SIZE)))
            continue;
        found.cells++;
        found.kinds |= UINT64_C(1) << ((text.bytes[text.start] + 16 * (text.end - text.start)) % 64);
        found.lowest = number < found.lowest ? number : found.lowest;
        found.highest = number > found.highest ? number : found.highest;
    }
    return found;
}

/* It is 0 or 1, or every child has one of a few states. States are numbered with no gap, unlike the entries
 * of a game that has just begun. */
static bool is_flag(const key_survey *found, bool is_in_every_child) {
    int kinds = __builtin_popcountll(found->kinds);
    return (found->lowest >= 0 && found->highest <= 1) ||
           (is_in_every_child && kinds <= MOST_FLAG_VALUES && found->highest - found->lowest < kinds);
}

static bool tells_place(const char *key) {
    return vk_is_named(key, row_names) || vk_is_named(key, column_names) || vk_is_named(key, index_names) ||
           vk_is_named(key, group_names);
}

static void propose(vk_choice *choice, const char *key, bool is_named) {
    *(choice->key ? &choice->rival : &choice->key) = key;
    choice->is_named |= is_named;
}

static size_t list_keys(const vk_run *run, const char **keys) {
    size_t count = 1;
    keys[0] = "";
    for (size_t i = 0; i < run->count; i++) {
        const vk_value *child = run->items[i];
        bool has_run = vk_take_inner_run(child, NULL);
        VK_FOR_EACH_WITHIN (member, child) {
            size_t known = 0;
            while (member->name && known < count && strcmp(keys[known], member->name) != 0)
                known++;
            if (known == count && count < MOST_KEYS && !has_run && !vk_is_named(member->name, mark_names))
                keys[count++] = member->name;
        }
    }
    return count;
}

vk_choice vk_choose_key(const vk_run *run, size_t row_length, const vk_options *options) {
    const char *keys[MOST_KEYS];
    vk_choice cells = {0}, rows = {.holds_rows = true};
    bool has_value_key = false;
    for (size_t i = 0, count = list_keys(run, keys); i < count; i++) {
        const char *key = keys[i];
        key_survey found = survey_key(run, key, row_length);
        bool holds_rows = found.rows * 2 > run->count, holds_cells = found.cells * 2 >= found.present;
        if (options->value_key && strcmp(key, options->value_key) == 0 && (holds_rows || holds_cells))
            return (vk_choice){key, NULL, holds_rows, true};
        bool is_named = vk_is_named(key, value_names) || vk_is_named(key, number_names);
        bool has_values = (vk_is_named(key, entry_names) && found.highest > 0) ||
                          !(is_flag(&found, *key && found.present == run->count) || tells_place(key));
        if (holds_rows)
            propose(&rows, key, false);
        else if (holds_cells && (is_named || has_values))
            propose(&cells, key, is_named);
        has_value_key |= !holds_rows && holds_cells && vk_is_named(key, value_names);
    }
    /* Bare children that are all blank show no key. */
    if (!cells.key && vk_is_scalar(run->items[0]) && run->items[0]->text.end - run->items[0]->text.start <= 2)
        cells.key = "";
    return rows.key && !has_value_key ? rows : cells;
}

/* ---- Places ---- */

/* At any depth, as in `"position": {"row": 0, "col": 3}`. */
static long number_named(const vk_value *child, const char *words) {
    for (const vk_value *item = child + 1; item < vk_past(child); item++)
        if (vk_is_scalar(item) && vk_is_named(item->name, words))
            return vk_number_held(item);
    return -1;
}

bool vk_find_coordinates(const vk_value *child, long *row, long *column) {
    *row = number_named(child, row_names);
    *column = number_named(child, column_names);
    return *row >= 0 && *column >= 0;
}

static long index_of(const vk_value *child, const vk_choice *choice) {
    const char *digits = child->name ? child->name + strlen(child->name) : NULL;
    while (digits != child->name && vk_is_digit((uint8_t)digits[-1]))
        digits--;
    if (digits && *digits)
        return strtol(digits, NULL, 10);
    VK_FOR_EACH_WITHIN (key, child) {
        bool is_index =
            vk_is_named(key->name, index_names) || (choice->holds_rows && vk_is_named(key->name, row_names));
        if (is_index && strcmp(key->name, choice->key) != 0)
            return vk_number_held(key);
    }
    return -1;
}

bool vk_is_in_order(const vk_value *const *children, size_t count, const vk_choice *choice) {
    for (size_t i = 1; i < count; i++) {
        long index = index_of(children[i], choice);
        if (index >= 0 && index < index_of(children[i - 1], choice))
            return false;
    }
    return true;
}
