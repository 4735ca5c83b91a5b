/* Reads one input, with any number of threads. Each parses its block at once, from where it guesses that a
 * section starts. In its turn it learns where the block before really ended, and only if that differs does it
 * parse again. */
#ifndef VK_READ_READER_H
#define VK_READ_READER_H

#include "read/columns/state.h"

typedef struct vk_reader {
    uint64_t number; /* no other reader has it */
    vk_source source;
    vk_blocks blocks;
    vk_columns columns; /* in their place, if the source supplies rows */
    vk_dialects dialects;
    vk_arena memory;
    vk_plan plan;
    vk_bytes header;

    vk_mutex lock;
    vk_condition turn_moved;
    _Atomic uint64_t turn;
    atomic_uint sleepers;
    atomic_bool ended;

    /* The rest belongs to the thread whose turn it is. */
    uint64_t position;   /* of the next section */
    vk_bytes carry;      /* from there up to the next block */
    size_t retry_length; /* the carry is parsed again when it has grown to this */
    validoku_place place;
    uint64_t records, boards;
    bool has_text, has_warned;
} vk_reader;

/* Takes over the source, detaches the options from their original, and detects the plan. The reader is to be
 * closed whether that fails or not. */
bool vk_open_reader(vk_reader *reader, const vk_source *source, vk_options *options, validoku_error *error);
void vk_close_reader(vk_reader *reader);
void vk_cancel_reader(vk_reader *reader);

/* Before any turn: the whole input is one reply, in this dialect or else the detected one. */
void vk_read_as_reply(vk_reader *reader, const vk_dialect *dialect);

/* Refills the chunk, and holds its turn until vk_end_turn. Returns false if nothing is left. */
bool vk_begin_turn(vk_reader *reader, vk_chunk *chunk);
/* A chunk with an error is the last. */
void vk_end_turn(vk_reader *reader, vk_chunk *chunk);

#endif
