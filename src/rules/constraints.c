/* Turns the rules that a spec lists into constraints. `antiknight` makes one for each knight's move. */
#include "rules/rules.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 64, MOST_SHARED = 256, MOST_UNROLLING = 1 << 24 };

typedef struct unrolled {
    vk_step_rule *step;
    vk_setting setting;
    const vk_automaton *automaton;
} unrolled;

typedef struct builder {
    validoku_rules *rules;
    validoku_error *error;
    VK_ARRAY(vk_constraint) constraints;
    VK_ARRAY(unrolled) automata;
    vk_unroller unroller;
    const validoku_rule *given; /* the one at hand */
    const vk_kind_of_rule *kind;
} builder;

static bool refuse_rule(const builder *b, const char *problem) {
    unsigned size = b->rules->size, cell = b->given->cell_count ? b->given->cells[0] : size * size;
    if (cell >= size * size)
        return vk_core_fail(b->error, VALIDOKU_ERROR_USAGE, "'%.64s' %s", b->given->name, problem);
    return vk_core_fail(b->error, VALIDOKU_ERROR_USAGE, "'%.64s' at r%uc%u %s", b->given->name,
                        cell / size + 1, cell % size + 1, problem);
}

static const void *own_copy(builder *b, const void *items, size_t bytes) {
    void *copy = bytes ? vk_arena_take(&b->rules->memory, bytes) : NULL;
    return copy ? memcpy(copy, items, bytes) : NULL;
}

/* ---- One constraint ---- */

static const vk_automaton *automaton_for(builder *b, vk_setting setting) {
    size_t bytes = setting.value_count * sizeof *setting.values;
    for (size_t i = b->automata.count; i && i + MOST_SHARED > b->automata.count; i--) {
        const unrolled *known = &b->automata.items[i - 1];
        if (known->step == b->kind->step && known->setting.length == setting.length &&
            known->setting.value_count == setting.value_count &&
            (!bytes || memcmp(known->setting.values, setting.values, bytes) == 0))
            return known->automaton;
    }
    const vk_automaton *automaton = vk_unroll(&b->unroller, b->kind->step, &setting, &b->rules->memory);
    setting.values = own_copy(b, setting.values, bytes);
    if (automaton && !vk_memory_is_short())
        VK_APPEND(&b->automata, (unrolled){b->kind->step, setting, automaton});
    return automaton;
}

static const uint16_t *order_of(builder *b, const uint16_t *cells, size_t count) {
    uint16_t *order = VK_HAS_READERS && b->kind->order && cells
                          ? vk_arena_take(&b->rules->memory, count * sizeof *order)
                          : NULL;
    for (size_t i = 0; order && i < count; i++)
        order[i] = cells[i % 2 == 0                            ? i / 2
                         : b->kind->order == VK_FROM_BOTH_ENDS ? count - 1 - i / 2
                                                               : (count + i) / 2];
    return order ? order : cells;
}

static const bool *table_for(builder *b, const vk_automaton *automaton) {
    const vk_constraint *last = b->constraints.count ? b->constraints.items + b->constraints.count - 1 : NULL;
    if (last && last->allows && last->automaton == automaton)
        return last->allows;
    size_t size = b->rules->size;
    bool *allows = vk_arena_take(&b->rules->memory, (size + 1) * (size + 1) * sizeof *allows);
    for (size_t first = 1; allows && first <= size; first++) {
        bool *row = allows + first * (size + 1);
        size_t state = automaton ? automaton->next[automaton->start * size + first - 1] : 0;
        for (size_t second = 1; second <= size; second++)
            if (automaton ? automaton->next[state * size + second - 1] : first != second)
                row[second] = row[0] = allows[second] = allows[0] = true;
    }
    return allows;
}

