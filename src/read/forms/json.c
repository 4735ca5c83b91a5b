/* Reads JSON and JSON Lines. A record is walked whole or not at all; only the outer containers of a large
 * document stay open from section to section. */
#include "read/forms/json.h"
#include "read/find/words.h"

#include "read/forms/forms.h"
#include "read/reply/reply.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONG_TEXT = 1 << 20 };

/* Where a value stands. */
typedef struct site {
    const vk_node *node; /* NULL where the head did not show this path */
    size_t name_start;   /* where, in the path, the name within the record starts */
    vk_roles roles;
    bool in_selected; /* it lies within a field that --field names */
} site;

typedef struct open_container {
    vk_json_level level;
    site site;
    size_t path_length;
} open_container;

typedef struct document {
    const vk_node *root;
    open_container open[VK_DEEPEST_NESTING];
    unsigned depth;
    uint64_t changes; /* to the open containers */
    vk_bytes path;
} document;

typedef struct walk {
    vk_scan *scan;
    vk_json json;
    vk_bytes *path; /* the keys down to the value, with a dot before each */
} walk;

/* ---- Names ---- */

static const char *name_of(const walk *w, const site *here) {
    if (here->node && !here->node->is_shared)
        return here->node->field.name;
    if (w->path->count <= here->name_start)
        return NULL;
    /* No other record has this key, so a template would be in vain. */
    w->scan->section.is_irregular |= here->node != NULL;
    return vk_arena_copy(w->scan->section.strings, w->path->items + here->name_start + 1,
                         w->path->count - here->name_start - 1);
}

vk_text vk_column_key(size_t position, char digits[VK_COLUMN_KEY_BYTES]) {
    int length = snprintf(digits, VK_COLUMN_KEY_BYTES, "%zu", position + 1);
    return (vk_text){(const uint8_t *)digits, 0, (uint32_t)length, VK_JSON_ESCAPES};
}

/* Sites are filled in place and passed by address: copying one just after its members were stored stalls the
 * processor. */
static void find_member_site(walk *w, const site *object, const vk_text *key, site *member) {
    uint8_t first = w->json.bytes[w->json.at];
    member->node = object->node ? vk_find_member(object->node, key, first == '{') : NULL;
    member->name_start = object->name_start;
    bool is_known = member->node && !member->node->is_shared;
    member->roles = is_known ? member->node->field.roles : (vk_roles){0};
    if (is_known && !vk_json_closer(first))
        return; /* nothing will ask for its path */
    VK_APPEND(w->path, '.');
    vk_append_decoded(w->path, *key);
    const vk_options *options = w->scan->plan->options;
    if (!is_known && VK_RESERVE(w->path, 1) && w->path->count > member->name_start) {
        w->path->items[w->path->count] = '\0';
        vk_add_roles(&member->roles, options, (const char *)w->path->items + member->name_start + 1);
        vk_add_roles(&member->roles, options, (const char *)w->path->items + 1);
    }
}

/* `key` is NULL for an element of an array. */
static void find_site(walk *w, const site *container, const vk_text *key, site *item) {
    item->in_selected = container->in_selected || container->roles.is_selected;
    if (key) {
        find_member_site(w, container, key, item);
        return;
    }
    const vk_node *node = item->node = container->node ? container->node->element : NULL;
    item->name_start = w->path->count;
    item->roles = (vk_roles){.is_selected = container->roles.is_selected && node && node->field.holds_boards};
}

/* ---- Labels ---- */

/* A null that is kept is an absent value. */
static bool is_bare_word(const vk_dialect *dialect, const uint8_t *word, uint32_t length) {
    (void)dialect;
    return length && !(*word == 'n' && length == 4 && memcmp(word, "null", 4) == 0);
}

static bool is_flat_list(const vk_dialect *dialect, const uint8_t *items, uint32_t length) {
    (void)dialect;
    vk_json json = {items - 1, 0, length + 2, .unfinished = false};
    return vk_json_skip(&json) && json.at == json.end;
}

