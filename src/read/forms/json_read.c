/* Reads JSON and JSON Lines. A value is walked whole or not at all; only the outer containers of a large
 * document stay open from chunk to chunk. */
#include "read/forms/json_tree.h"
#include "read/forms/stencils.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_WHOLE_VALUE = 4 << 20 };

/* Where a value stands. */
typedef struct site {
    const vk_node *node; /* NULL where the head did not show this path */
    size_t name_start;   /* where, in the path, the name within the record starts */
    vk_duties duties;
    bool in_selected; /* it lies within a field that --field names */
} site;

typedef struct open_container {
    vk_json_level level;
    site site;
    size_t path_length;
} open_container;

typedef struct document {
    vk_json_tree tree;
    open_container open[VK_DEEPEST_NESTING];
    unsigned depth;
    vk_bytes path;
} document;

typedef struct walk {
    const vk_json_tree *tree;
    vk_chunk *chunk;
    vk_json json;
    vk_bytes *path; /* the keys down to the value, with a dot before each */
} walk;

/* ---- Names ---- */

static bool has_own_name(const site *here) {
    return here->node && !here->node->is_shared;
}

static const char *name_of(const walk *w, const site *here) {
    if (has_own_name(here))
        return here->node->field.name;
    if (w->path->count <= here->name_start)
        return NULL;
    return vk_arena_copy(&w->chunk->found->strings, w->path->items + here->name_start + 1,
                         w->path->count - here->name_start - 1);
}

/* Sites are filled in place and passed by address: copying one just after its members were stored stalls the
 * processor. */
static void find_member_site(walk *w, const site *object, const vk_text *key, site *member) {
    uint8_t first = w->json.bytes[w->json.at];
    member->node = object->node ? vk_find_member(object->node, key, first == '{') : NULL;
    member->name_start = object->name_start;
    member->in_selected = object->in_selected || object->duties.selected;
    bool is_known = member->node && !member->node->is_shared;
    member->duties = is_known ? member->node->field.duties : (vk_duties){0};
    if (is_known && !vk_json_closer(first))
        return; /* nothing will ask for its path */
    VK_APPEND(w->path, '.');
    vk_append_decoded(w->path, *key);
    const validoku_options *options = w->chunk->options;
    if (!is_known && vk_names_fields(options) && VK_RESERVE(w->path, 1) &&
        w->path->count > member->name_start) {
        w->path->items[w->path->count] = '\0';
        vk_add_duties(&member->duties, options, (const char *)w->path->items + member->name_start + 1);
        vk_add_duties(&member->duties, options, (const char *)w->path->items + 1);
    }
}

static void find_element_site(const walk *w, const site *array, site *element) {
    const vk_node *node = array->node ? array->node->element : NULL;
    *element = (site){node, w->path->count,
                      .duties.selected = array->duties.selected && node && node->field.holds_boards,
                      .in_selected = array->in_selected || array->duties.selected};
}

static void find_item_site(walk *w, const site *container, vk_json_level level, const vk_text *key,
                           site *item) {
    if (level.closer == '}')
        find_member_site(w, container, key, item);
    else
        find_element_site(w, container, item);
}

/* ---- Values ---- */

/* The node's own field where that will do, since a stencil knows a field by its address. */
static const vk_field *field_at(const walk *w, const site *here, vk_field *spare) {
    bool is_wanted = (!w->chunk->options->fields.count || here->duties.selected || here->in_selected) &&
                     !here->duties.is_map;
    if (here->node && here->node->field.duties.selected == here->duties.selected &&
        !here->node->field.dialect == !is_wanted)
        return &here->node->field;
    const vk_lesson *lesson = here->node && here->node->field.holds_boards ? &here->node->field.lesson : NULL;
    spare->duties = here->duties;
    spare->holds_boards = false;
    spare->duties.selected |= lesson != NULL;
    spare->dialect = !is_wanted ? NULL
                     : lesson   ? vk_dialect_for(vk_dialects_of(w->chunk->recogniser), lesson->layout)
                                : w->tree->usual;
    return spare;
}

static bool walk_value(walk *w, const site *here, vk_record *record);

static bool walk_record(walk *w, const site *here) { /* NOLINT(misc-no-recursion): the nesting has a limit */
    vk_record record = vk_begin_record(w->chunk, w->json.at);
    bool is_whole = walk_value(w, here, &record);
    vk_end_record(w->chunk, &record, w->json.at, here->node && here->node->makes_record);
    return is_whole;
}

static bool walk_items(walk *w, const site *here, vk_record *record) { /* NOLINT(misc-no-recursion) */
    vk_json_level level;
    vk_text key;
    size_t path_length = w->path->count;
    if (!vk_json_enter(&w->json, &level))
        return false;
    while (vk_json_next(&w->json, &level, &key)) {
        site item;
        find_item_site(w, here, level, &key, &item);
        bool is_whole = level.closer == '}' ? walk_value(w, &item, record) : walk_record(w, &item);
        w->path->count = path_length;
        if (!is_whole)
            return false;
    }
    return !w->json.problem;
}

