/* OpenSudoku saves a played game as `version: N`, a line end, and then fields for each cell. */
#ifndef VK_READ_OPENSUDOKU_H
#define VK_READ_OPENSUDOKU_H

#include "read/fields/values.h"

static inline bool vk_is_saved_game(vk_text name, vk_text value) {
    return vk_equals(name, "data") && vk_starts_with(value, "version: ");
}

/* The player's moves, as numbers that can look like a board. */
static inline bool vk_is_undo_list(vk_text name) {
    return vk_equals(name, "command_stack");
}

/* Adds it to the tree. */
void vk_add_saved_game(vk_scan *scan, const char *name, vk_text value);

#endif
