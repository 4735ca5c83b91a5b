/* Where and why a board is not valid. */
#include "rules/rules.h"

#include <string.h>

enum { SMALL_SIZE = 16 };

/* Most units of a failing board are sound, so a quick test clears them first. It has no branch on a cell, and
 * may raise a false alarm only above SMALL_SIZE, as it folds the values onto 64 bits. */
static uint64_t folded_bit(uint8_t value) {
    return (uint64_t)(value != 0) << value % 64;
}

static bool may_repeat(const vk_unit *unit, unsigned size, const uint8_t *cells) {
    uint64_t seen = 0, twice = 0;
    for (unsigned i = 0; i < size; i++) {
        uint64_t bit = folded_bit(cells[unit->cells[i]]);
        twice |= seen & bit;
        seen |= bit;
    }
    return twice != 0;
}

static size_t visit_unit(const vk_unit *unit, unsigned size, const uint8_t *cells,
                         validoku_conflict_visitor *visit, void *context) {
    uint8_t counts[VALIDOKU_MAX_SIZE + 1] = {0};
    for (unsigned i = 0; i < size; i++)
        counts[cells[unit->cells[i]]]++;

    size_t found = 0;
    for (unsigned value = 1; value <= size; value++) {
        if (counts[value] < 2)
            continue;
        found++;
        if (!visit)
            continue;
        uint16_t places[VALIDOKU_MAX_SIZE];
        validoku_conflict conflict = {unit->kind, unit->number, value, 0, places};
        for (unsigned i = 0; i < size; i++) {
            places[conflict.cell_count] = unit->cells[i];
            conflict.cell_count += cells[unit->cells[i]] == value;
        }
        visit(&conflict, context);
    }
    return found;
}

size_t validoku_conflicts(const validoku_rules *rules, const uint8_t *cells, validoku_conflict_visitor *visit,
                          void *context) {
    rules = vk_rules_or_classic(rules);
    size_t found = 0;
    for (const vk_unit *unit = rules->units; unit < rules->units + rules->unit_count; unit++)
        if (may_repeat(unit, rules->size, cells))
            found += visit_unit(unit, rules->size, cells, visit, context);
    return found;
}
