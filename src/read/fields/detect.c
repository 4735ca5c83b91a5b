/* Decides from samples which fields hold boards, and in what layout. */
#include "read/fields/detector.h"
#include "read/find/words.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLES = 128, MOST_SAMPLE_BYTES = 1 << 16, USUAL_SIDE = 9 };

static bool takes_sample(vk_field *field, vk_text text) {
    size_t count = field->samples.count + field->cell_samples.count;
    if (text.start == text.end || count == MOST_SAMPLES || field->sample_bytes > MOST_SAMPLE_BYTES)
        return false;
    field->first_sample = count ? field->first_sample : text.start;
    field->sample_bytes += text.end - text.start;
    return true;
}

void vk_add_puzzle_sample(vk_field *field, unsigned side, uint32_t at) {
    field->first_sample = field->puzzle_count++ ? field->first_sample : at;
    field->puzzle_side = side ? side : field->puzzle_side;
}

void vk_add_sample(vk_field *field, vk_text value) {
    vk_puzzle puzzle;
    if (vk_may_pack_puzzle(value) &&
        (field->puzzle_count || vk_open_puzzle(&puzzle, &(vk_value){value, .size = 1}))) {
        vk_add_puzzle_sample(field, field->puzzle_count ? 0 : puzzle.side, value.start);
        if (field->puzzle_count == 1)
            vk_close_puzzle(&puzzle);
    } else if (takes_sample(field, value))
        VK_APPEND(&field->samples, value);
}

void vk_add_cell_sample(vk_detector *detector, vk_field *field) {
    vk_arena *memory = detector->scan->section.strings;
    vk_candidate sample = vk_candidate_of(&detector->scan->cells);
    if (!takes_sample(field, sample.text))
        return;
    sample.cells = (const void *)vk_arena_copy(memory, sample.cells, sample.count * sizeof *sample.cells);
    if (sample.rows)
        sample.row_ends =
            (const void *)vk_arena_copy(memory, sample.row_ends, sample.rows * sizeof *sample.row_ends);
    if (!vk_memory_is_short())
        VK_APPEND(&field->cell_samples, sample);
}

static void drop_samples(vk_field *field) {
    free(field->samples.items);
    free(field->cell_samples.items);
    memset(&field->samples, 0, sizeof field->samples);
    memset(&field->cell_samples, 0, sizeof field->cell_samples);
}

