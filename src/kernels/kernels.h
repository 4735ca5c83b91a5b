/* What a kernel is, and which ones this build has. */
#ifndef VK_KERNELS_KERNELS_H
#define VK_KERNELS_KERNELS_H

#include "check/check.h"

/* The vector kernels need target attributes and vector operators, which gcc and clang have. */
#if defined(__GNUC__) && defined(__x86_64__)
#define VK_HAS_X86 1
#elif defined(__GNUC__) && defined(__aarch64__) && defined(__AARCH64EL__) && defined(__ARM_NEON)
#define VK_HAS_NEON 1
#endif

#ifdef __GNUC__
#define VK_UNROLL _Pragma("GCC unroll 27")
#else
#define VK_UNROLL
#endif

typedef struct vk_batch {
    const validoku_rules *rules;
    const vk_alphabet *alphabet;
    const uint8_t *boards;
    size_t stride, count;
    uint8_t *statuses; /* or NULL */
} vk_batch;

/* Gives the verdicts on the first boards of a batch, as many as suit it, and returns how many that is. Adds
 * those that are not valid to `failed`. */
typedef size_t vk_batch_checker(const vk_batch *batch, size_t *failed);

/* Turns `count` bytes into values. Returns false if one is stray, or if it leaves the work to the caller. */
typedef bool vk_translator(const vk_alphabet *alphabet, const uint8_t *text, size_t count, uint8_t *cells);

typedef struct vk_kernel {
    const char *name;
    bool (*runs_here)(void); /* NULL if it runs everywhere */
    vk_checker *check_one;
    vk_batch_checker *check_many; /* or NULL */
    vk_translator *translate;     /* or NULL */
} vk_kernel;

vk_checker vk_check_portable;

extern const vk_kernel vk_avx2_kernel, vk_avx512_kernel, vk_neon_kernel;

const vk_kernel *vk_current_kernel(void);

#ifdef __GNUC__
/* The sides that the vector kernels take: a board must fill a 16-byte load, and a group must fit the stack.
 */
enum { VK_LANES_MIN_SIZE = 4, VK_LANES_MAX_SIZE = 36 };

/* Fetches a later group of boards in VK_PREFETCH_STEPS small steps, spread over the work on this one. */
enum { VK_PREFETCH_STEPS = 96 };

typedef struct vk_prefetcher {
    const uint8_t *next;
    size_t step;
} vk_prefetcher;

static inline vk_prefetcher vk_prefetch_group(const vk_batch *batch, size_t first, size_t count) {
    if (first + count >= batch->count)
        return (vk_prefetcher){batch->boards, 0};
    return (vk_prefetcher){batch->boards + first * batch->stride, count * batch->stride / VK_PREFETCH_STEPS};
}

static inline __attribute__((always_inline)) void vk_prefetch(vk_prefetcher *ahead, size_t steps) {
    VK_UNROLL
    for (size_t i = 0; i < steps; i++, ahead->next += ahead->step)
        __builtin_prefetch(ahead->next);
}
#endif

#endif
