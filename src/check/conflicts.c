/* Where and why a board is not valid. */
#include "check/tallies.h"

typedef struct conflict_search {
    const validoku_rules *rules;
    const uint8_t *cells;
    validoku_conflict_visitor *visit;
    void *context;
    size_t found;
} conflict_search;

static void note_conflict(conflict_search *search, const vk_unit *unit, unsigned value) {
    search->found++;
    if (!search->visit)
        return;
    uint16_t places[VALIDOKU_MAX_SIZE];
    unsigned count = 0;
    for (unsigned i = 0; i < search->rules->size; i++) {
        places[count] = unit->cells[i];
        count += search->cells[unit->cells[i]] == value;
    }
    search->visit(&(validoku_conflict){unit->kind, unit->number, value, count, places}, search->context);
}

/* Most units of a failing board are sound, so a quick test clears them first. It has no branch on a cell. As
 * it folds the values onto 64 bits, it may raise a false alarm. */
static bool may_repeat(const vk_unit *unit, unsigned size, const uint8_t *cells) {
    uint64_t seen = 0, twice = 0;
    for (unsigned i = 0; i < size; i++) {
        uint8_t value = cells[unit->cells[i]];
        uint64_t bit = (uint64_t)(value != 0) << value % 64;
        twice |= seen & bit;
        seen |= bit;
    }
    return twice != 0;
}

static void search_unit(conflict_search *search, const vk_unit *unit) {
    unsigned size = search->rules->size;
    if (!may_repeat(unit, size, search->cells))
        return;
    uint8_t counts[VALIDOKU_MAX_SIZE + 1] = {0};
    for (unsigned i = 0; i < size; i++)
        counts[search->cells[unit->cells[i]]]++;
    for (unsigned value = 1; value <= size; value++)
        if (counts[value] > 1)
            note_conflict(search, unit, value);
}

/* Which units and values repeat is as good as random, so both are found in masks and not by branches. */
static void search_classic(conflict_search *search) {
    uint64_t sums[VK_CLASSIC_UNITS], units = 0;
    vk_tally_units(search->rules->numbers, search->cells, sums);
    for (size_t unit = 0; !search->visit && unit < VK_CLASSIC_UNITS; unit++) {
        const uint64_t ones = UINT64_C(0x111111111); /* the product adds them up in its ninth counter */
        uint64_t repeats = (sums[unit] >> 1 | sums[unit] >> 2 | sums[unit] >> 3) & ones;
        search->found += repeats * ones >> 32 & 0xF;
    }
    if (!search->visit)
        return;
    VK_UNROLL
    for (size_t unit = 0; unit < VK_CLASSIC_UNITS; unit++)
        units |= (uint64_t)((sums[unit] & VK_TALLY_REPEATS) != 0) << unit;
    for (; units; units &= units - 1) {
        unsigned unit = vk_lowest_bit(units);
        for (uint64_t repeats = sums[unit] & VK_TALLY_REPEATS; repeats;) {
            unsigned counter = vk_lowest_bit(repeats) / 4;
            note_conflict(search, &search->rules->units[unit], counter + 1);
            repeats &= ~(UINT64_C(0xF) << 4 * counter);
        }
    }
}

size_t validoku_conflicts(const validoku_rules *rules, const uint8_t *cells, validoku_conflict_visitor *visit,
                          void *context) {
    conflict_search search = {vk_rules_or_classic(rules), cells, visit, context, 0};
    if (search.rules->classic && !VK_IS_BUILT_SMALL)
        search_classic(&search);
    else
        for (unsigned unit = 0; unit < search.rules->unit_count; unit++)
            search_unit(&search, &search.rules->units[unit]);
    return search.found;
}
