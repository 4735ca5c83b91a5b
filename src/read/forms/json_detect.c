/* Grows the tree of fields from the head of a JSON input. */
#include "read/find/words.h"
#include "read/forms/forms.h"
#include "read/forms/json.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NODES = 2048,
    MOST_OWN_OBJECTS = 32,
    MOST_COLUMNS = 16,
    MOST_SNIFFED_LINES = 64,
    ENOUGH_BYTES = 1 << 16,
    ENOUGH_ELEMENTS = 256
};

typedef struct survey {
    vk_detector *detector;
    vk_json json;
    vk_field *fields;
    size_t node_count;
    bool is_lines, has_object, has_ipuz;
} survey;

static vk_node *find_key(const vk_node *object, const vk_text *key) {
    vk_node *member = object->members;
    while (member && (member->key_length != key->end - key->start ||
                      memcmp(member->field.key, key->bytes + key->start, member->key_length) != 0))
        member = member->sibling;
    return member;
}

const vk_node *vk_find_member(const vk_node *object, const vk_text *key, bool value_is_object) {
    const vk_node *member = find_key(object, key);
    return member || !(value_is_object || vk_is_all_digits(*key)) ? member : object->others;
}

/* ---- Growing the tree ---- */

static const char *joined(vk_arena *memory, const char *path, const char *key) {
    return path && *path ? vk_arena_print(memory, "%s.%s", path, key) : key;
}

/* `key` is NULL for an array's element. */
static vk_node *new_node(survey *s, vk_node *parent, const char *key) {
    vk_arena *memory = s->detector->memory;
    vk_node *node = s->node_count++ < MOST_NODES ? vk_arena_take(memory, sizeof *node) : NULL;
    if (!node)
        return NULL;
    node->field.next = s->fields;
    node->field.outer = parent ? &parent->field : NULL;
    s->fields = &node->field;
    node->path = !parent ? "" : key ? joined(memory, parent->path, key) : parent->path;
    node->field.name = key ? joined(memory, parent->field.name, key) : NULL;
    node->is_shared = parent && parent->is_shared;
    node->is_in_record = parent && (!key || parent->is_in_record || parent->is_shared);
    if (key) {
        vk_add_roles(&node->field.roles, s->detector->options, node->field.name);
        vk_add_roles(&node->field.roles, s->detector->options, node->path);
    } else if (parent) {
        node->field.roles.is_selected = parent->field.roles.is_selected;
    }
    return node;
}

static vk_node *member_for(survey *s, vk_node *object, vk_text key) {
    vk_node *member = find_key(object, &key);
    if (member)
        return member;
    /* Outside any record, numbers for keys make a list, as in what pandas writes. */
    bool is_position = vk_is_all_digits(key) && !object->is_in_record && !s->is_lines;
    if (is_position || (vk_json_peek(&s->json) == '{' && object->member_count >= MOST_OWN_OBJECTS)) {
        if (!object->others)
            object->others = new_node(s, object, "*");
        if (object->others)
            object->others->is_shared = true;
        return object->others;
    }
    vk_arena *memory = s->detector->memory;
    member = s->node_count < MOST_NODES ? new_node(s, object, vk_decoded(memory, key)) : NULL;
    if (member) {
        member->field.key = vk_arena_copy(memory, key.bytes + key.start, key.end - key.start);
        member->key_length = *member->field.key ? key.end - key.start : 0;
        member->sibling = object->members;
        object->members = member;
        object->member_count++;
    }
    return member;
}

static bool states_ipuz_kind(const vk_node *node, vk_text value) {
    const char *dot = strrchr(node->path, '.');
    return strcmp(dot ? dot + 1 : node->path, "kind") == 0 && vk_contains(value, "ipuz.org");
}

static bool sample_value(survey *s, vk_node *node);

/* pandas writes a table's rows as lists, whose items are then fields by their numbers. */
static void sample_column(survey *s, vk_node *row, size_t position) { /* NOLINT(misc-no-recursion) */
    const vk_node *list = (const vk_node *)row->field.outer;
    if (!list || list->element != row || list->is_in_record || position >= MOST_COLUMNS)
        return;
    vk_json start = s->json;
    sample_value(s, member_for(s, row, vk_column_key(position, (char[VK_COLUMN_KEY_BYTES]){0})));
    s->json = start;
}

static bool sample_items(survey *s, vk_node *node) { /* NOLINT(misc-no-recursion): the nesting has a limit */
    vk_json *json = &s->json;
    vk_json_level level;
    vk_text key;
    if (!vk_json_enter(json, &level))
        return false;
    for (size_t position = 0; vk_json_next(json, &level, &key); position++) {
        /* A long list has shown what it holds well before the end of the head. */
        if (json->unfinished && json->at > ENOUGH_BYTES && node->element &&
            node->element->value_count > ENOUGH_ELEMENTS && node->value_count == 1) {
            vk_json_fail(json, vk_json_is_cut);
            break;
        }
        if (level.closer != '}' && !node->element)
            node->element = new_node(s, node, NULL);
        if (level.closer != '}')
            sample_column(s, node, position);
        if (!sample_value(s, level.closer == '}' ? member_for(s, node, key) : node->element))
            break;
    }
    node->outlasts_head = json->problem == vk_json_is_cut && json->unfinished;
    return !json->problem;
}

