/* Cuts JSON and JSON Lines into records. A record is read whole or not at all; only the outer containers of a
 * large document stay open from section to section. */
#include "read/forms/forms.h"

#include <stdlib.h>
#include <string.h>

enum { LONG_TEXT = 1 << 20, MOST_SNIFFED_LINES = 64 };

typedef struct open_container {
    vk_json_level level;
    const vk_field *field; /* or NULL */
    char *key;             /* its own, or NULL */
} open_container;

typedef struct document {
    open_container open[VK_DEEPEST_NESTING];
    unsigned depth;
    uint64_t changes; /* to the open containers */
    size_t records;
    vk_json broken; /* where the syntax failed */
} document;

/* ---- A document on each line ---- */

static bool next_line(vk_scan *scan) {
    vk_section *section = &scan->section;
    vk_text text = section->text;
    uint32_t line_end = vk_line_end(text, text.start), end = vk_next_line(text, line_end);
    vk_json json = vk_json_in(vk_part(text, text.start, line_end));
    uint8_t first = vk_json_peek(&json);
    vk_text line = vk_part(text, json.at, line_end);
    section->text.end = end;
    if (line.start == line.end || first == '#' || (scan->is_sample && first != '{')) {
        vk_claim_text(section, text.start, end);
        return text.start < end;
    }
    if ((vk_is_letter(first) || first == '`' || first == '/') && !vk_contains(line, "}") &&
        !vk_find_run(scan->plan->dialect, line, VK_FEWEST_IN_RUN, NULL)) {
        VK_APPEND(&section->skipped, text.start);
        return true;
    }
    /* Some programs forget a line end, or leave a comma. */
    while (json.at < json.end && (vk_json_closer(vk_json_peek(&json)) || first == '"') &&
           vk_add_json(&scan->tree, &json, NULL, false)) {
        json.at += vk_json_peek(&json) == ',';
        vk_json_peek(&json);
    }
    if ((json.problem || json.at < json.end) && !scan->is_sample) {
        vk_empty_tree(&scan->tree);
        vk_record record = vk_begin_record(scan, text.start);
        vk_add_fault(scan, &record, NULL, line.start,
                     vk_arena_print(section->strings, VK_BAD_RECORD "%s",
                                    json.problem ? json.problem : "this is not JSON"),
                     json.at);
        vk_claim_text(section, text.start, end);
        vk_close_record(scan, &record, end, true);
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
static bool stays_open(const vk_options *options, const vk_json *json, const vk_field *field) {
    uint8_t first = json->bytes[json->at];
    bool is_list = field && field->outlasts_head && field->has_boards && !field->makes_record &&
                   (first == '[' ? field->element && field->element->has_boards : !options->kept.count);
    return vk_json_closer(first) && (is_list || (json->end - json->at > VK_LONGEST_LINE &&
                                                 outlasts(*json, json->at + VK_LONGEST_LINE)));
}

static bool open_item(document *state, vk_json *json, const vk_field *field, const char *key) {
    open_container *inner = &state->open[state->depth];
    vk_json_level level;
    if (!vk_json_enter(json, &level))
        return false;
    *inner = (open_container){level, field, key ? vk_allocate(strlen(key) + 1) : NULL};
    if (inner->key)
        memcpy(inner->key, key, strlen(key) + 1);
    state->depth++;
    state->changes++;
    return true;
}

static bool take_record(document *state, vk_scan *scan, vk_json *json, const vk_text *key) {
    /* A large value that has not all come would only take memory. */
    if (json->end - json->at > LONG_TEXT && json->unfinished && outlasts(*json, json->end))
        return vk_json_fail(json, vk_json_is_cut);
    for (const open_container *open = state->open; open < state->open + state->depth; open++)
        vk_add_value(&scan->tree, (vk_value){.name = open->key,
                                             .kind = open->level.closer == '}' ? VK_OBJECT : VK_LIST,
                                             .is_cut = true});
    scan->tree.open_count = state->depth;
    bool is_whole = vk_add_json(&scan->tree, json, key, scan->is_sample);
    state->records += is_whole;
    return is_whole;
}

/* Takes the next item of the innermost open container, or its end. */
static bool take_item(document *state, vk_scan *scan, vk_json *json) {
    open_container *outer = state->depth ? &state->open[state->depth - 1] : NULL;
    vk_json_level level = outer ? outer->level : (vk_json_level){0};
    vk_text key;
    if (!outer && vk_json_peek(json) != '"' && !vk_json_closer(vk_json_peek(json)))
        return json->at < json->end && vk_json_fail(json, "this is not JSON");
    if (outer && !vk_json_next(json, &level, &key)) {
        if (!json->problem)
            free(state->open[--state->depth].key);
        state->changes++;
        return !json->problem;
    }
    const char *name = level.closer == '}' ? vk_copy_name(&scan->tree, key) : NULL;
    const vk_field *field =
        outer ? vk_field_within(outer->field, NULL, name, json->bytes[json->at] == '{' ? VK_OBJECT : VK_LIST)
              : scan->plan->root;
    if (stays_open(scan->plan->options, json, field) ? !open_item(state, json, field, name)
                                                     : !take_record(state, scan, json, name ? &key : NULL))
        return false;
    state->changes += outer && !outer->level.has_items;
    if (outer)
        outer->level = level;
    return true;
}

static bool next_in_document(document *state, vk_scan *scan) {
    vk_section *section = &scan->section;
    vk_text text = section->text;
    vk_json json = {text.bytes, text.start, text.end, !scan->is_last, state->depth, NULL};
    bool is_taken = take_item(state, scan, &json);
    if (!is_taken &&
        (!json.problem || (json.problem == vk_json_is_cut && !scan->is_last && !scan->is_sample)))
        return false;
    section->text.end = json.at;
    /* Only the next byte shows where a bare word ends. */
    if (is_taken && json.at < text.end && !vk_is_among(text.bytes[json.at - 1], "\"]}"))
        section->seen_end = json.at + 1;
    if (!is_taken) {
        state->broken = json;
        VK_REFUSE(&scan->error, "%s", json.problem);
        scan->error_at = json.at;
        vk_claim_text(section, text.start, json.at);
    }
    return true;
}

static bool next_json_record(vk_scan *scan) {
    scan->section.text.escapes = VK_JSON_ESCAPES;
    return scan->plan->goes_by_lines ? next_line(scan) : next_in_document(scan->plan->state, scan);
}

/* ---- Detection ---- */

static bool starts_object(vk_text text) {
    text = vk_trimmed(text);
    if (!vk_starts_with(text, "{"))
        return false;
    vk_json json = vk_json_in(vk_part(text, text.start + 1, text.end));
    vk_text key;
    return vk_json_peek(&json) == '}' || (vk_json_scalar(&json, &key) && vk_json_peek(&json) == ':');
}

static bool starts_json(vk_text head) {
    uint32_t at = head.start;
    while (at < head.end && (head.bytes[at] == '[' || vk_is_space(head.bytes[at])))
        at++;
    return starts_object(vk_part(head, at, head.end)) ||
           (at > head.start && !vk_starts_with(vk_part(head, at, head.end), "{"));
}

/* Most lines are objects from end to end, and the first is not part of something larger. */
static bool has_object_lines(vk_text head) {
    size_t lines = 0, objects = 0;
    for (uint32_t at = head.start; at < head.end && lines < MOST_SNIFFED_LINES; at = vk_next_line(head, at)) {
        vk_text line = vk_trimmed(vk_part(head, at, vk_line_end(head, at)));
        if (line.start == line.end || line.bytes[line.start] == '#')
            continue;
        if (lines++ == 0 && (line.bytes[line.start] == '[' || vk_is_among(line.bytes[line.end - 1], "{[")))
            return false;
        objects += starts_object(line) && line.bytes[line.end - 1] == '}';
    }
    return lines >= 2 && objects * 2 >= lines;
}

static bool holds_ipuz(const vk_field *fields) {
    for (; fields; fields = fields->next) {
        const char *dot = strrchr(fields->path, '.');
        for (size_t i = 0; strcmp(dot ? dot + 1 : fields->path, "kind") == 0 && i < fields->samples.count;
             i++)
            if (vk_contains(fields->samples.items[i], "ipuz.org"))
                return true;
    }
    return false;
}

/* Several arrays, or one that JSON cannot parse, are text: they may be rows, or what NumPy prints. */
static bool sample_json(vk_sampler *s, const document *state) {
    vk_detector *detector = s->detector;
    detector->plan->goes_by_lines = !s->is_one_document;
    vk_sample_records(s, &vk_json_form, s->is_one_document ? detector->head : vk_head_lines(detector));
    detector->plan->goes_by_lines = false;
    const char *problem = state->broken.problem;
    bool is_one = problem ? problem == vk_json_is_cut && !state->records : state->records == 1;
    s->is_broken = problem && detector->is_all;
    if (holds_ipuz(s->fields))
        return VK_REFUSE(detector->error, "this JSON has ipuz puzzles within it, which state their own "
                                          "rules; save each to a file of its own");
    return detector->forced || s->has_object || state->broken.depth == VK_DEEPEST_NESTING || is_one;
}

static bool detect_json(vk_detector *detector) {
    vk_plan *plan = detector->plan;
    vk_text head = vk_trimmed(detector->head);
    vk_sampler s = {detector, .is_one_document = !has_object_lines(vk_head_lines(detector))};
    if (s.is_one_document && !detector->forced && !starts_json(head))
        return false;
    document *state = plan->state = vk_arena_take(detector->memory, sizeof *state);
    bool is_json = state && vk_begin_sampling(&s) && sample_json(&s, state);
    if (is_json)
        vk_choose_boards(&s, NULL);
    vk_drop_samples(s.fields);
    if (!is_json || detector->error->kind || !vk_plan_fields(detector, s.fields))
        return false;
    const char *marks = detector->lacks_whole_boards ? vk_pencil_marks_in(plan->dialect, head) : NULL;
    if (marks)
        return VK_REFUSE(detector->error, "%s", marks);
    /* One line that is one record is JSON Lines too. */
    bool is_lines = !s.is_one_document ||
                    (detector->is_all && vk_line_end(head, head.start) == head.end && s.root->makes_record &&
                     vk_starts_with(head, "{") && head.bytes[head.end - 1] == '}');

    if (is_lines)
        vk_go_by_lines(plan);
    plan->is_list_of_records = vk_starts_with(head, "[") && s.root->element && s.root->element->has_boards;
    plan->header_end = detector->head.start;
    plan->advice = plan->reads_only_selected ? "no record has a key that " VK_OPTION("field") " names" : NULL;
    return true;
}

static uint64_t context_of(const void *state) {
    return ((const document *)state)->changes;
}

static void close_json(void *state) {
    for (document *d = state; d->depth;)
        free(d->open[--d->depth].key);
}

const vk_form vk_json_form = {"json", detect_json, next_json_record, context_of, close_json};
