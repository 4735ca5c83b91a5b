/* The user may name answers that are no plain field beside the puzzle: a chat, or a path through lists. The
 * tree of fields then only shows where the records are, and the path is followed in each. */
#include "read/reply/reply.h"
#include "read/walk/walk.h"

#include <string.h>

const vk_value *vk_puzzle_at_path(const vk_options *options, const vk_value *record) {
    const char *path = options->puzzle_field,
               *dot = path && record->kind == VK_OBJECT ? strchr(path, '.') : NULL;
    while (dot && !vk_is_index(dot + 1))
        dot = strchr(dot + 1, '.');
    const vk_value *found = dot ? vk_value_at(record, path) : NULL;
    for (const vk_value *around = record; found && around < found; around++)
        if (around->kind == VK_LIST && found < vk_past(around))
            return found;
    return NULL;
}

/* The nearest element of a list around it, or the root. */
static vk_field *record_of(const vk_field *field) {
    while (field->outer && field->name)
        field = field->outer;
    return (vk_field *)field;
}

static const char *after_prefix(const char *path, const char *prefix) {
    size_t length = strlen(prefix);
    bool starts = length && strncmp(path, prefix, length) == 0 && (!path[length] || path[length] == '.');
    return starts ? path + length + (path[length] == '.') : NULL;
}

/* The path may start at the top of the document. */
static const char *path_within(const vk_field *record, const char *path) {
    const char *rest = after_prefix(path, record->path);
    return rest && *rest ? rest : path;
}

static bool lies_within(const vk_field *field, const vk_field *outer) {
    while (field && field != outer)
        field = field->outer;
    return field != NULL;
}

/* The member of a record that the path starts with. The puzzle's record comes first, and then the outermost,
 * which is listed last. */
static vk_field *find_start(vk_field *fields, const vk_field *others, const char *path) {
    const vk_field *of_puzzle = NULL;
    for (const vk_field *field = fields; field != others; field = field->next)
        of_puzzle = field->roles.is_puzzle && field->name && (!of_puzzle || field->holds_boards)
                        ? record_of(field)
                        : of_puzzle;
    vk_field *start = NULL;
    for (vk_field *field = fields; field != others; field = field->next) {
        const vk_field *record = record_of(field);
        if (field->key && field->name && field->outer && field->outer == record &&
            (!of_puzzle || record == of_puzzle) && after_prefix(path_within(record, path), field->name))
            start = field;
    }
    return start;
}

/* Some key within is the path's last, unless that is a number. */
static bool leads_somewhere(const vk_field *fields, const vk_field *start, const char *path) {
    size_t length = strlen(path);
    for (; fields; fields = fields->next) {
        size_t key = fields->key ? strlen(fields->key) : SIZE_MAX;
        if (key <= length && strcmp(path + length - key, fields->key) == 0 && lies_within(fields, start))
            return true;
    }
    return vk_is_digit((uint8_t)path[length - 1]);
}

static bool is_plain(const vk_field *fields, const vk_field *others, const vk_field *record) {
    for (; fields != others; fields = fields->next) {
        if (fields->roles.is_answer && record_of(fields) == record && fields->name &&
            (fields->is_spread || !(fields->members || fields->element) ||
             (fields->holds_boards && !fields->has_odd_shape && fields->element &&
              fields->element->value_count > 3 * fields->value_count)))
            return true;
    }
    return false;
}

/* With no name for the puzzle, it is the one field of boards that is left. */
static void name_puzzle(vk_detector *detector, vk_field *fields) {
    vk_plan *plan = detector->plan;
    vk_field *puzzle = NULL;
    size_t count = 0;
    for (; fields; fields = fields->next)
        if (fields->holds_boards && vk_is_wanted(fields->roles, plan) && !fields->roles.is_answer && !count++)
            puzzle = fields;
    if (count != 1 || !puzzle->name) {
        VK_MISUSE(detector->error, "say which field is the puzzle, with " VK_OPTION("puzzle"));
        return;
    }
    plan->puzzle_field = puzzle->name;
    plan->reads_only_selected = true;
    puzzle->roles.is_puzzle = puzzle->roles.is_selected = true;
}

void vk_plan_answers(vk_detector *detector, vk_field **fields, const vk_field *others) {
    vk_plan *plan = detector->plan;
    vk_field *start = plan->answer_field ? find_start(*fields, others, plan->answer_field) : NULL;
    if (!start)
        return;
    vk_field *record = record_of(start);
    bool is_followed =
        !is_plain(*fields, others, record) && leads_somewhere(*fields, start, plan->answer_field);
    vk_field *answers = is_followed ? vk_arena_take(detector->memory, sizeof *answers) : NULL;
    if (!answers)
        return;
    *answers = (vk_field){plan->answer_field,
                          "",
                          path_within(record, plan->answer_field),
                          {.is_selected = true, .is_answer = true},
                          .next = *fields};
    bool has_puzzle = false;
    for (vk_field *field = *fields; field != others; field = field->next)
        has_puzzle |= field->roles.is_puzzle && lies_within(field, start);
    for (vk_field *field = *fields; field != others; field = field->next) {
        bool is_within = lies_within(field, start) && !field->roles.is_puzzle;
        if (is_within && field->holds_boards && field->detection.whole > answers->detection.whole) {
            answers->detection = field->detection;
            answers->holds_boards = true;
        }
        if ((is_within && !has_puzzle) || field->roles.is_answer) {
            field->roles.is_selected = field->roles.is_answer = field->holds_boards = false;
            field->has_boards = field->makes_record = false;
        }
    }
    record->answers = *fields = answers;
    record->makes_record = plan->follows_answers = true;
    for (vk_field *outer = record; outer; outer = outer->outer)
        outer->has_boards = true;
    if (vk_pairs_fields(plan->options) && !plan->puzzle_field)
        name_puzzle(detector, *fields);
}
