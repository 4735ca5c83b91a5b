/* Finds the field of each value of a record, and has its boards read. */
#include "read/children/children.h"
#include "read/reply/reply.h"
#include "read/walk/walk.h"

#include <stdio.h>
#include <string.h>

/* Where a value stands. Sites are filled in place and passed by address: copying one just after its members
 * were stored stalls the processor. */
typedef struct site {
    const vk_field *known; /* NULL where the head did not show this path */
    size_t name_start;     /* where, in the scan's path, the name within the record starts */
    vk_roles roles;
    bool in_selected; /* it lies within a field that --field names */
    bool is_numbered; /* its key is a position, as pandas writes one, which no option could mean */
} site;

/* ---- Names ---- */

static const char *name_of(vk_scan *scan, const site *here) {
    if (here->known && !here->known->is_shared)
        return here->known->name && *here->known->name ? here->known->name : NULL;
    if (scan->path.count <= here->name_start)
        return NULL;
    /* No other record has this key, so a template would be in vain. */
    scan->section.is_irregular |= here->known && !here->is_numbered;
    return vk_arena_copy(scan->section.strings, scan->path.items + here->name_start + 1,
                         scan->path.count - here->name_start - 1);
}

const char *vk_column_key(size_t position, char digits[VK_COLUMN_KEY_BYTES]) {
    snprintf(digits, VK_COLUMN_KEY_BYTES, "%zu", position + 1);
    return digits;
}

static bool is_position(const vk_dialect *dialect, const uint8_t *bytes, uint32_t length) {
    (void)dialect;
    return length - 1 < 9 && vk_is_all_digits((vk_text){bytes, 0, length, VK_UNESCAPED});
}

/* A template takes any other position, and the boards' names follow it. */
static void let_key_vary(vk_scan *scan, const vk_value *value, size_t first_board) {
    static const vk_label_rule position = {"", is_position};
    vk_text key = vk_part(value->text, value->name_at, value->name_at + (uint32_t)strlen(value->name));
    VK_APPEND(&scan->section.labels, (vk_label){key, &position, NULL, VK_NOWHERE});
    for (size_t i = first_board; i < scan->section.store.boards.count; i++)
        scan->section.store.boards.items[i].key_at = key.start;
}

/* `item->known` is the field of the item before, or NULL. `key` is NULL in a list. */
static void find_site(vk_scan *scan, const site *container, const char *key, const vk_value *value,
                      site *item) {
    vk_bytes *path = &scan->path;
    const vk_field *known = item->known = vk_field_within(container->known, item->known, key, value->kind);
    item->in_selected = container->in_selected || container->roles.is_selected;
    item->is_numbered = key && known && known->is_shared && !container->known->is_shared && value->name_at &&
                        !vk_names_fields(scan->plan->options) && !scan->plan->options->is_graded &&
                        is_position(NULL, (const uint8_t *)key, (uint32_t)strlen(key));
    item->name_start = key ? container->name_start : path->count;
    if (!key) {
        item->roles = (vk_roles){.is_selected = container->roles.is_selected && known && known->holds_boards,
                                 .is_map = container->roles.is_map};
        return;
    }
    bool has_roles = known && !known->is_shared;
    item->roles = has_roles ? known->roles : (vk_roles){.is_map = container->roles.is_map};
    if (has_roles && value->size == 1 && !value->is_cut)
        return; /* nothing will ask for its path */
    VK_APPEND(path, '.');
    vk_append_decoded(path, vk_text_of_key(key));
    if (has_roles || !VK_RESERVE(path, 1) || path->count <= item->name_start)
        return;
    path->items[path->count] = '\0';
    vk_add_roles(&item->roles, scan->plan->options, (const char *)path->items + item->name_start + 1);
    vk_add_roles(&item->roles, scan->plan->options, (const char *)path->items + 1);
    if (scan->plan->follows_answers && item->roles.is_answer)
        item->roles.is_answer = item->roles.is_selected = false;
}

/* A field that several paths share, or none, takes its roles from the path at hand. */
static const vk_field *field_at(const vk_scan *scan, const site *here, vk_field *spare) {
    const vk_field *known = here->known;
    bool is_wanted = vk_is_wanted(here->roles, scan->plan) || (here->in_selected && !here->roles.is_map);
    if (known && known->roles.is_selected == here->roles.is_selected &&
        known->roles.rule_key == here->roles.rule_key && !known->dialect == !is_wanted)
        return known;
    *spare = known ? *known : (vk_field){0};
    spare->roles = here->roles;
    spare->dialect = !is_wanted ? NULL
                     : spare->holds_boards
                         ? vk_dialect_for(vk_dialects_of(scan->finder), spare->detection.layout)
                         : scan->plan->dialect;
    return spare;
}

/* ---- Values ---- */

