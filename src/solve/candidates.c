#include "solve/candidates.h"

#include <stdlib.h>
#include <string.h>

bool vk_init_candidates(vk_candidates *candidates, const validoku_rules *rules) {
    size_t size = rules->size, cells = vk_cell_count(rules);
    *candidates = (vk_candidates){.rules = rules,
                                  .seats = calloc(cells, sizeof(vk_seats)),
                                  .values = malloc(cells * sizeof(uint64_t)),
                                  .places = malloc(rules->unit_count * size * sizeof(uint64_t)),
                                  .trail = malloc(cells * size * sizeof(vk_candidate))};
    if (!candidates->seats || !candidates->values || !candidates->places || !candidates->trail)
        return false;
    for (unsigned unit = 0; unit < rules->unit_count; unit++)
        for (unsigned position = 0; position < size; position++) {
            vk_seats *seats = candidates->seats + rules->units[unit].cells[position];
            seats->units[seats->count] = (uint16_t)unit;
            seats->positions[seats->count++] = (uint8_t)position;
        }
    return true;
}

void vk_free_candidates(vk_candidates *candidates) {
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

static void remove_one(vk_candidates *candidates, unsigned cell, unsigned value) {
    toggle(candidates, cell, value);
    candidates->trail[candidates->removed++] = (vk_candidate){(uint16_t)cell, (uint8_t)value};
}

static void remove_other_values(vk_candidates *candidates, unsigned cell, unsigned value) {
    for (uint64_t others = candidates->values[cell] & ~vk_bit(value); others; others &= others - 1)
        remove_one(candidates, cell, vk_lowest_bit(others));
}

/* A naked single leaves the other cells of its units. */
static bool settle_cell(vk_candidates *candidates, unsigned cell) {
    uint64_t values = candidates->values[cell];
    if (!values || vk_has_several(values))
        return values != 0;
    unsigned value = vk_lowest_bit(values);
    const vk_seats *seats = candidates->seats + cell;
    for (unsigned i = 0; i < seats->count; i++) {
        const uint16_t *cells = candidates->rules->units[seats->units[i]].cells;
        uint64_t others = *places_of(candidates, seats->units[i], value) & ~vk_bit(seats->positions[i]);
        for (; others; others &= others - 1)
            remove_one(candidates, cells[vk_lowest_bit(others)], value);
    }
    return true;
}

/* A hidden single takes its cell. */
static bool settle_value(vk_candidates *candidates, unsigned unit, unsigned value) {
    uint64_t places = *places_of(candidates, unit, value);
    if (places && !vk_has_several(places))
        remove_other_values(candidates, candidates->rules->units[unit].cells[vk_lowest_bit(places)], value);
    return places != 0;
}

/* The trail is also the queue of removals whose effects are still to be seen. */
static bool propagate(vk_candidates *candidates, size_t next) {
    for (; next < candidates->removed; next++) {
        vk_candidate gone = candidates->trail[next];
        const vk_seats *seats = candidates->seats + gone.cell;
        if (!settle_cell(candidates, gone.cell))
            return false;
        for (unsigned i = 0; i < seats->count; i++)
            if (!settle_value(candidates, seats->units[i], gone.value))
                return false;
    }
    return true;
}

static void mark_candidates(vk_candidates *candidates, const uint8_t *board) {
    const validoku_rules *rules = candidates->rules;
    size_t size = rules->size, cell_count = vk_cell_count(rules);
    uint64_t *values = candidates->values;
    for (size_t cell = 0; cell < cell_count; cell++)
        values[cell] = UINT64_MAX >> (64 - size);
    for (const vk_unit *unit = rules->units; unit < rules->units + rules->unit_count; unit++) {
        uint64_t taken = 0;
        for (size_t i = 0; i < size; i++)
            taken |= board[unit->cells[i]] ? vk_bit(board[unit->cells[i]] - 1U) : 0;
        for (size_t i = 0; i < size; i++)
            values[unit->cells[i]] &= ~taken;
    }
    memset(candidates->places, 0, rules->unit_count * size * sizeof *candidates->places);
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
        if (!valid_board[cell] && !settle_cell(candidates, cell))
            return false;
    for (unsigned unit = 0; unit < rules->unit_count; unit++)
        for (unsigned value = 0; value < rules->size; value++)
            if (!settle_value(candidates, unit, value))
                return false;
    return propagate(candidates, 0);
}

bool vk_place(vk_candidates *candidates, vk_candidate candidate) {
    size_t first = candidates->removed;
    remove_other_values(candidates, candidate.cell, candidate.value);
    return propagate(candidates, first);
}

bool vk_rule_out(vk_candidates *candidates, vk_candidate candidate) {
    remove_one(candidates, candidate.cell, candidate.value);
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

bool vk_choose_guess(const vk_candidates *candidates, const uint8_t *guide, vk_candidate *guess) {
    const validoku_rules *rules = candidates->rules;
    size_t cell_count = vk_cell_count(rules), list_count = (size_t)rules->unit_count * rules->size;
    unsigned fewest = rules->size + 1;
    size_t cell = find_sparsest(candidates->values, cell_count, &fewest);
    if (cell == cell_count)
        return false;
    size_t list = find_sparsest(candidates->places, list_count, &fewest);
    if (list == list_count) {
        uint64_t values = candidates->values[cell];
        uint64_t guided = guide[cell] ? values & vk_bit(guide[cell] - 1U) : 0;
        *guess = (vk_candidate){(uint16_t)cell, (uint8_t)vk_lowest_bit(guided ? guided : values)};
        return true;
    }
    const uint16_t *cells = rules->units[list / rules->size].cells;
    uint64_t places = candidates->places[list];
    *guess = (vk_candidate){cells[vk_lowest_bit(places)], (uint8_t)(list % rules->size)};
    for (; places; places &= places - 1)
        if (guide[cells[vk_lowest_bit(places)]] == guess->value + 1)
            guess->cell = cells[vk_lowest_bit(places)];
    return true;
}
