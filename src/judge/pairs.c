/* Which answer belongs to which puzzle. Pairing never guesses: what does not add up is an error, and what is
 * missing keeps its place. */
#include "judge/batch.h"
#include "read/reply/reply.h"
#include "rules/rules.h"

#include <inttypes.h>
#include <string.h>

static size_t board_count(const validoku_batch *batch) {
    return batch->chunk.boards.statuses.count;
}

static inline vk_board_ref board_at(validoku_batch *batch, size_t position) {
    return vk_find_board(&batch->chunk.boards, position);
}

/* Of two errors in a chunk the earlier stands, as it would with smaller blocks. */
void vk_refuse_at(validoku_batch *batch, size_t position, validoku_error error) {
    vk_chunk *chunk = &batch->chunk;
    vk_place_error(chunk, &error, vk_offset_of_cell(&chunk->boards, board_at(batch, position), 0));
    if (!chunk->error.kind || !chunk->error.line || error.line <= chunk->error.line)
        chunk->error = error;
}

/* ---- Both in one record ---- */

/* What the boards of one record are to its pair. */
typedef struct roles {
    uint32_t puzzle, answer; /* counted from its first; VK_NOWHERE for none */
    size_t boards, puzzles, extras;
    const vk_board *first;
} roles;

static bool is_named(const vk_board *board, const char *name) {
    return name && board->field && *board->field == *name && strcmp(board->field, name) == 0;
}

/* Boards that no field's name accounts for fill the open roles in turn. */
static roles roles_from(validoku_batch *batch, uint32_t first) {
    const vk_plan *plan = &batch->reader->input.plan;
    vk_board_ref ref = board_at(batch, first);
    roles found = {VK_NOWHERE, VK_NOWHERE, .first = ref.model};
    for (uint32_t i = first, record = ref.record; ref.model && ref.record == record; found.boards++) {
        bool is_answer = is_named(ref.model, plan->answer_field);
        if (!is_answer &&
            (plan->puzzle_field ? is_named(ref.model, plan->puzzle_field) : found.puzzle == VK_NOWHERE)) {
            found.puzzle = i - first;
            found.puzzles++;
        } else if (is_answer || (found.answer == VK_NOWHERE && !plan->answer_field)) {
            found.answer = i - first;
        } else {
            found.extras += !plan->reads_only_selected;
        }
        ref = ++i < board_count(batch) ? board_at(batch, i) : (vk_board_ref){0};
    }
    /* A record that could not be parted into fields is a bad puzzle. */
    return found.boards == 1 && !found.first->field ? (roles){0, VK_NOWHERE, 1, 1, 0, found.first} : found;
}

static void refuse_record(validoku_batch *batch, size_t first, size_t count) {
    validoku_error error;
    if (count == 1)
        VK_MISUSE(&error, "this record has 1 board, and no answer; give a file of ANSWERS, " VK_OPTION(
                              "pairs") " if "
                                       "puzzles and answers alternate, or " VK_OPTION(
                                           "puzzle") " and " VK_OPTION("answer"));
    else
        VK_MISUSE(&error,
                  "this record has %zu boards; say which to grade with " VK_OPTION(
                      "puzzle") " and " VK_OPTION("answer"),
                  count);
    vk_refuse_at(batch, first, error);
}

static void pair_each_answer(validoku_batch *batch, uint32_t first, uint32_t end, vk_pair pair) {
    size_t start = batch->pairs.count;
    for (uint32_t i = first; i < end; i++) {
        const vk_board *board = board_at(batch, i).model;
        pair.answer = i;
        pair.is_sample = board->is_sample;
        if (is_named(board, batch->reader->input.plan.answer_field))
            VK_APPEND(&batch->pairs, pair);
    }
    if (batch->pairs.count > start)
        batch->pairs.items[start].answer_count = (uint32_t)(batch->pairs.count - start);
}

static void pair_records(validoku_batch *batch) {
    validoku_reader *reader = batch->reader;
    bool is_unnamed = !reader->input.plan.puzzle_field && !reader->input.plan.answer_field;
    roles found = {0};
    for (uint32_t first = 0; first < board_count(batch); first += (uint32_t)found.boards) {
        /* The matches of a template share their boards, and so their roles. */
        if (board_at(batch, first).model != found.first)
            found = roles_from(batch, first);
        if (found.extras ||
            (is_unnamed && found.boards == 1 && !found.first->fault && !reader->has_seen_pair)) {
            refuse_record(batch, first, found.boards);
            return;
        }
        reader->has_seen_pair |= found.boards > 1;
        vk_pair pair = {first + (found.puzzles ? found.puzzle : 0),
                        first + (found.answer == VK_NOWHERE ? 0 : found.answer),
                        .answer_fault =
                            found.answer == VK_NOWHERE ? VK_BAD_RECORD "the record has no answer" : NULL};
        if (found.puzzles != 1)
            pair.puzzle_fault = found.puzzles ? VK_BAD_RECORD "the field holds several boards"
                                              : VK_BAD_RECORD "the record has no puzzle";
        pair.answer_count = found.answer == VK_NOWHERE;
        if (reader->input.plan.follows_answers && found.answer != VK_NOWHERE)
            pair_each_answer(batch, first, first + (uint32_t)found.boards, pair);
        else if (found.puzzles || found.answer != VK_NOWHERE)
            VK_APPEND(&batch->pairs, pair);
    }
}

