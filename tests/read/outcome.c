#include "outcome.h"

#include "testing.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { THREADS = 3, PIPE_PIECE = 1021 };

static void take_board(outcome *result, validoku_batch *batch, size_t i) {
    const validoku_board *board = validoku_batch_board(batch, i);
    seen_board seen = {board->status, board->size, board->index, board->place,
                       .first_cell = result->cells.count};
    snprintf(seen.field, sizeof seen.field, "%s", board->field ? board->field : "");
    if (board->fault) {
        snprintf(seen.fault, sizeof seen.fault, "%s", board->fault);
        seen.fault_place = board->fault_place;
    } else {
        vk_append_bytes(&result->cells, board->cells, (size_t)seen.size * seen.size);
    }
    for (size_t cell = 0; cell < (size_t)seen.size * seen.size; cell++)
        VK_APPEND(&result->places, validoku_batch_cell_place(batch, i, cell));
    VK_APPEND(&result->boards, seen);
}

typedef struct team {
    validoku_reader *reader;
    outcome *result;
    pthread_mutex_t lock;
    pthread_cond_t moved;
    uint64_t turn;
} team;

static void *take_batches(void *argument) {
    team *shared = argument;
    validoku_batch *batch = validoku_batch_new();
    while (validoku_reader_next(shared->reader, batch)) {
        pthread_mutex_lock(&shared->lock);
        while (shared->turn != validoku_batch_turn(batch))
            pthread_cond_wait(&shared->moved, &shared->lock);
        for (size_t i = 0; i < validoku_batch_count(batch); i++)
            take_board(shared->result, batch, i);
        for (size_t i = 0; i < validoku_batch_skipped_count(batch); i++)
            VK_APPEND(&shared->result->skipped, validoku_batch_skipped_line(batch, i));
        if (validoku_batch_error(batch))
            shared->result->error = *validoku_batch_error(batch);
        shared->turn++;
        pthread_cond_broadcast(&shared->moved);
        pthread_mutex_unlock(&shared->lock);
    }
    validoku_batch_free(batch);
    return NULL;
}

static void drain(validoku_reader *reader, outcome *result, size_t threads) {
    if (!reader)
        return;
    team shared = {reader, result, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 0};
    pthread_t others[THREADS];
    for (size_t i = 1; i < threads; i++)
        assert_int_equal(pthread_create(&others[i], NULL, take_batches, &shared), 0);
    take_batches(&shared);
    for (size_t i = 1; i < threads; i++)
        pthread_join(others[i], NULL);
    validoku_reader_close(reader);
}

outcome read_memory(const void *bytes, size_t length, const validoku_options *options) {
    outcome result = {0};
    drain(validoku_reader_open_memory(bytes, length, options, &result.error), &result, 1);
    return result;
}

outcome read_in_threads(const void *bytes, size_t length, const validoku_options *options) {
    outcome result = {0};
    drain(validoku_reader_open_memory(bytes, length, options, &result.error), &result, THREADS);
    return result;
}

typedef struct feed {
    const uint8_t *bytes;
    size_t length;
    int descriptor;
} feed;

static void *write_in_pieces(void *argument) {
    const feed *input = argument;
    ssize_t written = 0;
    for (size_t at = 0; at < input->length && written >= 0; at += (size_t)written)
        written = write(input->descriptor, input->bytes + at, vk_min(PIPE_PIECE, input->length - at));
    close(input->descriptor);
    return NULL;
}

outcome read_pipe(const void *bytes, size_t length, const validoku_options *options) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    signal(SIGPIPE, SIG_IGN);
    feed input = {bytes, length, ends[1]};
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, write_in_pieces, &input), 0);
    outcome result = {0};
    drain(validoku_reader_open_fd(ends[0], options, &result.error), &result, 1);
    close(ends[0]);
    pthread_join(writer, NULL);
    return result;
}

void outcome_free(outcome *result) {
    free(result->boards.items);
    free(result->cells.items);
    free(result->places.items);
    free(result->skipped.items);
}

bool same_place(validoku_place a, validoku_place b) {
    return a.line == b.line && a.column == b.column;
}

static bool same_board(const seen_board *a, const seen_board *b) {
    return a->status == b->status && a->size == b->size && a->index == b->index &&
           same_place(a->place, b->place) && same_place(a->fault_place, b->fault_place) &&
           strcmp(a->field, b->field) == 0 && strcmp(a->fault, b->fault) == 0;
}

static bool same_bytes(const void *a, const void *b, size_t length) {
    return length == 0 || memcmp(a, b, length) == 0;
}

const char *difference(const outcome *a, const outcome *b) {
    static char words[400];
    for (size_t i = 0; i < vk_min(a->boards.count, b->boards.count); i++) {
        if (same_board(&a->boards.items[i], &b->boards.items[i]))
            continue;
        snprintf(words, sizeof words, "board %zu ('%s' against '%s')", i, a->boards.items[i].fault,
                 b->boards.items[i].fault);
        return words;
    }
    if (a->boards.count != b->boards.count)
        return "the number of boards";
    if (!same_bytes(a->cells.items, b->cells.items, a->cells.count))
        return "a cell";
    if (!same_bytes(a->places.items, b->places.items, a->places.count * sizeof(validoku_place)))
        return "a cell's place";
    if (a->skipped.count != b->skipped.count ||
        !same_bytes(a->skipped.items, b->skipped.items, a->skipped.count * sizeof(uint64_t)))
        return "a skipped line";
    bool same_error = strcmp(a->error.message, b->error.message) == 0 && a->error.line == b->error.line &&
                      a->error.column == b->error.column;
    return same_error ? NULL : "the error";
}

void assert_same_outcome(const outcome *plain, outcome other, const char *name, const char *way) {
    const char *differs = difference(plain, &other);
    outcome_free(&other);
    if (differs)
        fail_msg("%s, %s: %s differs from the plain reading", name, way, differs);
}
