#include "base/keys.h"

#include <stdlib.h>
#include <string.h>

/* The key's slot, or the free one that it would take. */
static size_t *find_slot(const vk_keys *keys, const char *key) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325); /* FNV-1a */
    for (const char *at = key; at && *at; at++)
        hash = (hash ^ (uint8_t)*at) * UINT64_C(0x100000001B3);
    for (size_t i = (size_t)(hash ^ hash >> 32);; i++) {
        size_t *slot = &keys->slots[i & (keys->slot_count - 1)];
        const char *there = *slot ? keys->texts.items[*slot - 1] : key;
        if (there == key || (there && key && strcmp(there, key) == 0))
            return slot;
    }
}

size_t vk_find_key(const vk_keys *keys, const char *key) {
    return keys->slots ? *find_slot(keys, key) - 1 : SIZE_MAX;
}

static bool grow(vk_keys *keys) {
    size_t count = vk_max(2 * keys->slot_count, 16), *slots = vk_allocate(count * sizeof *slots);
    if (!slots)
        return false;
    free(keys->slots);
    keys->slots = slots;
    keys->slot_count = count;
    for (size_t i = 0; i < keys->texts.count; i++)
        *find_slot(keys, keys->texts.items[i]) = i + 1;
    return true;
}

size_t vk_add_key(vk_keys *keys, const char *key) {
    if ((2 * keys->texts.count >= keys->slot_count && !grow(keys)) || !VK_RESERVE(&keys->texts, 1))
        return SIZE_MAX;
    size_t *slot = find_slot(keys, key);
    if (!*slot) {
        keys->texts.items[keys->texts.count++] = key ? vk_arena_copy(&keys->memory, key, strlen(key)) : NULL;
        *slot = keys->texts.count;
    }
    return *slot - 1;
}

void vk_free_keys(vk_keys *keys) {
    free((void *)keys->texts.items);
    free(keys->slots);
    vk_arena_empty(&keys->memory);
    *keys = (vk_keys){0};
}