/* An array may be one board or a list of them, so it is sampled both ways. */
static bool sample_value(survey *s, vk_node *node) { /* NOLINT(misc-no-recursion) */
    vk_json *json = &s->json;
    uint8_t first = vk_json_peek(json);
    vk_text text;
    if (!node)
        return vk_json_skip(json);
    node->value_count++;
    if (!vk_json_closer(first)) {
        if (!vk_json_scalar(json, &text))
            return false;
        s->has_ipuz |= states_ipuz_kind(node, text);
        vk_add_sample(&node->field, text);
        return true;
    }
    s->has_object |= first == '{';
    vk_json start = *json, ahead = *json;
    if (!sample_items(s, node))
        return false;
    bool is_grid = first != '{' && vk_json_skip_grid(&ahead), is_odd = false;
    if (!is_grid) {
        vk_tree tree = vk_tree_of_json(start);
        is_odd = !vk_sample_children(s->detector, &node->field, *node->path ? node->path : NULL, &tree) &&
                 vk_may_name_boards(node->field.name);
    }
    node->has_odd_shape |= is_odd;
    node->field.stated_side = is_odd ? 9 : node->field.stated_side; /* its small lists are no rows */
    if (is_grid || is_odd)
        vk_add_sample(&node->field, (vk_text){json->bytes, start.at, json->at, VK_JSON_ESCAPES});
    return true;
}

/* ---- Roles ---- */

static void forget_boards(vk_node *node) { /* NOLINT(misc-no-recursion): the nesting has a limit */
    for (; node; node = node->element) {
        node->field.holds_boards = node->has_boards = node->makes_record = false;
        for (vk_node *member = node->members; member; member = member->sibling)
            forget_boards(member);
    }
}

static bool is_column(const vk_node *list, const vk_node *member) {
    return list->element && vk_is_digit((uint8_t)*member->field.key);
}

/* Lists of one length are rows if boards stand at some positions and not at others, or if the user asks for
 * fields. Otherwise their items are all alike. */
static void choose_rows_or_lists(const vk_options *options, vk_node *list) {
    size_t columns = 0, with_boards = 0, values = 0;
    for (const vk_node *member = list->members; member; member = member->sibling) {
        columns += is_column(list, member);
        values += is_column(list, member) ? member->value_count : 0;
        with_boards += is_column(list, member) && member->has_boards;
    }
    bool has_fields = vk_pairs_fields(options) || vk_names_fields(options);
    list->is_row = with_boards && columns > 1 && !list->field.holds_boards &&
                   values == columns * list->value_count && values == list->element->value_count &&
                   (has_fields || (with_boards < columns && list->value_count > 1));
    for (vk_node *member = list->members; member; member = member->sibling)
        if (!list->is_row && is_column(list, member))
            forget_boards(member);
    if (list->is_row)
        forget_boards(list->element);
}

/* A prompt may stand in a list, but only one. */
static bool is_list_in_name_only(survey *s, const vk_node *list) {
    if (s->detector->options->group_size || !list->field.roles.is_prompt ||
        !list->element->field.holds_boards)
        return false;
    if (list->element->value_count > list->value_count)
        VK_MISUSE(s->detector->error,
                  "'%s' is a list of several puzzles; give each a record of its own, or list puzzles and "
                  "answers in two files",
                  list->field.name);
    return true;
}

static void assign_boards(survey *s, vk_node *node) { /* NOLINT(misc-no-recursion): the nesting has a limit */
    vk_field *field = &node->field;
    vk_node *element = node->element;
    if (element) {
        assign_boards(s, element);
        const vk_detection *outer = &field->detection, *inner = &element->field.detection;
        /* A bracket that is left open sinks the later boards to the depth of the rows. */
        bool has_sunk =
            s->json.problem && !s->json.unfinished && outer->tally.grids && inner->whole * 2 < inner->samples;
        bool is_grid = outer->whole && field->holds_boards &&
                       (outer->layout.size > inner->layout.size || has_sunk) && element->field.holds_boards &&
                       outer->tally.line_boards + outer->tally.grids <= outer->samples;
        if (is_grid || is_list_in_name_only(s, node))
            forget_boards(element);
        if (element->has_boards && outer->rival)
            element->field.detection.rival = outer->rival + outer->layout.size - inner->layout.size;
        field->holds_boards &= !element->has_boards;
    }
    for (vk_node *member = node->members; member; member = member->sibling)
        assign_boards(s, member);
    choose_rows_or_lists(s->detector->options, node);
    node->has_boards = element && element->has_boards;
    if (node->others) {
        assign_boards(s, node->others);
        node->has_boards |= node->others->has_boards;
    }
    for (vk_node *member = node->members; member; member = member->sibling) {
        node->has_boards |= member->has_boards;
        node->makes_record |= member->makes_record;
    }
    field->holds_boards &= !(node->has_odd_shape && node->has_boards);
    node->has_odd_shape &= field->holds_boards && !field->is_spread;
    node->makes_record |= field->holds_boards;
    node->has_boards |= node->makes_record;
}

