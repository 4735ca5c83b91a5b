/* What may go in one cell. */
#include "check/check.h"

static bool unit_has_cell(const vk_unit *unit, unsigned size, unsigned cell) {
    for (unsigned i = 0; i < size && unit->cells[i] <= cell; i++)
        if (unit->cells[i] == cell)
            return true;
    return false;
}

/* Marks the values of the other cells in this cell's units, and those that other rules forbid. */
static void mark_taken(const validoku_rules *rules, const uint8_t *cells, unsigned cell, bool *taken) {
    for (const vk_unit *unit = rules->units; unit < rules->units + rules->unit_count; unit++) {
        if (!unit_has_cell(unit, rules->size, cell))
            continue;
        for (unsigned i = 0; i < rules->size; i++)
            if (unit->cells[i] != cell)
                taken[cells[unit->cells[i]]] = true;
    }
    vk_mark_forbidden(rules, cells, cell, taken);
}

bool validoku_can_place(const validoku_rules *rules, const uint8_t *cells, unsigned row, unsigned column,
                        unsigned value) {
    rules = vk_rules_or_classic(rules);
    if (row >= rules->size || column >= rules->size || value < 1 || value > rules->size)
        return false;
    bool taken[VALIDOKU_MAX_SIZE + 1] = {false};
    mark_taken(rules, cells, row * rules->size + column, taken);
    return !taken[value];
}

unsigned validoku_candidates(const validoku_rules *rules, const uint8_t *cells, unsigned row, unsigned column,
                             uint8_t *values) {
    rules = vk_rules_or_classic(rules);
    if (row >= rules->size || column >= rules->size)
        return 0;
    bool taken[VALIDOKU_MAX_SIZE + 1] = {false};
    mark_taken(rules, cells, row * rules->size + column, taken);
    unsigned count = 0;
    for (unsigned value = 1; value <= rules->size; value++)
        if (!taken[value])
            values[count++] = (uint8_t)value;
    return count;
}
