/* Pairing never guesses: what does not add up is an error, and what is missing keeps its place. */
#include "read/pairs.h"

#include "kernels/kernels.h"
#include "read/reader.h"

#include <inttypes.h>
#include <string.h>

static void add_pair(validoku_batch *batch, size_t puzzle, size_t answer, uint32_t origin) {
    vk_found *found = &batch->found;
    if (puzzle >= found->entries.count || answer >= found->entries.count)
        return; /* memory ran out */
    vk_entry *entry = &found->entries.items[answer];
    const vk_entry *question = &found->entries.items[puzzle];
    if (entry->dialect && question->dialect &&
        entry->dialect->layout.size != question->dialect->layout.size) {
        entry->fault = vk_arena_print(&found->strings, "its side is %u, but the puzzle's is %u",
                                      entry->dialect->layout.size, question->dialect->layout.size);
        entry->fault_at = entry->at;
        entry->dialect = NULL;
    }
    for (size_t k = 0;
         question->kept && entry->kept != question->kept && k < batch->reader->options->kept.count; k++) {
        entry->kept = entry->kept ? entry->kept : question->kept;
        entry->kept[k] = entry->kept[k] ? entry->kept[k] : question->kept[k];
    }
    VK_APPEND(&batch->pairs.list, (vk_pair){(uint32_t)puzzle, (uint32_t)answer, origin});
}

static void place_error(validoku_batch *batch, uint32_t at) {
    validoku_place place = vk_place_of(batch, at);
    batch->error.line = place.line;
    batch->error.column = place.column;
}

/* ---- Both in one record ---- */

static size_t record_end(const vk_found *found, size_t first, size_t count) {
    size_t end = first + 1;
    while (end < count && found->entries.items[end].record == found->entries.items[first].record)
        end++;
    return end;
}

static bool is_named(const vk_entry *entry, const char *name) {
    return name && entry->field && (entry->field == name || strcmp(entry->field, name) == 0);
}

/* A malformed board in the record of entry `beside`. */
static size_t add_stand_in(vk_found *found, size_t beside, const char *field, const char *fault) {
    vk_entry model = found->entries.items[beside];
    vk_entry *entry = vk_add_malformed(found, model.at, fault, model.at);
    if (!entry)
        return SIZE_MAX;
    entry->record = model.record;
    entry->record_start = model.record_start;
    entry->record_end = model.record_end;
    entry->kept = model.kept;
    entry->field = field;
    return found->entries.count - 1;
}

static bool refuse_record(validoku_batch *batch, size_t first, size_t count) {
    if (count == 1)
        VK_MISUSE(&batch->error, "this record has 1 board, and no answer; give a file of ANSWERS, --pairs if "
                                 "puzzles and answers alternate, or --puzzle and --answer");
    else
        VK_MISUSE(&batch->error, "this record has %zu boards; say which to grade with --puzzle and --answer",
                  count);
    place_error(batch, batch->found.entries.items[first].at);
    return false;
}

typedef struct cast {
    size_t puzzle, answer; /* SIZE_MAX for none */
    size_t puzzles, extras;
} cast;

/* Boards that no field's name accounts for fill the open parts in turn. */
static cast cast_record(const validoku_options *options, const vk_entry *entries, size_t first, size_t end) {
    cast parts = {SIZE_MAX, SIZE_MAX, 0, 0};
    for (size_t i = first; i < end; i++) {
        if (is_named(&entries[i], options->puzzle_field) ||
            (parts.puzzle == SIZE_MAX && !is_named(&entries[i], options->answer_field) &&
             (!options->puzzle_field || (end == first + 1 && !entries[i].field)))) {
            parts.puzzle = i;
            parts.puzzles++;
        } else if (is_named(&entries[i], options->answer_field) ||
                   (parts.answer == SIZE_MAX && !options->answer_field)) {
            parts.answer = i;
        } else {
            parts.extras += !options->fields.count;
        }
    }
    return parts;
}

