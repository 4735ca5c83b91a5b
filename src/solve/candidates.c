#include "solve/network.h"

#include <stdlib.h>
#include <string.h>

static void list_unit(vk_candidates *candidates, vk_unit unit) {
    size_t size = candidates->rules->size;
    for (size_t position = 0; position < size; position++)
        if (candidates->seats[unit.cells[position]].count == VK_MOST_UNITS_OF_CELL)
            return;
    for (size_t position = 0; position < size; position++) {
        vk_seats *seats = candidates->seats + unit.cells[position];
        seats->units[seats->count] = (uint16_t)candidates->unit_count;
        seats->positions[seats->count++] = (uint8_t)position;
    }
    candidates->units[candidates->unit_count++] = unit;
}

bool vk_init_candidates(vk_candidates *candidates, const validoku_rules *rules) {
    size_t size = rules->size, cells = vk_cell_count(rules), units = VK_MOST_UNITS_OF_CELL * size;
    *candidates = (vk_candidates){.rules = rules,
                                  .units = malloc(units * sizeof(vk_unit)),
                                  .seats = calloc(cells, sizeof(vk_seats)),
                                  .values = malloc(cells * sizeof(uint64_t)),
                                  .places = malloc(units * size * sizeof(uint64_t)),
                                  .trail = malloc(cells * size * sizeof(vk_candidate))};
    if (!candidates->units || !candidates->seats || !candidates->values || !candidates->places ||
        !candidates->trail)
        return false;
    for (unsigned unit = 0; unit < rules->unit_count; unit++)
        list_unit(candidates, rules->units[unit]);
    for (size_t i = 0; i < rules->constraint_count; i++)
        if (rules->constraints[i].kind->is_distinct && rules->constraints[i].rule.cell_count == size)
            list_unit(candidates, (vk_unit){.cells = rules->constraints[i].order});
    return !rules->constraint_count || vk_add_network(candidates);
}

void vk_free_candidates(vk_candidates *candidates) {
    vk_free_network(candidates->network);
    free(candidates->units);
    free(candidates->seats);
    free(candidates->values);
    free(candidates->places);
    free(candidates->trail);
}

static uint64_t *places_of(const vk_candidates *candidates, size_t unit, unsigned value) {
    return candidates->places + unit * candidates->rules->size + value;
}

static void toggle(vk_candidates *candidates, unsigned cell, unsigned value) {
    const vk_seats *seats = candidates->seats + cell;
    candidates->values[cell] ^= vk_bit(value);
    for (unsigned i = 0; i < seats->count; i++)
        *places_of(candidates, seats->units[i], value) ^= vk_bit(seats->positions[i]);
}

void vk_remove_values(vk_candidates *candidates, unsigned cell, uint64_t values) {
    for (; values; values &= values - 1) {
        toggle(candidates, cell, vk_lowest_bit(values));
        candidates->trail[candidates->removed++] =
            (vk_candidate){(uint16_t)cell, (uint8_t)vk_lowest_bit(values)};
    }
    if (candidates->network)
        vk_queue_checks(candidates->network, cell);
}

/* A naked single leaves the other cells of its units. */
static bool settle_cell(vk_candidates *candidates, unsigned cell) {
    uint64_t values = candidates->values[cell];
    if (!values || vk_has_several(values))
        return values != 0;
    unsigned value = vk_lowest_bit(values);
    const vk_seats *seats = candidates->seats + cell;
    for (unsigned i = 0; i < seats->count; i++) {
        const uint16_t *cells = candidates->units[seats->units[i]].cells;
        uint64_t others = *places_of(candidates, seats->units[i], value) & ~vk_bit(seats->positions[i]);
        for (; others; others &= others - 1)
            vk_remove_values(candidates, cells[vk_lowest_bit(others)], values);
    }
    const vk_network *network = candidates->network;
    for (size_t word = 0; network && word < network->words; word++)
        for (uint64_t others = network->also_seen[cell * network->words + word]; others; others &= others - 1)
            vk_keep_values(candidates, (unsigned)word * 64 + vk_lowest_bit(others), ~values);
    return true;
}

static bool has_at_most_three(uint64_t bits) {
    bits &= bits - 1;
    return !vk_has_several(bits & (bits - 1));
}

/* A hidden single takes its cell. Where guesses are dear, a value with few places leaves the cells that see
 * them all. */
static bool settle_value(vk_candidates *candidates, unsigned unit, unsigned value) {
    uint64_t places = *places_of(candidates, unit, value);
    if (places && !vk_has_several(places))
        vk_keep_values(candidates, candidates->units[unit].cells[vk_lowest_bit(places)], vk_bit(value));
    else if (candidates->network && has_at_most_three(places))
        return vk_confine_value(candidates, candidates->units[unit].cells, places, value);
    return places != 0;
}

/* The trail is also the queue of removals whose effects are still to be seen. */
static bool follow_removals(vk_candidates *candidates, size_t *next) {
    for (; *next < candidates->removed; ++*next) {
        vk_candidate gone = candidates->trail[*next];
        const vk_seats *seats = candidates->seats + gone.cell;
        if (!settle_cell(candidates, gone.cell))
            return false;
        for (unsigned i = 0; i < seats->count; i++)
            if (!settle_value(candidates, seats->units[i], gone.value))
                return false;
    }
    return true;
}