static const vk_label_rule *rule_for(uint8_t first) {
    static const vk_label_rule string = {"\"\\", NULL}, single_quoted = {"'\\", NULL},
                               bare = {" ,:\"'[]{}()", is_bare_word};
    return first == '"' ? &string : first == '\'' ? &single_quoted : &bare;
}

/* ---- Children ---- */

static void add_to_tree(vk_tree *tree, vk_json *json, const vk_text *key) { /* NOLINT(misc-no-recursion) */
    vk_text text = {json->bytes, json->at, json->at, VK_JSON_ESCAPES};
    bool is_scalar = !vk_json_closer(json->bytes[json->at]) && vk_json_scalar(json, &text);
    size_t position = vk_add_item(tree, key, text);
    vk_json_level level;
    if (is_scalar || !vk_json_enter(json, &level))
        return;
    while (vk_json_next(json, &level, &text))
        add_to_tree(tree, json, level.closer == '}' ? &text : NULL);
    vk_close_item(tree, position, json->at);
}

vk_tree vk_tree_of_json(vk_json json) {
    vk_tree tree = {0};
    add_to_tree(&tree, &json, NULL);
    return tree;
}

/* ---- Values ---- */

static const vk_field *field_at(const walk *w, const site *here, vk_field *spare) {
    const vk_plan *plan = w->scan->plan;
    const vk_field *known = here->node ? &here->node->field : NULL;
    bool is_wanted = vk_is_wanted(here->roles, plan->options) || (here->in_selected && !here->roles.is_map);
    if (known && known->roles.is_selected == here->roles.is_selected &&
        known->roles.rule_key == here->roles.rule_key && !known->dialect == !is_wanted)
        return known;
    spare->roles = here->roles;
    spare->is_known = known && known->is_known;
    spare->has_cells = known && known->has_cells;
    spare->is_spread = known && known->is_spread;
    spare->has_inner_boards = known && known->has_inner_boards;
    spare->is_part = known && known->is_part;
    spare->holds_boards = known && known->holds_boards;
    spare->dialect = !is_wanted ? NULL
                     : spare->holds_boards
                         ? vk_dialect_for(vk_dialects_of(w->scan->finder), known->detection.layout)
                         : plan->dialect;
    return spare;
}

static bool walk_value(walk *w, const site *here, vk_record *record);

/* Rules that a record with no board states are those of the record around it. */
/* NOLINTNEXTLINE(misc-no-recursion): the nesting has a limit */
static bool walk_record(walk *w, const site *here, vk_record *outer) {
    vk_record record = vk_begin_record(w->scan, w->json.at);
    bool is_whole = walk_value(w, here, &record);
    if (is_whole && here->node && here->node->answers)
        vk_follow_answers(w->scan, &record, here->node->answers,
                          (vk_text){w->json.bytes, record.start, w->json.at, VK_UNESCAPED});
    vk_end_record(w->scan, &record, w->json.at, here->node && here->node->makes_record);
    if (record.rule_fault && record.first_board == w->scan->section.store.boards.count &&
        !outer->rule_fault) {
        outer->rule_fault = record.rule_fault;
        outer->rule_at = record.rule_at;
    }
    return is_whole;
}

/* People look answers up by their puzzles. */
static void read_key(walk *w, vk_record *record, vk_text key) {
    vk_field keys = {.dialect = w->scan->plan->options->fields.count ? NULL : w->scan->plan->dialect,
                     .is_known = true};
    vk_section *section = &w->scan->section;
    size_t boards = section->store.boards.count;
    if (vk_may_hold_board(&keys, key))
        vk_read_value(w->scan, record, &keys, NULL, key, NULL);
    section->is_irregular |= section->store.boards.count > boards; /* the key is also a field's name */
}

