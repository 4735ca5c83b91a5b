/* Grows the tree of fields from the records of the head, and gives each field its samples. */
#include "read/children/children.h"
#include "read/reply/reply.h"
#include "read/walk/walk.h"

#include <string.h>

enum { MOST_FIELDS = 2048, MOST_OWN_OBJECTS = 32, MOST_COLUMNS = 16, USUAL_SIDE = 9 };

/* ---- Fields ---- */

static const char *joined(vk_arena *memory, const char *path, const char *key) {
    return path && *path ? vk_arena_print(memory, "%s.%s", path, key) : key;
}

/* `key` is NULL for the element of a list. */
static vk_field *new_field(vk_sampler *s, vk_field *outer, const char *key) {
    vk_arena *memory = s->detector->memory;
    vk_field *field =
        !s->has_own_fields && s->field_count++ < MOST_FIELDS ? vk_arena_take(memory, sizeof *field) : NULL;
    if (!field)
        return NULL;
    field->next = s->fields;
    field->outer = outer;
    s->fields = field;
    field->is_shared = outer && outer->is_shared;
    field->is_in_record = outer && (!key || outer->is_in_record || outer->is_shared);
    field->path = outer ? outer->path : "";
    field->roles.is_selected = outer && !key && outer->roles.is_selected;
    field->roles.is_map = outer && outer->roles.is_map;
    if (outer && key) {
        const char *decoded = vk_decoded(memory, vk_text_of_key(key));
        field->path = joined(memory, outer->path, decoded);
        field->name = joined(memory, outer->name, decoded);
        vk_add_roles(&field->roles, s->detector->options, field->name);
        vk_add_roles(&field->roles, s->detector->options, field->path);
    }
    return field;
}

bool vk_begin_sampling(vk_sampler *sampler) {
    sampler->root = new_field(sampler, NULL, NULL);
    return sampler->root != NULL;
}

vk_field *vk_grow_member(vk_sampler *s, vk_field *object, const char *key) {
    vk_field **member = &object->members;
    while (*member && strcmp((*member)->key, key) != 0)
        member = &(*member)->sibling;
    if (!*member && (*member = new_field(s, object, key))) {
        (*member)->key = vk_arena_copy(s->detector->memory, key, strlen(key));
        object->member_count++;
    }
    return *member;
}

static vk_field *member_for(vk_sampler *s, vk_field *object, const vk_field *before, const char *key,
                            vk_kind kind) {
    vk_field *member = vk_find_member(object, before, key);
    if (member)
        return member;
    /* Outside any record, numbers for keys make a list, as in what pandas writes. */
    bool is_position = vk_is_all_digits(vk_text_of_key(key)) && !object->is_in_record && s->is_one_document;
    if (!is_position && (kind != VK_OBJECT || object->member_count < MOST_OWN_OBJECTS))
        return vk_grow_member(s, object, key);
    if (!object->others && (object->others = new_field(s, object, "*")))
        object->others->is_shared = true;
    return object->others;
}

/* ---- Values ---- */

static void sample_value(vk_sampler *s, vk_field *field, const vk_value *value);

/* NOLINTNEXTLINE(misc-no-recursion): the nesting has a limit */
static void sample_items(vk_sampler *s, vk_field *field, const vk_value *value) {
    const vk_field *list = field->outer;
    bool may_be_row = list && list->element == field && !list->is_in_record;
    vk_field *member = NULL;
    size_t position = 0;
    char digits[VK_COLUMN_KEY_BYTES];
    VK_FOR_EACH_WITHIN (item, value) {
        if (item->name) {
            sample_value(s, member = member_for(s, field, member, item->name, item->kind), item);
            continue;
        }
        field->element = field->element ? field->element : new_field(s, field, NULL);
        /* pandas writes a table's rows as lists, whose items are then fields by their numbers. */
        if (may_be_row && position < MOST_COLUMNS)
            sample_value(s,
                         member = member_for(s, field, member, vk_column_key(position++, digits), item->kind),
                         item);
        sample_value(s, field->element, item);
    }
}

static bool is_named_within(const vk_options *options, const char *name) {
    for (size_t i = 0; i < 2 + options->fields.count; i++) {
        const char *named = i == 0   ? options->puzzle_field
                            : i == 1 ? options->answer_field
                                     : options->fields.items[i - 2];
        size_t length = name ? strlen(name) : 0;
        if (named && (!name || (strncmp(named, name, length) == 0 && named[length] == '.')))
            return true;
    }
    return false;
}