/* `rule` lasts as long as the rules. */
static bool add_constraint(builder *b, validoku_rule rule) {
    const vk_kind_of_rule *kind = b->kind;
    vk_setting setting = {b->rules->size, (unsigned)rule.cell_count, rule.values, rule.value_count, NULL};
    unsigned following[VK_LONGEST_AUTOMATON] = {0};
    if (VK_HAS_READERS && kind->goes_by_regions && rule.cell_count <= VK_LONGEST_AUTOMATON && rule.cells) {
        const uint8_t *region = b->rules->box_of;
        for (size_t i = rule.cell_count - 1; i--;)
            following[i] = region[rule.cells[i]] == region[rule.cells[i + 1]] ? following[i + 1] + 1 : 0;
        setting.values = following;
        setting.value_count = rule.cell_count;
    }
    bool has_automaton = kind->step && (kind->takes != VK_NEEDED_VALUE || rule.value_count);
    vk_constraint constraint = {rule, kind, order_of(b, rule.cells, rule.cell_count),
                                .automaton = has_automaton ? automaton_for(b, setting) : NULL};
    if (rule.cell_count == 2 && constraint.order && b->rules->size <= MOST_VALUES) {
        constraint.allows = table_for(b, constraint.automaton);
        constraint.first = constraint.order[0];
        constraint.second = constraint.order[1];
    }
    if (constraint.automaton || kind->is_distinct)
        VK_APPEND(&b->constraints, constraint);
    return !vk_memory_is_short() &&
           (constraint.automaton || !has_automaton ||
            refuse_rule(b,
                        "is too large to check; the limits are a side of 64, 256 cells and 16,384 states"));
}

static bool add_cells(builder *b, const uint16_t *cells, size_t count, const unsigned *value) {
    validoku_rule rule = *b->given;
    rule.cells = own_copy(b, cells, count * sizeof *cells);
    rule.cell_count = count;
    rule.values = value ? own_copy(b, value, sizeof *value) : rule.values;
    rule.value_count += value != NULL;
    return !vk_memory_is_short() && add_constraint(b, rule);
}

/* ---- The cells that a rule reaches ---- */

static size_t position_of(const validoku_rule *rule, size_t cell) {
    size_t i = 0;
    while (i < rule->cell_count && rule->cells[i] != cell)
        i++;
    return i;
}

/* Whether a rule of the same kind, or else a mark of the same family, has both cells. */
static bool is_marked(const builder *b, size_t one, size_t other) {
    const validoku_rules *rules = b->rules;
    for (const validoku_rule *rule = rules->given; rule < rules->given + rules->given_count; rule++)
        if (position_of(rule, one) < rule->cell_count && position_of(rule, other) < rule->cell_count &&
            (b->kind->family ? vk_kind_named(rule->name)->family == b->kind->family
                             : rule->name == b->kind->name))
            return true;
    return false;
}

/* Returns the count of cells if that leaves the board. */
static size_t moved(const builder *b, size_t cell, const int8_t move[2]) {
    size_t size = b->rules->size, row = cell / size + (size_t)move[0], column = cell % size + (size_t)move[1];
    return row < size && column < size ? row * size + column : size * size;
}

static bool add_with_neighbours(builder *b, uint16_t cell) {
    static const int8_t moves[4][2] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
    uint16_t cells[5] = {cell};
    size_t count = 1;
    for (size_t i = 0; i < VK_COUNT_OF(moves); i++) {
        size_t other = moved(b, cell, moves[i]);
        if (other < vk_cell_count(b->rules) && !is_marked(b, other, other))
            cells[count++] = (uint16_t)other;
    }
    return add_cells(b, cells, count, NULL);
}

static bool add_with_unit(builder *b, uint16_t cell) {
    const validoku_rules *rules = b->rules;
    uint16_t cells[VALIDOKU_MAX_SIZE] = {cell};
    unsigned size = rules->size, count = 1, own = 0;
    for (unsigned other = 0; other < size * size; other++) {
        bool shares_unit = b->kind->reach == VK_WITH_ROW      ? other / size == cell / size
                           : b->kind->reach == VK_WITH_COLUMN ? other % size == cell % size
                                                              : rules->box_of[other] == rules->box_of[cell];
        if (other == cell)
            own = count;
        else if (shares_unit)
            cells[count++] = (uint16_t)other;
    }
    return add_cells(b, cells, count, &own);
}

static bool add_all_pairs(builder *b) {
    static const int8_t moves[][4][2] = {
        {{0, 1}, {1, 0}}, {{1, -1}, {1, 1}}, {{1, -2}, {1, 2}, {2, -1}, {2, 1}}};
    size_t area = vk_cell_count(b->rules);
    for (size_t i = 0; i < 4 * area; i++) {
        size_t cell = i / 4, other = moved(b, cell, moves[b->kind->reach - VK_ALL_NEIGHBOURS][i % 4]);
        if (other != cell && other < area && !(b->kind->family && is_marked(b, cell, other)) &&
            !add_cells(b, (uint16_t[]){(uint16_t)cell, (uint16_t)other}, 2, NULL))
            return false;
    }
    return true;
}

