/* A program writes all the boards of a field alike. So a value whose bytes match the last one's, but for its
 * cells, needs no parsing: its cells are where the last one's were. */
#ifndef VK_READ_STENCILS_H
#define VK_READ_STENCILS_H

#include "read/forms/fields.h"

typedef struct vk_stencils vk_stencils;

vk_stencils *vk_stencils_new(void);
void vk_stencils_free(vk_stencils *stencils);

/* Remembers a value whose only board was the last one found. */
void vk_cut_stencil(vk_chunk *chunk, const vk_field *field, vk_text value);

/* Adds the board that the text starts with, or is `exactly`, and returns its length; or else returns 0. */
uint32_t vk_read_by_stencil(vk_chunk *chunk, const vk_field *field, vk_text text, bool exactly);

#endif
