/* Checks that follow from the rules. They cost more to make than an easy puzzle does to solve. */
#include "solve/network.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SIDE = 16, MOST_SUMMED = 6, MOST_WORK = 1 << 15 };

typedef struct deduction {
    const validoku_rules *rules;
    vk_network *network;
    vk_unroller unroller;
    const vk_constraint *cage_of[LARGEST_SIDE * LARGEST_SIDE]; /* cages that do not overlap */
} deduction;

/* ---- Cells that see each other differ ---- */

typedef struct refinement {
    const vk_automaton *base;
    bool starts_run[VK_LONGEST_AUTOMATON + 1]; /* of cells that all see each other */
} refinement;

/* The values of the run so far stand above the state of the base. */
static bool step_refined(const vk_setting *setting, uint64_t *state, unsigned position, unsigned value) {
    const refinement *r = setting->context;
    uint64_t used = *state / VK_MOST_STATES, base = position ? *state % VK_MOST_STATES : r->base->start;
    base = r->base->next[base * setting->size + value - 1];
    *state = base + (r->starts_run[position + 1] ? 0 : (used | vk_bit(value - 1)) * VK_MOST_STATES);
    return base && !(used & vk_bit(value - 1));
}

/* Returns the same automaton if no cells in a row see each other, or if the new one would be large. */
static const vk_automaton *refined(deduction *d, const vk_automaton *base, const uint16_t *cells) {
    refinement r = {.base = base};
    bool has_run = false;
    for (size_t i = 1, start = 0; i < base->length; i++) {
        for (size_t k = start; k < i; k++)
            r.starts_run[i] |= !vk_sees(d->network, cells[k], cells[i]);
        start = r.starts_run[i] ? i : start;
        has_run |= !r.starts_run[i];
    }
    d->unroller.work_left = MOST_WORK;
    const vk_automaton *better =
        has_run ? vk_unroll(&d->unroller, step_refined,
                            &(vk_setting){base->size, base->length, .context = &r}, &d->network->memory)
                : NULL;
    return better ? better : base;
}

/* ---- Whole units have a known sum ---- */

static bool is_known(const vk_network *network, const uint16_t *cells, size_t count) {
    for (size_t i = network->stated_count; i < network->checks.count; i++)
        if (network->checks.items[i].automaton->length == count &&
            !memcmp(network->checks.items[i].cells, cells, count * sizeof *cells))
            return true;
    return false;
}

/* Puts cells that see each other in a row. */
static void sort_into_runs(const vk_network *network, uint16_t *cells, size_t count) {
    for (size_t end = 1, start = 0; end < count; end++) {
        size_t next = end;
        for (size_t k = start; next < count && k < end;)
            k = vk_sees(network, cells[k], cells[next]) ? k + 1 : (next++, start);
        start = next < count ? start : end;
        uint16_t cell = cells[next < count ? next : end];
        cells[next < count ? next : end] = cells[end];
        cells[end] = cell;
    }
}

/* The first value is the sum, and the second how many cells are added. The others are subtracted. */
static bool step_balance(const vk_setting *setting, uint64_t *state, unsigned position, unsigned value) {
    *state += position < setting->values[1] ? value : 0 - (uint64_t)value;
    return position + 1 < setting->length || (unsigned)*state == setting->values[0];
}

static void add_sum(deduction *d, const int8_t *signs, unsigned sum) {
    uint16_t found[LARGEST_SIDE * LARGEST_SIDE];
    unsigned count = 0, values[2] = {sum, 0};
    for (int sign = 1; sign >= -1; sign -= 2) {
        values[1] = count;
        for (size_t cell = 0; cell < vk_cell_count(d->rules); cell++)
            if (signs[cell] == sign)
                found[count++] = (uint16_t)cell;
        if (count > MOST_SUMMED)
            return;
        sort_into_runs(d->network, found + values[1], count - values[1]);
    }
    if (!count || is_known(d->network, found, count))
        return;
    const uint16_t *cells = (const void *)vk_arena_copy(&d->network->memory, found, count * sizeof *found);
    d->unroller.work_left = MOST_WORK;
    const vk_automaton *plain =
        vk_unroll(&d->unroller, step_balance, &(vk_setting){d->rules->size, count, values, 2, NULL},
                  &d->network->memory);
    if (plain && !vk_memory_is_short())
        vk_add_check(d->network, refined(d, plain, cells), cells);
}

