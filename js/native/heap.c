/* The core module's blocks are few and small, so a list for each power of two will do. That saves a tenth of
 * its size. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 1 << 16, LARGEST = 1 << 29 };

typedef struct header {
    _Alignas(16) unsigned order;
    struct header *next; /* while it is free */
} header;

extern char __heap_base; /* NOLINT: the linker's name */
static header *unused[32];

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void *malloc(size_t size) {
    static char *top = &__heap_base;
    if (size > LARGEST)
        return NULL;
    unsigned order = 32 - (unsigned)__builtin_clzl(size + sizeof(header));
    header *block = unused[order];
    if (block) {
        unused[order] = block->next;
        return block + 1;
    }
    size_t pages = ((uintptr_t)top + (1U << order)) / PAGE + 1, held = __builtin_wasm_memory_size(0);
    if (pages > held && __builtin_wasm_memory_grow(0, pages - held) == SIZE_MAX)
        return NULL;
    block = (header *)top;
    block->order = order;
    top += 1U << order;
    return block + 1;
}

void free(void *bytes) {
    if (!bytes)
        return;
    header *block = (header *)bytes - 1;
    block->next = unused[block->order];
    unused[block->order] = block;
}

void *calloc(size_t count, size_t size) {
    void *bytes = (uint64_t)count * size > LARGEST ? NULL : malloc(count * size);
    return bytes ? memset(bytes, 0, count * size) : NULL;
}

void *realloc(void *old, size_t size) {
    size_t room = old ? (1U << ((header *)old - 1)->order) - sizeof(header) : 0;
    void *bytes = old && size <= room ? old : malloc(size);
    if (old && bytes && bytes != old) {
        memcpy(bytes, old, room);
        free(old);
    }
    return bytes;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