/* ---- A puzzle from elsewhere ---- */

static const char *copy_text(vk_copies *copies, const char *text) {
    return text ? vk_arena_copy(&copies->memory, text, strlen(text)) : NULL;
}

void vk_add_copy(vk_copies *copies, validoku_board board, size_t kept_count) {
    const char **kept = board.kept ? vk_arena_take(&copies->memory, kept_count * sizeof *kept) : NULL;
    for (size_t i = 0; kept && i < kept_count; i++)
        kept[i] = copy_text(copies, board.kept[i]);
    board.kept = kept;
    bool has_other_rules =
        board.rules && !(copies->rules.count && copies->rules.items[copies->rules.count - 1] == board.rules);
    if (has_other_rules && VK_RESERVE(&copies->rules, 1))
        VK_APPEND(&copies->rules, vk_share_rules(board.rules));
    board.field = copy_text(copies, board.field);
    board.fault = copy_text(copies, board.fault);
    if (board.cells)
        board.cells =
            (const uint8_t *)vk_arena_copy(&copies->memory, board.cells, (size_t)board.size * board.size);
    if (!vk_memory_is_short())
        VK_APPEND(&copies->boards, board);
}

void vk_pair_with_copy(validoku_batch *batch, const validoku_board *puzzle, size_t answer) {
    vk_add_copy(&batch->copies, *puzzle, batch->reader->options.reading.kept.count);
    if (!vk_memory_is_short())
        VK_APPEND(&batch->pairs,
                  (vk_pair){(uint32_t)batch->copies.boards.count - 1, (uint32_t)answer, .is_copy = true});
}

static void pair_alternately(validoku_batch *batch) {
    vk_copies *waiting = &batch->reader->waiting;
    validoku_error *error = &batch->chunk.error;
    uint32_t count = (uint32_t)board_count(batch), next = 0;
    if (waiting->boards.count && count) {
        vk_pair_with_copy(batch, waiting->boards.items, next++);
        vk_empty_copies(waiting);
    }
    for (; next + 1 < count; next += 2)
        VK_APPEND(&batch->pairs, (vk_pair){next, .answer = next + 1});
    if (next < count) {
        validoku_board *puzzle = vk_view_board(batch, next, &batch->puzzle);
        uint8_t status = VALIDOKU_MALFORMED;
        if (puzzle->cells)
            validoku_check_numbers(puzzle->rules, puzzle->cells, 0, 1, &status);
        puzzle->status = (validoku_status)status;
        vk_add_copy(waiting, *puzzle, batch->reader->options.reading.kept.count);
    }
    if (batch->chunk.block.last && waiting->boards.count && !error->kind) {
        uint64_t answers = batch->first_pair + batch->pairs.count;
        VK_REFUSE(error,
                  "%" PRIu64 " puzzles but %" PRIu64
                  " answers: one is missing, so the pairs may be out of step",
                  answers + 1, answers);
        error->line = waiting->boards.items->place.line;
        error->column = waiting->boards.items->place.column;
    }
}

/* ---- Any of these ---- */

size_t vk_count_lone_boards(validoku_batch *batch, const char *option) {
    size_t count = board_count(batch);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        uint32_t record = board_at(batch, first).record;
        while (end < count && board_at(batch, end).record == record)
            end++;
        if (end > first + 1) {
            validoku_error error;
            VK_MISUSE(&error, "this record has %zu boards; say which to take with %s", end - first, option);
            vk_refuse_at(batch, first, error);
            return first;
        }
    }
    return count;
}

bool vk_knows_answers(const validoku_reader *reader, validoku_error *error) {
    const vk_options *options = &reader->options.reading;
    bool has_field = reader->input.plan.answer_field != NULL;
    if (options->answer_tag && !has_field && reader->input.plan.form != &vk_reply_form)
        VK_MISUSE(error,
                  VK_OPTION("answer-tag") " needs replies: name their field with " VK_OPTION("answer"));
    else if (options->has_answer_offset && (reader->puzzles ? options->solution_field != NULL : !has_field))
        VK_MISUSE(
            error,
            reader->puzzles
                ? "with two files, " VK_OPTION("solution") " cannot go with " VK_OPTION("answer-offset")
                : VK_OPTION("answer-offset") " needs the answers' field: name it with " VK_OPTION("answer"));
    else
        return true;
    vk_word_error(error, &reader->options);
    return false;
}

void vk_pair_boards(validoku_batch *batch) {
    validoku_reader *reader = batch->reader;
    vk_grading grading = reader->options.grading;
    batch->first_pair = reader->pairs;
    if (grading == VK_GRADES_RECORDS)
        pair_records(batch);
    else if (grading == VK_GRADES_PAIRS)
        pair_alternately(batch);
    else if (grading == VK_GRADES_ANSWERS)
        vk_pair_inputs(batch);
    size_t pairs = batch->pairs.count;
    size_t count = batch->has_pairs ? pairs
                   : grading        ? vk_count_lone_boards(batch, VK_OPTION("puzzle"))
                                    : board_count(batch);
    if (VK_RESERVE(&batch->answer_statuses, pairs) && VK_RESERVE(&batch->grades, pairs))
        batch->count = count;
    reader->pairs += pairs;
}