static bool lists_boards(const site *here) {
    return here->node && here->node->element && here->node->element->has_boards;
}

/* A string of packed cells needs no search for its end. */
static bool take_packed(walk *w, const vk_field *field) {
    vk_json *json = &w->json;
    uint32_t closer = json->at + 1 + vk_area(field->dialect);
    if (closer >= json->end || json->bytes[json->at] != '"' || json->bytes[closer] != '"' ||
        w->chunk->options->without_short_cuts ||
        !vk_add_packed(w->chunk->found, field->dialect, json->bytes, json->at + 1))
        return false;
    json->at = closer + 1;
    return true;
}

static bool walk_scalar(walk *w, const site *here, const vk_field *field, vk_record *record) {
    size_t first_entry = w->chunk->found->entries.count;
    if (vk_expects_board(field) && !here->duties.kept && take_packed(w, field)) {
        vk_claim(w->chunk->found, record, name_of(w, here), first_entry);
        return true;
    }
    vk_text value;
    uint32_t start = w->json.at;
    if (!vk_json_scalar(&w->json, &value))
        return false;
    bool is_null = value.start == start && value.bytes[start] == 'n' && vk_equals(value, "null");
    /* What stands in the stead of a list of boards is held to be one of them. */
    if (lists_boards(here) && here->node->element->field.holds_boards && !is_null)
        field = &here->node->element->field;
    if (vk_expects_board(field) || vk_is_worth_a_look(field, value.end - value.start))
        vk_read_value(w->chunk, record, field, name_of(w, here), value);
    if (here->duties.kept && !is_null)
        vk_keep(w->chunk, record, here->duties, value);
    return true;
}

static bool is_odd(const site *here) {
    return here->node && here->node->has_odd_shape;
}

/* Returns false, and stays, at an array that is not of the shape of a board. */
static bool take_grid(walk *w, const site *here, const vk_field *field, vk_record *record) {
    vk_json *json = &w->json;
    vk_text value = {json->bytes, json->at, json->end, VK_JSON_ESCAPES};
    size_t first_entry = w->chunk->found->entries.count;
    uint32_t length = field->holds_boards ? vk_read_by_stencil(w->chunk, field, value, false) : 0;
    if (length) {
        json->at += length;
        vk_claim(w->chunk->found, record, name_of(w, here), first_entry);
        return true;
    }
    if (!(is_odd(here) ? vk_json_skip(json) : vk_json_skip_grid(json)))
        return false;
    value.end = json->at;
    if (vk_expects_board(field) || vk_is_worth_a_look(field, value.end - value.start))
        vk_read_value(w->chunk, record, field, name_of(w, here), value);
    return true;
}

static bool walk_value(walk *w, const site *here, vk_record *record) { /* NOLINT(misc-no-recursion) */
    vk_json *json = &w->json;
    vk_field spare;
    const vk_field *field = field_at(w, here, &spare);
    uint32_t start = json->at;
    if (!vk_json_closer(json->bytes[start]))
        return walk_scalar(w, here, field, record);
    size_t first_entry = w->chunk->found->entries.count;
    bool is_grid = (json->bytes[start] != '{' || is_odd(here)) && !lists_boards(here) &&
                   take_grid(w, here, field, record);
    if (json->problem || !(is_grid || walk_items(w, here, record)))
        return false;
    if (vk_expects_board(field) && w->chunk->found->entries.count == first_entry && !lists_boards(here) &&
        !(here->duties.is_answer && record->answer_dialect))
        vk_add_non_board(w->chunk, record, name_of(w, here),
                         (vk_text){json->bytes, start, json->at, VK_JSON_ESCAPES});
    if (here->duties.kept)
        vk_keep(w->chunk, record, here->duties, (vk_text){json->bytes, start, json->at, VK_UNESCAPED});
    return true;
}

/* ---- A document on each line ---- */

static bool is_title(const walk *w, vk_text line) {
    if (vk_contains(line, "}"))
        return false;
    vk_recognise(w->chunk->recogniser, &(vk_reading){line, w->tree->usual, VK_VALUE, .found = NULL});
    const vk_tally *tally = vk_last_tally(w->chunk->recogniser);
    return tally->line_boards + tally->grids + tally->malformed == 0;
}

static void read_line(walk *w, uint32_t start, uint32_t end) {
    vk_chunk *chunk = w->chunk;
    vk_found *found = chunk->found;
    vk_json *json = &w->json;
    vk_mark mark = vk_mark_of(found);
    uint8_t first = vk_json_peek(json);
    if (json->at == json->end || first == '#')
        return;
    uint32_t at = json->at;
    if ((vk_is_letter(first) || first == '`' || first == '/') &&
        is_title(w, vk_part(chunk->text, at, json->end))) {
        VK_APPEND(&found->skipped, start);
        return;
    }
    /* Some programs forget a line end, or leave a comma. */
    while (json->at < json->end && (vk_json_closer(vk_json_peek(json)) || first == '"') &&
           walk_record(w, &(site){.node = w->tree->root})) {
        json->at += vk_json_peek(json) == ',';
        vk_json_peek(json);
    }
    if (json->problem || json->at < json->end) {
        vk_undo_to(found, mark);
        vk_record record = vk_begin_record(chunk, start);
        vk_add_malformed(found, at, json->problem ? json->problem : "this is not JSON", json->at);
        vk_claim(found, &record, NULL, mark.entries);
    }
    for (size_t i = mark.entries; i < found->entries.count; i++) {
        found->entries.items[i].record_start = start;
        found->entries.items[i].record_end = end;
    }
}

