/* The one place where cells become a board, or a fault in words. */
#ifndef VK_READ_MAKE_H
#define VK_READ_MAKE_H

#include "read/find/section.h"
#include "read/find/words.h"

/* Cells that are meant as one board, in reading order. */
typedef struct vk_candidate {
    vk_text text; /* that the cells stand in; binary numbers have none */
    const vk_cell *cells;
    uint32_t count;
    const uint32_t *row_ends; /* among the cells; NULL if they are in one list */
    uint32_t rows;
    const char *fault;     /* of its shape, if more is known of that than the cells show */
    const uint16_t *order; /* as in vk_board */
    const double *numbers; /* in place of the text */
} vk_candidate;

/* Adds the board to the section, or else a malformed one. Returns NULL if memory is short. */
vk_board *vk_make_board(vk_section *section, const vk_dialect *dialect, const vk_candidate *candidate);
/* The fault of what stands in a board's stead. */
const char *vk_non_board_fault(vk_arena *strings, vk_text text);

#endif
