/* Turns the keys of an f-puzzle into a spec. What each rule means is the core's business. */
#include "rules/rules.h"
#include "options/option.h"
#include "read/fpuzzles/fpuzzles.h"

#include <stdlib.h>

/* Each list has its words parted by spaces. */
#define HARMLESS_KEYS                                                                                        \
    "size title author id successMessage truecandidatesoptions disabledlogic highlightConflicts"
#define MARK_KEYS "line circle rectangle text cage"
#define OWN_KEYS "grid solution ruleset negative diagonal+ diagonal- disjointgroups"
#define CELL_KEYS "value given region givenPencilMarks c cArray centerPencilMarks cornerPencilMarks highlight"
#define ENTRY_KEYS "cell cells lines value values cloneCells direction"
#define DRAWN_RULE_KEYS "fromConstraint isNewConstraint isLLConstraint"
#define LOOK_KEYS "baseC outlineC fontC width height size angle"

typedef struct reader {
    const vk_options *options;
    vk_arena *memory;
    unsigned side;
    vk_stated_rules *stated;
    VK_ARRAY(validoku_rule) rules;
    VK_ARRAY(uint16_t) cells; /* of the rule at hand */
    VK_ARRAY(unsigned) values;
    const char *key, *fault;
    uint32_t fault_at;
} reader;

static const vk_kind_of_rule *kind_of_key(const char *key) {
    return vk_is_cell_key(key) || strchr(key, ' ') ? NULL : vk_kind_named(key);
}

bool vk_is_puzzle_key(const char *key) {
    return vk_find_choice(OWN_KEYS " " MARK_KEYS, key) || kind_of_key(key);
}

bool vk_is_cell_key(const char *key) {
    return vk_find_choice(CELL_KEYS, key);
}

static bool is_set(const vk_value *value) {
    if (!value || !vk_is_scalar(value))
        return value && value->size > 1;
    return value->kind != VK_NULL && !vk_equals(value->text, "false") &&
           vk_trimmed(value->text).start < value->text.end;
}

static void refuse(reader *r, const vk_value *at, const char *problem) {
    if (r->fault)
        return;
    r->fault = vk_arena_print(r->memory, VK_OTHER_RULES "'%s' %s", r->key, problem);
    r->fault_at = at->text.start;
}

static void refuse_value(reader *r, const vk_value *value, const char *problem) {
    refuse(r, value,
           vk_arena_print(r->memory, "has '%s', which %s", vk_excerpt(r->memory, value->text), problem));
}

static void refuse_key(reader *r, const vk_value *value) {
    r->key = vk_excerpt(r->memory, (vk_text){(const uint8_t *)value->name, 0, (uint32_t)strlen(value->name),
                                             VK_JSON_ESCAPES});
    refuse(r, value,
           "is no key of f-puzzles that validoku knows, and may state a rule; " VK_OPTION(
               "ignore-rules") " applies the plain ones alone");
}

static void note_mark(reader *r, const vk_value *mark, const char *what) {
    if (!r->stated->mark) {
        r->stated->mark = what;
        r->stated->mark_at = mark->text.start;
    }
}

/* ---- Cells and values ---- */

/* Rows and columns count from 1, and an outside clue has 0 or one more than the side. */
static bool read_place(const vk_value *name, unsigned *row, unsigned *column) {
    const uint8_t *at = name->text.bytes + name->text.start, *end = name->text.bytes + name->text.end;
    for (const char *letter = "rc"; *letter; letter++) {
        unsigned *number = *letter == 'r' ? row : column;
        if (end - at < 2 || (*at++ | 0x20) != *letter || !vk_is_digit(*at))
            return false;
        for (*number = 0; at < end && vk_is_digit(*at) && *number <= VALIDOKU_MAX_SIZE; at++)
            *number = *number * 10 + *at - '0';
    }
    return at == end;
}

/* Adds a cell, or a list of them. `value` may be NULL. */
static void add_cells(reader *r, const vk_value *value) {
    for (const vk_value *name = value ? value + (value->kind == VK_LIST) : NULL;
         name && name < vk_past(value); name = vk_past(name)) {
        unsigned row, column;
        if (read_place(name, &row, &column) && row - 1 < r->side && column - 1 < r->side)
            VK_APPEND(&r->cells, (uint16_t)((row - 1) * r->side + column - 1));
        else
            refuse_value(r, name, "is no cell of the grid");
    }
}