static void read_value(vk_scan *scan, const site *here, const vk_value *value, vk_record *record);

/* NOLINTNEXTLINE(misc-no-recursion) */
static void read_with_paths(vk_scan *scan, const site *here, const vk_value *value, vk_record *record) {
    const vk_value *puzzle = vk_puzzle_at_path(scan->plan->options, value);
    read_value(scan, here, value, record);
    if (puzzle) {
        site inner = {0};
        size_t path_length = scan->path.count;
        find_site(scan, here, scan->plan->options->puzzle_field, puzzle, &inner);
        read_value(scan, &inner, puzzle, record);
        scan->path.count = path_length;
        scan->section.is_irregular = true;
    }
    if (!value->is_cut && here->known && here->known->answers)
        vk_follow_answers(scan, record, here->known->answers, value);
}

/* Rules that a record with no board states are those of the record around it. */
/* NOLINTNEXTLINE(misc-no-recursion): the nesting has a limit */
static void read_record(vk_scan *scan, const site *here, const vk_value *value, vk_record *outer) {
    vk_record record = vk_begin_record(scan, value->text.start);
    read_with_paths(scan, here, value, &record);
    vk_end_record(scan, &record, value->text.end, here->known && here->known->makes_record);
    if (record.rule_fault && record.first_board == scan->section.store.boards.count && !outer->rule_fault) {
        outer->rule_fault = record.rule_fault;
        outer->rule_at = record.rule_at;
    }
}

