/* Opens an input, and lets threads parse its blocks in parallel. A thread parses its block at once, on the
 * guess that the block starts a record. In its turn it learns whether the block before left something over,
 * and only then does it parse again, with that in front. */
#include "read/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>

enum {
    BLOCK_BYTES = 256 << 10, /* it fits a processor's second cache */
    SMALLEST_HEAD = 64 << 10,
    LARGEST_HEAD = 1 << 20,
    LINES_IN_HEAD = 300, /* more than the largest grid */
    SPINS = 200
};

/* ---- Opening ---- */

static vk_text without_byte_order_mark(vk_text text) {
    text.start += vk_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    return text;
}

static vk_text read_head(vk_source *source, bool *is_all) {
    for (size_t length = SMALLEST_HEAD;; length *= 2) {
        vk_text head = vk_stream_peek(source->top, length);
        *is_all = head.end < length;
        if (*is_all || length == LARGEST_HEAD ||
            vk_advance(&(vk_cursor){0}, head, head.end).line >= LINES_IN_HEAD)
            return without_byte_order_mark(head);
    }
}

static bool learn_form(validoku_reader *reader, validoku_error *error) {
    vk_opening *opening = &reader->opening;
    *opening = (vk_opening){.options = reader->options,
                            .source = &reader->source,
                            .recogniser = vk_recogniser_new(),
                            .memory = &reader->memory,
                            .error = error};
    if (!opening->recogniser)
        return vk_fail_memory(error);
    vk_recogniser_serve(opening->recogniser, &reader->dialects);
    opening->head = read_head(&reader->source, &opening->is_all);
    reader->has_text = opening->head.start < opening->head.end;
    if (reader->has_text || !reader->source.error.kind)
        reader->form = vk_open_form(opening);
    opening->binary |= reader->options->without_places;
    opening->has_records &= !opening->binary;
    if (reader->form && opening->has_records)
        vk_append_encoded(&reader->header, vk_part(opening->head, 0, opening->header_end),
                          reader->source.encoding);
    vk_recogniser_free(opening->recogniser);
    if (!reader->form && reader->source.error.kind)
        *error = reader->source.error;
    return reader->form != NULL;
}

static validoku_reader *open_source(const vk_source *source, const validoku_options *user_options,
                                    validoku_error *user_error) {
    vk_arena memory = {0};
    validoku_options *options = vk_copy_options(user_options, &memory);
    validoku_error error = {0};
    validoku_reader *reader = options ? vk_allocate(sizeof *reader) : NULL;
    if (vk_memory_ran_out() || !reader) {
        free(reader);
        vk_arena_empty(&memory);
        vk_source_close(
            &(vk_source){.descriptor = source->descriptor, .owns_descriptor = source->owns_descriptor});
        vk_fail_memory(user_error);
        return NULL;
    }
    *reader = (validoku_reader){
        .options = options,
        .source = *source,
        .memory = memory,
        .blocks = {.source = &reader->source,
                   .size = options->block_size ? options->block_size : BLOCK_BYTES,
                   .lock = PTHREAD_MUTEX_INITIALIZER},
        .dialects = {.options = options, .lock = PTHREAD_MUTEX_INITIALIZER},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_moved = PTHREAD_COND_INITIALIZER,
        .place = {1, 1},
    };
    if (vk_source_open(&reader->source))
        learn_form(reader, &error);
    else
        error = reader->source.error;
    if (vk_memory_ran_out())
        vk_fail_memory(&error);
    if (!error.kind)
        return reader;
    if (user_error)
        *user_error = error;
    validoku_reader_close(reader);
    return NULL;
}

validoku_reader *validoku_reader_open(const char *path, const validoku_options *options,
                                      validoku_error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) {
        vk_fail_system(error, errno);
        return NULL;
    }
    return open_source(&(vk_source){.descriptor = descriptor, .owns_descriptor = true}, options, error);
}

validoku_reader *validoku_reader_open_fd(int descriptor, const validoku_options *options,
                                         validoku_error *error) {
    if (descriptor < 0) {
        vk_fail_system(error, EBADF);
        return NULL;
    }
    return open_source(&(vk_source){.descriptor = descriptor}, options, error);
}

validoku_reader *validoku_reader_open_memory(const void *bytes, size_t length,
                                             const validoku_options *options, validoku_error *error) {
    return open_source(&(vk_source){.descriptor = -1, .memory = bytes, .length = length}, options, error);
}