static bool walk_items(walk *w, const site *here, vk_record *record) { /* NOLINT(misc-no-recursion) */
    vk_json_level level;
    vk_text key;
    size_t path_length = w->path->count;
    if (!vk_json_enter(&w->json, &level))
        return false;
    bool is_row = level.closer != '}' && here->node && here->node->is_row,
         has_keys = level.closer == '}' || is_row;
    char digits[VK_COLUMN_KEY_BYTES];
    for (size_t position = 0; vk_json_next(&w->json, &level, &key); position++) {
        site item;
        key = is_row ? vk_column_key(position, digits) : key;
        find_site(w, here, has_keys ? &key : NULL, &item);
        if (has_keys && key.end - key.start >= VK_SMALLEST_BOARD)
            read_key(w, record, key);
        bool is_whole = has_keys ? walk_value(w, &item, record) : walk_record(w, &item, record);
        w->path->count = path_length;
        if (!is_whole)
            return false;
    }
    return !w->json.problem;
}

/* The element of a list that has boards, or NULL. */
static const vk_node *listed_boards(const site *here) {
    const vk_node *element = here->node ? here->node->element : NULL;
    return element && element->has_boards ? element : NULL;
}

static void read_value(walk *w, const site *here, const vk_field *field, vk_record *record, vk_text value,
                       const vk_label_rule *rule) {
    vk_read_value(w->scan, record, field, vk_may_hold_board(field, value) ? name_of(w, here) : NULL, value,
                  rule);
}

static void note_value(walk *w, const site *here, vk_record *record, vk_text value) {
    if (here->roles.kept || here->roles.rule_key)
        vk_note_value(w->scan, record, here->roles, name_of(w, here), value);
}

static bool walk_scalar(walk *w, const site *here, const vk_field *field, vk_record *record) {
    vk_text value;
    uint8_t first = w->json.bytes[w->json.at];
    if (!vk_json_scalar(&w->json, &value))
        return false;
    bool is_null = first == 'n' && vk_equals(value, "null");
    /* What stands in the stead of a list of boards is held to be one of them. */
    const vk_node *element = listed_boards(here);
    if (element && element->field.holds_boards && !is_null)
        field = &element->field;
    read_value(w, here, field, record, value, is_null ? NULL : rule_for(first));
    if (!is_null)
        note_value(w, here, record, value);
    return true;
}

