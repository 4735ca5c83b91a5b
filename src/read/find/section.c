#include "read/find/section.h"

#include <stdlib.h>
#include <string.h>

void vk_store_empty(vk_store *store) {
    store->boards.count = store->cells.count = store->places.count = store->kept.count = 0;
}

void vk_store_free(vk_store *store) {
    free(store->boards.items);
    free(store->cells.items);
    free(store->places.items);
    free(store->kept.items);
}

void vk_begin_section(vk_section *section, vk_text text) {
    section->text = text;
    section->seen_end = section->record_count = 0;
    section->claims.count = section->labels.count = section->skipped.count = 0;
    section->warning = NULL;
    section->is_irregular = section->is_free_text = false;
    vk_store_empty(&section->store);
}

void vk_section_free(vk_section *section) {
    vk_store_free(&section->store);
    free(section->claims.items);
    free(section->labels.items);
    free(section->skipped.items);
}

/* ---- Claims ---- */

void vk_claim_text(vk_section *section, uint32_t start, uint32_t end) {
    if (!VK_RESERVE(&section->claims, 1))
        return;
    vk_claim *claim = section->claims.items + section->claims.count++;
    for (; claim > section->claims.items && claim[-1].start > start; claim--)
        *claim = claim[-1];
    *claim = (vk_claim){start, end};
}

bool vk_next_gap(const vk_section *section, uint32_t end, size_t *claim, vk_text *gap) {
    const vk_claim *claims = section->claims.items;
    uint32_t at = gap->bytes ? gap->end : section->text.start;
    for (; *claim < section->claims.count && claims[*claim].start <= at; ++*claim)
        at = (uint32_t)vk_max(at, claims[*claim].end);
    *gap = vk_part(section->text, at,
                   *claim < section->claims.count ? (uint32_t)vk_min(claims[*claim].start, end) : end);
    return at < end;
}

/* ---- Boards ---- */

static vk_board *insert(vk_store *store, const vk_board *board) {
    if (!VK_RESERVE(&store->boards, 1))
        return NULL;
    vk_board *place = store->boards.items + store->boards.count++;
    for (; place > store->boards.items && place[-1].at > board->at; place--)
        *place = place[-1];
    *place = *board;
    return place;
}

vk_board *vk_add_malformed(vk_store *store, uint32_t at, const char *fault, uint32_t fault_at) {
    return insert(store, &(vk_board){.fault = fault, .at = at, .fault_at = fault_at, .kept = VK_NOWHERE});
}

vk_board *vk_add_board(vk_store *store, const vk_dialect *dialect, uint32_t at) {
    uint32_t area = vk_area(dialect);
    if (!VK_RESERVE(&store->cells, area) || !VK_RESERVE(&store->places, area))
        return NULL;
    vk_board board = {dialect, .at = at, .cells = (uint32_t)store->cells.count,
                      .places = (uint32_t)store->places.count, .kept = VK_NOWHERE};
    store->cells.count += area;
    store->places.count += area;
    if (!dialect->rules)
        vk_reject(&board, dialect->misfit, at);
    return insert(store, &board);
}

/* Neighbours mostly have the same places, and share them. */
static bool copy_cells(vk_store *store, const vk_store *from, vk_board *copy) {
    size_t area = vk_area(copy->dialect), bytes = area * sizeof(uint32_t);
    const uint32_t *places = from->places.items + copy->places;
    if (!VK_RESERVE(&store->places, area) ||
        !vk_append_bytes(&store->cells, from->cells.items + copy->cells, area))
        return false;
    uint32_t *end = store->places.items + store->places.count;
    if (store->places.count < area || memcmp(end - area, places, bytes) != 0) {
        memcpy(end, places, bytes);
        store->places.count += area;
    }
    copy->cells = (uint32_t)(store->cells.count - area);
    copy->places = (uint32_t)(store->places.count - area);
    return true;
}

vk_board *vk_copy_board(vk_store *store, const vk_store *from, const vk_board *board, size_t kept_count) {
    vk_board copy = *board;
    if (copy.side_with_strays) {
        copy.cells = (uint32_t)store->cells.count;
        vk_append_bytes(&store->cells, from->cells.items + board->cells,
                        (size_t)copy.side_with_strays * copy.side_with_strays);
    }
    if ((copy.dialect ? !copy_cells(store, from, &copy) : vk_memory_is_short()) ||
        !VK_RESERVE(&store->kept, kept_count))
        return NULL;
    copy.kept = board->kept == VK_NOWHERE ? VK_NOWHERE : (uint32_t)store->kept.count;
    for (size_t i = 0; board->kept != VK_NOWHERE && i < kept_count; i++)
        store->kept.items[store->kept.count++] = from->kept.items[board->kept + i];
    return insert(store, &copy);
}
