/* Pairs the answers of one input with the puzzles of another: by position, or by a field that joins them. */
#include "judge/batch.h"
#include "read/forms/forms.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* ---- The puzzles ---- */

static bool has_puzzle(validoku_reader *reader) {
    validoku_batch *puzzles = reader->puzzle_batch;
    while (reader->next_puzzle == puzzles->count && !reader->puzzles_ended) {
        reader->next_puzzle = 0;
        reader->puzzles_ended = !validoku_reader_next(reader->puzzles, puzzles) || puzzles->chunk.error.kind;
        reader->puzzle_count += puzzles->count;
    }
    return reader->next_puzzle < puzzles->count;
}

/* Returns NULL after the last. A warning about them goes out with their answers, and so without its place. */
static const validoku_board *next_puzzle(validoku_batch *batch) {
    validoku_reader *reader = batch->reader;
    if (!has_puzzle(reader))
        return NULL;
    validoku_error *warning = &reader->puzzle_batch->chunk.warning;
    if (warning->kind && !batch->chunk.warning.kind)
        VK_REFUSE(&batch->chunk.warning, "among the puzzles, %s", warning->message);
    warning->kind = 0;
    return validoku_batch_board(reader->puzzle_batch, reader->next_puzzle++);
}

static void blame_puzzles(validoku_batch *batch, validoku_place place) {
    batch->blames_puzzles = true;
    batch->chunk.error.line = place.line;
    batch->chunk.error.column = place.column;
}

/* Returns false if they have ended in an error. */
static bool pass_error_on(validoku_batch *batch) {
    const validoku_error *error = &batch->reader->puzzle_batch->chunk.error;
    batch->blames_puzzles = error->kind && !has_puzzle(batch->reader);
    if (batch->blames_puzzles)
        batch->chunk.error = *error;
    return !batch->blames_puzzles;
}

/* ---- The answers ---- */

/* A record has several only in a list that the user has named. Returns where they end. */
static size_t end_of_record(validoku_batch *batch, size_t first, size_t count) {
    vk_board_list *list = &batch->chunk.boards;
    size_t end = first + 1;
    while (batch->reader->input.plan.follows_answers && end < count &&
           vk_find_board(list, end).record == vk_find_board(list, first).record)
        end++;
    return end;
}

static void pair_answers(validoku_batch *batch, const validoku_board *puzzle, size_t first, size_t end) {
    size_t start = batch->pairs.count;
    vk_pair_with_copy(batch, puzzle, first);
    for (size_t i = first; i < end && VK_RESERVE(&batch->pairs, 1) && batch->pairs.count > start; i++) {
        batch->pairs.items[start + i - first] =
            (vk_pair){batch->pairs.items[start].puzzle, (uint32_t)i,
                      .answer_count = i == first ? (uint32_t)(end - i) : 0, .is_copy = true,
                      .is_sample = vk_find_board(&batch->chunk.boards, i).model->is_sample};
        batch->pairs.count += i > first;
    }
}

static const char *kept_by(validoku_batch *batch, size_t answer, size_t position) {
    return vk_view_board(batch, answer, &batch->board)->kept[position];
}

/* ---- By position ---- */

/* One program writes 7 as 007, and another as 7.0. */
static bool are_same_ids(const char *a, const char *b) {
    char *rest_of_a, *rest_of_b;
    return !a || !b || !*a || !*b || strcmp(a, b) == 0 ||
           (strtoull(a, &rest_of_a, 10) == strtoull(b, &rest_of_b, 10) && strlen(a) < 19 &&
            !rest_of_a[strspn(rest_of_a, ".0")] && !rest_of_b[strspn(rest_of_b, ".0")]);
}

static bool has_same_id(validoku_batch *batch, const validoku_board *puzzle, size_t answer) {
    const char *field = batch->reader->id_field;
    size_t position = field ? vk_kept_position(&batch->reader->options, field) : 0;
    const char *id = field ? kept_by(batch, answer, position) : NULL;
    if (!id || are_same_ids(id, puzzle->kept[position]))
        return true;
    validoku_error error;
    VK_REFUSE(&error,
              "this answer's %s is '%.64s', but that of the puzzle at its position is '%.64s'; to pair them "
              "by it, give " VK_OPTION("join %s"),
              field, id, puzzle->kept[position], field);
    vk_refuse_at(batch, answer, error);
    return false;
}

