/* The options that say what is asked beyond validity, and how it is reported. */
#include "base/failure.h"
#include "judge/options.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_COUNTED UINT64_C(1000000000000000000)

enum { MOST_KEPT_FIELDS = 63 };

static bool set_flag(bool *flag, const char *name, const char *value, validoku_error *error) {
    if (strcmp(value, "true") != 0 && strcmp(value, "false") != 0)
        return VK_MISUSE(error, "\"%s\" takes true or false, not '%s'", name, value);
    *flag = *value == 't';
    return true;
}

static bool set_count(uint64_t *count, const char *name, const char *value, validoku_error *error) {
    uint64_t number = value[strspn(value, "0123456789")] ? 0 : strtoull(value, NULL, 10);
    if (number < 1 || number > MOST_COUNTED)
        return VK_MISUSE(error, "--%s cannot be '%s'; it is a number from 1 to %" PRIu64, name, value,
                         MOST_COUNTED);
    *count = number;
    return true;
}

/* Returns `count` for a name that is not among them. */
static size_t position_of(const char *name, const char *const *names, size_t count) {
    size_t i = 0;
    while (i < count && strcmp(name, names[i]) != 0)
        i++;
    return i;
}

static bool set_requirement(validoku_options *options, const char *value, validoku_error *error) {
    static const char *const names[] = {"solved", "solvable", "unique"};
    size_t position = position_of(value, names, VK_COUNT_OF(names));
    if (position == VK_COUNT_OF(names))
        return VK_MISUSE(error, "--require cannot be '%s'; it is one of: solved solvable unique", value);
    options->require = (vk_requirement)(VK_REQUIRE_SOLVED + position);
    return true;
}

static bool set_distinctness(validoku_options *options, const char *value, validoku_error *error) {
    static const char *const names[] = {"exact", "equivalent"};
    size_t position = position_of(value, names, VK_COUNT_OF(names));
    if (position == VK_COUNT_OF(names))
        return VK_MISUSE(error, "--distinct cannot be '%s'; it is one of: exact equivalent", value);
    options->distinct = (vk_distinctness)(VK_DISTINCT_EXACT + position);
    return true;
}

static bool set_format(validoku_options *options, const char *value, validoku_error *error) {
    static const char *const names[] = {"text", "jsonl", "csv", "html"};
    size_t position = position_of(value, names, VK_COUNT_OF(names));
    if (position == VK_COUNT_OF(names))
        return VK_MISUSE(error, "--format cannot be '%s'; it is one of: text jsonl csv", value);
    options->format = (vk_format)position;
    return true;
}

static bool set_text(validoku_options *options, const char **text, const char *value, validoku_error *error) {
    const char *copy = vk_arena_copy(&options->reading.strings, value, strlen(value));
    if (vk_memory_ran_out())
        return vk_fail_memory(error);
    *text = copy;
    return true;
}

static bool add_against_field(validoku_options *options, const char *value, validoku_error *error) {
    if (!*value)
        return VK_MISUSE(error, "--against-field takes the name of a column or key, or a column's number");
    if (!set_text(options, &value, value, error))
        return false;
    VK_APPEND(&options->against_fields, value);
    return !vk_memory_ran_out() || vk_fail_memory(error);
}

static size_t kept_position(const validoku_options *options, const char *name) {
    return position_of(name, options->reading.kept.items, options->reading.kept.count);
}

