/* Options are set by name, so that the command and other languages share one parser of their values. */
#include "base/failure.h"
#include "judge/wording.h"
#include "options/option.h"
#include "read/fpuzzles/fpuzzles.h"
#include "read/options/regions.h"

#include <inttypes.h>
#include <stdlib.h>

#define MOST_COUNTED UINT64_C(1000000000000000000)

enum { LARGEST_OFFSET = 1000000 };

/* As vk_find_choice, and it sets the error. */
static unsigned choose(const char *name, const char *choices, const char *value, validoku_error *error) {
    unsigned position = vk_find_choice(choices, value);
    if (!position)
        VK_MISUSE(error, VK_OPTION("%s") " cannot be '%s'; it is one of: %s", name, value, choices);
    return position;
}

static const char *copy_value(validoku_options *options, const char *value) {
    return vk_arena_copy(&options->reading.strings, value, strlen(value));
}

static void add_name(validoku_options *options, vk_names *names, const char *value) {
    const char *copy = copy_value(options, value);
    if (copy)
        VK_APPEND(names, copy);
}

/* ---- Options with a function of their own ---- */

/* Or more than MOST_COUNTED, unless it is all digits. */
static uint64_t number_in(const char *text, size_t length) {
    uint64_t number = length ? 0 : UINT64_MAX;
    for (size_t i = 0; i < length && number <= MOST_COUNTED; i++)
        number = vk_is_digit((uint8_t)text[i]) ? 10 * number + (uint64_t)(text[i] - '0') : UINT64_MAX;
    return number;
}

/* Whether the text is a number in this range, up to its end or one of `stops`. */
static bool is_number(const char *text, const char *stops, unsigned least, unsigned most, unsigned *number) {
    uint64_t value = number_in(text, strcspn(text, stops));
    *number = (unsigned)value;
    return value >= least && value <= most;
}

static bool set_size(validoku_options *options, const char *value, validoku_error *error) {
    options->reading.size = 0;
    options->reading.any_size = strcmp(value, "any") == 0;
    return options->reading.any_size || is_number(value, "", 1, VALIDOKU_MAX_SIZE, &options->reading.size) ||
           VK_MISUSE(error, VK_OPTION("size") " takes a side from 1 to %d, or 'any', not '%s'",
                     VALIDOKU_MAX_SIZE, value);
}

static bool set_box(validoku_options *options, const char *value, validoku_error *error) {
    options->reading.box_height = options->reading.box_width = 0;
    options->reading.no_boxes = strcmp(value, "none") == 0;
    if (options->reading.no_boxes)
        return true;
    const char *cross = strpbrk(value, "xX");
    if (!cross || !is_number(value, "xX", 1, VALIDOKU_MAX_SIZE, &options->reading.box_height) ||
        !is_number(cross + 1, "", 1, VALIDOKU_MAX_SIZE, &options->reading.box_width))
        return VK_MISUSE(
            error, VK_OPTION("box") " takes a height and a width, such as 2x3, or 'none', not '%s'", value);
    return options->reading.box_height * options->reading.box_width <= VALIDOKU_MAX_SIZE ||
           VK_MISUSE(error, VK_OPTION("box %s") " needs a side above the limit of %d", value,
                     VALIDOKU_MAX_SIZE);
}

static bool set_alphabet(validoku_options *options, const char *value, validoku_error *error) {
    return vk_set_alphabet(&options->reading, value, error);
}

static bool set_blank(validoku_options *options, const char *value, validoku_error *error) {
    return vk_set_characters(&options->reading.blanks, "blank", value, error);
}

static bool read_offset(const char *name, const char *value, int *offset, validoku_error *error) {
    unsigned magnitude;
    if (!is_number(value + (*value == '-'), "", 0, LARGEST_OFFSET, &magnitude))
        return VK_MISUSE(error, VK_OPTION("%s") " takes a whole number, such as 1, not '%s'", name, value);
    *offset = *value == '-' ? -(int)magnitude : (int)magnitude;
    return true;
}

static bool set_offset(validoku_options *options, const char *value, validoku_error *error) {
    options->reading.has_offset = true;
    return read_offset("offset", value, &options->reading.offset, error);
}