/* An automaton costs more than a single, so it runs only when no single is left. */
static bool propagate(vk_candidates *candidates, size_t next) {
    vk_network *network = candidates->network;
    bool is_open = follow_removals(candidates, &next);
    while (is_open && network && network->queue_length)
        is_open = vk_run_check(candidates) && follow_removals(candidates, &next);
    if (!is_open && network) {
        vk_drop_queue(network);
        if (next < candidates->removed)
            network->failures[candidates->trail[next].cell]++;
    }
    return is_open;
}

static void mark_candidates(vk_candidates *candidates, const uint8_t *board) {
    const validoku_rules *rules = candidates->rules;
    size_t size = rules->size, cell_count = vk_cell_count(rules);
    uint64_t *values = candidates->values;
    for (size_t cell = 0; cell < cell_count; cell++)
        values[cell] = UINT64_MAX >> (64 - size);
    for (const vk_unit *unit = candidates->units; unit < candidates->units + candidates->unit_count; unit++) {
        uint64_t taken = 0;
        for (size_t i = 0; i < size; i++)
            taken |= board[unit->cells[i]] ? vk_bit(board[unit->cells[i]] - 1U) : 0;
        for (size_t i = 0; i < size; i++)
            values[unit->cells[i]] &= ~taken;
    }
    memset(candidates->places, 0, candidates->unit_count * size * sizeof *candidates->places);
    for (unsigned cell = 0; cell < cell_count; cell++) {
        uint64_t left = board[cell] ? vk_bit(board[cell] - 1U) : values[cell];
        for (values[cell] = 0; left; left &= left - 1)
            toggle(candidates, cell, vk_lowest_bit(left));
    }
}

bool vk_load_clues(vk_candidates *candidates, const uint8_t *valid_board) {
    const validoku_rules *rules = candidates->rules;
    mark_candidates(candidates, valid_board);
    candidates->removed = 0;
    for (unsigned cell = 0; cell < vk_cell_count(rules); cell++)
        if ((!valid_board[cell] || candidates->network) && !settle_cell(candidates, cell))
            return false;
    for (unsigned unit = 0; unit < candidates->unit_count; unit++)
        for (unsigned value = 0; value < rules->size; value++)
            if (!settle_value(candidates, unit, value))
                return false;
    return propagate(candidates, 0);
}

bool vk_place(vk_candidates *candidates, vk_candidate candidate) {
    size_t first = candidates->removed;
    vk_keep_values(candidates, candidate.cell, vk_bit(candidate.value));
    return propagate(candidates, first);
}

bool vk_rule_out(vk_candidates *candidates, vk_candidate candidate) {
    vk_remove_values(candidates, candidate.cell, vk_bit(candidate.value));
    return propagate(candidates, candidates->removed - 1);
}

void vk_restore(vk_candidates *candidates, size_t removed) {
    while (candidates->removed > removed) {
        vk_candidate back = candidates->trail[--candidates->removed];
        toggle(candidates, back.cell, back.value);
    }
}

/* Returns the first word with the fewest bits, if they are several and fewer than `fewest`; else `count`. */
static size_t find_sparsest(const uint64_t *words, size_t count, unsigned *fewest) {
    size_t best = count;
    for (size_t i = 0; i < count && *fewest != 2; i++) {
        if (!vk_has_several(words[i]))
            continue;
        unsigned bits = (unsigned)__builtin_popcountll(words[i]);
        if (bits < *fewest) {
            *fewest = bits;
            best = i;
        }
    }
    return best;
}

/* The open cell that has been part of the most dead ends for each of its values; or else the count of cells.
 */
static size_t find_most_failing(const vk_candidates *candidates) {
    const vk_network *network = candidates->network;
    size_t cell_count = vk_cell_count(candidates->rules), best = cell_count;
    uint64_t best_weight = 0, best_count = 1;
    for (size_t cell = 0; cell < cell_count; cell++) {
        uint64_t count = (uint64_t)__builtin_popcountll(candidates->values[cell]);

        uint64_t weight = (uint64_t)network->failures[cell] + 1 + network->first_check[cell + 1] -
                          network->first_check[cell];
        if (count > 1 && weight * best_count > best_weight * count) {
            best = cell;
            best_weight = weight;
            best_count = count;
        }
    }
    return best;
}

bool vk_choose_guess(const vk_candidates *candidates, const uint8_t *guide, vk_candidate *guess) {
    const validoku_rules *rules = candidates->rules;
    size_t cell_count = vk_cell_count(rules), list_count = (size_t)candidates->unit_count * rules->size;
    unsigned fewest = candidates->network ? 2 : rules->size + 1;
    size_t cell = candidates->network ? find_most_failing(candidates)
                                      : find_sparsest(candidates->values, cell_count, &fewest);
    if (cell == cell_count)
        return false;
    size_t list = find_sparsest(candidates->places, list_count, &fewest);
    if (list == list_count) {
        uint64_t values = candidates->values[cell];
        uint64_t guided = guide[cell] ? values & vk_bit(guide[cell] - 1U) : 0;
        *guess = (vk_candidate){(uint16_t)cell, (uint8_t)vk_lowest_bit(guided ? guided : values)};
        return true;
    }
    const uint16_t *cells = candidates->units[list / rules->size].cells;
    uint64_t places = candidates->places[list];
    *guess = (vk_candidate){cells[vk_lowest_bit(places)], (uint8_t)(list % rules->size)};
    for (; places; places &= places - 1)
        if (guide[cells[vk_lowest_bit(places)]] == guess->value + 1)
            guess->cell = cells[vk_lowest_bit(places)];
    return true;
}
