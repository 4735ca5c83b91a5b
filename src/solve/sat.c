/* A variable for each candidate of an open cell. Just one holds for each cell, and for each value of a unit.
 */
#include "solve/sat.h"

#include <stdlib.h>

#ifdef VK_HAS_CADICAL

#include "solve/cadical.h"
#include "solve/network.h"

/* A clause for each pair is fastest, but would take gigabytes on an empty 64x64 board. */
enum { MOST_FOR_PAIRS = 16, GRID_WIDTH = 8 };

static const struct {
    const char *name;
    int value;
} options[] = {
    {"quiet", 1},
    /* These three were the fastest on hard 25x25 boards. */
    {"phase", 0},
    {"stabilizeonly", 1},
    {"chrono", 0},
    /* These do work that no conflict counts, and gain nothing here. */
    {"inprocessing", 0},
    {"lucky", 0},
    {"walk", 0},
    /* These shorten the pauses in which a stop goes unheard. */
    {"terminateint", 0},
    {"arena", 0},
};

typedef struct encoded_cell {
    uint64_t values;
    int first_variable;
} encoded_cell;

struct vk_sat {
    vk_cadical *solver;
    vk_effort *effort;
    int variable_count, truth;
    size_t cell_count;
    encoded_cell cells[];
};

bool vk_has_sat(void) {
    return true;
}

static int variable_of(const vk_sat *sat, size_t cell, unsigned value) {
    const encoded_cell *encoded = sat->cells + cell;
    return encoded->first_variable + __builtin_popcountll(encoded->values & (vk_bit(value) - 1));
}

static void add_either(vk_sat *sat, int one, int other) {
    vk_cadical_add(sat->solver, one);
    vk_cadical_add(sat->solver, other);
    vk_cadical_add(sat->solver, 0);
}

static void forbid_pairs(vk_sat *sat, const int *literals, int count) {
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            add_either(sat, -literals[j], -literals[i]);
}

/* Chen's product encoding: in a grid, a literal implies its row and its column, and one of each may hold. */
static void forbid_pairs_by_grid(vk_sat *sat, const int *literals, int count) {
    int rows[GRID_WIDTH], columns[GRID_WIDTH], width = 1;
    while (width * width < count)
        width++;
    for (int i = 0; i < count; i++) {
        if (i < width)
            columns[i] = ++sat->variable_count;
        if (i % width == 0)
            rows[i / width] = ++sat->variable_count;
        add_either(sat, -literals[i], rows[i / width]);
        add_either(sat, -literals[i], columns[i % width]);
    }
    forbid_pairs(sat, rows, (count + width - 1) / width);
    forbid_pairs(sat, columns, width);
}

static void add_just_one(vk_sat *sat, const int *literals, int count) {
    for (int i = 0; i < count; i++)
        vk_cadical_add(sat->solver, literals[i]);
    vk_cadical_add(sat->solver, 0);
    (count <= MOST_FOR_PAIRS ? forbid_pairs : forbid_pairs_by_grid)(sat, literals, count);
    vk_is_stopped_after(sat->effort, (size_t)count * 64);
}

/* A stop leaves clauses out, and then no question is answered. */
static void add_clauses(vk_sat *sat, const vk_candidates *candidates) {
    const validoku_rules *rules = candidates->rules;
    int literals[VALIDOKU_MAX_SEARCH_SIZE];
    for (size_t cell = 0; cell < sat->cell_count && !sat->effort->stopped; cell++) {
        int count = 0;
        for (uint64_t values = candidates->values[cell]; values; values &= values - 1)
            literals[count++] = variable_of(sat, cell, vk_lowest_bit(values));
        if (count > 1)
            add_just_one(sat, literals, count);
    }
    for (unsigned list = 0; list < candidates->unit_count * rules->size && !sat->effort->stopped; list++) {
        const uint16_t *cells = candidates->units[list / rules->size].cells;
        int count = 0;
        for (uint64_t places = candidates->places[list]; places; places &= places - 1)
            literals[count++] = variable_of(sat, cells[vk_lowest_bit(places)], list % rules->size);
        if (count > 1)
            add_just_one(sat, literals, count);
    }
}

/* ---- Rules beyond units ---- */

/* A cell that was settled has no variable, and gets the one that always holds. */
static int literal_of(const vk_sat *sat, size_t cell, unsigned value) {
    return vk_has_several(sat->cells[cell].values) ? variable_of(sat, cell, value) : sat->truth;
}

static void add_differences(vk_sat *sat, const vk_network *network) {
    for (size_t i = 0; i < sat->cell_count * network->words; i++) {
        for (uint64_t others = network->also_seen[i]; others; others &= others - 1) {
            size_t cell = i / network->words, other = i % network->words * 64 + vk_lowest_bit(others);
            for (uint64_t both = cell < other ? sat->cells[cell].values & sat->cells[other].values : 0; both;
                 both &= both - 1)
                add_either(sat, -literal_of(sat, cell, vk_lowest_bit(both)),
                           -literal_of(sat, other, vk_lowest_bit(both)));
        }
    }
}

/* An edge implies its two states and its value, and each of those implies one of its edges on that side. */
typedef struct support {
    int supported, edge;
} support;

typedef VK_ARRAY(support) support_list;

static int by_supported(const void *a, const void *b) {
    const support *one = a, *other = b;
    return one->supported != other->supported ? one->supported - other->supported : one->edge - other->edge;
}

