#include "rules/automaton.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_UNMERGED_STATES = UINT16_MAX, SLOT_BITS = 17 };

#define HASH_FACTOR UINT64_C(0x9E3779B97F4A7C15)

/* Empties a hash table for so many entries. Returns the mask of its slots, or 0 if memory is short. */
static size_t clear_slots(vk_unroller *u, size_t entries) {
    size_t count = 8;
    while (count < 2 * entries && count >> SLOT_BITS == 0)
        count *= 2;
    if (!VK_RESERVE(&u->slots, count))
        return 0;
    memset(u->slots.items, 0, count * sizeof *u->slots.items);
    return count - 1;
}

static size_t slot_of(uint64_t hash, size_t mask) {
    return (size_t)(hash * HASH_FACTOR >> (64 - SLOT_BITS)) & mask;
}

/* Gives the states from `first` on their edges, and adds the next layer. After the last value all is one
 * state. */
static bool add_layer(vk_unroller *u, vk_step_rule *step, const vk_setting *setting, unsigned position,
                      size_t first) {
    size_t end = u->states.count, edges = (end - first) * setting->size, mask = clear_slots(u, edges);
    if (!mask || edges > u->work_left || !VK_RESERVE(&u->states, edges) || !VK_RESERVE(&u->edges, edges))
        return false;
    u->work_left -= edges;
    uint64_t *states = u->states.items;
    for (size_t from = first; from < end; from++) {
        for (unsigned value = 1; value <= setting->size; value++) {
            uint64_t state = states[from];
            uint16_t *edge = &u->edges.items[u->edges.count++];
            *edge = 0;
            if (!step(setting, &state, position, value))
                continue;
            state = position + 1 == setting->length ? 0 : state;
            size_t slot = slot_of(state, mask);
            while (u->slots.items[slot] && states[u->slots.items[slot]] != state)
                slot = (slot + 1) & mask;
            if (!u->slots.items[slot]) {
                if (u->states.count == MOST_UNMERGED_STATES)
                    return false;
                u->slots.items[slot] = (uint16_t)u->states.count;
                states[u->states.count++] = state;
            }
            *edge = u->slots.items[slot];
        }
    }
    return true;
}

/* Once the next layer is merged, states with the same edges are one, and those with none are dead. */
static bool merge_layer(vk_unroller *u, size_t size, size_t first, size_t end) {
    size_t mask = clear_slots(u, end - first);
    if (!mask || !VK_RESERVE(&u->values, end - first) || !VK_RESERVE(&u->next, (end - first) * size))
        return false;
    for (size_t state = first; state < end; state++) {
        uint16_t *row = u->next.items + u->next.count;
        uint64_t values = 0, hash = 0;
        for (unsigned value = 0; value < size; value++) {
            row[value] = u->merged.items[u->edges.items[(state - 1) * size + value]];
            values |= (uint64_t)(row[value] != 0) << value;
            hash = hash * 31 + row[value];
        }
        size_t slot = slot_of(hash, mask);
        while (values && u->slots.items[slot] &&
               memcmp(u->next.items + u->slots.items[slot] * size, row, size * sizeof *row) != 0)
            slot = (slot + 1) & mask;
        if (values && !u->slots.items[slot]) {
            u->slots.items[slot] = (uint16_t)u->values.count;
            u->values.items[u->values.count++] = values;
            u->next.count += size;
        }
        u->merged.items[state] = values ? u->slots.items[slot] : 0;
    }
    return u->values.count <= VK_MOST_STATES;
}

