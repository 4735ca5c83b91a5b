/* Which rules beyond units a board breaks. Each is taken alone. */
#include "check/check.h"

#include <string.h>

/* A board, in which one cell may be taken for a blank. */
typedef struct reading {
    const validoku_rules *rules;
    const uint8_t *values, *board;
    size_t open_cell;
} reading;

static unsigned value_at(const reading *r, size_t cell) {
    return cell == r->open_cell ? 0 : r->values[r->board[cell]];
}

static bool narrow_to_board(const reading *r, const vk_constraint *constraint, uint64_t *sets) {
    uint64_t needed;
    for (size_t i = 0; i < constraint->rule.cell_count; i++) {
        unsigned value = value_at(r, constraint->order[i]);
        sets[i] = value ? vk_bit(value - 1) : UINT64_MAX;
    }
    return vk_narrow(constraint->automaton, sets, &needed);
}

static bool has_no_repeat(const reading *r, const validoku_rule *rule) {
    uint64_t seen[(VALIDOKU_MAX_SIZE + 64) / 64] = {0}, twice = 0;
    for (size_t i = 0; i < rule->cell_count; i++) {
        unsigned value = value_at(r, rule->cells[i]);
        uint64_t bit = (uint64_t)(value != 0) << value % 64;
        twice |= seen[value / 64] & bit;
        seen[value / 64] |= bit;
    }
    return !twice && rule->cell_count <= r->rules->size;
}

/* Depth first, as the first way that is tried nearly always leads to the end. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each cell of the rule */
static bool leads_to_end(const reading *r, const vk_constraint *constraint, size_t position, size_t state,
                         uint8_t *was_tried) {
    const vk_automaton *automaton = constraint->automaton;
    for (; state && position < automaton->length; position++) {
        const uint16_t *next = automaton->next + state * automaton->size;
        unsigned value = r->values[r->board[constraint->order[position]]];
        if (!value) {
            uint64_t values = was_tried[state / 8] >> state % 8 & 1 ? 0 : automaton->values[state];
            was_tried[state / 8] |= (uint8_t)(1 << state % 8);
            while (values &&
                   !leads_to_end(r, constraint, position + 1, next[vk_lowest_bit(values)], was_tried))
                values &= values - 1;
            return values != 0;
        }
        state = next[value - 1];
    }
    return state != 0;
}

static bool has_path(const reading *r, const vk_constraint *constraint) {
    uint8_t was_tried[VK_MOST_STATES / 8 + 1];
    memset(was_tried, 0, constraint->automaton->state_count / 8 + 1);
    return leads_to_end(r, constraint, 0, constraint->automaton->start, was_tried);
}

/* Returns the first from `from` on that is broken, or the count. */
static size_t next_broken(const validoku_rules *rules, const uint8_t *values, const uint8_t *board,
                          size_t from) {
    reading r = {rules, values, board, SIZE_MAX};
    size_t width = rules->size + 1, count = rules->constraint_count;
    for (const vk_constraint *constraints = rules->constraints; from < count; from++) {
        const vk_constraint *c = &constraints[from];
        if (c->allows      ? !c->allows[values[board[c->first]] * width + values[board[c->second]]]
            : c->automaton ? !has_path(&r, c)
                           : !has_no_repeat(&r, &c->rule))
            break;
    }
    return from;
}

bool vk_keeps_constraints(const validoku_rules *rules, const vk_alphabet *alphabet, const uint8_t *board) {
    return next_broken(rules, alphabet->values, board, 0) == rules->constraint_count;
}

size_t validoku_broken_rules(const validoku_rules *rules, const uint8_t *cells, validoku_rule_visitor *visit,
                             void *context) {
    rules = vk_rules_or_classic(rules);
    size_t count = 0;
    for (size_t i = 0; (i = next_broken(rules, rules->numbers->values, cells, i)) < rules->constraint_count;
         i++) {
        count++;
        if (visit)
            visit(&rules->constraints[i].rule, context);
    }
    return count;
}

void vk_mark_forbidden(const validoku_rules *rules, const uint8_t *cells, size_t cell, bool *is_forbidden) {
    reading r = {rules, rules->numbers->values, cells, cell};
    for (const vk_constraint *c = rules->constraints; c && c < rules->constraints + rules->constraint_count;
         c++) {
        uint64_t sets[VK_LONGEST_AUTOMATON];
        for (size_t i = 0; i < c->rule.cell_count; i++) {
            if (c->order[i] != cell)
                continue;
            uint64_t allowed = c->automaton && narrow_to_board(&r, c, sets) ? sets[i] : 0;
            for (unsigned value = 1; c->automaton && value <= rules->size; value++)
                is_forbidden[value] |= !(allowed & vk_bit(value - 1));
            for (size_t other = 0; !c->automaton && other < c->rule.cell_count; other++)
                is_forbidden[value_at(&r, c->order[other])] = true;
        }
    }
}
