#include "read/found.h"

#include <stdlib.h>

void vk_undo_to(vk_found *found, vk_mark mark) {
    found->entries.count = mark.entries;
    found->statuses.count = mark.boards;
    found->cells.count = mark.cells;
    found->places.count = mark.places;
    found->skipped.count = mark.skipped;
    found->record_count = mark.record_count;
    found->undo_count++;
}

void vk_found_empty(vk_found *found) {
    vk_undo_to(found, (vk_mark){0});
    vk_arena_empty(&found->strings);
}

void vk_found_free(vk_found *found) {
    free(found->entries.items);
    free(found->statuses.items);
    free(found->cells.items);
    free(found->places.items);
    free(found->skipped.items);
    vk_arena_empty(&found->strings);
}

static inline vk_entry *add_entry(vk_found *found, uint32_t at) {
    if (!VK_RESERVE(&found->entries, 1) || !VK_RESERVE(&found->statuses, 1))
        return NULL;
    vk_entry *entry = &found->entries.items[found->entries.count++];
    *entry = (vk_entry){.first_board = (uint32_t)found->statuses.count, .at = at, .places = VK_NOWHERE};
    found->statuses.items[found->statuses.count++] = VALIDOKU_MALFORMED;
    return entry;
}

vk_entry *vk_add_malformed(vk_found *found, uint32_t at, const char *fault, uint32_t fault_at) {
    vk_entry *entry = add_entry(found, at);
    if (entry) {
        entry->fault = fault;
        entry->fault_at = fault_at;
    }
    return entry;
}

vk_entry *vk_add_board(vk_found *found, const vk_dialect *dialect, uint32_t at) {
    if (!dialect->rules)
        return vk_add_malformed(found, at, dialect->misfit, at);
    vk_entry *entry = add_entry(found, at);
    if (entry) {
        entry->dialect = dialect;
        entry->cells = (uint32_t)found->cells.count;
        found->cells.count += vk_area(dialect);
    }
    return entry;
}

vk_entry *vk_add_packed(vk_found *found, const vk_dialect *dialect, const uint8_t *bytes, uint32_t at) {
    uint8_t *cells = dialect->quick ? vk_room_for_board(found, dialect) : NULL;
    if (!cells ||
        validoku_text_to_numbers(dialect->rules, (const char *)bytes + at, cells) < vk_area(dialect))
        return NULL;
    return vk_add_board(found, dialect, at);
}

/* Boards of one side have the same units, whatever their dialect. */
static bool follows(const vk_entry *entry, const vk_entry *before, uint32_t area) {
    return entry->dialect && !entry->stride && entry->cells == before->cells + area &&
           entry->dialect->layout.size == before->dialect->layout.size;
}

void vk_check_found(vk_found *found) {
    const vk_entry *entries = found->entries.items;
    for (size_t first = 0, end = 1; first < found->entries.count; first = end++) {
        const vk_dialect *dialect = entries[first].dialect;
        if (!dialect || entries[first].stride)
            continue;
        uint32_t area = vk_area(dialect);
        while (end < found->entries.count && follows(&entries[end], &entries[end - 1], area))
            end++;
        validoku_check_numbers(dialect->rules, found->cells.items + entries[first].cells, area, end - first,
                               found->statuses.items + entries[first].first_board);
    }
}