/* Returns false, and stays, at a container that is not of the shape of a board. */
static bool take_grid(walk *w, const site *here, const vk_field *field, vk_record *record) {
    static const vk_label_rule list = {"[]{}()\\", is_flat_list};
    vk_json *json = &w->json;
    bool is_odd = here->node && here->node->has_odd_shape;
    vk_text value = {json->bytes, json->at, json->end, VK_JSON_ESCAPES};
    if (listed_boards(here) || (here->node && here->node->is_row) ||
        !(is_odd ? vk_json_skip(json) : vk_json_skip_grid(json)))
        return false;
    value.end = json->at;
    vk_section *section = &w->scan->section;
    size_t labels = section->labels.count;
    read_value(w, here, field, record, value, json->bytes[value.start] == '[' ? &list : NULL);
    /* What lets a list of tags vary is the label between its brackets. */
    if (section->labels.count > labels) {
        vk_label *label = &section->labels.items[labels];
        label->text = vk_part(label->text, label->text.start + 1, label->text.end - 1);
        if (label->shortest_suspect != VK_NOWHERE)
            label->shortest_suspect -= (uint32_t)vk_min(label->shortest_suspect, 2);
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool walk_container(walk *w, const site *here, const vk_field *field, vk_record *record) {
    vk_json start = w->json;
    size_t boards = w->scan->section.store.boards.count;
    if (!walk_items(w, here, record))
        return false;
    if (!field->holds_boards && w->scan->section.store.boards.count > boards)
        return true;
    const char *name = name_of(w, here);
    if (vk_may_have_children(field, name)) {
        vk_tree tree = vk_tree_of_json(start);
        vk_read_children(w->scan, record, field, name, &tree);
    }
    return true;
}

static bool walk_value(walk *w, const site *here, vk_record *record) { /* NOLINT(misc-no-recursion) */
    vk_json *json = &w->json;
    vk_section *section = &w->scan->section;
    vk_field spare;
    const vk_field *field = field_at(w, here, &spare);
    uint32_t start = json->at;
    if (!vk_json_closer(json->bytes[start]))
        return walk_scalar(w, here, field, record);
    size_t boards = section->store.boards.count, labels = section->labels.count;
    if (!take_grid(w, here, field, record) && (json->problem || !walk_container(w, here, field, record)))
        return false;
    vk_text value = {json->bytes, start, json->at, VK_UNESCAPED};
    if (vk_expects_board(field) && section->store.boards.count == boards && !listed_boards(here) &&
        !(here->roles.is_reply && record->reply_dialect))
        vk_add_non_board(w->scan, record, name_of(w, here),
                         (vk_text){json->bytes, start, json->at, VK_JSON_ESCAPES});
    note_value(w, here, record, value);
    /* Whether it states rules depends on all that it holds. */
    section->labels.count = here->roles.rule_key ? labels : section->labels.count;
    return true;
}

void vk_read_members(vk_scan *scan, const vk_node *root, vk_record *record, vk_text object) {
    walk w = {scan, vk_json_in(object), &scan->path};
    scan->path.count = 0;
    if (vk_json_peek(&w.json) != '{' || !walk_value(&w, &(site){.node = root}, record) ||
        vk_json_peek(&w.json))
        vk_add_fault(scan, record, NULL, object.start,
                     w.json.problem ? w.json.problem : "this is not a JSON object", object.start);
    else if (root->answers)
        vk_follow_answers(scan, record, root->answers,
                          (vk_text){object.bytes, object.start, object.end, VK_UNESCAPED});
}

/* ---- A document on each line ---- */

static bool parse_line(const document *state, vk_scan *scan) {
    vk_section *section = &scan->section;
    vk_text text = section->text;
    uint32_t line_end = vk_line_end(text, text.start), end = vk_next_line(text, line_end);
    walk w = {scan, vk_json_in(vk_part(text, text.start, line_end)), &scan->path};
    vk_json *json = &w.json;
    uint8_t first = vk_json_peek(json);
    vk_text line = vk_part(text, json->at, line_end);
    section->text.end = end;
    scan->path.count = 0;
    if (line.start == line.end || first == '#') {
        vk_claim_text(section, text.start, end);
        return text.start < end;
    }
    if ((vk_is_letter(first) || first == '`' || first == '/') && !vk_contains(line, "}") &&
        !vk_find_run(scan->plan->dialect, line, VK_FEWEST_IN_RUN, NULL)) {
        VK_APPEND(&section->skipped, text.start);
        return true;
    }
    /* Some programs forget a line end, or leave a comma. */
    vk_record none = {0};
    while (json->at < json->end && (vk_json_closer(vk_json_peek(json)) || first == '"') &&
           walk_record(&w, &(site){.node = state->root}, &none)) {
        json->at += vk_json_peek(json) == ',';
        vk_json_peek(json);
    }
    if (json->problem || json->at < json->end) {
        vk_begin_section(section, section->text);
        vk_record record = vk_begin_record(scan, text.start);
        vk_add_fault(scan, &record, NULL, line.start, json->problem ? json->problem : "this is not JSON",
                     json->at);
        vk_claim_text(section, text.start, end);
    }
    for (size_t i = 0; i < section->store.boards.count; i++) {
        section->store.boards.items[i].record_start = text.start;
        section->store.boards.items[i].record_end = end;
    }
    return true;
}

/* ---- One document, of any size ---- */

/* Whether the value goes on past `end`. */
static bool outlasts(vk_json json, uint32_t end) {
    json.end = end;
    return !vk_json_skip(&json) && json.problem == vk_json_is_cut;
}

/* A list of records is read one by one, and so is whatever passes the limit. Those within an object that is
 * open cannot keep its values. */
static bool stays_open(const walk *w, const site *here) {
    const vk_node *node = here->node;
    uint8_t first = w->json.bytes[w->json.at];
    bool is_list = node && node->outlasts_head && node->has_boards && !node->makes_record &&
                   (first == '[' ? listed_boards(here) != NULL : !w->scan->plan->options->kept.count);
    return vk_json_closer(first) && (is_list || (w->json.end - w->json.at > VK_LONGEST_LINE &&
                                                 outlasts(w->json, w->json.at + VK_LONGEST_LINE)));
}

/* Takes the next item of the innermost open container, or its end. */
static bool take_item(document *state, walk *w) {
    vk_json *json = &w->json;
    site here = {.node = state->root};
    open_container *outer = state->depth ? &state->open[state->depth - 1] : NULL;
    vk_json_level level = outer ? outer->level : (vk_json_level){0};
    w->path->count = outer ? outer->path_length : 0;
    vk_text key;
    if (!outer && vk_json_peek(json) != '"' && !vk_json_closer(vk_json_peek(json)))
        return json->at < json->end && vk_json_fail(json, "this is not JSON");
    if (outer && !vk_json_next(json, &level, &key)) {
        state->depth -= !json->problem;
        state->changes++;
        return !json->problem;
    }
    if (outer)
        find_site(w, &outer->site, level.closer == '}' ? &key : NULL, &here);

    vk_record around = {0};
    if (stays_open(w, &here)) {
        vk_json_level inner;
        if (!vk_json_enter(json, &inner))
            return false;
        state->open[state->depth++] = (open_container){inner, here, w->path->count};
        state->changes++;
    } else if (json->end - json->at > LONG_TEXT && json->unfinished && outlasts(*json, json->end)) {
        /* Walking a large value that has not all come would only take memory. */
        return vk_json_fail(json, vk_json_is_cut);
    } else if (!walk_record(w, &here, &around)) {
        return false;
    }
    if (around.rule_fault && level.closer == '}') {
        json->at = around.rule_at;
        return vk_json_fail(json, around.rule_fault);
    }
    state->changes += outer && !outer->level.has_items;
    if (outer)
        outer->level = level;
    return true;
}

static bool parse_document(document *state, vk_scan *scan) {
    vk_section *section = &scan->section;
    vk_text text = section->text;
    walk w = {scan, {text.bytes, text.start, text.end, !scan->is_last, state->depth, NULL}, &state->path};
    bool is_taken = take_item(state, &w);
    if (!is_taken && (!w.json.problem || (w.json.problem == vk_json_is_cut && !scan->is_last)))
        return false;
    section->text.end = w.json.at;
    /* Only the next byte shows where a bare word ends. */
    if (is_taken && w.json.at < text.end && !vk_is_among(text.bytes[w.json.at - 1], "\"]}"))
        section->seen_end = w.json.at + 1;
    if (!is_taken) {
        VK_REFUSE(&scan->error, "%s", w.json.problem);
        scan->error_at = w.json.at;
        vk_claim_text(section, text.start, w.json.at);
    }
    return true;
}

/* ---- The form ---- */

static bool parse_json(vk_scan *scan) {
    document *state = scan->plan->state;
    scan->section.text.escapes = VK_JSON_ESCAPES;
    return scan->plan->goes_by_lines ? parse_line(state, scan) : parse_document(state, scan);
}

static uint64_t context_of(const void *state) {
    return ((const document *)state)->changes;
}

static bool detect_json(vk_detector *detector) {
    const vk_node *root = vk_detect_json(detector);
    document *state = detector->plan->state = root ? vk_arena_take(detector->memory, sizeof *state) : NULL;
    if (state)
        state->root = root;
    return state != NULL;
}

static void close_json(void *state) {
    free(((document *)state)->path.items);
}

const vk_form vk_json_form = {"json", detect_json, parse_json, context_of, close_json};