void validoku_reader_close(validoku_reader *reader) {
    if (!reader)
        return;
    if (reader->form && reader->form->close)
        reader->form->close(reader->opening.state);
    vk_found_free(&reader->pairing.waiting);
    validoku_batch_free(reader->pairing.puzzle_batch);
    vk_source_close(&reader->source);
    vk_dialects_free(&reader->dialects);
    vk_arena_empty(&reader->memory);
    free(reader->blocks.tail.items);
    free(reader->header.items);
    free(reader->carry.items);
    pthread_mutex_destroy(&reader->blocks.lock);
    pthread_mutex_destroy(&reader->lock);
    pthread_cond_destroy(&reader->turn_moved);
    free(reader);
}

/* ---- Turns ---- */

static void wake_sleepers(validoku_reader *reader) {
    if (!reader->sleepers)
        return;
    pthread_mutex_lock(&reader->lock);
    pthread_cond_broadcast(&reader->turn_moved);
    pthread_mutex_unlock(&reader->lock);
}

/* Returns false if the reading has ended instead. A turn mostly comes sooner than a sleeper would wake. */
static bool wait_for_turn(validoku_reader *reader, uint64_t turn) {
    for (unsigned i = 0; i < SPINS && reader->turn != turn && !reader->ended; i++)
        sched_yield();
    if (reader->turn != turn) {
        pthread_mutex_lock(&reader->lock);
        reader->sleepers++;
        while (reader->turn != turn && !reader->ended)
            pthread_cond_wait(&reader->turn_moved, &reader->lock);
        reader->sleepers--;
        pthread_mutex_unlock(&reader->lock);
    }
    return !reader->ended;
}

void validoku_reader_cancel(validoku_reader *reader) {
    reader->ended = true;
    reader->source.cancelled = true;
    if (reader->pairing.puzzles)
        reader->pairing.puzzles->source.cancelled = true;
    wake_sleepers(reader);
}

double validoku_reader_progress(const validoku_reader *reader) {
    const vk_source *source = &reader->source;
    if (!source->seekable || !source->length)
        return -1;
    return (double)vk_min(source->progress, source->length) / (double)source->length;
}

/* ---- Parsing ---- */

/* Returns how far the form got. */
static uint32_t parse(validoku_batch *batch, validoku_error *error) {
    const validoku_reader *reader = batch->reader;
    const vk_block *block = &batch->block;
    vk_text text = {block->buffer.items, block->start, block->end, VK_UNESCAPED};
    bool first = block->base + block->start == 0;
    vk_found_empty(&batch->found);
    *error = (validoku_error){0};
    text = first ? without_byte_order_mark(text) : text;
    batch->chunk = (vk_chunk){.text = text,
                              .base = block->base,
                              .first = first,
                              .last = block->last,
                              .options = reader->options,
                              .found = &batch->found,
                              .recogniser = batch->recogniser,
                              .stencils = batch->stencils,
                              .lines = {text.start, {0, 0}},
                              .error = error,
                              .error_at = VK_NOWHERE};
    uint32_t done = reader->form->parse(reader->opening.state, &batch->chunk);
    if (!reader->opening.binary)
        vk_advance(&batch->chunk.lines, text, done);
    if (vk_memory_ran_out()) {
        vk_found_empty(&batch->found);
        vk_fail_memory(error);
    }
    return first && done == text.start && !block->last ? 0 : done;
}

/* Puts the carry in front of the block. Returns false if it should first grow more, so that a long record is
 * not parsed once for each of its blocks. */
static bool join_carry(validoku_reader *reader, vk_block *block, validoku_error *error) {
    if (!vk_append_bytes(&reader->carry, block->buffer.items + block->start, block->end - block->start))
        return vk_fail_memory(error);
    if (reader->carry.count < reader->retry_length && !block->last)
        return false;
    vk_bytes joined = reader->carry;
    reader->carry = (vk_bytes){block->buffer.items, 0, block->buffer.capacity};
    block->buffer = joined;
    block->start = 0;
    block->end = (uint32_t)joined.count;
    block->base = reader->carry_base;
    return true;
}

static void keep_the_rest(validoku_reader *reader, validoku_batch *batch, uint32_t done,
                          validoku_error *error) {
    const vk_block *block = &batch->block;
    size_t rest = block->end - done;
    if (rest > VK_LONGEST_LINE + 2) {
        VK_REFUSE(error, "this line or field is longer than the limit of 16 MiB");
        batch->chunk.error_at = (uint32_t)vk_max(vk_open_line(batch->chunk.text), done);
    } else if (!vk_append_bytes(&reader->carry, block->buffer.items + done, rest)) {
        vk_fail_memory(error);
    }
    reader->carry_base = block->base + done;
    reader->retry_length = vk_min(2 * rest, VK_LONGEST_LINE + 3);
}

