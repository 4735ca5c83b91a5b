/* The rules beyond units, a row for each. */
#ifndef VK_RULES_KINDS_H
#define VK_RULES_KINDS_H

#include "rules/automaton.h"

/* Which cells a rule is given, and which constraints come of them. */
typedef enum vk_reach {
    VK_OWN_CELLS,
    VK_EACH_CELL,       /* one for each */
    VK_WITH_NEIGHBOURS, /* one for each, with the neighbours that do not have this rule too */
    VK_WITH_ROW,        /* one for each, with the rest of its row; the value is its position */
    VK_WITH_COLUMN,
    VK_WITH_BOX,
    VK_ALL_NEIGHBOURS, /* none is given, and there is one for each such pair */
    VK_ALL_CORNERS,
    VK_ALL_KNIGHT_MOVES
} vk_reach;

/* The order in which the steps take the cells. */
typedef enum vk_order { VK_IN_TURN, VK_FROM_BOTH_ENDS, VK_FROM_BOTH_HALVES } vk_order;

/* The other orders of its cells that mean the same. A set has no cell twice. */
typedef enum vk_symmetry { VK_DIRECTED, VK_REVERSIBLE, VK_SET } vk_symmetry;

typedef enum vk_takes {
    VK_NO_VALUE,
    VK_OPTIONAL_VALUE, /* without it, the usual one holds */
    VK_NEEDED_VALUE,   /* without it, there is no automaton */
    VK_VALUES
} vk_takes;

/* A pair that a mark of the same family joins is exempt from a rule for all pairs. */
typedef enum vk_family { VK_NO_FAMILY, VK_DOTS, VK_XV } vk_family;

enum { VK_HALF_THE_SIDE = UINT8_MAX }; /* as a usual value, rounded up */

typedef struct vk_kind_of_rule {
    const char *name;   /* its key in f-puzzles, and for `negative` also its word */
    const char *noun;   /* "the cage at r1c1" */
    const char *demand; /* "must rise from its bulb"; a # stands for its values */
    vk_step_rule *step; /* or NULL */
    uint8_t takes, symmetry, reach, order, family;
    uint8_t usual;
    uint8_t cell_count;   /* 0 for any */
    bool is_distinct;     /* no value repeats in it */
    bool is_sum;          /* of all its cells, to its value */
    bool goes_by_regions; /* its values are how many cells follow each within its region */
} vk_kind_of_rule;

/* Returns NULL for an unknown name. */
const vk_kind_of_rule *vk_kind_named(const char *name);

/* The step of a cage, and that of a sum whose values may repeat. */
vk_step_rule vk_step_cage, vk_step_sum;

#endif