static void pair_in_turn(validoku_batch *batch, size_t count) {
    validoku_reader *reader = batch->reader;
    validoku_error *error = &batch->chunk.error;
    for (size_t first = 0, end; first < count; first = end, reader->answer_count++) {
        const validoku_board *puzzle = next_puzzle(batch);
        end = end_of_record(batch, first, count);
        if (puzzle && !has_same_id(batch, puzzle, first))
            return;
        if (puzzle)
            pair_answers(batch, puzzle, first, end);
    }
    while (batch->chunk.block.last && !error->kind && has_puzzle(reader))
        reader->next_puzzle = reader->puzzle_batch->count;
    if (!error->kind && pass_error_on(batch) && batch->chunk.block.last &&
        reader->puzzle_count != reader->answer_count)
        VK_REFUSE(error, "%" PRIu64 " puzzle%s but %" PRIu64 " answer%s, so the pairs may be out of step%s",
                  reader->puzzle_count, reader->puzzle_count == 1 ? "" : "s", reader->answer_count,
                  reader->answer_count == 1 ? "" : "s", reader->id_field ? "; see " VK_OPTION("join") : "");
}

/* ---- By a field ---- */

static bool is_same_puzzle(const validoku_board *a, const validoku_board *b) {
    return a->cells && a->rules == b->rules && memcmp(a->cells, b->cells, (size_t)a->size * a->size) == 0;
}

static bool load_puzzles(validoku_batch *batch) {
    const validoku_options *options = &batch->reader->options;
    const char *field = options->reading.join_field;
    vk_joining *j = &batch->reader->joining;
    for (const validoku_board *puzzle; (puzzle = next_puzzle(batch)) && !vk_memory_is_short();) {
        const char *name = puzzle->kept[options->join_position];
        size_t position = name ? vk_add_key(&j->names, name) : 0;
        if (!name || (position < j->puzzles.boards.count &&
                      !is_same_puzzle(puzzle, &j->puzzles.boards.items[position]))) {
            if (name)
                VK_REFUSE(&batch->chunk.error, "an earlier puzzle also has '%.64s' as its %.64s", name,
                          field);
            else
                VK_REFUSE(&batch->chunk.error,
                          "this puzzle has no '%.64s', which " VK_OPTION("join") " names", field);
            blame_puzzles(batch, puzzle->place);
            return false;
        }
        if (position == j->puzzles.boards.count) {
            vk_add_copy(&j->puzzles, *puzzle, options->reading.kept.count);
            VK_APPEND(&j->is_answered, false);
        }
    }
    return !vk_memory_is_short() && pass_error_on(batch);
}

static void refuse_lone_records(validoku_batch *batch) {
    const vk_joining *j = &batch->reader->joining;
    validoku_error *error = &batch->chunk.error;
    size_t lone_puzzles = 0, first = 0;
    for (size_t i = j->is_answered.count; i--;) {
        lone_puzzles += !j->is_answered.items[i];
        first = j->is_answered.items[i] ? first : i;
    }
    if (!j->lone_answers && !lone_puzzles)
        return;
    VK_REFUSE(error,
              "no partner has this record's %.64s, '%.64s'; puzzles with no answer: %zu, answers with no "
              "puzzle: %" PRIu64,
              batch->reader->options.reading.join_field,
              j->lone_answers ? j->lone_name : j->names.texts.items[first], lone_puzzles, j->lone_answers);
    blame_puzzles(batch, j->lone_answers ? j->lone_place : j->puzzles.boards.items[first].place);
    batch->blames_puzzles = !j->lone_answers;
}