/* A line that ends just past the limit never shows as a carry that is too long. */
static void refuse_long_line(validoku_batch *batch, validoku_error *error) {
    vk_text text = batch->chunk.text;
    for (uint32_t at = text.start; text.end - at > VK_LONGEST_LINE; at = vk_next_line(text, at)) {
        if (vk_line_end(text, at) - at > VK_LONGEST_LINE) {
            vk_found_empty(&batch->found);
            VK_REFUSE(error, "this line or field is longer than the limit of 16 MiB");
            batch->chunk.error_at = at;
            return;
        }
    }
}

static void count_on(validoku_reader *reader, validoku_batch *batch) {
    validoku_place counted = batch->chunk.lines.place;
    reader->place.line += counted.line;
    reader->place.column = counted.column + (counted.line ? 0 : reader->place.column);
    reader->records += batch->found.record_count;
    reader->boards += batch->found.statuses.count;
}

/* A fault of the input itself explains what the form then made of it, so it comes first. */
static void note_errors(validoku_reader *reader, validoku_batch *batch, const validoku_error *form_error) {
    validoku_error *error = &batch->error;
    if (!error->kind && form_error->kind) {
        *error = *form_error;
        if (batch->chunk.error_at != VK_NOWHERE) {
            validoku_place place = vk_place_of(batch, batch->chunk.error_at);
            error->line = place.line;
            error->column = place.column;
        }
    }
    if (!error->kind && reader->options->strict && batch->found.skipped.count) {
        VK_REFUSE(error, "this line is neither a board nor a comment (--strict)");
        error->line = validoku_batch_skipped_line(batch, 0);
        error->column = 1;
    }
    if (error->kind || !batch->block.last || reader->boards)
        return;
    if (!reader->has_text)
        VK_REFUSE(error, "no boards: it is empty");
    else if (reader->opening.advice)
        VK_REFUSE(error, "no boards found: %s", reader->opening.advice);
    else
        VK_REFUSE(error, "no boards found");
}

bool validoku_reader_next(validoku_reader *reader, validoku_batch *batch) {
    vk_block *block = &batch->block;
    batch->reader = reader;
    batch->error = (validoku_error){0};
    batch->chunk = (vk_chunk){.error_at = VK_NOWHERE};
    batch->grades = reader->options->grading && reader->options->grading != VK_GRADES_PUZZLES;
    batch->pairs.list.count = batch->pairs.origins.count = 0;
    batch->blames_puzzles = false;
    vk_found_empty(&batch->found);
    if (reader->ended)
        return false;
    if (block->buffer.capacity > 8 * (size_t)BLOCK_BYTES) {
        free(block->buffer.items);
        block->buffer = (vk_bytes){0};
    }
    vk_recogniser_serve(batch->recogniser, &reader->dialects);
    vk_take_block(&reader->blocks, block, &batch->error);

    validoku_error form_error = {0};
    bool parsed = reader->opening.parallel && block->starts_line && block->buffer.items;
    uint32_t done = parsed ? parse(batch, &form_error) : 0;
    if (!wait_for_turn(reader, block->turn)) {
        vk_found_empty(&batch->found);
        return false;
    }
    if (reader->carry.count || !parsed) {
        vk_found_empty(&batch->found);
        form_error = (validoku_error){0};
        parsed = block->buffer.items && (!reader->carry.count || join_carry(reader, block, &form_error));
        done = parsed ? parse(batch, &form_error) : 0;
    }
    batch->origin = reader->place;
    batch->first_record = reader->records;
    vk_rewind_batch(batch);
    if (parsed) {
        if (done > VK_LONGEST_LINE && reader->opening.has_records)
            refuse_long_line(batch, &form_error);
        count_on(reader, batch);
        if (!form_error.kind && !block->last)
            keep_the_rest(reader, batch, done, &form_error);
    }
    note_errors(reader, batch, &form_error);
    vk_pair_boards(batch);
    if (vk_memory_ran_out())
        vk_fail_memory(&batch->error);
    if (block->last || batch->error.kind)
        validoku_reader_cancel(reader);
    reader->turn++;
    wake_sleepers(reader);
    if (reader->options->regions_field && reader->options->grading != VK_GRADES_PUZZLES)
        vk_apply_regions(&batch->found, reader->options);
    vk_check_found(&batch->found);
    vk_grade_pairs(batch);
    return true;
}
