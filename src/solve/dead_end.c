/* The reasons for no solution that a person can see on the board, with no step in between. */
#include "rules/rules.h"
#include "validoku/solve.h"

/* A bit for each value, from 0. It has room for any side, as this needs no search. */
typedef struct value_set {
    uint64_t words[(VALIDOKU_MAX_SIZE + 64) / 64];
} value_set;

static void add_value(value_set *set, unsigned value) {
    set->words[value / 64] |= UINT64_C(1) << value % 64;
}

static bool has_value(const value_set *set, unsigned value) {
    return set->words[value / 64] >> value % 64 & 1;
}

static bool find_blank(const validoku_rules *rules, const uint8_t *cells, validoku_dead_end *dead_end) {
    uint8_t values[VALIDOKU_MAX_SIZE];
    for (unsigned cell = 0; cell < vk_cell_count(rules); cell++)
        if (!cells[cell] &&
            !validoku_candidates(rules, cells, cell / rules->size, cell % rules->size, values)) {
            *dead_end = (validoku_dead_end){.cell = cell};
            return true;
        }
    return false;
}

/* Returns the lowest value that the unit neither holds nor has a place for, or 0. */
static unsigned find_homeless_value(const validoku_rules *rules, const uint8_t *cells, const vk_unit *unit) {
    value_set housed = {{0}};
    uint8_t values[VALIDOKU_MAX_SIZE];
    for (unsigned i = 0; i < rules->size; i++) {
        unsigned cell = unit->cells[i];
        add_value(&housed, cells[cell]);
        unsigned count =
            cells[cell] ? 0
                        : validoku_candidates(rules, cells, cell / rules->size, cell % rules->size, values);
        while (count)
            add_value(&housed, values[--count]);
    }
    for (unsigned value = 1; value <= rules->size; value++)
        if (!has_value(&housed, value))
            return value;
    return 0;
}

bool validoku_find_dead_end(const validoku_rules *rules, const uint8_t *cells, validoku_dead_end *dead_end) {
    rules = vk_rules_or_classic(rules);
    if (find_blank(rules, cells, dead_end))
        return true;
    for (const vk_unit *unit = rules->units; unit < rules->units + rules->unit_count; unit++) {
        unsigned value = find_homeless_value(rules, cells, unit);
        if (value) {
            *dead_end = (validoku_dead_end){.value = value, .unit = unit->kind, .number = unit->number};
            return true;
        }
    }
    return false;
}
