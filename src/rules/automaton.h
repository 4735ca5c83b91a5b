/* A rule beyond units is an automaton over its cells: a thermometer's state is the last value, and a cage's
 * the set so far. It is unrolled once into a table, which gives validity, candidates and clauses alike. */
#ifndef VK_RULES_AUTOMATON_H
#define VK_RULES_AUTOMATON_H

#include "memory/memory.h"

enum {
    VK_LARGEST_AUTOMATON_SIDE = 64, /* a set of values is one word */
    VK_LONGEST_AUTOMATON = 256,
    VK_MOST_STATES = 1 << 14,
    VK_ACCEPTING_STATE = 1 /* and 0 is a dead end */
};

/* All that a step may look at. */
typedef struct vk_setting {
    unsigned size, length;
    const unsigned *values;
    size_t value_count;
    const void *context; /* of a step that is no rule's */
} vk_setting;

/* Moves the state, which starts as 0, past the value at this position. Returns false if the rule is broken.
 */
typedef bool vk_step_rule(const vk_setting *setting, uint64_t *state, unsigned position, unsigned value);

/* Every state lies on a path to the accepting one, and no two have the same future. Values count from 0. */
typedef struct vk_automaton {
    unsigned size, length, state_count;
    unsigned start;         /* 0 if nothing satisfies it */
    const uint64_t *values; /* for each state, a bit for each value that leads on */
    const uint16_t *next;   /* at state * size + value */
} vk_automaton;

/* Working memory. Start with zeros. */
typedef struct vk_unroller {
    VK_ARRAY(uint64_t) states, values;
    VK_ARRAY(uint16_t) edges, merged, next, slots;
    size_t work_left; /* in steps */
} vk_unroller;

/* Returns NULL if it is too large, or memory is short. */
const vk_automaton *vk_unroll(vk_unroller *unroller, vk_step_rule *step, const vk_setting *setting,
                              vk_arena *memory);
void vk_free_unroller(vk_unroller *unroller);

/* `values` has a set for each position, and keeps those that lie on a path through the sets. Returns false if
 * there is none. `needed` gets the values that every such path has somewhere. */
bool vk_narrow(const vk_automaton *automaton, uint64_t *values, uint64_t *needed);

static inline uint64_t vk_bit(unsigned index) {
    return UINT64_C(1) << index;
}

static inline unsigned vk_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned place = 0;
    for (; !(bits & 1); bits >>= 1)
        place++;
    return place;
#endif
}

#endif
