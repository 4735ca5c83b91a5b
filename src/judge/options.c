#include "judge/options.h"

#include "base/failure.h"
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

size_t vk_kept_position(const validoku_options *options, const char *name) {
    size_t i = 0;
    while (i < options->reading.kept.count && strcmp(name, options->reading.kept.items[i]) != 0)
        i++;
    return i;
}

bool validoku_options_need_field(const validoku_options *options, const char *name) {
    validoku_options copy = options ? *options : (validoku_options){0};
    vk_choose_fields(&copy);
    const vk_options *reading = &copy.reading;
    if (!(reading->fields.count || (reading->puzzle_field && reading->answer_field)))
        return true;
    vk_roles roles = {0};
    vk_add_roles(&roles, reading, name);
    const char *paths[] = {reading->puzzle_field, reading->answer_field, reading->join_field, copy.by,
                           copy.samples};
    bool is_needed = roles.is_selected || roles.kept || roles.is_map || roles.rule_key;
    for (size_t i = 0, length = strlen(name); i < VK_COUNT_OF(paths); i++)
        is_needed |=
            paths[i] && !strncmp(paths[i], name, length) && (!paths[i][length] || paths[i][length] == '.');
    return is_needed;
}

/* ---- Once all are set ---- */

static uint64_t limit_of(const validoku_options *options) {
    if (options->max_solutions)
        return options->max_solutions;
    return options->require == VK_REQUIRE_UNIQUE ? 2 : options->require == VK_REQUIRE_SOLVABLE;
}

uint64_t validoku_options_implied(const validoku_options *options, const char *name) {
    if (strcmp(name, "smallest-side") == 0)
        return vk_fixed_size(&options->reading) || options->reading.regions ? 1 : 4;
    if (strcmp(name, "searches") == 0)
        return limit_of(options) || vk_searches_for_mistakes(options);
    return strcmp(name, "max-solutions") == 0 ? limit_of(options) : 0;
}

static const char *option_of_grade(const validoku_options *options) {
    const vk_options *reading = &options->reading;
    return options->mistakes            ? "mistakes"
           : reading->solution_field    ? "solution"
           : reading->answer_tag        ? "answer-tag"
           : reading->has_answer_offset ? "answer-offset"
           : options->samples           ? "samples"
                                        : NULL;
}

static bool check_grading(const validoku_options *options, validoku_error *error) {
    const vk_options *reading = &options->reading;
    const char *of_grade = option_of_grade(options);
    if (!options->grading)
        return !of_grade ||
               VK_MISUSE(error, VK_OPTION("%s") " is an option of grade, and not of check", of_grade);
    if (options->max_solutions || options->explain || options->distinct)
        return VK_MISUSE(error, VK_OPTION("%s") " is an option of check, and not of grade",
                         options->explain    ? "explain"
                         : options->distinct ? "distinct"
                                             : "max-solutions");
    if (reading->solution_field && (options->require || reading->variants || reading->rules.spec.size ||
                                    reading->regions || reading->regions_field))
        return VK_MISUSE(error,
                         VK_OPTION("solution") " applies no rules, and cannot go with " VK_OPTION(
                             "require") ", " VK_OPTION("variant") ", " VK_OPTION("rules") " or regions");
    if (!VK_HAS_READERS)
        return true;
    if (reading->join_field && options->grading < VK_GRADES_PUZZLES)
        return VK_MISUSE(error, VK_OPTION("join") " pairs a FILE of puzzles with one of ANSWERS; within one "
                                                  "file, give " VK_OPTION("samples"));
    return options->grading != VK_GRADES_PAIRS ||
           !(reading->solution_field || reading->answer_tag || reading->has_answer_offset) ||
           VK_MISUSE(error, VK_OPTION("pairs") " cannot go with " VK_OPTION("solution") ", " VK_OPTION(
                                "answer-tag") " or " VK_OPTION("answer-offset") ", which need fields");
}

bool vk_check_options(const validoku_options *options, validoku_error *error) {
    vk_arena words = {0};
    const char *marks =
        VK_HAS_READERS ? vk_marks_fault(&options->reading.rules, &options->reading, &words) : NULL;
    bool is_sound =
        marks ? VK_REFUSE(error, "in " VK_OPTION("rules") ", %s", marks) : check_grading(options, error);
    vk_arena_empty(&words);
    if (!is_sound)
        return false;
    if (options->require == VK_REQUIRE_UNIQUE && options->max_solutions == 1)
        return VK_MISUSE(error,
                         VK_OPTION("max-solutions 1") " cannot tell one solution from many; " VK_OPTION(
                             "require unique") " needs at least 2");
    if (!limit_of(options) && !options->mistakes && (options->explain || options->budget))
        return VK_MISUSE(error,
                         VK_OPTION("%s") " needs a search: add " VK_OPTION(
                             "require solvable") " or " VK_OPTION("require unique"),
                         options->explain ? "explain" : "budget");
    return true;
}

void vk_choose_fields(validoku_options *copy) {
    if (!copy->is_against)
        return;
    if (copy->against_fields.count)
        copy->reading.fields = copy->against_fields;
    /* Its boards are not reported, so it need not have the fields of the report. */
    copy->reading.kept.count = 0;
    copy->by = NULL;
}

size_t vk_keep_too(validoku_options *copy, const char *name, vk_arena *memory) {
    vk_names *kept = &copy->reading.kept;
    size_t position = name ? vk_kept_position(copy, name) : 0;
    const char **names =
        name && position == kept->count ? vk_arena_take(memory, (position + 1) * sizeof *names) : NULL;
    for (size_t i = 0; names && i <= position; i++)
        names[i] = i < position ? kept->items[i] : name;
    if (names)
        *kept = (vk_names){names, position + 1, 0};
    return position;
}

static const char *own_copy(const char *text, vk_arena *memory) {
    return text ? vk_arena_copy(memory, text, strlen(text)) : NULL;
}

void vk_settle_options(validoku_options *copy, vk_arena *memory) {
    copy->max_solutions = limit_of(copy);
    if (!VK_HAS_READERS)
        return;
    copy->name = copy->name ? own_copy(copy->name, memory) : "<board>";
    copy->by = own_copy(copy->by, memory);
    copy->reading.join_field = own_copy(copy->reading.join_field, memory);
    copy->samples = copy->samples ? own_copy(copy->samples, memory) : copy->reading.join_field;
    copy->shown_count = copy->reading.kept.count;
    copy->by_position = vk_keep_too(copy, copy->by, memory);
    copy->join_position = vk_keep_too(copy, copy->reading.join_field, memory);
    copy->samples_position = vk_keep_too(copy, copy->samples, memory);
    copy->map_position = copy->reading.kept.count;
}

void vk_prepare_reading(validoku_options *copy) {
    vk_options *reading = &copy->reading;
    vk_grading grading = copy->grading;
    if (grading != VK_GRADES_RECORDS && grading != VK_GRADES_PUZZLES)
        reading->puzzle_field = NULL;

    reading->is_graded = grading != VK_GRADES_NOTHING;
    reading->has_answers = grading == VK_GRADES_RECORDS || grading == VK_GRADES_ANSWERS;
    if (!reading->has_answers)
        reading->answer_field = reading->answer_tag = NULL;
    if (grading == VK_GRADES_ANSWERS && reading->has_answer_offset)
        reading->offset = reading->answer_offset;
    reading->group_size = grading == VK_GRADES_PAIRS ? 2 : grading > VK_GRADES_PAIRS;
}