static bool pair_record(validoku_batch *batch, size_t first, size_t end) {
    const validoku_options *options = batch->reader->options;
    vk_pairing *pairing = &batch->reader->pairing;
    vk_found *found = &batch->found;
    cast parts = cast_record(options, found->entries.items, first, end);
    bool is_unnamed = !options->puzzle_field && !options->answer_field;
    bool is_lone = is_unnamed && end == first + 1 && !found->entries.items[first].fault;
    if (parts.extras || (is_lone && !pairing->has_seen_pair))
        return refuse_record(batch, first, end - first);
    pairing->has_seen_pair |= end > first + 1;
    if (parts.puzzle == SIZE_MAX && parts.answer == SIZE_MAX)
        return true;
    if (parts.puzzles != 1)
        parts.puzzle =
            add_stand_in(found, parts.puzzles ? parts.puzzle : first, options->puzzle_field,
                         parts.puzzles ? "the field holds several boards" : "the record has no puzzle");
    if (parts.answer == SIZE_MAX)
        parts.answer = add_stand_in(found, first, options->answer_field, "the record has no answer");
    add_pair(batch, parts.puzzle, parts.answer, VK_NOWHERE);
    return true;
}

static void pair_records(validoku_batch *batch) {
    size_t count = batch->found.entries.count;
    for (size_t first = 0, end; first < count; first = end) {
        end = record_end(&batch->found, first, count);
        if (!pair_record(batch, first, end))
            return;
    }
}

/* ---- A puzzle from elsewhere ---- */

static vk_origin origin_of(validoku_batch *batch, size_t position) {
    const validoku_board *board = vk_board_at(batch, position, &batch->puzzle);
    return (vk_origin){board->place, board->fault_place, board->index};
}

static void pair_with_copy(validoku_batch *batch, const vk_found *from, size_t puzzle, vk_origin origin,
                           size_t answer) {
    size_t copy = batch->found.entries.count;
    vk_copy_entry(&batch->found, from, puzzle, batch->reader->options->kept.count);
    VK_APPEND(&batch->pairs.origins, origin);
    if (batch->pairs.origins.count)
        add_pair(batch, copy, answer, (uint32_t)batch->pairs.origins.count - 1);
}

static void pair_alternately(validoku_batch *batch) {
    vk_pairing *pairing = &batch->reader->pairing;
    size_t count = batch->found.entries.count, next = 0;
    if (pairing->waiting.entries.count && count) {
        pair_with_copy(batch, &pairing->waiting, 0, pairing->waiting_origin, next++);
        vk_found_empty(&pairing->waiting);
    }
    for (; next + 1 < count; next += 2)
        add_pair(batch, next, next + 1, VK_NOWHERE);
    if (next < count) {
        vk_copy_entry(&pairing->waiting, &batch->found, next, batch->reader->options->kept.count);
        pairing->waiting_origin = origin_of(batch, next);
    }
    if (batch->block.last && pairing->waiting.entries.count && !batch->error.kind) {
        uint64_t answers = pairing->pairs + batch->pairs.list.count;
        VK_REFUSE(&batch->error,
                  "%" PRIu64 " puzzles but %" PRIu64
                  " answers: one is missing, so the pairs may be out of step",
                  answers + 1, answers);
        batch->error.line = pairing->waiting_origin.place.line;
        batch->error.column = pairing->waiting_origin.place.column;
    }
}

/* ---- Two inputs ---- */

/* Returns how many of the boards have a record to themselves. */
static size_t count_lone_boards(validoku_batch *batch, const char *option) {
    size_t count = batch->found.entries.count;
    for (size_t first = 0; first < count; first++) {
        size_t boards = record_end(&batch->found, first, count) - first;
        if (boards > 1) {
            VK_MISUSE(&batch->error, "this record has %zu boards; say which to take with %s", boards, option);
            place_error(batch, batch->found.entries.items[first].at);
            return first;
        }
    }
    return count;
}

static bool has_puzzle(vk_pairing *pairing) {
    validoku_batch *puzzles = pairing->puzzle_batch;
    while (pairing->next_puzzle == validoku_batch_count(puzzles) && !pairing->puzzles_ended) {
        pairing->next_puzzle = 0;
        pairing->puzzles_ended = !validoku_reader_next(pairing->puzzles, puzzles) || puzzles->error.kind;
        pairing->puzzle_count += validoku_batch_count(puzzles);
    }
    return pairing->next_puzzle < validoku_batch_count(puzzles);
}

