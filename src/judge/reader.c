/* The public reader. */
#include "judge/batch.h"
#include "os/os.h"

#include <errno.h>
#include <stdlib.h>

static validoku_reader *open_source(vk_source *source, const validoku_options *options,
                                    validoku_error *user_error) {
    validoku_reader *reader = calloc(1, sizeof *reader);
    validoku_error error;
    if (!reader || (options && !vk_check_options(options, user_error))) {
        if (!reader)
            vk_fail_memory(user_error);
        vk_word_error(user_error, options);
        vk_source_close(source);
        free(reader);
        return NULL;
    }
    if (options)
        reader->options = *options;
    vk_choose_fields(&reader->options);
    vk_settle_options(&reader->options, &reader->memory);
    vk_prepare_reading(&reader->options);
    if (vk_open_reader(&reader->input, source, &reader->options.reading, &error) &&
        (reader->options.grading != VK_GRADES_RECORDS || vk_knows_answers(reader, &error)))
        return reader;
    vk_word_error(&error, options);
    if (user_error)
        *user_error = error;
    validoku_reader_close(reader);
    return NULL;
}

validoku_reader *validoku_reader_open(const char *path, const validoku_options *options,
                                      validoku_error *error) {
    int descriptor = vk_open_file(path);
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

validoku_reader *validoku_reader_open_columns(validoku_row_supplier *supply, void (*finish)(void *context),
                                              void *context, const validoku_options *options,
                                              validoku_error *error) {
    return open_source(&(vk_source){.descriptor = -1, .supply = supply, .finish = finish, .context = context},
                       options, error);
}

void validoku_reader_close(validoku_reader *reader) {
    if (!reader)
        return;
    vk_free_copies(&reader->waiting);
    vk_free_copies(&reader->joining.puzzles);
    vk_free_keys(&reader->joining.names);
    free(reader->joining.is_answered.items);
    validoku_batch_free(reader->puzzle_batch);
    validoku_bank_free(reader->own_bank);
    vk_arena_empty(&reader->last_board_memory);
    vk_close_reader(&reader->input);
    vk_arena_empty(&reader->memory);
    free(reader);
}

bool validoku_reader_next(validoku_reader *reader, validoku_batch *batch) {
    vk_empty_batch(batch);
    batch->reader = reader;
    batch->has_pairs = reader->options.grading && reader->options.grading != VK_GRADES_PUZZLES;
    if (!vk_begin_turn(&reader->input, &batch->chunk))
        return false;
    vk_pair_boards(batch);
    vk_end_turn(&reader->input, &batch->chunk);
    vk_judge_batch(batch);
    if (reader->options.distinct)
        vk_find_duplicates(batch);
    vk_word_error(&batch->chunk.error, &reader->options);
    vk_word_error(&batch->chunk.warning, &reader->options);
    if (reader->options.distinct ||
        (vk_asks_beyond_validity(&reader->options) && reader->options.grading != VK_GRADES_PUZZLES))
        vk_cut_searches(batch);
    if (vk_memory_ran_out()) {
        vk_empty_batch(batch);
        vk_fail_memory(&batch->chunk.error);
        validoku_reader_cancel(reader);
    }
    return true;
}

void validoku_reader_cancel(validoku_reader *reader) {
    if (reader->puzzles)
        reader->puzzles->input.source.cancelled = true;
    vk_cancel_reader(&reader->input);
}

double validoku_reader_progress(const validoku_reader *reader) {
    const vk_source *source = &reader->input.source;
    if (!source->seekable || !source->length)
        return -1;
    return (double)vk_min(source->progress, source->length) / (double)source->length;
}

const void *validoku_reader_header(const validoku_reader *reader, size_t *length) {
    const vk_bytes *header = &reader->input.header;
    *length = header->count;
    /* A pair that spans two records cannot be copied as one. */
    if (!reader->input.plan.can_copy_records || reader->options.grading > VK_GRADES_RECORDS)
        return NULL;
    return header->items ? header->items : (const void *)"";
}
