/* The boards that were found in one chunk of input. They hold offsets into the chunk; lines and columns are
 * worked out only when someone asks. */
#ifndef VK_READ_FOUND_H
#define VK_READ_FOUND_H

#include "read/recognise/dialect.h"

#define VK_NOWHERE UINT32_MAX

/* One board, or a run of lines that are one board each. */
typedef struct vk_entry {
    uint32_t first_board;
    uint32_t stride; /* from one line of a run to the next; 0 if this is no run */
    uint32_t at;     /* the first cell */
    uint32_t cells;  /* where the values start in `cells`; a run leaves its boards in the text */
    uint32_t places; /* where the cells' distances from `at` start in `places`; VK_NOWHERE for 0, 1, 2... */
    uint32_t fault_at;
    uint32_t record; /* counted from the chunk's first */
    uint32_t record_start, record_end;
    uint32_t lines_before;     /* of a run */
    const vk_dialect *dialect; /* NULL for a malformed board */
    const validoku_rules *rules;
    const char *field, *fault;
    const char **kept; /* a value or NULL for each name given to "keep" */
} vk_entry;

typedef struct vk_found {
    VK_ARRAY(vk_entry) entries;
    vk_bytes statuses, cells;
    VK_ARRAY(uint32_t) places, skipped;
    VK_ARRAY(validoku_rules *) own_rules; /* for records that have their own regions */
    uint32_t record_count;
    unsigned undo_count; /* lets those who remember a position in `places` see that it is void */
    vk_arena strings;
} vk_found;

/* How much had been found at some point. */
typedef struct vk_mark {
    size_t entries, boards, cells, places, skipped;
    uint32_t record_count;
} vk_mark;

static inline vk_mark vk_mark_of(const vk_found *found) {
    return (vk_mark){found->entries.count, found->statuses.count, found->cells.count,
                     found->places.count,  found->skipped.count,  found->record_count};
}

void vk_undo_to(vk_found *found, vk_mark mark);
void vk_found_empty(vk_found *found);
void vk_found_free(vk_found *found);

/* Where the next board's values go, or NULL if memory is short. vk_add_board then takes them. */
static inline uint8_t *vk_room_for_board(vk_found *found, const vk_dialect *dialect) {
    return VK_RESERVE(&found->cells, vk_area(dialect)) ? found->cells.items + found->cells.count : NULL;
}

/* Each returns NULL if memory is short. A board that the options do not fit is added as a malformed one. */
vk_entry *vk_add_board(vk_found *found, const vk_dialect *dialect, uint32_t at);
vk_entry *vk_add_malformed(vk_found *found, uint32_t at, const char *fault, uint32_t fault_at);

/* Adds the board whose cells are the next bytes, if they are all cells. They must be readable. */
vk_entry *vk_add_packed(vk_found *found, const vk_dialect *dialect, const uint8_t *bytes, uint32_t at);

/* Adds a copy of a board that is no run, which needs nothing of `from` but its dialect. It has no place. */
void vk_copy_entry(vk_found *found, const vk_found *from, size_t position, size_t kept_count);

/* Gives each board the rules of its record's regions, which are its last kept value. */
void vk_apply_regions(vk_found *found, const validoku_options *options);

/* Gives each board its status, in as few calls of a kernel as can be. */
void vk_check_found(vk_found *found);

#endif
