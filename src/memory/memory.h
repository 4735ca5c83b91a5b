/* Growing arrays and an arena. A failed allocation is noted once, so that a parser need not pass it up. */
#ifndef VK_BASE_MEMORY_H
#define VK_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* JavaScript's core module has none, and so lets the compiler drop what only they can reach. */
#ifdef VK_IS_CORE
#define VK_HAS_READERS 0
#else
#define VK_HAS_READERS 1
#endif

#define VK_ARRAY(type)                                                                                       \
    struct {                                                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                                \
        size_t count, capacity;                                                                              \
    }

typedef VK_ARRAY(uint8_t) vk_bytes;

/* Makes room for `more` items, or is false. */
#define VK_RESERVE(array, more)                                                                              \
    ((array)->count + (more) <= (array)->capacity ||                                                         \
     vk_grow(&(array)->items, &(array)->capacity, (array)->count + (more),                                   \
             sizeof((array)->items[0]))) /* NOLINT(bugprone-sizeof-expression) */

#define VK_APPEND(array, ...)                                                                                \
    (VK_RESERVE(array, 1) ? (void)((array)->items[(array)->count++] = (__VA_ARGS__)) : (void)0)

#define VK_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

bool vk_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);
bool vk_append_bytes(vk_bytes *bytes, const void *more, size_t length);
void *vk_allocate(size_t size); /* zeroed */

/* Whether an allocation has failed on this thread since the last call. */
bool vk_memory_ran_out(void);
bool vk_memory_is_short(void); /* the same, but it leaves the note */
void vk_note_no_memory(void);

/* What an arena hands out stays where it is until the arena is emptied. */
typedef struct vk_arena {
    struct vk_arena_block *blocks;
} vk_arena;

void *vk_arena_take(vk_arena *arena, size_t size); /* zeroed */
void *vk_arena_take_aligned(vk_arena *arena, size_t size, size_t alignment);
/* These two return "" if memory is short. */
const char *vk_arena_copy(vk_arena *arena, const void *text, size_t length);
#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
const char *
vk_arena_print(vk_arena *arena, const char *format, ...);
void vk_arena_empty(vk_arena *arena);

/* One of the two may be an offset in a file, which can be past what a size_t holds. */
static inline size_t vk_min(uint64_t a, uint64_t b) {
    return (size_t)(a < b ? a : b);
}

/* The side from `least` to `most` of a square with this area, or 0. */
static inline unsigned vk_side_of(uint64_t area, unsigned least, unsigned most) {
    unsigned side = least;
    while (side < most && (uint64_t)side * side < area)
        side++;
    return (uint64_t)side * side == area ? side : 0;
}

static inline size_t vk_max(size_t a, size_t b) {
    return a > b ? a : b;
}

#endif