static bool set_answer_offset(validoku_options *options, const char *value, validoku_error *error) {
    options->reading.has_answer_offset = true;
    return read_offset("answer-offset", value, &options->reading.answer_offset, error);
}

static bool set_value_key(validoku_options *options, const char *value, validoku_error *error) {
    options->reading.value_key = strcmp(value, "#text") == 0 ? "" : copy_value(options, value);
    return *value ||
           VK_MISUSE(error, VK_OPTION("value-key") " takes the name of a key or attribute, or #text");
}

static bool set_count_from(validoku_options *options, const char *value, validoku_error *error) {
    options->reading.has_count_from = true;
    return is_number(value, "", 0, 1, &options->reading.count_from) ||
           VK_MISUSE(error, VK_OPTION("count-from") " takes 0 or 1, not '%s'", value);
}

static bool set_regions(validoku_options *options, const char *value, validoku_error *error) {
    vk_bytes regions = {0};
    options->reading.region_size = vk_read_regions(value, &regions, error);
    options->reading.regions =
        (const uint8_t *)vk_arena_copy(&options->reading.strings, regions.items, regions.count);
    free(regions.items);
    return options->reading.region_size > 0;
}

static bool set_regions_file(validoku_options *options, const char *value, validoku_error *error) {
    const char *map = vk_read_text_file(value, "a map of regions", &options->reading.strings, error);
    return map && set_regions(options, map, error);
}

static vk_text text_of(const char *value) {
    return (vk_text){(const uint8_t *)value, 0, (uint32_t)vk_min(strlen(value), VK_LONGEST_LINE),
                     VK_UNESCAPED};
}

/* They are made once here, so that a fault in them is not found on every board. */
static bool set_rules(validoku_options *options, const char *value, validoku_error *error) {
    vk_options *reading = &options->reading;
    vk_puzzle puzzle;
    uint32_t at;
    if (!vk_open_puzzle(&puzzle, &(vk_value){text_of(value), .size = 1}))
        return VK_REFUSE(
            error, VK_OPTION("rules") " takes a puzzle in the format of f-puzzles, as JSON or as a link");
    const char *fault = puzzle.fault
                            ? puzzle.fault
                            : vk_read_puzzle_rules(&puzzle, reading, &reading->strings, &reading->rules, &at);
    vk_close_puzzle(&puzzle);
    validoku_error cause;
    validoku_rules *rules =
        fault ? NULL : vk_new_rules(reading, NULL, (validoku_rules_spec){.size = puzzle.side}, &cause);
    validoku_rules_free(rules);
    return rules || VK_REFUSE(error, "%s", fault ? fault : cause.message);
}

static bool set_rules_file(validoku_options *options, const char *value, validoku_error *error) {
    const char *text = vk_is_link(text_of(value))
                           ? value
                           : vk_read_text_file(value, "a file of rules", &options->reading.strings, error);
    return text && set_rules(options, text, error);
}

static bool add_variant(validoku_options *options, const char *value, validoku_error *error) {
    static const unsigned flags[] = {
        0,           VALIDOKU_WITH_DIAGONALS, VALIDOKU_WITH_WINDOWS, VALIDOKU_WITH_GROUPS, VK_ANTIKNIGHT,
        VK_ANTIKING, VK_NONCONSECUTIVE};
    unsigned position = choose("variant", VK_VARIANTS, value, error);
    options->reading.variants |= flags[position];
    return position > 0;
}

static bool set_places(validoku_options *options, const char *value, validoku_error *error) {
    options->reading.without_places = strcmp(value, "false") == 0;
    return choose("places", "true false", value, error) > 0;
}

static bool set_answer_tag(validoku_options *options, const char *value, validoku_error *error) {
    options->reading.answer_tag = copy_value(options, value);
    return (*value && !strpbrk(value, "</> ")) ||
           VK_MISUSE(error, VK_OPTION("answer-tag") " takes a name with no brackets, such as answer");
}

/* The command has no use for html. */
static bool set_format(validoku_options *options, const char *value, validoku_error *error) {
    unsigned position = choose("format", "text jsonl csv html", value, error);
    options->format = (vk_format)(position ? position - 1 : 0);
    return position > 0;
}

