#include "read/forms/stencils.h"

#include <stdlib.h>
#include <string.h>

enum { STENCILS = 8, LONGEST_STENCIL = 1 << 14, MOST_CELLS = 36 * 36 };

typedef struct stencil {
    const vk_field *field;
    unsigned undo_count; /* of the findings, when the offsets below were taken */
    vk_text model;
    uint32_t first_cell, places;
    vk_bytes fixed; /* 0xFF for each byte of the model that is no cell */
} stencil;

struct vk_stencils {
    stencil items[STENCILS];
    size_t next;
};

vk_stencils *vk_stencils_new(void) {
    return vk_allocate(sizeof(vk_stencils));
}

void vk_stencils_free(vk_stencils *stencils) {
    for (size_t i = 0; stencils && i < STENCILS; i++)
        free(stencils->items[i].fixed.items);
    free(stencils);
}

static stencil *find_stencil(const vk_chunk *chunk, const vk_field *field) {
    for (stencil *s = chunk->stencils->items; s < chunk->stencils->items + STENCILS; s++)
        if (s->field == field && s->undo_count == chunk->found->undo_count)
            return s;
    return NULL;
}

/* The cell is one byte, and a word of its own or among other cells. */
static bool is_plain_cell(const vk_dialect *dialect, vk_text value, const uint8_t *fixed, uint32_t at) {
    const uint8_t *bytes = value.bytes + value.start;
    uint32_t next = at + 1;
    return dialect->is_cell[bytes[at]] && (value.start + next == value.end || !fixed[next] ||
                                           (bytes[next] < 128 && dialect->marks[bytes[next]]));
}

void vk_cut_stencil(vk_chunk *chunk, const vk_field *field, vk_text value) {
    const vk_found *found = chunk->found;
    const vk_entry *entry = &found->entries.items[found->entries.count - 1];
    const vk_dialect *dialect = field->dialect;
    uint32_t length = value.end - value.start, area = vk_area(dialect);
    if (entry->dialect != dialect || !dialect->quick || area > MOST_CELLS || length > LONGEST_STENCIL)
        return;
    stencil *s = find_stencil(chunk, field);
    if (!s)
        s = &chunk->stencils->items[chunk->stencils->next++ % STENCILS];
    s->field = NULL;
    if (!VK_RESERVE(&s->fixed, length))
        return;
    uint32_t first_cell = entry->at - value.start;
    const uint32_t *places = entry->places == VK_NOWHERE ? NULL : found->places.items + entry->places;
    memset(s->fixed.items, 0xFF, length);
    for (uint32_t i = area; i-- > 0;) {
        uint32_t at = first_cell + (places ? places[i] : i);
        if (at >= length || !is_plain_cell(dialect, value, s->fixed.items, at))
            return;
        s->fixed.items[at] = 0;
    }
    *s = (stencil){field, found->undo_count, value, first_cell, entry->places, s->fixed};
}

static bool matches(const stencil *s, const uint8_t *bytes, uint32_t length) {
    const uint8_t *model = s->model.bytes + s->model.start, *fixed = s->fixed.items;
    uint8_t differences = 0;
    for (size_t i = 0; i < length; i++)
        differences |= (bytes[i] ^ model[i]) & fixed[i];
    return !differences;
}

uint32_t vk_read_by_stencil(vk_chunk *chunk, const vk_field *field, vk_text text, bool exactly) {
    const stencil *s = chunk->options->without_short_cuts ? NULL : find_stencil(chunk, field);
    uint32_t length = s ? s->model.end - s->model.start : 0, room = text.end - text.start;
    if (!s || room < length || (exactly && room > length) || text.escapes != s->model.escapes ||
        !matches(s, text.bytes + text.start, length))
        return 0;
    vk_found *found = chunk->found;
    uint32_t at = text.start + s->first_cell, area = vk_area(field->dialect);
    if (s->places == VK_NOWHERE)
        return vk_add_packed(found, field->dialect, text.bytes, at) ? length : 0;
    uint8_t packed[MOST_CELLS];
    const uint32_t *places = found->places.items + s->places;
    for (size_t i = 0; i < area; i++)
        packed[i] = text.bytes[at + places[i]];
    vk_entry *entry = vk_add_packed(found, field->dialect, packed, 0);
    if (!entry)
        return 0;
    entry->at = at;
    entry->places = s->places;
    return length;
}
