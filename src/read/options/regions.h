/* Maps of jigsaw regions, as people write them. */
#ifndef VK_READ_REGIONS_H
#define VK_READ_REGIONS_H

#include "base/text.h"
#include "validoku/core.h"

/* Appends a number for each cell, the same within a region, and returns the side; or 0, with the error set.
 */
unsigned vk_read_regions(const char *map, vk_bytes *regions, validoku_error *error);

/* The text of a map's file as UTF-8, in `memory`; or NULL, with the error set. */
const char *vk_read_text_file(const char *path, const char *what, vk_arena *memory, validoku_error *error);

#endif
