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

static bool has_own_name(site here) {
    return here.node && !here.node->is_shared;
}

static const char *name_of(const walk *w, site here) {
    if (has_own_name(here))
        return here.node->field.name;
    if (w->path->count <= here.name_start)
        return NULL;
    return vk_arena_copy(&w->chunk->found->strings, w->path->items + here.name_start + 1,
                         w->path->count - here.name_start - 1);
}

static site site_of_member(walk *w, site object, vk_text key) {
    site member = {.name_start = object.name_start,
                   .in_selected = object.in_selected || object.duties.selected};
    if (object.node)
        member.node = vk_find_member(object.node, key, w->json.bytes[w->json.at] == '{');
    if (has_own_name(member) && !vk_json_closer(w->json.bytes[w->json.at])) {
        member.duties = member.node->field.duties;
        return member; /* nothing will ask for its path */
    }
    VK_APPEND(w->path, '.');
    vk_append_decoded(w->path, key);
    if (has_own_name(member)) {
        member.duties = member.node->field.duties;
    } else if (vk_names_fields(w->chunk->options) && VK_RESERVE(w->path, 1) &&
               w->path->count > member.name_start) {
        w->path->items[w->path->count] = '\0';
        vk_add_duties(&member.duties, w->chunk->options,
                      (const char *)w->path->items + member.name_start + 1);
        vk_add_duties(&member.duties, w->chunk->options, (const char *)w->path->items + 1);
    }
    return member;
}

static site site_of_element(const walk *w, site array) {
    const vk_node *element = array.node ? array.node->element : NULL;
    bool lists_boards = element && element->field.holds_boards;
    return (site){element, w->path->count, .duties.selected = array.duties.selected && lists_boards,
                  .in_selected = array.in_selected || array.duties.selected};
}

/* ---- Values ---- */

/* The node's own field where that will do, since a stencil knows a field by its address. */
static const vk_field *field_at(const walk *w, site here, vk_field *spare) {
    bool is_wanted = !w->chunk->options->fields.count || here.duties.selected || here.in_selected;
    if (here.node && here.node->field.duties.selected == here.duties.selected &&
        !here.node->field.dialect == !is_wanted)
        return &here.node->field;
    const vk_lesson *lesson = here.node && here.node->field.holds_boards ? &here.node->field.lesson : NULL;
    spare->duties = here.duties;
    spare->holds_boards = false;
    spare->duties.selected |= lesson != NULL;
    spare->dialect = !is_wanted ? NULL
                     : lesson   ? vk_dialect_for(vk_dialects_of(w->chunk->recogniser), lesson->layout)
                                : w->tree->usual;
    return spare;
}

static bool walk_value(walk *w, site here, vk_record *record);

static bool walk_record(walk *w, site here) { /* NOLINT(misc-no-recursion): the nesting has a limit */
    vk_record record = vk_begin_record(w->chunk, w->json.at);
    bool is_whole = walk_value(w, here, &record);
    vk_end_record(w->chunk, &record, w->json.at, here.node && here.node->makes_record);
    return is_whole;
}

static bool walk_items(walk *w, site here, vk_record *record) { /* NOLINT(misc-no-recursion) */
    vk_json_level level;
    vk_text key;
    size_t path_length = w->path->count;
    if (!vk_json_enter(&w->json, &level))
        return false;
    while (vk_json_next(&w->json, &level, &key)) {
        bool is_whole = level.closer == '}' ? walk_value(w, site_of_member(w, here, key), record)
                                            : walk_record(w, site_of_element(w, here));
        w->path->count = path_length;
        if (!is_whole)
            return false;
    }
    return !w->json.problem;
}

static bool lists_boards(site here) {
    return here.node && here.node->element && here.node->element->has_boards;
}

static bool walk_value(walk *w, site here, vk_record *record) { /* NOLINT(misc-no-recursion) */
    vk_json *json = &w->json;
    vk_chunk *chunk = w->chunk;
    vk_field spare;
    const vk_field *field = field_at(w, here, &spare);
    vk_text value = {json->bytes, json->at, json->end, VK_JSON_ESCAPES};
    uint8_t first = json->bytes[json->at];
    size_t first_entry = chunk->found->entries.count;
    bool is_array = first != '{' && vk_json_closer(first), may_be_grid = is_array && !lists_boards(here);
    uint32_t length = may_be_grid && field->holds_boards ? vk_read_by_stencil(chunk, field, value, false) : 0;
    if (length) {
        value.end = json->at += length;
        vk_claim(chunk->found, record, name_of(w, here), first_entry);
    } else if (vk_json_closer(first) ? may_be_grid && vk_json_skip_grid(json)
                                     : vk_json_scalar(json, &value)) {
        value.end = is_array ? json->at : value.end;
        if (vk_expects_board(field) || vk_is_worth_a_look(field, value.end - value.start))
            vk_read_value(chunk, record, field, name_of(w, here), value);
    } else if (!json->problem && walk_items(w, here, record)) {
        value.end = json->at;
        if (vk_expects_board(field) && chunk->found->entries.count == first_entry && !lists_boards(here))
            vk_add_non_board(chunk, record, name_of(w, here), value);
    }
    if (json->problem)
        return false;
    if (here.duties.kept && !(first == 'n' && vk_equals(value, "null"))) {
        value.escapes = vk_json_closer(first) ? VK_UNESCAPED : value.escapes;
        vk_keep(chunk, record, here.duties, value);
    }
    return true;
}

/* ---- A document on each line ---- */

static bool is_title(const walk *w, vk_text line) {
    if (!vk_is_letter(line.bytes[line.start]) || vk_contains(line, "}"))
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
    if (is_title(w, vk_part(chunk->text, at, json->end))) {
        VK_APPEND(&found->skipped, start);
        return;
    }
    /* Some programs forget a line end, or leave a comma. */
    while (json->at < json->end && (vk_json_closer(vk_json_peek(json)) || first == '"') &&
           walk_record(w, (site){.node = w->tree->root})) {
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
    for (uint32_t at = text.start, end; at < text.end; at = end) {
        uint32_t line_end = vk_line_end(text, at);
        end = vk_next_line(text, line_end);
        read_line(&(walk){&state->tree, chunk, {text.bytes, at, line_end, .unfinished = false}, &path}, at,
                  end);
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
        here = level.closer == '}' ? site_of_member(w, outer->site, key) : site_of_element(w, outer->site);

    vk_json before = *json;
    vk_mark mark = vk_mark_of(w->chunk->found);
    size_t path_length = w->path->count;
    uint8_t first = json->bytes[json->at];
    bool stays_open = first == '[' && lists_boards(here) && json->unfinished && !here.node->makes_record &&
                      (!outer || level.closer == '}');
    if (!stays_open && !walk_record(w, here)) {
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
