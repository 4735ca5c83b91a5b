/* What the table solver keeps for the rules beyond units: which automata to run again, and which cells must
 * differ. */
#ifndef VK_SOLVE_NETWORK_H
#define VK_SOLVE_NETWORK_H

#include "solve/candidates.h"

/* An automaton on some cells. */
typedef struct vk_check {
    const vk_automaton *automaton;
    const uint16_t *cells;
    bool has_cell_twice;
    bool is_waiting; /* in the queue, or switched off */
} vk_check;

struct vk_network {
    VK_ARRAY(vk_check) checks;
    size_t stated_count; /* the others are implied */
    bool has_implied;    /* they have been looked for */
    bool is_mostly_sums; /* as in a killer, on which CaDiCaL is far slower than the search */
    /* Each cell's checks, and after those of the last cell the queue. */
    uint32_t *first_check, *checks_of_cells, *queue;
    size_t queue_start, queue_length;

    size_t words;        /* of a set of cells */
    uint64_t *seen;      /* for each cell, the set of those that it must differ from */
    uint64_t *also_seen; /* those of them that no unit or automaton stands for */
    uint32_t *failures;  /* for each cell, how often it has been part of a dead end */
    vk_arena memory;
};

/* Each returns false if memory is short. */
bool vk_add_network(vk_candidates *candidates);
bool vk_add_check(vk_network *network, const vk_automaton *automaton, const uint16_t *cells);
bool vk_index_checks(vk_network *network, size_t cell_count);
void vk_free_network(vk_network *network);

/* Forgets the last board, and queues the checks; with `is_thorough`, the implied ones too. */
void vk_start_network(vk_network *network, size_t cell_count, bool is_thorough);
/* Runs the next check of the queue. Returns false at a dead end. */
bool vk_run_check(vk_candidates *candidates);
/* One of these cells has the value, so it leaves those that see them all. */
bool vk_confine_value(vk_candidates *candidates, const uint16_t *cells, uint64_t positions, unsigned value);
void vk_drop_queue(vk_network *network);

static inline bool vk_sees(const vk_network *network, size_t cell, size_t other) {
    return network->seen[cell * network->words + other / 64] >> other % 64 & 1;
}

static inline void vk_queue_checks(vk_network *network, size_t cell) {
    for (size_t i = network->first_check[cell]; i < network->first_check[cell + 1]; i++) {
        uint32_t check = network->checks_of_cells[i];
        size_t end = network->queue_start + network->queue_length;
        if (network->checks.items[check].is_waiting)
            continue;
        network->checks.items[check].is_waiting = true;
        network->queue[end < network->checks.count ? end : end - network->checks.count] = check;
        network->queue_length++;
    }
}

/* ---- implied.c ---- */

/* Adds checks that follow from the rules, and that a hard search gains by. Returns false if memory is short.
 */
bool vk_add_implied_checks(vk_candidates *candidates);

#endif