/* A clue outside the grid has the row or column that it faces. */
static void add_faced_cells(reader *r, const vk_value *name) {
    unsigned row = 0, column = 0, side = r->side;
    bool is_place = read_place(name, &row, &column), is_beside = row - 1 < side;
    unsigned line = is_beside ? row : column, edge = is_beside ? column : row;
    if (!is_place || line - 1 >= side || (edge && edge != side + 1))
        refuse_value(r, name, "is no place just outside the grid");
    for (unsigned i = 0, along; i < side && !r->fault; i++) {
        along = edge ? side - 1 - i : i;
        VK_APPEND(&r->cells, (uint16_t)(is_beside ? (line - 1) * side + along : along * side + line - 1));
    }
}

/* Adds a number, or a list of them. `value` may be NULL. */
static void add_values(reader *r, const vk_value *value) {
    for (const vk_value *item = is_set(value) ? value + (value->kind == VK_LIST) : NULL;
         item && item < vk_past(value); item = vk_past(item)) {
        vk_text text = vk_trimmed(item->text);
        int letter =
            text.end - text.start == 1 && strcmp(r->key, "xv") == 0 ? text.bytes[text.start] | 0x20 : 0;
        uint64_t number = letter == 'x' ? 10 : letter == 'v' ? 5 : vk_json_number(text);
        if (number > UINT16_MAX)
            refuse_value(r, item, "is no whole number that validoku can apply");
        else if (number || strcmp(r->key, "killercage") != 0)
            VK_APPEND(&r->values, (unsigned)number);
    }
}

/* It takes the cells and values that have been added. */
static void add_rule(reader *r, const char *name) {
    validoku_rule rule = {
        name, (const void *)vk_arena_copy(r->memory, r->cells.items, r->cells.count * sizeof(uint16_t)),
        r->cells.count,
        (const void *)vk_arena_copy(r->memory, r->values.items, r->values.count * sizeof(unsigned)),
        r->values.count};
    rule.cells = rule.cell_count ? rule.cells : NULL;
    rule.values = rule.value_count ? rule.values : NULL;
    VK_APPEND(&r->rules, rule);
    r->cells.count = r->values.count = 0;
}

/* ---- Rules ---- */

static void read_lines(reader *r, const vk_kind_of_rule *kind, const vk_value *entry, const vk_value *lines) {
    bool is_arrow = strcmp(kind->name, "arrow") == 0;
    if (is_arrow && !is_set(lines))
        note_mark(r, entry, "an arrow with no line");
    if (!lines)
        return;
    VK_FOR_EACH_WITHIN (line, lines) {
        if (line->kind != VK_LIST)
            refuse_value(r, line, "is no list of cells");
        if (line->size <= 1 + (size_t)is_arrow)
            continue;
        add_cells(r, is_arrow ? vk_member(entry, "cells") : NULL);
        if (r->cells.count > 1)
            VK_APPEND(&r->values, (unsigned)r->cells.count);
        if (is_arrow && (!r->cells.count || is_set(vk_member(entry, "value"))))
            refuse(r, entry, "needs the cells of its bulb, and no value");
        /* An arrow's line starts on its bulb. */
        for (const vk_value *cell = line + 1 + is_arrow; cell < vk_past(line); cell = vk_past(cell))
            add_cells(r, cell);
        add_values(r, vk_member(entry, "value"));
        add_rule(r, kind->name);
    }
}