/* People look answers up by their puzzles. */
static void read_key(vk_scan *scan, const vk_value *value, vk_record *record) {
    vk_text key = vk_part(value->text, value->name_at, value->name_at + (uint32_t)strlen(value->name));
    if (key.end - key.start < VK_SMALLEST_BOARD)
        return;
    vk_field keys = {.dialect = vk_unnamed_dialect(scan->plan), .is_known = true};
    size_t boards = scan->section.store.boards.count;
    if (vk_may_hold_board(&keys, key))
        vk_read_text(scan, record, &keys, NULL, key, NULL);
    scan->section.is_irregular |=
        scan->section.store.boards.count > boards; /* the key is also a field's name */
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void read_items(vk_scan *scan, const site *here, const vk_value *value, vk_record *record) {
    size_t path_length = scan->path.count, position = 0;
    bool is_row = value->kind == VK_LIST && here->known && here->known->is_row;
    char digits[VK_COLUMN_KEY_BYTES];
    site inner = {0};
    VK_FOR_EACH_WITHIN (item, value) {
        find_site(scan, here, is_row ? vk_column_key(position++, digits) : item->name, item, &inner);
        if (item->name_at)
            read_key(scan, item, record);
        (value->kind == VK_LIST && !is_row ? read_record : read_value)(scan, &inner, item, record);
        scan->path.count = path_length;
    }
}

/* The element of a list that has boards, or NULL. */
static const vk_field *listed_boards(const site *here) {
    const vk_field *element = here->known ? here->known->element : NULL;
    return element && element->has_boards ? element : NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void read_container(vk_scan *scan, const site *here, const vk_field *field, const vk_value *value,
                           vk_record *record) {
    const vk_store *store = &scan->section.store;
    size_t boards = store->boards.count;
    bool is_one_value = !listed_boards(here) && !field->is_row &&
                        (vk_is_grid(value) || (field->has_odd_shape && !value->is_cut));
    if (is_one_value)
        vk_read_whole(scan, record, field, vk_may_hold_board(field, value->text) ? name_of(scan, here) : NULL,
                      value);
    else if (value->kind != VK_ELEMENT)
        read_items(scan, here, value, record);
    if (value->is_cut)
        return;
    if (!is_one_value && (field->holds_boards || store->boards.count == boards)) {
        const char *name = name_of(scan, here);
        if (vk_may_have_children(field, name))
            vk_read_children(scan, record, field, name, value);
    }
    if (vk_expects_board(field) && store->boards.count == boards && !listed_boards(here) &&
        !(here->roles.is_answer && record->reply_dialect))
        vk_add_non_board(scan, record, name_of(scan, here), value->text);
}

static void read_puzzle_boards(vk_scan *scan, const site *here, const vk_puzzle *puzzle,
                               const vk_value *value, vk_record *record) {
    const char *keys[] = {"grid", vk_second_board_of(puzzle, scan->plan->options)};
    size_t path_length = scan->path.count;
    vk_begin_puzzle(scan, record, puzzle, value);
    for (size_t i = 0; i < VK_COUNT_OF(keys) && keys[i]; i++) {
        site board = {0};
        vk_field spare;
        find_site(scan, here, keys[i], value, &board);
        if (field_at(scan, &board, &spare)->dialect)
            vk_read_puzzle_board(scan, record, puzzle, value, keys[i], name_of(scan, &board));
        scan->path.count = path_length;
    }
}

/* As sample.c has planned. Returns false if the value is no f-puzzle. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool read_puzzle(vk_scan *scan, const site *here, const vk_field *field, const vk_value *value,
                        vk_record *record) {
    vk_puzzle puzzle;
    if (field->holds_boards && value->kind == VK_OBJECT) {
        if (!field->dialect || !vk_read_whole_puzzle(scan, record, field, name_of(scan, here), value))
            return false;
    } else {
        bool is_record = here->known && !here->known->name && !field->holds_boards;
        if ((value->kind != VK_OBJECT && !(is_record && here->known->members)) ||
            !vk_open_puzzle(&puzzle, value))
            return false;
        read_puzzle_boards(scan, here, &puzzle, value, record);
        vk_close_puzzle(&puzzle);
    }
    size_t path_length = scan->path.count;
    VK_FOR_EACH_WITHIN (item, value) {
        site inner = {0};
        find_site(scan, here, item->name, item, &inner);
        inner.roles.rule_key = VK_NO_RULE_KEY; /* the format has its own */
        if (!vk_is_puzzle_key(item->name) && !here->roles.is_selected)
            read_value(scan, &inner, item, record);
        else
            vk_note_value(scan, record, inner.roles, NULL, vk_shown_text(item));
        scan->path.count = path_length;
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void read_value(vk_scan *scan, const site *here, const vk_value *value, vk_record *record) {
    vk_field spare;
    const vk_field *field = field_at(scan, here, &spare), *element = listed_boards(here);
    size_t labels = scan->section.labels.count, boards = scan->section.store.boards.count;
    if (read_puzzle(scan, here, field, value, record))
        return;
    /* What stands in the stead of a list of boards is held to be one of them. */
    if (value->kind == VK_TEXT && element && element->holds_boards)
        field = element;
    if (here->roles.is_puzzle && vk_is_chat(value)) {
        vk_claim_text(&scan->section, value->text.start, value->text.end);
        vk_read_text(scan, record, field, name_of(scan, here), vk_prompt_of(value), NULL);
        scan->section.is_irregular = true;
    } else if (value->kind == VK_LIST || value->kind == VK_OBJECT || value->kind == VK_ELEMENT) {
        read_container(scan, here, field, value, record);
    } else {
        vk_read_whole(scan, record, field, vk_may_hold_board(field, value->text) ? name_of(scan, here) : NULL,
                      value);
    }
    if ((here->roles.kept || here->roles.rule_key) && value->kind != VK_NULL && value->kind != VK_FAULT &&
        !value->is_cut)
        vk_note_value(scan, record, here->roles, name_of(scan, here), vk_shown_text(value));
    if (here->is_numbered)
        let_key_vary(scan, value, boards);
    /* Whether it states rules depends on all that it holds. */
    scan->section.labels.count = here->roles.rule_key ? labels : scan->section.labels.count;
}

/* ---- Records ---- */

void vk_read_into_record(vk_scan *scan, const vk_field *root, const vk_value *value, vk_record *record) {
    scan->path.count = 0;
    read_with_paths(scan, &(site){.known = root}, value, record);
}

/* Rules that stand in no record with boards are those of the boards around them. */
static void refuse_loose_rules(vk_scan *scan, const vk_record *around, bool is_in_object) {
    vk_store *store = &scan->section.store;
    if (is_in_object) {
        VK_REFUSE(&scan->error, "%s", around->rule_fault);
        scan->error_at = around->rule_at;
    } else if (scan->plan->has_partial_records) {
        vk_record own = vk_begin_record(scan, around->rule_at);
        for (size_t i = 0; i < store->boards.count; i++)
            vk_reject(&store->boards.items[i], around->rule_fault, around->rule_at);
        if (!store->boards.count)
            vk_add_fault(scan, &own, NULL, own.start, around->rule_fault, around->rule_at);
    }
}

void vk_read_tree(vk_scan *scan) {
    const vk_value *values = scan->tree.values.items;
    size_t open = scan->tree.open_count, count = vk_memory_is_short() ? 0 : scan->tree.values.count;
    site here = {.known = scan->plan->root};
    scan->path.count = 0;
    for (size_t i = 1; i <= open && i < count; i++) {
        site outer = here;
        here.known = NULL;
        find_site(scan, &outer, values[i].name, &values[i], &here);
    }
    vk_record around = {0};
    for (size_t i = open; i < count; i += values[i].size)
        read_record(scan, &here, &values[i], &around);
    if (around.rule_fault)
        refuse_loose_rules(scan, &around, open && values[open].name);
    vk_store *store = &scan->section.store;
    for (size_t i = 0; count && scan->plan->has_line_records && i < store->boards.count; i++) {
        store->boards.items[i].record_start = scan->section.text.start;
        store->boards.items[i].record_end = scan->section.text.end;
    }
}