static void pair_inputs(validoku_batch *batch) {
    vk_pairing *pairing = &batch->reader->pairing;
    validoku_batch *puzzles = pairing->puzzle_batch;
    if (!puzzles) {
        VK_MISUSE(&batch->error, "these answers have no puzzles; see validoku_reader_pair");
        return;
    }
    size_t count = count_lone_boards(batch, "--answer");
    for (size_t answer = 0; answer < count && has_puzzle(pairing); answer++, pairing->next_puzzle++)
        pair_with_copy(batch, &puzzles->found, pairing->next_puzzle, origin_of(puzzles, pairing->next_puzzle),
                       answer);
    pairing->answer_count += count;
    while (batch->block.last && !batch->error.kind && has_puzzle(pairing))
        pairing->next_puzzle = validoku_batch_count(puzzles);
    if (batch->error.kind)
        return;
    batch->blames_puzzles = puzzles->error.kind && !has_puzzle(pairing);
    if (batch->blames_puzzles)
        batch->error = puzzles->error;
    else if (batch->block.last && pairing->puzzle_count != pairing->answer_count)
        VK_REFUSE(&batch->error,
                  "%" PRIu64 " puzzle%s but %" PRIu64 " answer%s, so the pairs may be out of step",
                  pairing->puzzle_count, pairing->puzzle_count == 1 ? "" : "s", pairing->answer_count,
                  pairing->answer_count == 1 ? "" : "s");
}

bool validoku_reader_pair(validoku_reader *answers, validoku_reader *puzzles, validoku_error *error) {
    vk_pairing *pairing = &answers->pairing;
    if (answers->options->grading != VK_GRADES_ANSWERS || puzzles->options->grading != VK_GRADES_PUZZLES ||
        pairing->puzzles || answers->turn || puzzles->turn)
        return VK_MISUSE(
            error, "pairing takes two unread readers, with \"grade\" set to \"answers\" and \"puzzles\"");
    if (answers->options->kept.count != puzzles->options->kept.count)
        return VK_MISUSE(error, "the two readers must keep the same fields");
    pairing->puzzle_batch = validoku_batch_new();
    if (!pairing->puzzle_batch)
        return vk_fail_memory(error);
    pairing->puzzles = puzzles;
    /* Free text that answers a single puzzle is one reply, with its drafts. */
    if (answers->opening.is_prose && puzzles->opening.is_all && has_puzzle(pairing) &&
        pairing->puzzle_count == 1) {
        const vk_dialect *dialect = pairing->puzzle_batch->found.entries.items->dialect;
        answers->form = &vk_reply_form;
        answers->opening.parallel = false;
        answers->opening.state = dialect ? (void *)dialect : answers->opening.state;
    }
    return true;
}

/* ---- Grades ---- */

void vk_pair_boards(validoku_batch *batch) {
    vk_pairing *pairing = &batch->reader->pairing;
    batch->pairs.first = pairing->pairs;
    switch (batch->reader->options->grading) {
    case VK_GRADES_RECORDS:
        pair_records(batch);
        break;
    case VK_GRADES_PAIRS:
        pair_alternately(batch);
        break;
    case VK_GRADES_ANSWERS:
        pair_inputs(batch);
        break;
    case VK_GRADES_PUZZLES:
        batch->found.statuses.count = batch->found.entries.count = count_lone_boards(batch, "--puzzle");
        break;
    case VK_GRADES_NOTHING:
        break;
    }
    size_t count = batch->pairs.list.count;
    if (!VK_RESERVE(&batch->pairs.statuses, count) || !VK_RESERVE(&batch->pairs.grades, count))
        batch->pairs.list.count = 0;
    pairing->pairs += count;
}

void vk_grade_pairs(validoku_batch *batch) {
    const vk_found *found = &batch->found;
    vk_pairs *pairs = &batch->pairs;
    for (size_t i = 0; i < pairs->list.count; i++) {
        vk_pair pair = pairs->list.items[i];
        const vk_entry *puzzle = &found->entries.items[pair.puzzle],
                       *answer = &found->entries.items[pair.answer];
        validoku_status status = (validoku_status)found->statuses.items[pair.answer];
        validoku_grade grade = VALIDOKU_GRADE_UNREADABLE;
        if (found->statuses.items[pair.puzzle] != VALIDOKU_VALID)
            grade = VALIDOKU_GRADE_BAD_PUZZLE;
        else if (status != VALIDOKU_MALFORMED)
            grade = vk_grade_checked(puzzle->rules, found->cells.items + puzzle->cells,
                                     found->cells.items + answer->cells, status);
        pairs->statuses.items[i] = (uint8_t)status;
        pairs->grades.items[i] = (uint8_t)grade;
    }
}