static void join(validoku_batch *batch, size_t count) {
    validoku_reader *reader = batch->reader;
    vk_joining *j = &reader->joining;
    if (!load_puzzles(batch))
        return;
    for (size_t first = 0, end; first < count; first = end) {
        end = end_of_record(batch, first, count);
        const char *name = kept_by(batch, first, reader->options.join_position);
        size_t position = vk_find_key(&j->names, name);
        if (position != SIZE_MAX) {
            j->is_answered.items[position] = true;
            pair_answers(batch, &j->puzzles.boards.items[position], first, end);
        } else if (!j->lone_answers++) {
            j->lone_place = batch->board.board.place;
            j->lone_name = name ? vk_arena_copy(&reader->memory, name, strlen(name)) : "";
        }
    }
    if (batch->chunk.block.last && !batch->chunk.error.kind)
        refuse_lone_records(batch);
}

void vk_pair_inputs(validoku_batch *batch) {
    const validoku_reader *reader = batch->reader;
    if (!reader->puzzles) {
        VK_MISUSE(&batch->chunk.error, "these answers have no puzzles; see validoku_reader_pair");
        return;
    }
    size_t count = reader->input.plan.follows_answers ? batch->chunk.boards.statuses.count
                                                      : vk_count_lone_boards(batch, VK_OPTION("answer"));
    (reader->options.reading.join_field ? join : pair_in_turn)(batch, count);
}

/* ---- Opening ---- */

/* The one with this name in a record that has boards, or NULL. */
static vk_field *find_id(const validoku_reader *reader, const char *name) {
    vk_field *field = reader->input.plan.fields;
    while (field &&
           !(field->name && strcmp(field->name, name) == 0 && (!field->outer || field->outer->makes_record)))
        field = field->next;
    return field;
}

/* Where both inputs have ids, each keeps them, though the user has not asked for that. */
static void keep_ids(validoku_reader *answers, validoku_reader *puzzles) {
    static const char *const names[] = {"custom_id", "id"};
    validoku_reader *readers[] = {answers, puzzles};
    for (size_t i = 0; i < VK_COUNT_OF(names) && !answers->id_field; i++)
        answers->id_field = find_id(answers, names[i]) && find_id(puzzles, names[i]) ? names[i] : NULL;
    for (size_t i = 0; answers->id_field && i < VK_COUNT_OF(readers); i++)
        find_id(readers[i], answers->id_field)->roles.kept |=
            UINT64_C(1) << vk_keep_too(&readers[i]->options, answers->id_field, &readers[i]->memory);
}

/* Replies may show their side poorly, or not at all. */
static void take_side(validoku_reader *answers, const validoku_reader *puzzles) {
    vk_layout layout = puzzles->input.plan.dialect->layout;
    layout.is_binary = false;
    for (vk_field *field = answers->input.plan.fields; field; field = field->next)
        if (field->roles.is_answer && field->dialect && field->dialect->layout.size != layout.size)
            field->dialect = vk_dialect_for(&answers->input.dialects, layout);
}

bool validoku_reader_pair(validoku_reader *answers, validoku_reader *puzzles, validoku_error *error) {
    if (answers->options.grading != VK_GRADES_ANSWERS || puzzles->options.grading != VK_GRADES_PUZZLES ||
        answers->puzzles || answers->input.turn || puzzles->input.turn)
        return VK_MISUSE(
            error, "pairing takes two unread readers, with \"grade\" set to \"answers\" and \"puzzles\"");
    if (answers->options.reading.kept.count != puzzles->options.reading.kept.count)
        return VK_MISUSE(error, "the two readers must keep the same fields");
    if (!answers->options.reading.join_field)
        keep_ids(answers, puzzles);
    if (puzzles->input.plan.dialect)
        take_side(answers, puzzles);
    if (vk_memory_ran_out() || !(answers->puzzle_batch = validoku_batch_new()))
        return vk_fail_memory(error);
    answers->puzzles = puzzles;
    /* Free text that answers a single puzzle is one reply, with its drafts. */
    bool has_tag = answers->options.reading.answer_tag && answers->input.plan.form == &vk_text_form;
    if ((answers->input.plan.may_be_reply || has_tag) && puzzles->input.plan.is_all_in_head &&
        has_puzzle(answers) && answers->puzzle_count == 1)
        vk_read_as_reply(&answers->input, vk_dialect_at(answers->puzzle_batch, 0));
    return vk_knows_answers(answers, error);
}
