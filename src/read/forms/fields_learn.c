/* Decides from samples which fields hold boards, in what layout, and which play a part in grading. */
#include "read/forms/fields.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_SAMPLES = 128, MOST_SAMPLE_BYTES = 1 << 16 };

void vk_add_duties(vk_duties *duties, const validoku_options *options, const char *name) {
    duties->is_puzzle |= options->puzzle_field && strcmp(options->puzzle_field, name) == 0;
    duties->is_answer |= options->answer_field && strcmp(options->answer_field, name) == 0;
    duties->is_map |= options->regions_field && strcmp(options->regions_field, name) == 0;
    duties->selected |= vk_find_name(&options->fields, name) >= 0 || duties->is_puzzle || duties->is_answer;
    for (size_t i = 0; i < options->kept.count; i++)
        if (strcmp(options->kept.items[i], name) == 0)
            duties->kept |= UINT64_C(1) << i;
}

void vk_add_sample(vk_field *field, vk_text value) {
    if (value.start == value.end || field->samples.count == MOST_SAMPLES ||
        field->sample_bytes > MOST_SAMPLE_BYTES)
        return;
    if (!field->samples.count)
        field->first_sample = value.start;
    field->sample_bytes += value.end - value.start;
    VK_APPEND(&field->samples, value);
}

static bool may_hold_board(const vk_field *field, const validoku_options *options) {
    unsigned size = vk_fixed_size(options);
    size_t shortest = size && size < 4 ? size * size : VK_SMALLEST_BOARD - 1;
    for (size_t i = 0; i < field->samples.count; i++) {
        vk_text value = field->samples.items[i];
        if (value.end - value.start >= shortest || vk_contains(value, "E+") || vk_contains(value, "e+"))
            return true;
    }
    return false;
}

bool vk_is_named_as_boards(const char *name) {
    static const char *const endings[] = {"puzzle", "board",    "grid",   "sudoku",  "quiz",
                                          "quizze", "question", "answer", "solution"};
    size_t length = name ? strlen(name) : 0;
    for (size_t i = 0; i < VK_COUNT_OF(endings); i++) {
        size_t ending = strlen(endings[i]), plural = length && (name[length - 1] | 0x20) == 's';
        if (length >= ending + plural &&
            strncasecmp(name + length - plural - ending, endings[i], ending) == 0)
            return true;
    }
    return false;
}

static size_t count_digits(vk_text value, size_t *spaces, size_t *letters) {
    size_t digits = *spaces = *letters = 0;
    for (uint32_t at = value.start; at < value.end;) {
        uint32_t c = vk_next_plain(&value, &at);
        digits += vk_is_digit(c);
        *letters += vk_is_letter(c);
        *spaces += c == ' ';
    }
    return digits;
}

bool vk_has_spaces_for_blanks(vk_text value, size_t area) {
    size_t spaces, letters;
    return value.end - value.start == area && count_digits(value, &spaces, &letters) + spaces == area &&
           spaces > 1;
}

/* Boards in a form that validoku cannot read must not pass unseen, beside a field that it can read. */
static bool has_unread_boards(const vk_field *field) {
    enum { FEWEST_CLUES = 17, USUAL_AREA = 81 };
    size_t unread = 0, spaces, letters;
    for (size_t i = 0; i < field->samples.count; i++) {
        vk_text value = field->samples.items[i];
        size_t digits = count_digits(value, &spaces, &letters);
        bool is_structure = vk_starts_with(value, "[") || vk_starts_with(value, "{");
        unread +=
            vk_has_spaces_for_blanks(value, USUAL_AREA) ||
            (vk_is_named_as_boards(field->name) && value.end - value.start >= USUAL_AREA &&
             (is_structure ? digits >= USUAL_AREA || !letters : letters < digits) && digits >= FEWEST_CLUES);
    }
    return unread * 2 > field->samples.count;
}

static bool learnt_boards(const vk_lesson *lesson) {
    /* Long numbers, such as ids and times, can pass for small boards now and then. */
    bool is_small = lesson->layout.size < 6 && !lesson->tally.grids;
    bool trusts_close = !is_small || lesson->whole || lesson->close == lesson->samples;
    size_t like_boards = lesson->whole + (trusts_close ? lesson->close : 0);
    return like_boards &&
           (like_boards * 2 >= lesson->samples || (!is_small && lesson->whole * 10 >= lesson->samples));
}