static bool may_hold_board(const vk_field *field, const vk_options *options) {
    unsigned size = vk_fixed_size(options);
    size_t shortest = size && size < 4 ? size * size : VK_SMALLEST_BOARD - 1;
    for (size_t i = 0; i < field->samples.count; i++) {
        vk_text value = field->samples.items[i];
        if (value.end - value.start >= shortest || vk_is_rounded(value) || vk_equals(value, "#N/A"))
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

bool vk_may_name_boards(const char *name) {
    return vk_is_named_as_boards(name) || (name && strcmp(name, "cells") == 0);
}

/* Boards in a form that validoku cannot read must not pass unseen, beside a field that it can read. */
static bool has_unread_boards(const vk_field *field) {
    enum { FEWEST_CLUES = 17, USUAL_AREA = 81, LONGEST_ID = 32 };
    size_t unread = 0, spaces, letters;
    for (size_t i = 0; i < field->samples.count; i++) {
        vk_text value = field->samples.items[i];
        size_t digits = count_digits(value, &spaces, &letters), length = value.end - value.start;
        bool is_structure = vk_starts_with(value, "[") || vk_starts_with(value, "{");
        bool is_list = length >= USUAL_AREA && (is_structure || letters < digits) && digits >= FEWEST_CLUES &&
                       !vk_contains(value, "\"cell_type\""); /* the `cells` of a notebook */
        /* One word, which is cut short or encoded, and is no digest, file name or address. */
        bool is_word = !spaces && !is_structure && !vk_is_id(value) &&
                       (letters ? !vk_contains(value, ".") &&
                                      (length >= USUAL_AREA ? 2 * (letters + digits) > length
                                                            : digits >= FEWEST_CLUES && length > LONGEST_ID)
                                : length > LONGEST_ID || vk_contains(value, ".."));
        unread += vk_may_name_boards(field->name) && (is_list || is_word || vk_equals(value, "#N/A"));
    }
    return unread * 2 > field->samples.count;
}

static bool shows_boards(const vk_detection *detection) {
    /* Long numbers, such as ids and times, can pass for small boards now and then. */
    bool is_small = detection->layout.size < 6 && !detection->tally.grids;
    bool trusts_close = !is_small || detection->whole || detection->close == detection->samples;
    size_t like_boards = detection->whole + (trusts_close ? detection->close : 0);
    return like_boards && (like_boards * 2 >= detection->samples ||
                           (!is_small && detection->whole * 10 >= detection->samples));
}

void vk_detect_field(vk_detector *detector, vk_field *field) {
    if (!field->roles.is_map && may_hold_board(field, detector->options)) {
        field->detection = vk_detect_layout(detector->finder, field->samples.items, field->samples.count,
                                            field->stated_side);
        field->holds_boards = shows_boards(&field->detection) || has_unread_boards(field);
    }
    if (!field->roles.is_map && field->cell_samples.count) {
        vk_detection cells =
            vk_detect_cells(detector->options, field->cell_samples.items, field->cell_samples.count);
        field->detection = cells.tally.score >= field->detection.tally.score ? cells : field->detection;
        field->holds_boards |= shows_boards(&cells) || vk_may_name_boards(field->name);
    }
    if (field->puzzle_count && !field->detection.whole) {
        unsigned side =
            vk_fixed_size(detector->options) ? vk_fixed_size(detector->options) : field->puzzle_side;
        field->detection = (vk_detection){vk_layout_of_puzzle(side ? side : USUAL_SIDE),
                                          {.score = field->puzzle_count},
                                          field->puzzle_count,
                                          .whole = field->puzzle_count};
    }
    field->holds_boards |=
        field->faulty_count > field->detection.samples || (field->puzzle_count && !field->roles.is_map);
    field->length = field->samples.count ? field->samples.items->end - field->samples.items->start : 0;
    field->is_known =
        field->samples.count || field->cell_samples.count || field->faulty_count || field->puzzle_count;
    field->has_cells = field->samples.count && !field->cell_samples.count;
    for (size_t i = 0; i < field->samples.count; i++) {
        vk_text value = field->samples.items[i];
        field->length = value.end - value.start == field->length ? field->length : 0;
        field->has_cells &= value.end - value.start <= 2 || vk_equals(value, "null");
        field->has_only_numbers = (!i || field->has_only_numbers) && vk_is_all_digits(value);
    }
    drop_samples(field);
}

void vk_drop_samples(vk_field *fields) {
    for (; fields; fields = fields->next)
        drop_samples(fields);
}

/* Numbers of 16 digits that are never a whole board are times or ids, if another field has boards. */
static void dismiss_numbers(vk_field *fields) {
    bool has_whole = false;
    for (const vk_field *field = fields; field; field = field->next)
        has_whole |= field->holds_boards && field->detection.whole;
    for (vk_field *field = fields; has_whole && field; field = field->next)
        field->holds_boards &= field->detection.whole || field->detection.layout.size >= 6 ||
                               !field->has_only_numbers || vk_is_named_as_boards(field->name);
}

/* Beside boards, a field of ones and blanks tells which cells are given. An answer like that is just wrong.
 */
static void dismiss_masks(vk_field *fields) {
    bool has_values = false;
    for (const vk_field *field = fields; field; field = field->next)
        has_values |= field->holds_boards && field->detection.tally.evidence.highest > 1;
    for (vk_field *field = fields; has_values && field; field = field->next) {
        const vk_evidence *seen = &field->detection.tally.evidence;
        bool may_be_mask =
            !vk_is_named_as_boards(field->name) || vk_ends_in_word(field->name, "given clue ", false);
        if (may_be_mask && !field->roles.is_selected && seen->highest == 1 && seen->has_repeat &&
            seen->most_zeros) {
            field->roles.is_map = true;
            field->holds_boards = false;
        }
    }
}

/* An f-puzzle beside the field that is read may have that field's rules. */
static void heed_puzzles(const vk_plan *plan, vk_field *fields) {
    bool reads_one = vk_applies_no_rules(plan->options) || plan->options->rules.spec.size;
    for (const vk_field *field = fields; field; field = field->next)
        reads_one |= field->puzzle_count && vk_is_wanted(field->roles, plan);
    for (vk_field *field = fields; field && !reads_one; field = field->next)
        field->roles.rule_key = field->puzzle_count ? VK_STATES_RULES : field->roles.rule_key;
}

/* An alphabet is chosen for a whole file. But answers that lack a puzzle's nines may be counted from 0. */
static void pool_evidence(vk_field *fields) {
    size_t pooled = 0;
    for (const vk_field *other = fields; other && pooled < MOST_SAMPLES; other = other->next) {
        pooled += other->holds_boards;
        unsigned side = other->detection.layout.size;
        bool has_all_digits = side <= 9 && other->detection.tally.evidence.highest >= side;
        for (vk_field *field = fields; other->holds_boards && field; field = field->next)
            if (field->holds_boards && other != field && !(field->roles.is_answer && has_all_digits))
                vk_pool_evidence(&field->detection, &other->detection);
    }
}

const vk_dialect *vk_choose_dialect(vk_detector *detector, const vk_detection *detection) {
    const char *refusal = vk_refusal(detection, detector->options);
    const vk_dialect *dialect = vk_dialect_for(vk_dialects_of(detector->finder), detection->layout);
    if (refusal)
        VK_REFUSE(detector->error, "%s", refusal);
    else if (!dialect)
        vk_fail_memory(detector->error);
    else if (dialect->misfit && detection->whole)
        VK_MISUSE(detector->error, "%s", dialect->misfit);
    else
        return dialect;
    return NULL;
}

bool vk_plan_fields(vk_detector *detector, vk_field *fields) {
    vk_plan *plan = detector->plan;
    plan->fields = fields;
    dismiss_numbers(fields);
    dismiss_masks(fields);
    if (plan->options->is_graded && !vk_assign_pair_roles(plan, fields, detector->error))
        return false;
    pool_evidence(fields);
    heed_puzzles(plan, fields);
    vk_detection usual = vk_detect_layout(detector->finder, NULL, 0, 0);
    for (const vk_field *field = fields; field; field = field->next) {
        bool leads = !(field->roles.is_answer && plan->puzzle_field) && vk_is_wanted(field->roles, plan);
        if (field->holds_boards && leads && field->detection.tally.score > usual.tally.score)
            usual = field->detection;
    }
    const vk_dialect *dialect = vk_choose_dialect(detector, &usual);
    for (vk_field *field = fields; field && dialect; field = field->next) {
        if (!vk_is_wanted(field->roles, plan))
            continue;
        const vk_options *options = plan->options;
        bool follows_puzzle = field->roles.is_answer && usual.whole &&
                              (field->detection.layout.size != usual.layout.size ||
                               options->has_answer_offset || options->answers_as_puzzles);
        bool has_own = field->holds_boards && (field->detection.whole || !usual.whole) && !follows_puzzle;
        field->detection.layout.is_answer = field->roles.is_answer;
        field->dialect = has_own                  ? vk_choose_dialect(detector, &field->detection)
                         : field->roles.is_answer ? vk_for_answers(vk_dialects_of(detector->finder), dialect)
                                                  : dialect;
        field->has_cells |= field->length == dialect->layout.size;
        if (!field->dialect)
            return false;
    }
    plan->dialect = dialect;
    return dialect != NULL;
}
