/* One thread's share of an input: a block, and the boards that start in it. */
#ifndef VK_READ_CHUNK_H
#define VK_READ_CHUNK_H

#include "base/places.h"
#include "read/input/blocks.h"
#include "read/records/plan.h"
#include "read/stream/board_list.h"

typedef struct vk_chunk {
    uint64_t input_number; /* of the input that the templates were made for */
    vk_block block;
    vk_scan scan;
    vk_templates templates;
    vk_board_list boards;
    uint32_t end;       /* of its last section */
    uint64_t input_end; /* the same in the input, which is where a later record is known to start */
    uint32_t longest_section;

    /* Known once it has had its turn. */
    validoku_error error, warning;
    validoku_place origin;
    uint64_t first_record;
    vk_cursor cursor;
} vk_chunk;

/* Returns false if memory is short. */
bool vk_chunk_init(vk_chunk *chunk);
void vk_chunk_free(vk_chunk *chunk);

/* Where the block's first section likely starts, or VK_NOWHERE. */
uint32_t vk_guess_start(vk_chunk *chunk);
/* Fills `boards` anew with the sections from `start` on that start in the block's own bytes. */
void vk_parse_chunk(vk_chunk *chunk, uint32_t start);

/* The place of an offset. The cursor moves to each board, as whatever is asked for next is near it. */
validoku_place vk_place_of(vk_chunk *chunk, uint32_t at);
validoku_place vk_move_to_board(vk_chunk *chunk, vk_board_ref board);
void vk_place_error(vk_chunk *chunk, validoku_error *error, uint32_t at);

#endif