/* Takes away from some units each cage that lies in them whole, or with more than so many halves of its
 * cells. What is left of the units, less what sticks out of those cages, has a known sum. */
static void add_sum_without_cages(deduction *d, const vk_unit *const *units, size_t count, size_t halves) {
    size_t size = d->rules->size;
    int8_t signs[LARGEST_SIDE * LARGEST_SIDE] = {0};
    unsigned whole = (unsigned)(count * size * (size + 1) / 2), sum = whole;
    for (size_t i = 0; i < count * size; i++)
        signs[units[i / size]->cells[i % size]] = 1;
    for (size_t cell = 0; cell < size * size; cell++) {
        const vk_constraint *cage = d->cage_of[cell];
        size_t inside = 0, cells = cage && cage->order[0] == cell ? cage->rule.cell_count : 0;
        for (size_t i = 0; i < cells; i++)
            inside += (size_t)signs[cage->order[i]];
        if (!inside || (inside < cells && 2 * inside <= cells * halves))
            continue;
        for (size_t i = 0; i < cells; i++)
            signs[cage->order[i]]--;
        sum -= *cage->rule.values;
    }
    if (sum != whole)
        add_sum(d, signs, sum);
}

static void add_sums_of(deduction *d, const vk_unit *const *units, size_t count) {
    for (size_t halves = 0; halves <= 2; halves++)
        add_sum_without_cages(d, units, count, halves);
}

static void choose_cages(deduction *d) {
    size_t covered = 0;
    const validoku_rules *rules = d->rules;
    for (const vk_constraint *c = rules->constraints; c < rules->constraints + rules->constraint_count; c++) {
        bool is_free = c->kind->is_sum && c->automaton;
        for (size_t i = 0; i < c->rule.cell_count; i++)
            is_free &= !d->cage_of[c->order[i]];
        for (size_t i = 0; is_free && i < c->rule.cell_count; i++)
            d->cage_of[c->order[i]] = c;
        covered += is_free ? c->rule.cell_count : 0;
    }
    d->network->is_mostly_sums = 3 * covered > 2 * vk_cell_count(rules);
}

/* For each run of rows or of columns, each other unit, and each two boxes. */
static void add_sums(deduction *d) {
    const validoku_rules *rules = d->rules;
    const vk_unit *some[LARGEST_SIDE], *end = rules->units + rules->unit_count;
    for (const vk_unit *first = rules->units; first < end; first++) {
        bool is_box = first->kind == VALIDOKU_BOX || first->kind == VALIDOKU_REGION;
        some[0] = first;
        add_sums_of(d, some, 1);
        for (const vk_unit *last = first + 1;
             last < end && last->kind == first->kind && (is_box || first->kind < VALIDOKU_BOX); last++) {
            size_t count = is_box ? 2 : (size_t)(last - first) + 1;
            some[count - 1] = last;
            add_sums_of(d, some, count);
        }
    }
}

bool vk_add_implied_checks(vk_candidates *candidates) {
    const validoku_rules *rules = candidates->rules;
    vk_network *network = candidates->network;
    if (!VK_HAS_READERS || network->has_implied || rules->size > LARGEST_SIDE)
        return true;
    deduction d = {.rules = rules, .network = network};
    network->has_implied = true;
    choose_cages(&d);
    add_sums(&d);
    for (const vk_constraint *c = rules->constraints; c < rules->constraints + rules->constraint_count; c++) {
        const vk_automaton *better = c->automaton && !c->kind->is_distinct && c->rule.cell_count > 2
                                         ? refined(&d, c->automaton, c->order)
                                         : c->automaton;
        if (better != c->automaton)
            vk_add_check(network, better, c->order);
    }
    vk_free_unroller(&d.unroller);
    return !vk_memory_is_short() && vk_index_checks(network, vk_cell_count(rules));
}
