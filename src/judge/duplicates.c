/* Finds the boards of a batch that repeat earlier ones. Threads work out their hashes at once, and then go to
 * the bank in the order of their turns.
 *
 * A key is a full board that solves a puzzle of its own record, or the board before it. It is not compared,
 * as many different puzzles have one solution: all full 4x4 boards fall into two classes. */
#include "judge/batch.h"

#include <string.h>

enum { LOOK_AHEAD = 8 };

void validoku_reader_use_bank(validoku_reader *reader, validoku_bank *bank, bool adds) {
    reader->bank = bank;
    reader->only_looks_up = !adds;
    reader->is_in_bank = false;
    reader->last_board = (vk_deposit){0};
}

/* Returns false, with the error set, if the board cannot be compared. */
static bool prepare(validoku_batch *batch, const validoku_board *board, vk_deposit *deposit,
                    validoku_error *error) {
    size_t area = (size_t)board->size * board->size;
    bool is_exact = batch->reader->options.distinct == VK_DISTINCT_EXACT;
    /* Rules of its own are a part of its puzzle. */
    uint8_t *digest = batch->digest;
    if (is_exact && board->rules != batch->digested)
        vk_digest_rules(batch->digested = board->rules, digest);
    size_t length = area + (is_exact && *digest ? sizeof batch->digest : 0);
    *deposit = (vk_deposit){.length = (uint32_t)length, .line = board->place.line, .index = board->index};
    if (!is_exact && !vk_shape_of(board->rules, &deposit->shape, error)) {
        validoku_error cause = *error;
        VK_MISUSE(error, "%s; " VK_OPTION("distinct exact") " works for all", cause.message);
        error->line = board->place.line;
        error->column = board->place.column;
        return false;
    }
    uint8_t *bytes = vk_arena_take(&batch->copies.memory, length);
    if (!bytes)
        return vk_fail_memory(error);
    deposit->bytes = memcpy(bytes, board->cells, area);
    memcpy(bytes + area, digest, length - area);
    deposit->is_puzzle = memchr(bytes, 0, area) != NULL;
    return true;
}

static bool solves(const vk_deposit *full, const vk_deposit *puzzle) {
    if (!puzzle->is_puzzle || puzzle->length != full->length)
        return false;
    for (size_t i = 0; i < full->length; i++)
        if (puzzle->bytes[i] && puzzle->bytes[i] != full->bytes[i])
            return false;
    return true;
}

static bool is_full(const vk_deposit *board) {
    return board->bytes && !board->is_puzzle;
}

/* Takes the keys out, and hashes the other boards. A record is never cut between batches. */
static void hash_all_but_keys(vk_deposit *boards, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t puzzles_end = first; /* so that a long record of full boards takes linear time */
        for (; end < count && boards[end].index == boards[first].index; end++)
            puzzles_end = boards[end].is_puzzle ? end + 1 : puzzles_end;
        for (vk_deposit *board = boards + first; board < boards + end; board++) {
            bool is_key = is_full(board) && board > boards && solves(board, board - 1);
            for (size_t i = first; is_full(board) && !is_key && i < puzzles_end; i++)
                is_key = solves(board, &boards[i]);
            if (is_key)
                board->bytes = NULL;
            else if (board->bytes)
                board->hash = board->shape.height ? vk_invariant(board->shape, board->bytes)
                                                  : vk_hash_cells(board->bytes, board->length);
        }
    }
}

/* In the batch's turn, since the board before its first is the last of an earlier batch. */
static void take_out_first_key(validoku_reader *reader, vk_deposit *boards, size_t count) {
    if (is_full(boards) && solves(boards, &reader->last_board))
        boards->bytes = NULL;
    vk_deposit last = boards[count - 1];
    vk_arena_empty(&reader->last_board_memory);
    last.bytes = last.is_puzzle
                     ? (const uint8_t *)vk_arena_copy(&reader->last_board_memory, last.bytes, last.length)
                     : NULL;
    last.is_puzzle = last.bytes != NULL;
    reader->last_board = last;
}

/* Returns how many boards have been dealt with. */
static size_t look_up_all(validoku_batch *batch, size_t count, validoku_error *error) {
    validoku_reader *reader = batch->reader;
    vk_deposit *deposits = batch->deposits.items;
    if (!reader->bank)
        reader->bank = reader->own_bank = validoku_bank_new();
    if (!reader->bank)
        return vk_fail_memory(error);
    if (!reader->is_in_bank)
        vk_name_input(reader->bank, reader->options.name);
    reader->is_in_bank = true;
    if (count)
        take_out_first_key(reader, deposits, count);
    for (size_t i = 0; i < count; i++) {
        vk_expect_look_up(reader->bank, deposits[vk_min(i + LOOK_AHEAD, count - 1)].hash);
        batch->duplicates.items[i].file = NULL;
        if (deposits[i].bytes)
            vk_look_up(reader->bank, &deposits[i], !reader->only_looks_up, &batch->duplicates.items[i]);
        if (vk_memory_ran_out()) {
            vk_fail(error, VALIDOKU_ERROR_MEMORY,
                    "out of memory: too many boards to compare; split them by their fingerprints");
            return i;
        }
    }
    return count;
}

void vk_find_duplicates(validoku_batch *batch) {
    validoku_reader *reader = batch->reader;
    validoku_error error = {0};
    size_t count = 0;
    batch->digested = NULL;
    if (!VK_RESERVE(&batch->deposits, batch->count) || !VK_RESERVE(&batch->duplicates, batch->count))
        vk_fail_memory(&error);
    for (; count < batch->count && !error.kind; count += !error.kind) {
        vk_deposit *deposit = &batch->deposits.items[count];
        *deposit = (vk_deposit){.index = batch->chunk.first_record +
                                         vk_find_board(&batch->chunk.boards, count).record};
        if (batch->chunk.boards.statuses.items[count] == VALIDOKU_VALID)
            prepare(batch, vk_board_of(batch, count), deposit, &error);
    }
    hash_all_but_keys(batch->deposits.items, count);
    vk_memory_ran_out();

    /* Each turn that has begun comes here, so none waits in vain. */
    vk_lock(&reader->input.lock);
    while (reader->bank_turn != validoku_batch_turn(batch))
        vk_wait(&reader->input.turn_moved, &reader->input.lock);
    vk_unlock(&reader->input.lock);
    batch->count = batch->duplicates.count = reader->bank_has_failed ? 0 : look_up_all(batch, count, &error);
    if (reader->bank_has_failed || error.kind) {
        batch->chunk.error = reader->bank_has_failed ? (validoku_error){0} : error;
        batch->chunk.boards.skipped.count = 0;
        reader->bank_has_failed = true;
        validoku_reader_cancel(reader);
    }
    vk_lock(&reader->input.lock);
    reader->bank_turn++;
    vk_wake_all(&reader->input.turn_moved);
    vk_unlock(&reader->input.lock);
}
