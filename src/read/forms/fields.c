#include "read/forms/fields.h"

#include "read/forms/stencils.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_SAMPLES = 128, MOST_SAMPLE_BYTES = 1 << 16 };

/* ---- Learning ---- */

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

static bool has_spaces_for_blanks(vk_text value, size_t area) {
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
            has_spaces_for_blanks(value, USUAL_AREA) ||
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

/* ---- Reading ---- */

void vk_keep(vk_chunk *chunk, vk_record *record, vk_duties duties, vk_text value) {
    if (!duties.kept || !record->kept)
        return;
    const char *text = vk_decoded(&chunk->found->strings, value);
    for (size_t i = 0; i < chunk->options->kept.count; i++)
        if (duties.kept >> i & 1)
            record->kept[i] = text;
}

void vk_read_reply(vk_chunk *chunk, vk_record *record, const vk_dialect *dialect, const char *name,
                   vk_text reply) {
    vk_found *found = chunk->found;
    size_t first = found->entries.count, first_board = found->statuses.count;
    vk_recognise(chunk->recogniser, &(vk_reading){reply, dialect, VK_REPLY, .found = found});
    if (found->entries.count > first) {
        found->entries.items[first] = found->entries.items[found->entries.count - 1];
        found->entries.items[first].first_board = (uint32_t)first_board;
        found->entries.count = first + 1;
        found->statuses.count = first_board + 1;
    } else {
        unsigned side = dialect->layout.size;
        vk_add_malformed(found, reply.start,
                         vk_arena_print(&found->strings, "it holds no %ux%u board", side, side), reply.start);
    }
    vk_claim(found, record, name, first);
}

static void read_answer(vk_chunk *chunk, vk_record *record) {
    const vk_dialect *dialect = record->answer_dialect;
    for (size_t i = record->first_entry; i < chunk->found->entries.count; i++) {
        const vk_entry *entry = &chunk->found->entries.items[i];
        if (entry->dialect && entry->dialect->layout.size != dialect->layout.size && entry->field &&
            chunk->options->puzzle_field && strcmp(entry->field, chunk->options->puzzle_field) == 0)
            dialect = entry->dialect;
    }
    vk_read_reply(chunk, record, dialect, record->answer_name, record->answer);
    const vk_tally *tally = vk_last_tally(chunk->recogniser);
    if (record->answer_field && tally->line_boards + tally->grids == 1 && !tally->malformed &&
        !vk_has_letter(record->answer) && !vk_contains(record->answer, ".") && chunk->found->entries.count)
        vk_cut_stencil(chunk, record->answer_field, record->answer);
}

void vk_end_record(vk_chunk *chunk, vk_record *record, uint32_t end, bool counts) {
    vk_found *found = chunk->found;
    if (record->answer_dialect)
        read_answer(chunk, record);
    if (counts && record->number == VK_NOWHERE && vk_is_one_of_two(chunk->options)) {
        size_t first_entry = found->entries.count;
        vk_add_malformed(found, record->start, "the record has no board", record->start);
        vk_claim(found, record, NULL, first_entry);
    }
    found->record_count += counts && record->number == VK_NOWHERE;
    for (size_t i = record->first_entry; i < found->entries.count; i++) {
        vk_entry *entry = &found->entries.items[i];
        entry->record_start = record->start;
        entry->record_end = end;
        /* A record within this one keeps what it lacks from this one. */
        for (size_t k = 0; entry->kept && record->kept && k < chunk->options->kept.count; k++)
            if (!entry->kept[k])
                entry->kept[k] = record->kept[k];
    }
}

void vk_add_non_board(vk_chunk *chunk, vk_record *record, const char *name, vk_text value) {
    vk_found *found = chunk->found;
    size_t first_entry = found->entries.count;
    vk_text shown = vk_trimmed(value);
    const char *fault = shown.start == shown.end ? "empty, where a board is expected"
                                                 : vk_arena_print(&found->strings, "'%s' is not a board",
                                                                  vk_excerpt(&found->strings, shown));
    vk_add_malformed(found, value.start, fault, value.start);
    vk_claim(found, record, name, first_entry);
}

/* A grid shows its own side, which need not be that of the others in its field. */
static bool read_other_side(vk_chunk *chunk, vk_mark before, vk_text value, const vk_dialect *usual) {
    const validoku_options *options = chunk->options;
    if (vk_fixed_size(options) || value.end - value.start < VK_SMALLEST_BOARD)
        return false;
    vk_lesson lesson = vk_learn(chunk->recogniser, &value, 1, false);
    if (!lesson.whole || lesson.layout.size == usual->layout.size || lesson.tally.malformed ||
        (lesson.tally.one_liners && !options->any_size) || vk_refusal(&lesson, options))
        return false;
    const vk_dialect *dialect = vk_dialect_for(vk_dialects_of(chunk->recogniser), lesson.layout);
    if (!dialect)
        return false;
    vk_undo_to(chunk->found, before);
    vk_recognise(chunk->recogniser, &(vk_reading){value, dialect, VK_VALUE, .found = chunk->found});
    return true;
}

/* A value with no whole board is one malformed board, however many scraps it falls into. */
static void merge_scraps(vk_chunk *chunk, vk_mark before, vk_text value, const vk_dialect *dialect) {
    vk_found *found = chunk->found;
    for (size_t i = before.entries; i < found->entries.count; i++)
        if (!found->entries.items[i].fault)
            return;
    if (read_other_side(chunk, before, value, dialect))
        return;
    if (has_spaces_for_blanks(value, vk_area(dialect))) {
        vk_undo_to(found, before);
        vk_add_malformed(found, value.start,
                         "it has spaces among its cells; if they are blanks, give --blank ' '", value.start);
    } else if (found->entries.count > before.entries) {
        found->entries.count = before.entries + 1;
        found->statuses.count = before.boards + 1;
    }
}

void vk_read_value(vk_chunk *chunk, vk_record *record, const vk_field *field, const char *name,
                   vk_text value) {
    const vk_dialect *dialect = field->dialect;
    bool expects_board = vk_expects_board(field);
    uint32_t length = value.end - value.start;
    if (!expects_board && !vk_is_worth_a_look(field, length))
        return;
    vk_found *found = chunk->found;
    size_t first_entry = found->entries.count;
    bool is_quick =
        expects_board && !chunk->options->without_short_cuts &&
        ((length == vk_area(dialect) && vk_add_packed(found, dialect, value.bytes, value.start)) ||
         vk_read_by_stencil(chunk, field, value, true));
    if (!is_quick && field->duties.is_answer) {
        record->answer_dialect = dialect;
        record->answer_field = field->holds_boards ? field : NULL;
        record->answer_name = name;
        record->answer = value;
        return;
    }
    /* A prompt is free text too, but no draft comes before its puzzle. */
    if (!is_quick && expects_board && chunk->options->grading && vk_has_letter(value) &&
        vk_contains(value, " ")) {
        vk_recognise(chunk->recogniser, &(vk_reading){value, dialect, VK_REPLY, .found = found});
        is_quick = found->entries.count > first_entry && !found->entries.items[first_entry].fault;
        found->entries.count = is_quick ? found->entries.count : first_entry;
        found->statuses.count = found->entries.count;
    }
    if (!is_quick) {
        vk_mark before = vk_mark_of(found);
        vk_recognise(chunk->recogniser,
                     &(vk_reading){value, dialect, expects_board ? VK_VALUE : VK_ASIDE, .found = found});
        if (expects_board)
            merge_scraps(chunk, before, value, dialect);
        if (found->entries.count == first_entry + 1 && field->holds_boards)
            vk_cut_stencil(chunk, field, value);
    }
    if (found->entries.count == first_entry && expects_board)
        vk_add_non_board(chunk, record, name, value);
    vk_claim(found, record, name, first_entry);
}