static bool add_rule(builder *b) {
    const validoku_rule *given = b->given;
    vk_reach reach = (vk_reach)b->kind->reach;
    if (!VK_HAS_READERS)
        return add_all_pairs(b);
    if (reach == VK_OWN_CELLS)
        return add_constraint(b, *given);
    for (const validoku_rule *earlier = b->rules->given; reach >= VK_ALL_NEIGHBOURS; earlier++)
        if (earlier->name == given->name)
            return earlier < given || add_all_pairs(b);
    bool is_added = true;
    for (size_t i = 0; is_added && i < given->cell_count; i++)
        is_added = reach == VK_EACH_CELL         ? add_cells(b, given->cells + i, 1, NULL)
                   : reach == VK_WITH_NEIGHBOURS ? add_with_neighbours(b, given->cells[i])
                                                 : add_with_unit(b, given->cells[i]);
    return is_added;
}

/* ---- What the caller gave ---- */

static const char *misuse_of_rule(const builder *b) {
    const validoku_rule *rule = b->given;
    const vk_kind_of_rule *kind = b->kind;
    if (!kind)
        return "is no rule that validoku knows";
    for (size_t i = 0; i < rule->cell_count; i++)
        if (rule->cells[i] >= vk_cell_count(b->rules))
            return "has a cell off the grid";
    if (!rule->cell_count != (kind->reach >= VK_ALL_NEIGHBOURS) ||
        (kind->cell_count && rule->cell_count != kind->cell_count) ||
        (kind->order == VK_FROM_BOTH_HALVES && rule->cell_count % 2))
        return "has the wrong number of cells";
    if (rule->value_count > (kind->takes == VK_VALUES ? MOST_VALUES : kind->takes != VK_NO_VALUE))
        return "has too many values";
    if ((kind->goes_by_regions || kind->reach == VK_WITH_BOX) && !validoku_rules_region(b->rules, 0))
        return "needs boxes, or regions that cover the board";
    return NULL;
}

/* A line that is drawn as a loop ends on its first cell again. */
static bool copy_rule(builder *b, validoku_rule *copy) {
    const validoku_rule *given = b->given;
    uint16_t *cells = vk_arena_take(&b->rules->memory, given->cell_count * sizeof *cells);
    unsigned usual = b->kind->usual == VK_HALF_THE_SIDE ? (b->rules->size + 1) / 2 : b->kind->usual;
    size_t count = vk_max(given->value_count, usual != 0);
    *copy = (validoku_rule){b->kind->name, cells, 0,
                            own_copy(b, given->value_count ? given->values : &usual, count * sizeof usual),
                            count};
    for (size_t i = 0; cells && i < given->cell_count; i++)
        if (b->kind->symmetry != VK_SET || i >= VK_LONGEST_AUTOMATON ||
            position_of(copy, given->cells[i]) == copy->cell_count)
            cells[copy->cell_count++] = given->cells[i];
    return !vk_memory_is_short();
}

bool vk_add_constraints(validoku_rules *rules, const validoku_rules_spec *spec, validoku_error *error) {
    builder b = {.rules = rules, .error = error, .unroller.work_left = MOST_UNROLLING};
    validoku_rule *copies = vk_arena_take(&rules->memory, spec->extra_count * sizeof *copies);
    rules->given = copies;
    bool is_sound = copies != NULL;
    for (; is_sound && rules->given_count < spec->extra_count; rules->given_count++) {
        b.given = &spec->extra[rules->given_count];
        b.kind = vk_kind_named(b.given->name);
        is_sound = VK_HAS_READERS && misuse_of_rule(&b) ? refuse_rule(&b, misuse_of_rule(&b))
                                                        : copy_rule(&b, &copies[rules->given_count]);
    }
    for (b.given = copies; is_sound && b.given < copies + spec->extra_count; b.given++) {
        b.kind = vk_kind_named(b.given->name);
        is_sound = add_rule(&b);
    }
    rules->constraints = own_copy(&b, b.constraints.items, b.constraints.count * sizeof *rules->constraints);
    rules->constraint_count = b.constraints.count;
    free(b.constraints.items);
    free(b.automata.items);
    vk_free_unroller(&b.unroller);
    return vk_memory_ran_out() ? vk_core_fail(error, VALIDOKU_ERROR_MEMORY, "out of memory") : is_sound;
}
