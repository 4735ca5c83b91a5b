#include "report/counts.h"

#include "report/buffer.h"

#include <stdlib.h>

/* ---- Counts. A board takes a few nanoseconds in all, so these go many at a time. ---- */

enum { BLOCK = 128 }; /* a fixed length, and a sum that fits a byte, make vector code */

static void count_one(vk_counts *counts, uint8_t failure) {
    counts->boards++;
    counts->failed += failure != 0;
    counts->by_status[failure & VK_STATUS_MASK]++;
    counts->by_unmet[vk_unmet_in(failure)]++;
    counts->duplicates += failure >= VK_IS_DUPLICATE;
}

static uint8_t count_equal(const uint8_t block[BLOCK], uint8_t failure) {
    uint8_t sum = 0;
    for (size_t i = 0; i < BLOCK; i++)
        sum = (uint8_t)(sum + (block[i] == failure));
    return sum;
}

/* Each block is counted by the bytes that have occurred so far, which are few. */
void vk_count_failures(vk_counts *counts, const uint8_t *failures, size_t count) {
    uint8_t kinds[2 * VK_IS_DUPLICATE] = {0};
    size_t kind_count = 1, start = 0;
    for (; start + BLOCK <= count; start += BLOCK) {
        const uint8_t *block = failures + start, *next = block;
        for (size_t kind = 0, left = BLOCK; left; kind++) {
            for (; kind == kind_count; next++)
                if (!memchr(kinds, *next, kind_count))
                    kinds[kind_count++] = *next;
            size_t found = count_equal(block, kinds[kind]);
            counts->failed += kind ? found : 0;
            counts->by_status[kinds[kind] & VK_STATUS_MASK] += found;
            counts->by_unmet[vk_unmet_in(kinds[kind])] += found;
            counts->duplicates += kinds[kind] >= VK_IS_DUPLICATE ? found : 0;
            left -= found;
        }
    }
    counts->boards += start;
    for (; start < count; start++)
        count_one(counts, failures[start]);
}

void vk_add_counts(vk_counts *total, const vk_counts *more) {
    total->boards += more->boards;
    total->failed += more->failed;
    total->duplicates += more->duplicates;
    total->other_sizes += more->other_sizes;
    for (size_t i = 0; i < VK_MEASURES; i++)
        vk_merge_means(&total->measures[i], &more->measures[i]);
    vk_merge_passes(&total->passes, &more->passes);
    for (size_t i = 0; i < VK_GRADE_COUNT; i++)
        total->by_status[i] += more->by_status[i];
    for (size_t i = 0; i < VK_UNMET_KINDS; i++)
        total->by_unmet[i] += more->by_unmet[i];
}

/* ---- Groups ---- */

/* NULL if memory is short. */
static vk_counts *counts_for(vk_groups *groups, const char *value) {
    size_t position = VK_RESERVE(&groups->all, 1) ? vk_add_key(&groups->values, value) : SIZE_MAX;
    if (position == groups->all.count)
        groups->all.items[groups->all.count++] = (vk_group){.value = groups->values.texts.items[position]};
    return position == SIZE_MAX ? NULL : &groups->all.items[position].counts;
}

vk_counts *vk_count_in_group(vk_groups *groups, const char *value, uint8_t failure) {
    vk_counts *counts = counts_for(groups, value);
    if (counts)
        count_one(counts, failure);
    return counts;
}

void vk_merge_groups(vk_groups *total, vk_groups *more) {
    for (size_t i = 0; i < more->all.count; i++) {
        vk_counts *counts = counts_for(total, more->all.items[i].value);
        if (counts)
            vk_add_counts(counts, &more->all.items[i].counts);
    }
    vk_free_groups(more);
}

static int compare_groups(const void *first, const void *second) {
    const vk_group *a = *(const vk_group *const *)first, *b = *(const vk_group *const *)second;
    if (!a->value || !b->value)
        return !a->value - !b->value;
    return a->rank == b->rank ? strcmp(a->value, b->value) : (a->rank > b->rank) - (a->rank < b->rank);
}

const vk_group **vk_sort_groups(vk_groups *groups) {
    const vk_group **sorted = vk_allocate(groups->all.count * sizeof(void *));
    if (!sorted)
        return NULL;
    for (size_t i = 0; i < groups->all.count; i++) {
        vk_group *group = &groups->all.items[i];
        group->rank = group->value ? vk_number_in(group->value) : 0;
        vk_settle_passes(&group->counts.passes);
        sorted[i] = group;
    }
    qsort(sorted, groups->all.count, sizeof(void *), compare_groups);
    return sorted;
}

void vk_free_groups(vk_groups *groups) {
    for (size_t i = 0; i < groups->all.count; i++)
        vk_free_passes(&groups->all.items[i].counts.passes);
    free(groups->all.items);
    vk_free_keys(&groups->values);
    *groups = (vk_groups){0};
}
