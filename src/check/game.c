/* What may go in one cell. */
#include "check/check.h"

static bool unit_has_cell(const vk_unit *unit, unsigned size, unsigned cell) {
    for (unsigned i = 0; i < size && unit->cells[i] <= cell; i++)
        if (unit->cells[i] == cell)
            return true;
    return false;
}

static void mark_unit(const vk_unit *unit, unsigned size, const uint8_t *cells, unsigned cell, bool *taken) {
    for (const uint16_t *other = unit->cells, *end = other + size; other < end; other++)
        taken[*other == cell ? 0 : cells[*other]] = true;
}

/* Marks the values of the other cells in this cell's units, and those that other rules forbid. */
static void mark_taken(const validoku_rules *rules, const uint8_t *cells, unsigned row, unsigned column,
                       bool *taken) {
    unsigned size = rules->size, cell = row * size + column;
    mark_unit(&rules->units[row], size, cells, cell, taken);
    mark_unit(&rules->units[size + column], size, cells, cell, taken);
    for (unsigned i = 2 * size; i < rules->unit_count; i++) {
        bool is_box = rules->units[i].kind == VALIDOKU_BOX;
        const vk_unit *unit = &rules->units[is_box ? i + rules->box_of[cell] : i];
        if (is_box || unit_has_cell(unit, size, cell))
            mark_unit(unit, size, cells, cell, taken);
        i += is_box ? size - 1 : 0;
    }
    if (rules->constraint_count)
        vk_mark_forbidden(rules, cells, cell, taken);
}

bool validoku_can_place(const validoku_rules *rules, const uint8_t *cells, unsigned row, unsigned column,
                        unsigned value) {
    rules = vk_rules_or_classic(rules);
    if (row >= rules->size || column >= rules->size || value < 1 || value > rules->size)
        return false;
    bool taken[VALIDOKU_MAX_SIZE + 1] = {false};
    mark_taken(rules, cells, row, column, taken);
    return !taken[value];
}

unsigned validoku_candidates(const validoku_rules *rules, const uint8_t *cells, unsigned row, unsigned column,
                             uint8_t *values) {
    rules = vk_rules_or_classic(rules);
    if (row >= rules->size || column >= rules->size)
        return 0;
    bool taken[VALIDOKU_MAX_SIZE + 1] = {false};
    mark_taken(rules, cells, row, column, taken);
    unsigned count = 0;
    for (unsigned value = 1; value <= rules->size; value++) {
        values[count] = (uint8_t)value; /* with no branch, as none could be predicted */
        count += !taken[value];
    }
    return count;
}
