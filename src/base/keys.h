/* Gives each of some strings a position, in the order in which they come. */
#ifndef VK_BASE_KEYS_H
#define VK_BASE_KEYS_H

#include "memory/memory.h"

/* Start with all zeros. */
typedef struct vk_keys {
    VK_ARRAY(const char *) texts;
    size_t *slots, slot_count; /* a hash table of positions, from 1 */
    vk_arena memory;
} vk_keys;

/* Each returns the position, or SIZE_MAX for a key that is not there. NULL is a key too. */
size_t vk_find_key(const vk_keys *keys, const char *key);
size_t vk_add_key(vk_keys *keys, const char *key);
void vk_free_keys(vk_keys *keys);

#endif
