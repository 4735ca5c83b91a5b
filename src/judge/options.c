#include "judge/options.h"

#include "read/records/record.h"
#include "validoku/columns.h"

#include <stdlib.h>
#include <string.h>

validoku_options *validoku_options_new(void) {
    return calloc(1, sizeof(validoku_options));
}

void validoku_options_free(validoku_options *options) {
    if (!options)
        return;
    vk_free_options(&options->reading);
    free(options->against_fields.items);
    free(options);
}

static bool set_grading(validoku_options *options, const char *value, validoku_error *error) {
    static const char *const names[] = {[VK_GRADES_RECORDS] = "records",
                                        [VK_GRADES_PAIRS] = "pairs",
                                        [VK_GRADES_PUZZLES] = "puzzles",
                                        [VK_GRADES_ANSWERS] = "answers"};
    for (options->grading = VK_GRADES_RECORDS; options->grading <= VK_GRADES_ANSWERS; options->grading++)
        if (strcmp(value, names[options->grading]) == 0)
            return true;
    return VK_MISUSE(error, "\"grade\" takes records, pairs, puzzles or answers, not '%s'", value);
}

static bool check_pairing(const validoku_options *options, validoku_error *error) {
    const char *puzzle = options->reading.prompt_field, *answer = options->reading.reply_field;
    if (options->grading == VK_GRADES_PAIRS && (puzzle || answer))
        return VK_MISUSE(error, "--pairs cannot go with --puzzle or --answer; --field picks a column");
    return options->grading != VK_GRADES_RECORDS || !puzzle || !answer || strcmp(puzzle, answer) != 0 ||
           VK_MISUSE(error, "--puzzle and --answer name the same field");
}

bool validoku_options_set(validoku_options *options, const char *name, const char *value,
                          validoku_error *error) {
    validoku_options changed = *options;
    const char **field = strcmp(name, "puzzle") == 0       ? &changed.reading.prompt_field
                         : strcmp(name, "answer") == 0     ? &changed.reading.reply_field
                         : strcmp(name, "solution") == 0   ? &changed.reading.solution_field
                         : strcmp(name, "answer-tag") == 0 ? &changed.reading.answer_tag
                                                           : NULL;
    if (!field && strcmp(name, "grade") != 0)
        return vk_set_report_option(options, name, value, error);
    if (field)
        *field = vk_arena_copy(&options->reading.strings, value, strlen(value));
    changed.reading.strings = options->reading.strings;
    if (vk_memory_ran_out())
        return vk_fail_memory(error);
    if (field == &changed.reading.answer_tag && (!*value || strpbrk(value, "</> ")))
        return VK_MISUSE(error, "--answer-tag takes a name with no brackets, such as answer");
    if (field && !*value)
        return VK_MISUSE(error, "--%s takes the name of a column or key", name);
    if ((!field && !set_grading(&changed, value, error)) || !check_pairing(&changed, error))
        return false;
    *options = changed;
    return true;
}

bool validoku_options_need_field(const validoku_options *options, const char *name) {
    validoku_options copy = options ? *options : (validoku_options){0};
    vk_choose_fields(&copy);
    const vk_options *reading = &copy.reading;
    if (!(reading->fields.count || (reading->prompt_field && reading->reply_field)))
        return true;
    vk_roles roles = {0};
    vk_add_roles(&roles, reading, name);
    size_t length = strlen(name);
    bool leads_to_answer = reading->reply_field && !strncmp(reading->reply_field, name, length) &&
                           reading->reply_field[length] == '.';
    return leads_to_answer || roles.is_selected || roles.kept || roles.is_map || roles.rule_key ||
           (copy.by && strcmp(copy.by, name) == 0);
}

/* ---- Which fields are the puzzle and the answer ---- */

/* From here on the options name them as the boards' fields are named, and not by a number or a path. */
static bool resolve_names(vk_options *options, const vk_field *fields, validoku_error *error) {
    const char *puzzle = NULL, *answer = NULL;
    for (const vk_field *field = fields; field; field = field->next) {
        puzzle = field->roles.is_prompt && (!puzzle || field->holds_boards) ? field->name : puzzle;
        answer = field->roles.is_reply && (!answer || field->holds_boards) ? field->name : answer;
    }
    if (options->prompt_field && !puzzle)
        return VK_MISUSE(error, "there is no field '%s', which --puzzle names", options->prompt_field);
    if (options->reply_field && !answer)
        return VK_MISUSE(error, "there is no field '%s', which --answer names", options->reply_field);
    options->prompt_field = puzzle;
    options->reply_field = answer;
    return true;
}

static void set_role(vk_field *field, const char **name, bool *role) {
    *name = field->name;
    *role = field->roles.is_selected = true;
}

/* Where there are just as many fields of boards as open roles, each takes one, in the order of the input. */
static bool assign_roles(vk_options *options, vk_field *fields, validoku_error *error) {
    vk_grading grading = ((const validoku_options *)options)->grading;
    if (!resolve_names(options, fields, error))
        return false;
    bool needs_puzzle = grading == VK_GRADES_RECORDS && !options->prompt_field;
    bool needs_answer =
        (grading == VK_GRADES_RECORDS || grading == VK_GRADES_ANSWERS) && !options->reply_field;
    vk_field *first = NULL, *last = NULL;
    size_t count = 0;
    for (vk_field *field = fields; field; field = field->next) {
        if (!field->holds_boards || !vk_is_wanted(field->roles, options) || field->roles.is_prompt ||
            field->roles.is_reply)
            continue;
        count++;
        first = !first || field->first_sample < first->first_sample ? field : first;
        last = !last || field->first_sample > last->first_sample ? field : last;
    }
    if (!count || count != (size_t)needs_puzzle + needs_answer)
        return true;
    if (grading == VK_GRADES_RECORDS &&
        (!first->name || !last->name || (count == 2 && strcmp(first->name, last->name) == 0)))
        return true;
    if (needs_puzzle)
        set_role(first, &options->prompt_field, &first->roles.is_prompt);
    if (needs_answer)
        set_role(last, &options->reply_field, &last->roles.is_reply);
    return true;
}

void vk_prepare_reading(validoku_options *copy) {
    vk_options *reading = &copy->reading;
    vk_grading grading = copy->grading;
    if (grading != VK_GRADES_RECORDS && grading != VK_GRADES_PUZZLES)
        reading->prompt_field = NULL;
    if (grading != VK_GRADES_RECORDS && grading != VK_GRADES_ANSWERS)
        reading->reply_field = reading->answer_tag = NULL;
    reading->has_prompts = grading != VK_GRADES_NOTHING;
    reading->assign_roles = reading->has_prompts ? assign_roles : NULL;
    reading->group_size = grading == VK_GRADES_PAIRS ? 2 : grading > VK_GRADES_PAIRS;
}