static void detect_boards(survey *s, vk_node *root, const vk_field *others) {
    for (vk_field *field = s->fields; field != others; field = field->next)
        vk_detect_field(s->detector, field);
    vk_settle_children(s->detector, s->fields);
    assign_boards(s, root);
    vk_plan_answers(s->detector, &s->fields, others);
}

/* ---- Opening ---- */

static bool starts_object(vk_text text) {
    text = vk_trimmed(text);
    if (!vk_starts_with(text, "{"))
        return false;
    vk_json json = vk_json_in(vk_part(text, text.start + 1, text.end));
    vk_text key;
    return vk_json_peek(&json) == '}' || (vk_json_scalar(&json, &key) && vk_json_peek(&json) == ':');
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

static void sample_lines(survey *s, vk_node *root, vk_text head) {
    for (uint32_t at = head.start; at < head.end; at = vk_next_line(head, at)) {
        s->json = vk_json_in(vk_part(head, at, vk_line_end(head, at)));
        if (vk_json_peek(&s->json) == '{')
            sample_value(s, root);
    }
}

/* Several arrays, or one that JSON cannot parse, are text: they may be rows, or what NumPy prints. */
static bool sample_documents(survey *s, vk_node *root, vk_text head) {
    s->json = (vk_json){head.bytes, head.start, head.end, .unfinished = !s->detector->is_all};
    size_t documents = 0;
    while (vk_json_closer(vk_json_peek(&s->json)) && sample_value(s, root))
        documents++;
    const char *problem = s->json.problem;
    bool is_too_deep = s->json.depth == VK_DEEPEST_NESTING;
    bool is_one =
        problem ? problem == vk_json_is_cut && documents == 0 : documents == 1 && s->json.at == head.end;
    return s->detector->forced || s->has_object || is_too_deep || is_one;
}

static bool starts_json(vk_text head) {
    uint32_t at = head.start;
    while (at < head.end && (head.bytes[at] == '[' || vk_is_space(head.bytes[at])))
        at++;
    return starts_object(vk_part(head, at, head.end)) ||
           (at > head.start && !vk_starts_with(vk_part(head, at, head.end), "{"));
}

const vk_node *vk_survey_objects(vk_detector *detector, const vk_texts *objects, vk_field **fields) {
    survey s = {.detector = detector, .fields = *fields, .is_lines = true};
    vk_node *root = new_node(&s, NULL, NULL);
    for (size_t i = 0; root && i < objects->count; i++) {
        s.json = vk_json_in(objects->items[i]);
        sample_value(&s, root);
    }
    if (root)
        detect_boards(&s, root, *fields);
    *fields = s.fields;
    return root;
}

const vk_node *vk_detect_json(vk_detector *detector) {
    vk_text head = vk_trimmed(detector->head);
    survey s = {.detector = detector, .is_lines = has_object_lines(vk_head_lines(detector))};
    vk_node *root = s.is_lines || detector->forced || starts_json(head) ? new_node(&s, NULL, NULL) : NULL;
    if (!root)
        return NULL;
    if (s.is_lines)
        sample_lines(&s, root, vk_head_lines(detector));
    bool is_json = s.is_lines || sample_documents(&s, root, detector->head);
    if (is_json && s.has_ipuz)
        is_json = VK_REFUSE(detector->error, "this JSON has ipuz puzzles within it, which state their own "
                                             "rules; save each to a file of its own");
    if (is_json)
        detect_boards(&s, root, NULL);
    vk_drop_samples(s.fields);
    if (!is_json || detector->error->kind || !vk_plan_fields(detector, s.fields))
        return NULL;
    const char *marks =
        detector->lacks_whole_boards ? vk_pencil_marks_in(detector->plan->dialect, head) : NULL;
    if (marks && !VK_REFUSE(detector->error, "%s", marks))
        return NULL;
    /* One line that is one record is JSON Lines too. */
    s.is_lines |= detector->is_all && vk_line_end(head, head.start) == head.end && root->makes_record &&
                  vk_starts_with(head, "{") && head.bytes[head.end - 1] == '}';
    vk_plan *plan = detector->plan;
    plan->is_stateless = plan->goes_by_lines = plan->has_line_records = plan->can_copy_records = s.is_lines;
    plan->is_list_of_records = vk_starts_with(head, "[") && root->element && root->element->has_boards;
    plan->header_end = detector->head.start;
    plan->advice =
        detector->options->fields.count ? "no record has a key that " VK_OPTION("field") " names" : NULL;
    return root;
}