static bool add_kept(validoku_options *options, const char *value, validoku_error *error) {
    size_t position = vk_kept_position(options, value);
    if (position == VK_MOST_KEPT_FIELDS)
        return VK_MISUSE(error, "at most %d fields can be kept", VK_MOST_KEPT_FIELDS);
    if (position == options->reading.kept.count)
        add_name(options, &options->reading.kept, value);
    return true;
}

static bool set_by(validoku_options *options, const char *value, validoku_error *error) {
    if (options->by || !*value)
        return VK_MISUSE(error, VK_OPTION("by") " takes the name of one field");
    options->by = copy_value(options, value);
    return true;
}

/* ---- Any option ---- */

#define IN_LIBRARY(what, name) .type = (what), .member = offsetof(validoku_options, name)
#define SET_BY(function) .type = TAKES_OTHER, .set = (function)
#define IN_COMMAND(what, name) .kind = (what)
#define HELP(text) NULL
#include "options/table.h"

const struct option *vk_option_at(size_t row) {
    return row < VK_COUNT_OF(option_rows) ? &option_rows[row] : NULL;
}

_Static_assert(sizeof(vk_grading) == sizeof(unsigned), "a choice is stored as an unsigned");

static bool set_value(validoku_options *options, const struct option *option, const char *value,
                      validoku_error *error) {
    void *member = (char *)options + option->member;
    switch (option->type) {
    case TAKES_FLAG:
        *(bool *)member = strcmp(value, "true") == 0;
        return choose(option->name, "true false", value, error) > 0;
    case TAKES_COUNT: {
        uint64_t count = number_in(value, strlen(value));
        *(uint64_t *)member = count;
        return (count >= 1 && count <= MOST_COUNTED) ||
               VK_MISUSE(error, VK_OPTION("%s") " cannot be '%s'; it is a number from 1 to %" PRIu64,
                         option->name, value, MOST_COUNTED);
    }
    case TAKES_CHOICE:
        *(unsigned *)member = choose(option->name, option->choices, value, error);
        return *(unsigned *)member > 0;
    case TAKES_TEXT:
        *(const char **)member = copy_value(options, value);
        return !option->choices || choose(option->name, option->choices, value, error);
    case TAKES_FIELD:
    case TAKES_FIELDS:
        if (!*value)
            return VK_MISUSE(error,
                             VK_OPTION("%s") " takes the name of a column or key, or a column's number",
                             option->name);
        if (option->type == TAKES_FIELDS)
            add_name(options, member, value);
        else
            *(const char **)member = copy_value(options, value);
        return true;
    default:
        return option->set(options, value, error);
    }
}

static bool check_pairing(const validoku_options *options, validoku_error *error) {
    const char *puzzle = options->reading.puzzle_field, *answer = options->reading.answer_field;
    if (options->grading == VK_GRADES_PAIRS && (puzzle || answer))
        return VK_MISUSE(error, VK_OPTION("pairs") " cannot go with " VK_OPTION("puzzle") " or " VK_OPTION(
                                    "answer") "; " VK_OPTION("field") " picks a column");
    return options->grading != VK_GRADES_RECORDS || !puzzle || !answer || strcmp(puzzle, answer) != 0 ||
           VK_MISUSE(error, VK_OPTION("puzzle") " and " VK_OPTION("answer") " name the same field");
}

bool validoku_options_set(validoku_options *options, const char *name, const char *value,
                          validoku_error *error) {
    for (const struct option *option = option_rows; option < option_rows + VK_COUNT_OF(option_rows);
         option++) {
        if (!option->type || strcmp(name, option->name) != 0)
            continue;
        /* In a copy, so that a refused value changes nothing. */
        validoku_options changed = *options;
        bool accepted = set_value(&changed, option, value, error) &&
                        vk_check_reading_options(&changed.reading, error) &&
                        (!VK_HAS_READERS || check_pairing(&changed, error));
        options->reading.strings = changed.reading.strings;
        if (vk_memory_ran_out())
            return vk_fail_memory(error);
        if (accepted)
            *options = changed;
        else
            vk_word_error(error, options);
        return accepted;
    }
    return VK_MISUSE(error, VK_HAS_READERS ? "there is no option '%s'" : "the core has no option '%s'", name);
}