/* An edge of 0 only lists what it supports. */
static void add_supports(vk_sat *sat, support_list *list) {
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, by_supported);
    for (size_t first = 0, end = 0; first < list->count; first = end) {
        vk_cadical_add(sat->solver, -list->items[first].supported);
        for (; end < list->count && list->items[end].supported == list->items[first].supported; end++)
            if (list->items[end].edge)
                vk_cadical_add(sat->solver, list->items[end].edge);
        vk_cadical_add(sat->solver, 0);
    }
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].edge)
            add_either(sat, -list->items[i].edge, list->items[i].supported);
    list->count = 0;
}

/* A variable for each state that can be reached, and for each of its edges. */
static void add_automaton(vk_sat *sat, const vk_check *check) {
    const vk_automaton *a = check->automaton;
    int *variables = vk_allocate(a->state_count * (sizeof *variables + sizeof(uint16_t)));
    uint16_t *reached = variables ? (uint16_t *)(variables + a->state_count) : NULL;
    support_list leaving = {0}, others = {0};
    if (!variables)
        return;
    variables[ *reached = (uint16_t)a->start] = sat->truth;
    for (size_t position = 0, next = 0, count = 1; position < a->length; position++) {
        size_t cell = check->cells[position];
        for (size_t end = count; next < end; next++) {
            size_t from = reached[next];
            VK_APPEND(&leaving, (support){variables[from], 0});
            for (uint64_t left = a->values[from] & sat->cells[cell].values; left; left &= left - 1) {
                uint16_t to = a->next[from * a->size + vk_lowest_bit(left)];
                int edge = ++sat->variable_count;
                if (!variables[to])
                    variables[reached[count++] = to] = ++sat->variable_count;
                VK_APPEND(&leaving, (support){variables[from], edge});
                VK_APPEND(&others, (support){variables[to], edge});
                VK_APPEND(&others, (support){literal_of(sat, cell, vk_lowest_bit(left)), edge});
            }
        }
        add_supports(sat, &leaving);
        add_supports(sat, &others);
    }
    vk_is_stopped_after(sat->effort, (size_t)a->state_count * 64);
    free(variables);
    free(leaving.items);
    free(others.items);
}

static void add_network(vk_sat *sat, const vk_network *network) {
    sat->truth = ++sat->variable_count;
    add_either(sat, sat->truth, sat->truth);
    add_differences(sat, network);
    for (size_t i = 0; i < network->checks.count && !sat->effort->stopped; i++)
        add_automaton(sat, &network->checks.items[i]);
}

/* ---- Questions ---- */

static void count_conflict(void *effort) {
    vk_take_step(effort);
}

static bool must_end(void *context) {
    vk_effort *effort = context;
    return !effort->steps_left || vk_is_stopped(effort);
}

vk_sat *vk_new_sat(const vk_candidates *candidates, vk_effort *effort) {
    size_t cell_count = vk_cell_count(candidates->rules);
    vk_sat *sat = malloc(sizeof *sat + cell_count * sizeof *sat->cells);
    vk_cadical *solver = sat ? vk_cadical_new(count_conflict, must_end, effort) : NULL;
    if (!solver) {
        free(sat);
        return NULL;
    }
    *sat = (vk_sat){.solver = solver, .effort = effort, .cell_count = cell_count};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        vk_cadical_set(sat->solver, options[i].name, options[i].value);
    for (size_t cell = 0; cell < cell_count; cell++) {
        uint64_t values = candidates->values[cell];
        sat->cells[cell] = (encoded_cell){values, sat->variable_count + 1};
        sat->variable_count += vk_has_several(values) ? __builtin_popcountll(values) : 0;
    }
    add_clauses(sat, candidates);
    if (candidates->network)
        add_network(sat, candidates->network);
    if (!vk_memory_is_short())
        return sat;
    vk_free_sat(sat);
    return NULL;
}

void vk_free_sat(vk_sat *sat) {
    if (sat)
        vk_cadical_free(sat->solver);
    free(sat);
}

void vk_assume(vk_sat *sat, vk_candidate candidate, bool holds) {
    int variable = variable_of(sat, candidate.cell, candidate.value);
    vk_cadical_assume(sat->solver, holds ? variable : -variable);
}

vk_answer vk_ask_sat(vk_sat *sat, uint8_t *solution) {
    int result = must_end(sat->effort) ? 0 : vk_cadical_solve(sat->solver);
    for (size_t cell = 0; result == VK_SATISFIABLE && cell < sat->cell_count; cell++) {
        uint64_t values = sat->cells[cell].values;
        int variable = sat->cells[cell].first_variable;
        while (vk_has_several(values) && !vk_cadical_holds(sat->solver, variable++))
            values &= values - 1;
        solution[cell] = (uint8_t)(vk_lowest_bit(values) + 1);
    }
    if (vk_cadical_has_failed(sat->solver))
        return VK_NO_MEMORY;
    if (result == VK_SATISFIABLE)
        return VK_SOLUTION;
    return result == VK_UNSATISFIABLE ? VK_NO_SOLUTION : VK_NO_ANSWER;
}

#else

bool vk_has_sat(void) {
    return false;
}

vk_sat *vk_new_sat(const vk_candidates *candidates, vk_effort *effort) {
    (void)candidates, (void)effort;
    return NULL;
}

void vk_free_sat(vk_sat *sat) {
    (void)sat;
}

void vk_assume(vk_sat *sat, vk_candidate candidate, bool holds) {
    (void)sat, (void)candidate, (void)holds;
}

// NOLINTNEXTLINE(readability-non-const-parameter): as with CaDiCaL
vk_answer vk_ask_sat(vk_sat *sat, uint8_t *solution) {
    (void)sat, (void)solution;
    return VK_NO_ANSWER;
}

#endif
