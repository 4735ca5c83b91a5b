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
    size_t length = strlen(name);
    bool leads_to_answer = reading->answer_field && !strncmp(reading->answer_field, name, length) &&
                           reading->answer_field[length] == '.';
    return leads_to_answer || roles.is_selected || roles.kept || roles.is_map || roles.rule_key ||
           (copy.by && strcmp(copy.by, name) == 0);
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

static bool check_grading(const validoku_options *options, validoku_error *error) {
    const vk_options *reading = &options->reading;
    const char *of_grade = options->mistakes         ? "mistakes"
                           : reading->solution_field ? "solution"
                           : reading->answer_tag     ? "answer-tag"
                                                     : NULL;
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
    return options->grading != VK_GRADES_PAIRS || !(reading->solution_field || reading->answer_tag) ||
           VK_MISUSE(error, VK_OPTION("pairs") " cannot go with " VK_OPTION("solution") " or " VK_OPTION(
                                "answer-tag") ", which need fields");
}

bool vk_check_options(const validoku_options *options, validoku_error *error) {
    vk_arena words = {0};
    const char *marks = vk_marks_fault(&options->reading.rules, &options->reading, &words);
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
    return !options->by || vk_kept_position(options, options->by) < VK_MOST_KEPT_FIELDS ||
           VK_MISUSE(error, "at most %d fields can be kept", VK_MOST_KEPT_FIELDS);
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

void vk_settle_options(validoku_options *copy, vk_arena *memory) {
    vk_names *kept = &copy->reading.kept;
    copy->max_solutions = limit_of(copy);
    copy->name = copy->name ? vk_arena_copy(memory, copy->name, strlen(copy->name)) : "<board>";
    copy->shown_count = kept->count;
    if (!copy->by)
        return;
    copy->by_position = vk_kept_position(copy, copy->by);
    copy->by = vk_arena_copy(memory, copy->by, strlen(copy->by));
    const char **names =
        copy->by_position == kept->count ? vk_arena_take(memory, (kept->count + 1) * sizeof *names) : NULL;
    if (!names)
        return;
    for (size_t i = 0; i <= kept->count; i++)
        names[i] = i < kept->count ? kept->items[i] : copy->by;
    *kept = (vk_names){names, kept->count + 1, 0};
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
    reading->group_size = grading == VK_GRADES_PAIRS ? 2 : grading > VK_GRADES_PAIRS;
}
