#include "solve/network.h"

#include <stdlib.h>
#include <string.h>

/* ---- Setting up ---- */

static void add_group(vk_network *network, uint64_t *sets, const uint16_t *cells, size_t count) {
    uint64_t group[VK_LARGEST_AUTOMATON_SIDE];
    memset(group, 0, network->words * sizeof *group);
    for (size_t i = 0; i < count; i++)
        group[cells[i] / 64] |= vk_bit(cells[i] % 64);
    for (size_t i = 0; i < count; i++) {
        uint64_t *own = sets + cells[i] * network->words;
        for (size_t word = 0; word < network->words; word++)
            own[word] |= group[word];
        own[cells[i] / 64] &= ~vk_bit(cells[i] % 64);
    }
}

bool vk_add_check(vk_network *network, const vk_automaton *automaton, const uint16_t *cells) {
    bool has_cell_twice = false;
    for (size_t i = 0; i < automaton->length; i++)
        for (size_t k = 0; k < i; k++)
            has_cell_twice |= cells[i] == cells[k];
    VK_APPEND(&network->checks, (vk_check){automaton, cells, has_cell_twice, false});
    return !vk_memory_is_short();
}

bool vk_index_checks(vk_network *network, size_t cell_count) {
    const vk_check *checks = network->checks.items;
    size_t count = network->checks.count, total = 0;
    for (size_t i = 0; i < count; i++)
        total += checks[i].automaton->length;
    uint32_t *first = network->first_check =
        vk_arena_take(&network->memory, (cell_count + 1 + total + count) * sizeof *first);
    if (!first)
        return false;
    network->checks_of_cells = first + cell_count + 1;
    network->queue = network->checks_of_cells + total;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < checks[i].automaton->length; k++)
            first[checks[i].cells[k]]++;
    for (size_t cell = 0; cell < cell_count; cell++)
        first[cell + 1] += first[cell];
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < checks[i].automaton->length; k++)
            network->checks_of_cells[--first[checks[i].cells[k]]] = (uint32_t)i;
    return true;
}

bool vk_add_network(vk_candidates *candidates) {
    const validoku_rules *rules = candidates->rules;
    size_t cell_count = vk_cell_count(rules), words = (cell_count + 63) / 64;
    vk_network *network = candidates->network = vk_allocate(sizeof *network);
    uint64_t *sets = network
                         ? vk_arena_take_aligned(&network->memory,
                                                 (2 * words + 1) * cell_count * sizeof *sets, sizeof *sets)
                         : NULL;
    if (!sets)
        return false;
    network->words = words;
    network->seen = sets;
    network->also_seen = sets + cell_count * words;
    network->failures = (uint32_t *)(sets + 2 * cell_count * words);
    for (size_t i = 0; i < rules->unit_count; i++)
        add_group(network, network->seen, rules->units[i].cells, rules->size);
    for (const vk_constraint *c = rules->constraints; c < rules->constraints + rules->constraint_count; c++) {
        if (c->kind->is_distinct)
            add_group(network, network->seen, c->order, c->rule.cell_count);
        if (!c->automaton)
            add_group(network, network->also_seen, c->order, c->rule.cell_count);
        else if (!vk_add_check(network, c->automaton, c->order))
            return false;
    }
    network->stated_count = network->checks.count;
    return vk_index_checks(network, cell_count);
}

void vk_free_network(vk_network *network) {
    if (!network)
        return;
    free(network->checks.items);
    vk_arena_empty(&network->memory);
    free(network);
}

/* ---- Running ---- */

void vk_start_network(vk_network *network, size_t cell_count, bool is_thorough) {
    network->queue_start = 0;
    network->queue_length = is_thorough ? network->checks.count : network->stated_count;
    for (size_t i = 0; i < network->checks.count; i++) {
        network->checks.items[i].is_waiting = true;
        network->queue[i] = (uint32_t)i;
    }
    memset(network->failures, 0, cell_count * sizeof *network->failures);
}

static vk_check *take_from_queue(vk_network *network) {
    vk_check *check = &network->checks.items[network->queue[network->queue_start++]];
    network->queue_start = network->queue_start < network->checks.count ? network->queue_start : 0;
    network->queue_length--;
    return check;
}

void vk_drop_queue(vk_network *network) {
    while (network->queue_length)
        take_from_queue(network)->is_waiting = false;
}

bool vk_confine_value(vk_candidates *candidates, const uint16_t *cells, uint64_t positions, unsigned value) {
    const vk_network *network = candidates->network;
    if (!vk_has_several(positions)) {
        if (positions)
            vk_keep_values(candidates, cells[vk_lowest_bit(positions)], vk_bit(value));
        return positions != 0;
    }
    for (size_t word = 0; word < network->words; word++) {
        uint64_t others = UINT64_MAX;
        for (uint64_t left = positions; left; left &= left - 1)
            others &= network->seen[cells[vk_lowest_bit(left)] * network->words + word];
        for (; others; others &= others - 1)
            vk_keep_values(candidates, (unsigned)word * 64 + vk_lowest_bit(others), ~vk_bit(value));
    }
    return true;
}

bool vk_run_check(vk_candidates *candidates) {
    vk_network *network = candidates->network;
    vk_check *check = take_from_queue(network);
    size_t length = check->automaton->length;
    uint64_t values[VK_LONGEST_AUTOMATON], needed, placed = 0;
    for (size_t i = 0; i < length; i++)
        values[i] = candidates->values[check->cells[i]];
    bool has_path = vk_narrow(check->automaton, values, &needed);
    /* Its own removals tell it nothing new, unless it meets a cell twice. */
    check->is_waiting = !check->has_cell_twice;
    for (size_t i = 0; i < length; i++) {
        if (has_path)
            vk_keep_values(candidates, check->cells[i], values[i]);
        network->failures[check->cells[i]] += !has_path;
        placed |= vk_has_several(values[i]) ? 0 : values[i];
    }
    check->is_waiting &= check->has_cell_twice;
    for (needed &= has_path && length <= 64 ? ~placed : 0; needed && has_path; needed &= needed - 1) {
        uint64_t positions = 0;
        for (size_t i = 0; i < length; i++)
            positions |= (candidates->values[check->cells[i]] >> vk_lowest_bit(needed) & 1) << i;
        has_path = vk_confine_value(candidates, check->cells, positions, vk_lowest_bit(needed));
    }
    return has_path;
}
