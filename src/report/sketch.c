/* A sketch is these bytes: the side, the subject, the dead value, each cell's mark, each cell's region, the
 * cells of one or two grids, and the symbols with their NULs. As text, a byte is a digit of base 64 from '0'
 * on, after a 'q', 'r' or 's' for each 64 more. */
#include "report/sketch.h"

#include "rules/rules.h"

enum { HEAD_BYTES = 3, BASE = 64, FIRST_DIGIT = '0', FIRST_CARRY = FIRST_DIGIT + BASE };

/* ---- Writing ---- */

bool vk_shows_something(const vk_finding *finding) {
    return finding->grade != VALIDOKU_GRADE_BAD_PUZZLE &&
           (finding->conflicts.count || finding->broken.count || finding->changed.count ||
            finding->witness_count || finding->has_dead_end || finding->clues.count ||
            finding->board->mistake_count);
}

static void mark_cells(uint8_t *marks, const vk_cell_list *list, uint8_t bit) {
    for (size_t i = 0; i < list->count; i++)
        marks[list->items[i]] |= bit;
}

static void mark_dead_end(uint8_t *marks, const vk_finding *finding) {
    const validoku_dead_end *dead_end = &finding->dead_end;
    const validoku_rules *rules = vk_rules_or_classic(finding->board->rules);
    if (!dead_end->value) {
        marks[dead_end->cell] = VK_CLASHES;
        return;
    }
    const vk_unit *unit = rules->units;
    while (unit->kind != dead_end->unit || unit->number != dead_end->number)
        unit++;
    for (unsigned i = 0; i < rules->size; i++)
        if (!finding->board->cells[unit->cells[i]])
            marks[unit->cells[i]] = VK_CLASHES;
}

static vk_subject subject_of(const vk_finding *finding) {
    if (finding->board->mistake_count && !finding->changed.count)
        return VK_SHOWS_MISTAKES;
    if (finding->witness_count == 2)
        return VK_SHOWS_TWO_SOLUTIONS;
    return finding->has_dead_end || finding->clues.count ? VK_SHOWS_NO_SOLUTION : VK_SHOWS_BOARD;
}

static void put_as_text(vk_bytes *out, const uint8_t *bytes, size_t count) {
    if (!VK_RESERVE(out, 2 * count))
        return;
    uint8_t *text = out->items + out->count;
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] >= BASE)
            *text++ = (uint8_t)(FIRST_CARRY + bytes[i] / BASE);
        *text++ = (uint8_t)(FIRST_DIGIT + bytes[i] % BASE);
    }
    out->count = (size_t)(text - out->items);
}

void vk_put_sketch(vk_bytes *out, const vk_finding *finding, vk_bytes *scratch) {
    const validoku_board *board = finding->board;
    size_t area = vk_board_area(board);
    scratch->count = 0;
    if (!VK_RESERVE(scratch, HEAD_BYTES + 2 * area))
        return;
    scratch->items[0] = (uint8_t)board->size;
    scratch->items[1] = (uint8_t)subject_of(finding);
    scratch->items[2] = (uint8_t)(finding->has_dead_end ? finding->dead_end.value : 0);
    uint8_t *marks = memset(scratch->items + HEAD_BYTES, 0, area);
    mark_cells(marks, &finding->conflict_cells, VK_CLASHES);
    for (size_t i = 0; i < finding->broken.count; i++)
        for (size_t k = 0; k < finding->broken.items[i]->rule.cell_count; k++)
            marks[finding->broken.items[i]->rule.cells[k]] |= VK_CLASHES;
    mark_cells(marks, &finding->changed, VK_CHANGED);
    mark_cells(marks, &finding->differences, VK_CHANGED);
    mark_cells(marks, &finding->clues, VK_CHANGED);
    if (subject_of(finding) == VK_SHOWS_MISTAKES)
        mark_cells(marks,
                   &(vk_cell_list){(uint16_t *)finding->board->mistakes, finding->board->mistake_count, 0},
                   VK_CHANGED);
    if (finding->has_dead_end)
        mark_dead_end(marks, finding);
    for (size_t cell = 0; cell < area; cell++)
        marks[area + cell] = (uint8_t)validoku_rules_region(board->rules, cell);
    scratch->count = HEAD_BYTES + 2 * area;
    vk_put_bytes(scratch, finding->witness_count ? board->witnesses : board->cells,
                 vk_max(finding->witness_count, 1) * area);
    for (unsigned value = 1; value <= board->size; value++) {
        vk_put(scratch, vk_symbol(finding, value));
        vk_put_char(scratch, '\0');
    }
    put_as_text(out, scratch->items, scratch->count);
}

/* ---- Reading ---- */

static bool read_bytes(vk_bytes *store, const char *text) {
    store->count = 0;
    for (; *text; text++) {
        int carry = *text > FIRST_CARRY && *text < FIRST_CARRY + 4 ? *text++ - FIRST_CARRY : 0;
        if (*text < FIRST_DIGIT || *text >= FIRST_CARRY)
            return false;
        VK_APPEND(store, (uint8_t)(carry * BASE + *text - FIRST_DIGIT));
    }
    return store->count >= HEAD_BYTES && !vk_memory_is_short();
}

static bool are_below(const uint8_t *bytes, size_t count, unsigned limit) {
    for (size_t i = 0; i < count; i++)
        if (bytes[i] >= limit)
            return false;
    return true;
}

bool vk_read_sketch(vk_sketch *sketch, const char *text, vk_bytes *store) {
    if (!read_bytes(store, text))
        return false;
    const uint8_t *head = store->items;
    unsigned size = head[0];
    size_t area = (size_t)size * size, cell_count = head[1] == VK_SHOWS_TWO_SOLUTIONS ? 2 * area : area;
    size_t at = HEAD_BYTES + 2 * area + cell_count;
    if (!size || head[1] >= VK_SUBJECTS || head[2] > size || store->count < at)
        return false;
    sketch->size = size;
    sketch->subject = (vk_subject)head[1];
    sketch->dead_value = head[2];
    sketch->marks = head + HEAD_BYTES;
    sketch->regions = sketch->marks + area;
    sketch->cells = sketch->regions + area;
    for (unsigned value = 1; value <= size; value++) {
        if (!memchr(head + at, 0, vk_min(store->count - at, VK_SYMBOL_BYTES)))
            return false;
        sketch->symbols[value] = (const char *)head + at;
        at += strlen(sketch->symbols[value]) + 1;
    }
    return at == store->count && are_below(sketch->marks, area, VK_MARKS) &&
           are_below(sketch->cells, cell_count, size + 1);
}
