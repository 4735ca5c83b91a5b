/* The public options: those of reading, where the pairs are, what is asked beyond validity, and how it is
 * reported. */
#ifndef VK_JUDGE_OPTIONS_H
#define VK_JUDGE_OPTIONS_H

#include "read/options/options.h"

typedef enum vk_grading {
    VK_GRADES_NOTHING,
    VK_GRADES_RECORDS,
    VK_GRADES_PAIRS,
    VK_GRADES_PUZZLES,
    VK_GRADES_ANSWERS
} vk_grading;

typedef enum vk_requirement {
    VK_REQUIRE_NOTHING,
    VK_REQUIRE_SOLVED,
    VK_REQUIRE_SOLVABLE,
    VK_REQUIRE_UNIQUE
} vk_requirement;

typedef enum vk_distinctness {
    VK_ALLOWS_DUPLICATES,
    VK_DISTINCT_EXACT,
    VK_DISTINCT_EQUIVALENT
} vk_distinctness;

typedef enum vk_format { VK_FORMAT_TEXT, VK_FORMAT_JSONL, VK_FORMAT_CSV, VK_FORMAT_HTML } vk_format;

/* To the reader, the field of puzzles is one of prompts, and that of answers one of replies. */
struct validoku_options {
    vk_options reading;
    vk_grading grading;

    vk_requirement require;
    uint64_t max_solutions; /* once settled, 0 if there is no search */
    uint64_t budget;
    vk_distinctness distinct;
    vk_names against_fields;
    bool is_against; /* the input is only there to be compared with */
    bool explain, mistakes, all, summary;

    vk_format format;
    unsigned spelling; /* its position among the choices, or 0 */
    const char *name, *by, *samples;
    uint64_t width;
    bool color, utf8, marked_only;

    /* Once settled. The values of these options are kept too, past those that are shown. The last is for
     * "regions-field" or "solution". */
    size_t shown_count, by_position, join_position, samples_position, map_position;
};

static inline bool vk_searches_for_mistakes(const validoku_options *options) {
    return options->mistakes && !options->reading.solution_field;
}

static inline bool vk_asks_beyond_validity(const validoku_options *options) {
    return options->require || options->max_solutions || vk_searches_for_mistakes(options);
}

static inline bool vk_measures_answers(const validoku_options *options) {
    return options->mistakes || options->reading.solution_field;
}

enum { VK_MOST_KEPT_FIELDS = 59 };

/* Their count, for a field that is not kept. */
size_t vk_kept_position(const validoku_options *options, const char *name);
/* Adds a name to those that a shallow copy keeps, unless it is there. Returns its position. */
size_t vk_keep_too(validoku_options *copy, const char *name, vk_arena *memory);
/* Fails for contradictions that a later option could still have mended. */
bool vk_check_options(const validoku_options *options, validoku_error *error);
/* Gives a shallow copy the fields of its input, which differ under "against". */
void vk_choose_fields(validoku_options *copy);
/* Fills in a shallow copy's defaults, and moves its own texts to `memory`. vk_detach_options moves the rest.
 */
void vk_settle_options(validoku_options *copy, vk_arena *memory);

/* Tells a shallow copy's reader what the grading needs of it. */
void vk_prepare_reading(validoku_options *copy);

#endif
