/* What the vector kernels share that has no vector in it. */
#ifndef VK_KERNELS_GROUP_H
#define VK_KERNELS_GROUP_H

#include "kernels/kernels.h"

#if defined(VK_HAS_X86) || defined(VK_HAS_NEON)

/* The sides that they take: a board must fill a 16-byte load, and a group must fit the stack. */
enum { VK_LANES_MIN_SIZE = 4, VK_LANES_MAX_SIZE = 36 };

/* The boards that are checked together, 16 for each part of a vector. */
typedef struct vk_group {
    const uint8_t *boards;
    size_t stride, part_stride; /* in bytes, from a board to the next and from a part's first to the next's */
} vk_group;

static inline bool vk_fits_nibbles(const validoku_rules *rules, const vk_alphabet *alphabet) {
    return rules->classic && alphabet->by_nibble;
}

/* Adds to a pointer and hides the sum from the compiler, which would otherwise work out the address of every
 * board of a group beforehand, and then have to load them. With gcc it also pays to keep the steps in order.
 */
static inline __attribute__((always_inline)) const uint8_t *vk_advance(const uint8_t **pointer, size_t step) {
    *pointer += step;
#ifdef __clang__
    __asm__("" : "+r"(*pointer));
#else
    __asm__ volatile("" : "+r"(*pointer));
#endif
    return *pointer;
}

/* A group is read in an order that hardware does not foresee, so a later one is asked for in small steps,
 * spread over the work on this one. */
typedef struct vk_prefetcher {
    const uint8_t *next;
    size_t step;
} vk_prefetcher;

static inline vk_prefetcher vk_prefetcher_of(const vk_batch *batch, size_t first, size_t count,
                                             size_t steps) {
    if (first + count >= batch->count)
        return (vk_prefetcher){batch->boards, 0};
    return (vk_prefetcher){batch->boards + first * batch->stride, count * batch->stride / steps};
}

static inline __attribute__((always_inline)) void vk_prefetch(vk_prefetcher *ahead, size_t steps) {
    VK_UNROLL
    for (size_t i = 0; i < steps; i++)
        __builtin_prefetch(vk_advance(&ahead->next, ahead->step));
}

#endif

#endif