static uint32_t parse_lines(const document *state, vk_chunk *chunk) {
    vk_text text = vk_whole_lines(chunk);
    vk_bytes path = {0};
    walk w = {&state->tree, chunk, .path = &path};
    for (uint32_t at = text.start, end; at < text.end; at = end) {
        uint32_t line_end = vk_line_end(text, at);
        end = vk_next_line(text, line_end);
        w.json = (vk_json){text.bytes, at, line_end, .unfinished = false};
        read_line(&w, at, end);
        chunk->lines = (vk_cursor){end, {chunk->lines.place.line + 1, 1}};
    }
    free(path.items);
    return text.end;
}

/* ---- One document, of any size ---- */

/* Takes the next item of the innermost open container. Returns false, with or without a problem, to stop. */
static bool take_item(document *state, walk *w) {
    vk_json *json = &w->json;
    site here = {.node = state->tree.root};
    open_container *outer = state->depth ? &state->open[state->depth - 1] : NULL;
    vk_json_level level = outer ? outer->level : (vk_json_level){0};
    w->path->count = outer ? outer->path_length : 0;
    vk_text key;
    if (!outer && vk_json_peek(json) != '"' && !vk_json_closer(vk_json_peek(json)))
        return json->at < json->end && vk_json_fail(json, "this is not JSON");
    if (outer && !vk_json_next(json, &level, &key)) {
        state->depth -= !json->problem;
        return !json->problem;
    }
    if (outer)
        find_item_site(w, &outer->site, level, &key, &here);

    vk_json before = *json;
    vk_mark mark = vk_mark_of(w->chunk->found);
    size_t path_length = w->path->count;
    uint8_t first = json->bytes[json->at];
    bool stays_open = first == '[' && lists_boards(&here) && json->unfinished && !here.node->makes_record &&
                      (!outer || level.closer == '}');
    if (!stays_open && !walk_record(w, &here)) {
        if (json->problem != vk_json_is_cut || !json->unfinished || !vk_json_closer(first) ||
            json->end - before.at < LARGEST_WHOLE_VALUE)
            return false;
        vk_undo_to(w->chunk->found, mark);
        *json = before;
        stays_open = true;
    }
    if (outer)
        outer->level = level;
    if (!stays_open)
        return true;
    vk_json_level inner;
    if (!vk_json_enter(json, &inner))
        return false;
    state->open[state->depth++] = (open_container){inner, here, path_length};
    return true;
}

static uint32_t parse_document(document *state, vk_chunk *chunk) {
    vk_text text = chunk->text;
    /* A CR at the very end waits for its LF, so that the two count as one line end. */
    text.end -= !chunk->last && text.start < text.end && text.bytes[text.end - 1] == '\r';
    walk w = {&state->tree,
              chunk,
              {text.bytes, text.start, text.end, !chunk->last, state->depth, NULL},
              &state->path};
    for (;;) {
        vk_json_peek(&w.json);
        uint32_t start = w.json.at;
        vk_mark mark = vk_mark_of(chunk->found);
        if (take_item(state, &w))
            continue;
        if (w.json.problem == vk_json_is_cut && !chunk->last) {
            vk_undo_to(chunk->found, mark);
            return start;
        }
        if (w.json.problem) {
            VK_REFUSE(chunk->error, "%s", w.json.problem);
            chunk->error_at = w.json.at;
        }
        return text.end;
    }
}

/* ---- The form ---- */

static uint32_t parse_json(void *state, vk_chunk *chunk) {
    return ((document *)state)->tree.is_lines ? parse_lines(state, chunk) : parse_document(state, chunk);
}

static bool open_json(vk_opening *opening) {
    vk_json_tree tree;
    if (!vk_learn_json(opening, &tree))
        return false;
    document *state = vk_arena_take(opening->memory, sizeof *state);
    if (!state)
        return vk_fail_memory(opening->error);
    /* One line that is one record is JSON Lines too. */
    vk_text head = vk_trimmed(opening->head);
    tree.is_lines |= opening->is_all && vk_line_end(head, head.start) == head.end &&
                     tree.root->makes_record && vk_starts_with(head, "{") && head.bytes[head.end - 1] == '}';
    state->tree = tree;
    opening->state = state;
    opening->parallel = opening->has_records = tree.is_lines;
    opening->header_end = opening->head.start;
    if (opening->options->fields.count)
        opening->advice = "no record has a key that --field names";
    return true;
}

static void close_json(void *state) {
    free(((document *)state)->path.items);
}

const vk_form vk_json_form = {"json", open_json, parse_json, close_json};
