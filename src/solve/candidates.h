/* The candidates of a board under any table of units, kept twice: by cell, and by unit and value. So both
 * kinds of single are a word with one bit. Values count from 0 here. */
#ifndef VK_SOLVE_CANDIDATES_H
#define VK_SOLVE_CANDIDATES_H

#include "rules/rules.h"

/* A row, a column, a box or region, two diagonals, a window and a group. */
enum { VK_MOST_UNITS_OF_CELL = 7 };

typedef struct vk_candidate {
    uint16_t cell;
    uint8_t value;
} vk_candidate;

/* A cell's units, and its position in each. */
typedef struct vk_seats {
    uint8_t count, positions[VK_MOST_UNITS_OF_CELL];
    uint16_t units[VK_MOST_UNITS_OF_CELL];
} vk_seats;

typedef struct vk_network vk_network;

typedef struct vk_candidates {
    const validoku_rules *rules;
    vk_unit *units; /* those of the rules, and other groups of n cells that differ */
    unsigned unit_count;
    vk_network *network; /* NULL if there are only units */
    vk_seats *seats;
    uint64_t *values;    /* for each cell, a bit for each value */
    uint64_t *places;    /* at unit * n + value, a bit for each position in the unit */
    vk_candidate *trail; /* those removed since loading, in order */
    size_t removed;
} vk_candidates;

static inline bool vk_has_several(uint64_t bits) {
    return bits & (bits - 1);
}

/* Returns false if memory is short. Free them in either case. */
bool vk_init_candidates(vk_candidates *candidates, const validoku_rules *rules);
void vk_free_candidates(vk_candidates *candidates);

/* These two leave what follows from a removal to the calls below. */
void vk_remove_values(vk_candidates *candidates, unsigned cell, uint64_t values);

static inline void vk_keep_values(vk_candidates *candidates, unsigned cell, uint64_t kept) {
    if (candidates->values[cell] & ~kept)
        vk_remove_values(candidates, cell, candidates->values[cell] & ~kept);
}

/* Each of these three goes on to place every single that follows, and returns false at a dead end. */
bool vk_load_clues(vk_candidates *candidates, const uint8_t *valid_board);
bool vk_place(vk_candidates *candidates, vk_candidate candidate);
bool vk_rule_out(vk_candidates *candidates, vk_candidate candidate);

/* Goes back to when `removed` had this value. */
void vk_restore(vk_candidates *candidates, size_t removed);

/* Finds a candidate among the fewest alternatives: the values of a cell, or the places of a value in a unit.
 * If `guide`, a board, agrees with one of them, it is that one. Returns false if the board is full. */
bool vk_choose_guess(const vk_candidates *candidates, const uint8_t *guide, vk_candidate *guess);

#endif