/* An f-puzzle is one board where it has a role as a whole. Otherwise its boards are fields, as are the keys
 * that the format leaves to others. Returns false if the value is none. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool sample_puzzle(vk_sampler *s, vk_field *field, const vk_value *value) {
    const vk_options *options = s->detector->options;
    vk_puzzle puzzle;
    if ((value->kind == VK_TEXT && field->name) || !vk_open_puzzle(&puzzle, value))
        return false;
    bool is_one_board = !is_named_within(options, field->name) &&
                        (field->name ? options->is_graded || field->roles.is_selected : options->group_size);
    const char *second = is_one_board ? NULL : vk_second_board_of(&puzzle, options);
    vk_field *grid = is_one_board ? field : vk_grow_member(s, field, "grid"),
             *other = second && puzzle.object && (*second == 'e' || vk_member(puzzle.object, second))
                          ? vk_grow_member(s, field, second)
                          : NULL;
    if (grid)
        vk_add_puzzle_sample(grid, puzzle.side, value->text.start);
    if (other)
        vk_add_puzzle_sample(other, puzzle.side, value->text.start + 1);
    VK_FOR_EACH_WITHIN (item, value)
        if (!vk_is_puzzle_key(item->name))
            sample_value(s, vk_grow_member(s, field, item->name), item);
    vk_close_puzzle(&puzzle);
    return true;
}

/* The path is a field of its own, and the member that it leads through is no board. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void sample_puzzle_at_path(vk_sampler *s, vk_field *record, const vk_value *value) {
    const char *path = s->detector->options->puzzle_field;
    const vk_value *puzzle = vk_puzzle_at_path(s->detector->options, value);
    if (!puzzle)
        return;
    VK_FOR_EACH_WITHIN (item, value) {
        vk_field *member =
            item < puzzle && puzzle < vk_past(item) ? vk_grow_member(s, record, item->name) : NULL;
        if (member)
            member->roles.is_map = true;
    }
    sample_value(s, vk_grow_member(s, record, path), puzzle);
}

/* A list may be one board or a list of them, so it is sampled both ways. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void sample_value(vk_sampler *s, vk_field *field, const vk_value *value) {
    if (!field)
        return;
    field->value_count++;
    field->outlasts_head = value->is_cut && !s->detector->is_all;
    s->has_object |= value->kind == VK_OBJECT;
    if (sample_puzzle(s, field, value))
        return;
    if (field->roles.is_puzzle && vk_is_chat(value)) {
        vk_add_sample(field, vk_prompt_of(value));
        return;
    }
    if (!field->name)
        sample_puzzle_at_path(s, field, value);
    if (value->kind == VK_LIST || value->kind == VK_OBJECT)
        sample_items(s, field, value);
    if (value->is_cut)
        return;
    if (vk_is_scalar(value) || vk_is_grid(value)) {
        vk_add_sample(field, value->text);
    } else if (value->kind == VK_FAULT) {
        field->faulty_count++;
    } else if (value->kind == VK_CELLS) {
        vk_list_cells(&s->detector->scan->cells, value);
        vk_add_cell_sample(s->detector, field);
    } else if (!vk_sample_children(s->detector, field, *field->path ? field->path : NULL, value) &&
               value->kind != VK_ELEMENT && vk_may_name_boards(field->name)) {
        field->has_odd_shape = true;
        field->stated_side = USUAL_SIDE; /* its small lists are no rows */
        vk_add_sample(field, value->text);
    }
}

void vk_sample_tree(vk_sampler *s) {
    const vk_tree *tree = &s->detector->scan->tree;
    for (size_t i = 0; i < tree->values.count && !vk_memory_is_short(); i += tree->values.items[i].size)
        sample_value(s, s->root, &tree->values.items[i]);
}

void vk_sample_records(vk_sampler *s, const vk_form *form, vk_text text) {
    vk_scan *scan = s->detector->scan;
    scan->is_last = s->detector->is_all;
    for (scan->error.kind = 0; !scan->error.kind && vk_next_record(scan, form, text);
         text.start = scan->section.text.end)
        vk_sample_tree(s);
}
