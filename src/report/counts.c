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
    vk_merge_means(&total->progress, &more->progress);
    vk_merge_passes(&total->passes, &more->passes);
    for (size_t i = 0; i < VK_GRADE_COUNT; i++)
        total->by_status[i] += more->by_status[i];
    for (size_t i = 0; i < VK_UNMET_KINDS; i++)
        total->by_unmet[i] += more->by_unmet[i];
}

/* ---- Groups ---- */

static size_t hash_of(const char *value) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325); /* FNV-1a */
    for (; value && *value; value++)
        hash = (hash ^ (uint8_t)*value) * UINT64_C(0x100000001B3);
    return (size_t)(hash ^ hash >> 32);
}

/* The value's slot, or the free one that it would take. */
static vk_group *find_slot(const vk_groups *groups, const char *value) {
    for (size_t i = hash_of(value);; i++) {
        vk_group *slot = &groups->slots[i & (groups->capacity - 1)];
        if (!slot->counts.boards ||
            (value && slot->value ? !strcmp(value, slot->value) : value == slot->value))
            return slot;
    }
}

static bool grow(vk_groups *groups) {
    vk_groups grown = {.count = groups->count, .capacity = vk_max(2 * groups->capacity, 16)};
    grown.slots = vk_allocate(grown.capacity * sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < groups->capacity; i++)
        if (groups->slots[i].counts.boards)
            *find_slot(&grown, groups->slots[i].value) = groups->slots[i];
    free(groups->slots);
    *groups = grown;
    return true;
}

/* NULL if memory is short. The caller must add a board, or the slot stays free. */
static vk_counts *counts_for(vk_groups *groups, const char *value) {
    if (2 * groups->count >= groups->capacity && !grow(groups))
        return NULL;
    vk_group *group = find_slot(groups, value);
    if (!group->counts.boards && value) {
        group->value = vk_allocate(strlen(value) + 1);
        if (!group->value)
            return NULL;
        memcpy(group->value, value, strlen(value) + 1);
    }
    groups->count += !group->counts.boards;
    return &group->counts;
}

vk_counts *vk_count_in_group(vk_groups *groups, const char *value, uint8_t failure) {
    vk_counts *counts = counts_for(groups, value);
    if (counts)
        count_one(counts, failure);
    return counts;
}

void vk_merge_groups(vk_groups *total, vk_groups *more) {
    for (size_t i = 0; i < more->capacity; i++) {
        vk_counts *counts = more->slots[i].counts.boards ? counts_for(total, more->slots[i].value) : NULL;
        if (counts)
            vk_add_counts(counts, &more->slots[i].counts);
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
    const vk_group **sorted = vk_allocate(groups->count * sizeof(void *));
    if (!sorted)
        return NULL;
    for (size_t i = 0, filled = 0; i < groups->capacity; i++) {
        vk_group *group = &groups->slots[i];
        if (group->value)
            group->rank = vk_number_in(group->value);
        if (group->counts.boards)
            sorted[filled++] = group;
    }
    qsort(sorted, groups->count, sizeof(void *), compare_groups);
    return sorted;
}

void vk_free_groups(vk_groups *groups) {
    for (size_t i = 0; i < groups->capacity; i++) {
        free(groups->slots[i].value);
        free(groups->slots[i].counts.passes.means);
    }
    free(groups->slots);
    *groups = (vk_groups){0};
}
