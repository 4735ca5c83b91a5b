/* Which answer belongs to which puzzle. */
#ifndef VK_READ_PAIRS_H
#define VK_READ_PAIRS_H

#include "read/found.h"

/* Where a puzzle from another chunk or input stood. */
typedef struct vk_origin {
    validoku_place place, fault_place;
    uint64_t index;
} vk_origin;

/* Grading finds no runs, so a board's position is that of its entry. */
typedef struct vk_pair {
    uint32_t puzzle, answer;
    uint32_t origin; /* VK_NOWHERE for a puzzle of this chunk */
} vk_pair;

typedef struct vk_pairs {
    VK_ARRAY(vk_pair) list;
    VK_ARRAY(vk_origin) origins;
    vk_bytes statuses, grades; /* of the answers */
    uint64_t first;
} vk_pairs;

/* The reader's side of it, which belongs to the thread whose turn it is. */
typedef struct vk_pairing {
    uint64_t pairs, puzzle_count, answer_count;
    bool has_seen_pair;

    /* A puzzle whose answer is in the next chunk. */
    vk_found waiting;
    vk_origin waiting_origin;

    /* The other input, if there is one. */
    validoku_reader *puzzles;
    validoku_batch *puzzle_batch;
    size_t next_puzzle;
    bool puzzles_ended;
} vk_pairing;

/* In the batch's turn. Sets the batch's error if the boards cannot be paired. */
void vk_pair_boards(validoku_batch *batch);
/* Once the boards have their statuses. */
void vk_grade_pairs(validoku_batch *batch);

#endif