void vk_study_field(vk_opening *opening, vk_field *field) {
    if (!field->duties.is_map && may_hold_board(field, opening->options)) {
        field->lesson = vk_learn(opening->recogniser, field->samples.items, field->samples.count, false);
        field->holds_boards = learnt_boards(&field->lesson) || has_unread_boards(field);
    }
    free(field->samples.items);
    field->samples = (vk_texts){0};
}

void vk_drop_samples(vk_field *fields) {
    for (; fields; fields = fields->next) {
        free(fields->samples.items);
        fields->samples = (vk_texts){0};
    }
}

static bool is_wanted(const vk_field *field, const validoku_options *options) {
    return (!options->fields.count || field->duties.selected) && !field->duties.is_map;
}

static void give_part(vk_field *field, const char **name, bool *duty) {
    *name = field->name;
    *duty = field->duties.selected = true;
}

/* From here on the options name the parts as the boards' fields are named, and not by a number or a path. */
static bool name_parts(vk_opening *opening, vk_field *fields) {
    validoku_options *options = opening->options;
    const char *puzzle = NULL, *answer = NULL;
    for (const vk_field *field = fields; field; field = field->next) {
        puzzle = field->duties.is_puzzle && (!puzzle || field->holds_boards) ? field->name : puzzle;
        answer = field->duties.is_answer && (!answer || field->holds_boards) ? field->name : answer;
    }
    if (options->puzzle_field && !puzzle)
        return VK_MISUSE(opening->error, "there is no field '%s', which --puzzle names",
                         options->puzzle_field);
    if (options->answer_field && !answer)
        return VK_MISUSE(opening->error, "there is no field '%s', which --answer names",
                         options->answer_field);
    options->puzzle_field = puzzle;
    options->answer_field = answer;
    return true;
}

/* Where there are just as many fields of boards as parts to play, each takes one, in the order of the input.
 */
static void cast_fields(validoku_options *options, vk_field *fields) {
    bool needs_puzzle = options->grading == VK_GRADES_RECORDS && !options->puzzle_field;
    bool needs_answer = (options->grading == VK_GRADES_RECORDS || options->grading == VK_GRADES_ANSWERS) &&
                        !options->answer_field;
    vk_field *first = NULL, *last = NULL;
    size_t count = 0;
    for (vk_field *field = fields; field; field = field->next) {
        if (!field->holds_boards || !is_wanted(field, options) || field->duties.is_puzzle ||
            field->duties.is_answer)
            continue;
        count++;
        first = !first || field->first_sample < first->first_sample ? field : first;
        last = !last || field->first_sample > last->first_sample ? field : last;
    }
    if (!count || count != (size_t)needs_puzzle + needs_answer)
        return;
    if (options->grading == VK_GRADES_RECORDS &&
        (!first->name || !last->name || (count == 2 && strcmp(first->name, last->name) == 0)))
        return;
    if (needs_puzzle)
        give_part(first, &options->puzzle_field, &first->duties.is_puzzle);
    if (needs_answer)
        give_part(last, &options->answer_field, &last->duties.is_answer);
}

const vk_dialect *vk_adopt_fields(vk_opening *opening, vk_field *fields) {
    const validoku_options *options = opening->options;
    if (!name_parts(opening, fields))
        return NULL;
    cast_fields(opening->options, fields);
    vk_lesson usual = vk_learn(opening->recogniser, NULL, 0, false), sixteen = {.layout.size = 16};
    for (const vk_field *field = fields; field; field = field->next) {
        bool leads = !(field->duties.is_answer && options->puzzle_field) && is_wanted(field, options);
        if (field->holds_boards && leads && field->lesson.tally.score > usual.tally.score)
            usual = field->lesson;
        if (field->holds_boards)
            vk_pool_evidence(&sixteen, &field->lesson);
    }
    vk_pool_evidence(&usual, &sixteen);
    const vk_dialect *dialect = vk_adopt(opening, &usual);
    for (vk_field *field = fields; field && dialect; field = field->next) {
        if (!is_wanted(field, options))
            continue;
        vk_pool_evidence(&field->lesson, &sixteen);
        bool has_own =
            field->holds_boards && (field->lesson.whole || !usual.whole) &&
            !(field->duties.is_answer && usual.whole && field->lesson.layout.size != usual.layout.size);
        field->dialect = has_own ? vk_adopt(opening, &field->lesson) : dialect;
        if (!field->dialect)
            return NULL;
    }
    return dialect;
}