const vk_automaton *vk_unroll(vk_unroller *u, vk_step_rule *step, const vk_setting *setting,
                              vk_arena *memory) {
    size_t size = setting->size, length = setting->length, layers[VK_LONGEST_AUTOMATON + 1] = {1};
    u->states.count = u->edges.count = u->values.count = u->next.count = 0;
    if (size > VK_LARGEST_AUTOMATON_SIDE || length > VK_LONGEST_AUTOMATON || !VK_RESERVE(&u->states, 2) ||
        !VK_RESERVE(&u->values, 2) || !VK_RESERVE(&u->next, 2 * size))
        return NULL;
    u->states.count = u->values.count = 2;
    u->states.items[1] = u->values.items[0] = u->values.items[VK_ACCEPTING_STATE] = 0;
    memset(u->next.items, 0, (u->next.count = 2 * size) * sizeof *u->next.items);
    for (unsigned position = 0; position < length; position++) {
        layers[position + 1] = u->states.count;
        if (!add_layer(u, step, setting, position, layers[position]))
            return NULL;
    }
    if (!VK_RESERVE(&u->merged, u->states.count + 1))
        return NULL;
    u->merged.items[0] = 0;
    u->merged.items[layers[length]] = VK_ACCEPTING_STATE;
    for (size_t position = length; position--;)
        if (!merge_layer(u, size, layers[position], layers[position + 1]))
            return NULL;
    vk_automaton *made = vk_arena_take(memory, sizeof *made);
    uint64_t *values = vk_arena_take_aligned(memory, u->values.count * sizeof *values, sizeof *values);
    uint16_t *next = vk_arena_take(memory, u->next.count * sizeof *next);
    if (!made || !values || !next)
        return NULL;
    *made = (vk_automaton){setting->size,
                           setting->length,
                           (unsigned)u->values.count,
                           u->merged.items[1],
                           memcpy(values, u->values.items, u->values.count * sizeof *values),
                           memcpy(next, u->next.items, u->next.count * sizeof *next)};
    return made;
}

void vk_free_unroller(vk_unroller *u) {
    void *arrays[] = {u->states.items, u->values.items, u->edges.items,
                      u->merged.items, u->next.items,   u->slots.items};
    for (size_t i = 0; i < VK_COUNT_OF(arrays); i++)
        free(arrays[i]);
}

/* A pass forwards lists the states that can be reached, and a pass backwards keeps those that lead on. Only
 * the edges of the given values are visited, so a nearly full board costs little. */
bool vk_narrow(const vk_automaton *a, uint64_t *values, uint64_t *needed) {
    /* Past the mark of a state that leads on, the values up to 15 that all its paths have. */
    enum { UNSEEN, REACHED, LEADS_ON = 1 << 15 };
    uint16_t reached[VK_MOST_STATES + 1], marks[VK_MOST_STATES], layers[VK_LONGEST_AUTOMATON + 1];
    memset(marks, UNSEEN, a->state_count * sizeof *marks);
    size_t count = 1;
    reached[0] = (uint16_t)a->start;
    layers[0] = 0;
    for (size_t position = 0; position < a->length; position++) {
        size_t end = layers[position + 1] = (uint16_t)count;
        for (size_t i = layers[position]; i < end; i++) {
            /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): all below `count` are set */
            const uint16_t *next = a->next + (size_t)reached[i] * a->size;
            for (uint64_t left = a->values[reached[i]] & values[position]; left; left &= left - 1) {
                uint16_t to = reached[count] = next[vk_lowest_bit(left)];
                count += marks[to] == UNSEEN;
                marks[to] = REACHED;
            }
        }
        if (count == end)
            return false;
    }
    marks[VK_ACCEPTING_STATE] = LEADS_ON;
    for (size_t position = a->length; position--;) {
        uint64_t kept = 0;
        for (size_t i = layers[position]; i < layers[position + 1]; i++) {
            const uint16_t *next = a->next + (size_t)reached[i] * a->size;
            uint64_t live = 0, common = LEADS_ON - 1;
            for (uint64_t left = a->values[reached[i]] & values[position]; left; left &= left - 1) {
                uint64_t mark = marks[next[vk_lowest_bit(left)]], bit = left & (0 - left),
                         leads_on = mark / LEADS_ON;
                live |= bit & (0 - leads_on);
                common &= mark | bit | (leads_on - 1);
            }
            marks[reached[i]] = (uint16_t)(live ? LEADS_ON | common : REACHED);
            kept |= live;
        }
        values[position] = kept;
    }
    *needed = marks[a->start] % LEADS_ON;
    return true;
}
