#include "report/means.h"

#include <stdlib.h>

#define ONE (UINT64_C(1) << 62)

void vk_merge_means(vk_mean *total, const vk_mean *more) {
    total->count += more->count;
    total->fraction += more->fraction;
    total->whole += more->whole + total->fraction / ONE;
    total->fraction %= ONE;
}

void vk_add_to_mean(vk_mean *mean, double figure) {
    uint64_t whole = figure >= 0 ? (uint64_t)figure : 0;
    if (figure >= 0)
        vk_merge_means(mean, &(vk_mean){1, whole, (uint64_t)((figure - (double)whole) * (double)ONE)});
}

double vk_mean_of(const vk_mean *mean) {
    return mean->count ? ((double)mean->whole + (double)mean->fraction / (double)ONE) / (double)mean->count
                       : -1;
}

void vk_add_to_passes(vk_passes *passes, const char *name, vk_samples samples) {
    vk_sample_list *list = name ? &passes->by_name : &passes->whole;
    if (!VK_RESERVE(list, 1))
        return;
    size_t i = name ? vk_add_key(&passes->names, name) : 0;
    while (!name && i < list->count &&
           (list->items[i].answers != samples.answers || list->items[i].correct != samples.correct))
        i++;
    if (i == list->count) {
        list->items[list->count++] = samples;
    } else if (!name) {
        list->items[i].puzzles += samples.puzzles;
    } else if (i != SIZE_MAX) {
        list->items[i].answers += samples.answers;
        list->items[i].correct += samples.correct;
    }
}

void vk_merge_passes(vk_passes *total, const vk_passes *more) {
    total->is_wanted |= more->is_wanted;
    for (size_t i = 0; i < more->whole.count; i++)
        vk_add_to_passes(total, NULL, more->whole.items[i]);
    for (size_t i = 0; i < more->by_name.count; i++)
        vk_add_to_passes(total, more->names.texts.items[i], more->by_name.items[i]);
}

/* The unbiased estimate is 1 less the chance that k answers, drawn without putting back, are all wrong. */
static void add_to_means(vk_passes *passes, vk_samples s) {
    double all_wrong = 1;
    for (size_t k = 0; k < passes->fewest; k++) {
        all_wrong *=
            k + s.correct < s.answers ? (double)(s.answers - s.correct - k) / (double)(s.answers - k) : 0;
        vk_add_to_mean(&passes->means[k],
                       (double)s.puzzles * (k ? 1 - all_wrong : (double)s.correct / (double)s.answers));
        passes->means[k].count += s.puzzles - 1;
    }
}

void vk_settle_passes(vk_passes *passes) {
    const vk_sample_list *lists[] = {&passes->whole, &passes->by_name};
    size_t fewest = SIZE_MAX;
    for (size_t which = 0; which < VK_COUNT_OF(lists); which++)
        for (size_t i = 0; i < lists[which]->count; i++)
            fewest = vk_min(fewest, lists[which]->items[i].answers);
    free(passes->means);
    passes->means = fewest == SIZE_MAX ? NULL : vk_allocate(fewest * sizeof *passes->means);
    passes->fewest = passes->means ? fewest : 0;
    for (size_t which = 0; which < VK_COUNT_OF(lists); which++)
        for (size_t i = 0; i < lists[which]->count; i++)
            add_to_means(passes, lists[which]->items[i]);
}

void vk_free_passes(vk_passes *passes) {
    free(passes->whole.items);
    free(passes->by_name.items);
    free(passes->means);
    vk_free_keys(&passes->names);
}
