#include "memory/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ARENA_BLOCK_BYTES = 4096, LONGEST_PRINT = 480 };

struct vk_arena_block {
    struct vk_arena_block *next;
    size_t used, size;
    void *words[];
};

static _Thread_local bool ran_out;

void vk_note_no_memory(void) {
    ran_out = true;
}

bool vk_memory_is_short(void) {
    return ran_out;
}

bool vk_memory_ran_out(void) {
    bool result = ran_out;
    ran_out = false;
    return result;
}

void *vk_allocate(size_t size) {
    void *memory = calloc(1, vk_max(size, 1));
    ran_out |= !memory;
    return memory;
}

bool vk_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size) {
    size_t wanted = vk_max(vk_max(needed, *capacity + *capacity / 2), 16);
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = wanted <= SIZE_MAX / item_size ? realloc(items, wanted * item_size) : NULL;
    if (!items) {
        ran_out = true;
        return false;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = wanted;
    return true;
}

bool vk_append_bytes(vk_bytes *bytes, const void *more, size_t length) {
    if (!VK_RESERVE(bytes, length))
        return false;
    if (length)
        memcpy(bytes->items + bytes->count, more, length);
    bytes->count += length;
    return true;
}

void *vk_arena_take(vk_arena *arena, size_t size) {
    size_t words = size / sizeof(void *) + 1;
    struct vk_arena_block *block = arena->blocks;
    if (!block || block->used + words > block->size) {
        size_t room = vk_max(words, ARENA_BLOCK_BYTES / sizeof(void *));
        block = vk_allocate(sizeof *block + room * sizeof(void *));
        if (!block)
            return NULL;
        block->next = arena->blocks;
        block->size = room;
        arena->blocks = block;
    }
    block->used += words;
    return block->words + block->used - words;
}

void *vk_arena_take_aligned(vk_arena *arena, size_t size, size_t alignment) {
    uint8_t *bytes = vk_arena_take(arena, size + alignment);
    return bytes ? bytes + (alignment - (uintptr_t)bytes % alignment) % alignment : NULL;
}

const char *vk_arena_copy(vk_arena *arena, const void *text, size_t length) {
    char *copy = length ? vk_arena_take(arena, length + 1) : NULL;
    return copy ? memcpy(copy, text, length) : "";
}

const char *vk_arena_print(vk_arena *arena, const char *format, ...) {
    char text[LONGEST_PRINT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return vk_arena_copy(arena, text, strlen(text));
}

void vk_arena_empty(vk_arena *arena) {
    while (arena->blocks) {
        struct vk_arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
}