bool vk_set_report_option(validoku_options *options, const char *name, const char *value,
                          validoku_error *error) {
    const struct {
        const char *name;
        bool *flag;
        uint64_t *count;
    } plain[] = {{"explain", &options->explain, NULL},
                 {"mistakes", &options->mistakes, NULL},
                 {"against", &options->is_against, NULL},
                 {"all", &options->all, NULL},
                 {"summary", &options->summary, NULL},
                 {"color", &options->color, NULL},
                 {"utf8", &options->utf8, NULL},
                 {"marked-only", &options->marked_only, NULL},
                 {"max-solutions", NULL, &options->max_solutions},
                 {"budget", NULL, &options->budget},
                 {"width", NULL, &options->width}};
    for (size_t i = 0; i < VK_COUNT_OF(plain); i++)
        if (strcmp(name, plain[i].name) == 0)
            return plain[i].flag ? set_flag(plain[i].flag, name, value, error)
                                 : set_count(plain[i].count, name, value, error);
    if (strcmp(name, "require") == 0)
        return set_requirement(options, value, error);
    if (strcmp(name, "distinct") == 0)
        return set_distinctness(options, value, error);
    if (strcmp(name, "against-field") == 0)
        return add_against_field(options, value, error);
    if (strcmp(name, "format") == 0)
        return set_format(options, value, error);
    if (strcmp(name, "name") == 0)
        return set_text(options, &options->name, value, error);
    if (strcmp(name, "by") == 0)
        return options->by || !*value ? VK_MISUSE(error, "--by takes the name of one field")
                                      : set_text(options, &options->by, value, error);
    if (strcmp(name, "keep") == 0 && kept_position(options, value) < options->reading.kept.count)
        return true;
    return vk_set_option(&options->reading, name, value, error);
}

/* ---- Once all are set ---- */

static uint64_t limit_of(const validoku_options *options) {
    if (options->max_solutions)
        return options->max_solutions;
    return options->require == VK_REQUIRE_UNIQUE ? 2 : options->require == VK_REQUIRE_SOLVABLE;
}

static bool check_grading(const validoku_options *options, validoku_error *error) {
    const vk_options *reading = &options->reading;
    const char *of_grade = options->mistakes         ? "mistakes"
                           : reading->solution_field ? "solution"
                           : reading->answer_tag     ? "answer-tag"
                                                     : NULL;
    if (!options->grading)
        return !of_grade || VK_MISUSE(error, "--%s is an option of grade, and not of check", of_grade);
    if (options->max_solutions || options->explain || options->distinct)
        return VK_MISUSE(error, "--%s is an option of check, and not of grade",
                         options->explain    ? "explain"
                         : options->distinct ? "distinct"
                                             : "max-solutions");
    if (reading->solution_field &&
        (options->require || reading->variants || reading->regions || reading->regions_field))
        return VK_MISUSE(error,
                         "--solution applies no rules, and cannot go with --require, --variant or regions");
    return options->grading != VK_GRADES_PAIRS || !(reading->solution_field || reading->answer_tag) ||
           VK_MISUSE(error, "--pairs cannot go with --solution or --answer-tag, which need fields");
}

bool vk_check_options(const validoku_options *options, validoku_error *error) {
    if (!check_grading(options, error))
        return false;
    if (options->require == VK_REQUIRE_UNIQUE && options->max_solutions == 1)
        return VK_MISUSE(
            error, "--max-solutions 1 cannot tell one solution from many; --require unique needs at least 2");
    if (!limit_of(options) && !options->mistakes && (options->explain || options->budget))
        return VK_MISUSE(error, "--%s needs a search: add --require solvable or --require unique",
                         options->explain ? "explain" : "budget");
    return !options->by || kept_position(options, options->by) < MOST_KEPT_FIELDS ||
           VK_MISUSE(error, "at most %d fields can be kept", MOST_KEPT_FIELDS);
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
    copy->by_position = kept_position(copy, copy->by);
    copy->by = vk_arena_copy(memory, copy->by, strlen(copy->by));
    const char **names =
        copy->by_position == kept->count ? vk_arena_take(memory, (kept->count + 1) * sizeof *names) : NULL;
    if (!names)
        return;
    for (size_t i = 0; i <= kept->count; i++)
        names[i] = i < kept->count ? kept->items[i] : copy->by;
    *kept = (vk_names){names, kept->count + 1, 0};
}