static void read_entry(reader *r, const vk_kind_of_rule *kind, const vk_value *entry) {
    const vk_value *cell = vk_member(entry, "cell"), *cells = vk_member(entry, "cells"),
                   *copy = vk_member(entry, "cloneCells");
    VK_FOR_EACH_WITHIN (key, entry)
        if (key->name && is_set(key) &&
            !vk_find_choice(ENTRY_KEYS " " LOOK_KEYS " " DRAWN_RULE_KEYS, key->name))
            refuse_key(r, key);
    if (vk_member(entry, "lines") || strcmp(kind->name, "arrow") == 0) {
        read_lines(r, kind, entry, vk_member(entry, "lines"));
        return;
    }
    if (cell && vk_find_choice("sandwichsum xsum skyscraper", kind->name))
        add_faced_cells(r, cell);
    else
        add_cells(r, cells ? cells : cell);
    if (!r->cells.count ||
        (kind->order == VK_FROM_BOTH_HALVES) != (copy && cells && copy->size == cells->size))
        refuse(r, entry, "has an entry that lacks cells");
    add_cells(r, copy);
    add_values(r, vk_member(entry, "value"));
    add_values(r, vk_member(entry, "values"));
    add_rule(r, kind->name);
}

static void read_negative(reader *r, const vk_value *words) {
    VK_FOR_EACH_WITHIN (word, words) {
        const vk_kind_of_rule *kind =
            vk_kind_named(vk_arena_print(r->memory, "negative %s", vk_excerpt(r->memory, word->text)));
        if (kind)
            add_rule(r, kind->name);
        else
            refuse_value(r, word, "validoku cannot apply");
    }
}

static void read_marks(reader *r, const vk_value *marks) {
    VK_FOR_EACH_WITHIN (mark, marks) {
        bool draws_rule = false;
        VK_FOR_EACH_WITHIN (key, mark)
            draws_rule |= key->name && vk_find_choice(DRAWN_RULE_KEYS, key->name) && is_set(key);
        if (!draws_rule)
            note_mark(r, mark, vk_arena_print(r->memory, "a drawing under '%s'", marks->name));
    }
}

static bool is_named_by_user(const vk_options *options, const char *key) {
    const char *names[] = {options->puzzle_field, options->answer_field};
    for (size_t i = 0; i < VK_COUNT_OF(names) + options->kept.count; i++) {
        const char *name = i < VK_COUNT_OF(names) ? names[i] : options->kept.items[i - VK_COUNT_OF(names)];
        if (name && strncmp(name, key, strlen(key)) == 0 && (!name[strlen(key)] || name[strlen(key)] == '.'))
            return true;
    }
    return false;
}

static void read_key(reader *r, const vk_value *value) {
    static const unsigned flags[] = {0, VALIDOKU_WITH_RISING_DIAGONAL, VALIDOKU_WITH_FALLING_DIAGONAL,
                                     VALIDOKU_WITH_GROUPS};
    const char *key = r->key = value->name;
    const vk_kind_of_rule *kind = kind_of_key(key);
    unsigned flag = flags[vk_find_choice("diagonal+ diagonal- disjointgroups", key)];
    bool is_switch = flag || (kind && kind->reach >= VK_ALL_NEIGHBOURS);
    r->stated->spec.flags |= flag;
    r->stated->has_prose |= strcmp(key, "ruleset") == 0;
    if (vk_find_choice(HARMLESS_KEYS " grid solution ruleset", key) ||
        (!vk_is_puzzle_key(key) && is_named_by_user(r->options, key)))
        return;
    if (!vk_is_puzzle_key(key))
        refuse_key(r, value);
    else if (is_switch ? !vk_equals(value->text, "true") : value->kind != VK_LIST)
        refuse_value(r, value, is_switch ? "is neither true nor false" : "is no list");
    else if (vk_find_choice(MARK_KEYS, key))
        read_marks(r, value);
    else if (strcmp(key, "negative") == 0)
        read_negative(r, value);
    else if (kind && is_switch)
        add_rule(r, kind->name);
    else if (kind)
        VK_FOR_EACH_WITHIN (entry, value)
            read_entry(r, kind, entry);
}

/* The two solvers that define the format disagree on what that forbids. */
static void check_negative_ratio(reader *r, const vk_value *object) {
    bool is_negative = false, has_own_ratio = false;
    for (size_t i = 0; i < r->rules.count; i++) {
        const validoku_rule *rule = &r->rules.items[i];
        is_negative |= strcmp(rule->name, "negative ratio") == 0;
        has_own_ratio |= strcmp(rule->name, "ratio") == 0 && rule->value_count && *rule->values != 2;
    }
    r->key = "negative";
    if (is_negative && has_own_ratio)
        refuse(r, vk_member(object, r->key),
               "has 'ratio' beside dots of other ratios than 2, which has two meanings");
}

