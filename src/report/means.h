/* Means of shares. Their sums are exact, so they do not depend on how the input was cut into batches. */
#ifndef VK_REPORT_MEANS_H
#define VK_REPORT_MEANS_H

#include "base/keys.h"

typedef struct vk_mean {
    uint64_t count, whole, fraction;
} vk_mean;

/* A negative figure is unknown, and left out. So is the mean of none. */
void vk_add_to_mean(vk_mean *mean, double figure);
void vk_merge_means(vk_mean *total, const vk_mean *more);
double vk_mean_of(const vk_mean *mean);

typedef struct vk_samples {
    uint64_t answers, correct, puzzles; /* so many puzzles have these counts */
} vk_samples;

typedef VK_ARRAY(vk_samples) vk_sample_list;

/* The chance that one of k answers to a puzzle is correct. Start with all zeros. */
typedef struct vk_passes {
    vk_sample_list whole;   /* of puzzles whose answers came together */
    vk_keys names;          /* of the others */
    vk_sample_list by_name; /* at their names' positions */
    bool is_wanted;         /* some answers came from a list, or have a name */

    /* Once settled, for each k up to the fewest answers that any puzzle has. */
    vk_mean *means;
    size_t fewest;
} vk_passes;

/* In these three, a failed allocation is noted. `name` is NULL if these are all the puzzle's answers. */
void vk_add_to_passes(vk_passes *passes, const char *name, vk_samples samples);
void vk_merge_passes(vk_passes *total, const vk_passes *more);
void vk_settle_passes(vk_passes *passes);
void vk_free_passes(vk_passes *passes);

static inline double vk_pass_at(const vk_passes *passes, size_t k) {
    return k <= passes->fewest ? vk_mean_of(&passes->means[k - 1]) : -1;
}

#endif
