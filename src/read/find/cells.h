/* Cells that a container has set apart need no search: they go straight to the maker. */
#ifndef VK_READ_CELLS_H
#define VK_READ_CELLS_H

#include "read/find/make.h"
#include "read/find/survey.h"

typedef struct vk_listed_cells {
    vk_text text; /* that they stand in */
    VK_ARRAY(vk_cell) cells;
    VK_ARRAY(uint32_t) row_ends;
} vk_listed_cells;

void vk_begin_cells(vk_listed_cells *list, vk_text text);
void vk_free_cells(vk_listed_cells *list);
/* An empty word is a blank. Returns whether the word is one cell, if only a wrong one. */
bool vk_add_cell(vk_listed_cells *list, vk_text word);
/* Adds the cells of a text that is one row of so many: `53..7....`, `5 3 . | . 7 .` or `5,3,,,7`. */
void vk_add_cells_of_row(vk_listed_cells *list, vk_text row, size_t side);
void vk_end_row(vk_listed_cells *list);
/* It lasts until the list changes. */
vk_candidate vk_candidate_of(const vk_listed_cells *list);

/* The side that its shape states, or 0. */
unsigned vk_side_of_candidate(const vk_candidate *candidate);
/* As vk_detect_layout does for texts. */
vk_detection vk_detect_cells(const vk_options *options, const vk_candidate *samples, size_t count);

#endif
