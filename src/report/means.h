/* Means of shares. Their sums are exact, so they do not depend on how the input was cut into batches. */
#ifndef VK_REPORT_MEANS_H
#define VK_REPORT_MEANS_H

#include "memory/memory.h"

typedef struct vk_mean {
    uint64_t count, whole, fraction;
} vk_mean;

/* A negative share is unknown, and left out. So is the mean of none. */
void vk_add_to_mean(vk_mean *mean, double share);
void vk_merge_means(vk_mean *total, const vk_mean *more);
double vk_mean_of(const vk_mean *mean);

/* The chance that one of k answers to a puzzle is correct, for each k up to the fewest that any has. */
typedef struct vk_passes {
    vk_mean *means;
    size_t fewest;
    bool is_listed; /* some answers came from a list */
} vk_passes;

/* In these two, a failed allocation is noted. */
void vk_add_to_passes(vk_passes *passes, size_t answers, size_t correct);
void vk_merge_passes(vk_passes *total, const vk_passes *more);

static inline double vk_pass_at(const vk_passes *passes, size_t k) {
    return k <= passes->fewest ? vk_mean_of(&passes->means[k - 1]) : -1;
}

#endif
