/* The insides of a reader and of a batch. */
#ifndef VK_READ_READER_H
#define VK_READ_READER_H

#include "read/forms/form.h"
#include "read/input/blocks.h"
#include "read/pairs.h"

struct validoku_reader {
    validoku_options *options;
    vk_source source;
    vk_blocks blocks;
    vk_dialects dialects;
    vk_arena memory;
    const vk_form *form;
    vk_opening opening; /* what the form said; the head is gone */
    vk_bytes header;

    pthread_mutex_t lock;
    pthread_cond_t turn_moved;
    _Atomic uint64_t turn;
    atomic_uint sleepers;
    atomic_bool ended;

    /* The rest belongs to the thread whose turn it is. */
    vk_bytes carry; /* what the parser could not settle yet */
    uint64_t carry_base;
    size_t retry_length; /* the carry is parsed again when it has grown to this */
    validoku_place place;
    uint64_t records, boards;
    bool has_text;
    vk_pairing pairing;
};

struct validoku_batch {
    validoku_reader *reader;
    vk_block block;
    vk_chunk chunk;
    vk_found found;
    vk_recogniser *recogniser;
    struct vk_stencils *stencils;
    validoku_error error;
    validoku_place origin; /* of the chunk */
    uint64_t first_record;
    bool grades, blames_puzzles;
    vk_pairs pairs;

    /* What was last asked for. */
    size_t entry;
    vk_cursor cursor, skip_cursor;
    validoku_board board, puzzle;
    vk_bytes record;
    char symbol[VK_SYMBOL_BYTES];
    uint8_t cells[128 * 128]; /* of a board in a run, whose symbols are ASCII */
};

/* The place of an offset in the batch's chunk. */
validoku_place vk_place_of(validoku_batch *batch, uint32_t at);
/* Fills in the board at a position among all that were found, puzzles too. */
const validoku_board *vk_board_at(validoku_batch *batch, size_t position, validoku_board *board);
/* Starts the look-ups anew, after a refill. */
void vk_rewind_batch(validoku_batch *batch);

#endif