/* ---- The grid ---- */

static bool is_coloured(const vk_value *colour) {
    return is_set(colour) && !vk_equals(colour->text, "0") && !vk_equals(colour->text, "#FFFFFF");
}

enum { NO_REGION = VALIDOKU_MAX_SIZE };

static void read_cell(reader *r, const vk_value *cell, size_t position, uint8_t *region) {
    VK_FOR_EACH_WITHIN (key, cell) {
        r->key = key->name;
        if (strcmp(key->name, "region") == 0) {
            uint64_t number = key->kind == VK_NULL ? NO_REGION : vk_json_number(key->text);
            if (number > NO_REGION)
                refuse_value(r, key, "is no number of a region");
            *region = (uint8_t)number;
        } else if (!is_set(key)) {
            continue;
        } else if (strcmp(key->name, "givenPencilMarks") == 0 && !is_set(vk_member(cell, "given"))) {
            VK_APPEND(&r->cells, (uint16_t)position);
            add_values(r, key);
            add_rule(r, "givenPencilMarks");
        } else if (vk_find_choice("c cArray", key->name) && is_coloured(key)) {
            note_mark(r, key, "a coloured cell");
        } else if (!vk_is_cell_key(key->name)) {
            refuse_key(r, key);
        }
    }
}

/* Regions that are not n of n cells each only forbid repeats. */
static void settle_regions(reader *r, const uint8_t *regions, const uint8_t *boxes) {
    size_t area = (size_t)r->side * r->side, sizes[NO_REGION + 1] = {0};
    if (memcmp(regions, boxes, area) == 0)
        return;
    bool are_whole = true;
    for (size_t cell = 0; cell < area; cell++)
        sizes[regions[cell]]++;
    for (size_t cell = 0; cell < area; cell++)
        are_whole &= sizes[regions[cell]] == r->side && regions[cell] != NO_REGION;
    r->stated->spec.regions = are_whole ? regions : NULL;
    r->stated->spec.flags |= are_whole ? 0 : VALIDOKU_NO_BOXES;
    for (size_t region = 0; !are_whole && region < NO_REGION; region++) {
        for (size_t cell = 0; sizes[region] && cell < area; cell++)
            if (regions[cell] == region)
                VK_APPEND(&r->cells, (uint16_t)cell);
        if (sizes[region])
            add_rule(r, "region");
    }
}

/* Where a prime side has no boxes, the rows stand in for them. */
static void read_grid(reader *r, const vk_value *grid) {
    size_t side = r->side, height = vk_usual_box_height(r->side), position = 0;
    uint8_t *regions = vk_arena_take(r->memory, 2 * side * side),
            *boxes = regions ? regions + side * side : NULL;
    if (!regions)
        return;
    VK_FOR_EACH_WITHIN (row, grid)
        VK_FOR_EACH_WITHIN (cell, row) {
            regions[position] = boxes[position] =
                (uint8_t)(height ? position / side / height * height + position % side / (side / height)
                                 : position / side);
            read_cell(r, cell, position, &regions[position]);
            position++;
        }
    settle_regions(r, regions, boxes);
}

const char *vk_read_puzzle_rules(const vk_puzzle *puzzle, const vk_options *options, vk_arena *memory,
                                 vk_stated_rules *stated, uint32_t *fault_at) {
    reader r = {options, memory, puzzle->side, .stated = stated};
    *stated = (vk_stated_rules){.spec.size = puzzle->side};
    VK_FOR_EACH_WITHIN (value, puzzle->object)
        if (is_set(value))
            read_key(&r, value);
    read_grid(&r, vk_member(puzzle->object, "grid"));
    check_negative_ratio(&r, puzzle->object);
    stated->spec.extra_count = r.rules.count;
    if (r.rules.count)
        stated->spec.extra =
            (const void *)vk_arena_copy(memory, r.rules.items, r.rules.count * sizeof *r.rules.items);
    free(r.rules.items);
    free(r.cells.items);
    free(r.values.items);
    *fault_at = r.fault_at;
    return vk_memory_is_short() ? "out of memory" : r.fault;
}
