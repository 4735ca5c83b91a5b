/* Counts of boards, in all and for each value of the field that "by" names. */
#ifndef VK_REPORT_COUNTS_H
#define VK_REPORT_COUNTS_H

#include "judge/batch.h"
#include "report/means.h"

enum { VK_GRADE_COUNT = VALIDOKU_GRADE_MISMATCH + 1 };

/* Each board has one status or grade, and one unmet requirement. It has failed if either is not 0. */
typedef struct vk_counts {
    uint64_t boards, failed, duplicates;
    uint64_t by_status[VK_GRADE_COUNT], by_unmet[VK_UNMET_KINDS];
    uint64_t other_sizes; /* bad puzzles that are whole boards of another side */
    vk_mean measures[VK_MEASURES];
    vk_passes passes; /* which is to be freed */
} vk_counts;

static inline uint64_t vk_undecided(const vk_counts *counts) {
    return counts->by_unmet[VK_UNDECIDED] + counts->by_unmet[VK_TOO_LARGE];
}

/* Adds bytes of validoku_batch_failures. */
void vk_count_failures(vk_counts *counts, const uint8_t *failures, size_t count);
void vk_add_counts(vk_counts *total, const vk_counts *more);

typedef struct vk_group {
    const char *value; /* NULL for the records that lack the field */
    double rank;       /* in a sorted list */
    vk_counts counts;
} vk_group;

/* Start with all zeros. */
typedef struct vk_groups {
    vk_keys values;
    VK_ARRAY(vk_group) all;
} vk_groups;

/* In these three, a failed allocation is noted. */

/* Returns the group's counts, or NULL. */
vk_counts *vk_count_in_group(vk_groups *groups, const char *value, uint8_t failure);
/* Leaves `more` empty. */
void vk_merge_groups(vk_groups *total, vk_groups *more);
/* A list for the caller to free: numbers by size, then other values, then NULL. */
const vk_group **vk_sort_groups(vk_groups *groups);
void vk_free_groups(vk_groups *groups);

#endif
