/* Which rules beyond units a board breaks. Each is taken alone. */
#include "check/check.h"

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

static bool has_path(const reading *r, const vk_constraint *constraint) {
    uint64_t sets[VK_LONGEST_AUTOMATON];
    return narrow_to_board(r, constraint, sets);
}

/* Where no cell is blank, the path is one walk through the table. */
static bool is_accepted(const reading *r, const vk_constraint *constraint) {
    const vk_automaton *automaton = constraint->automaton;
    const uint16_t *cells = constraint->order;
    size_t state = automaton->start;
    for (size_t i = 0; i < automaton->length; i++) {
        unsigned value = r->values[r->board[cells[i]]];
        if (!value)
            return has_path(r, constraint);
        state = automaton->next[state * automaton->size + value - 1];
    }
    return state != 0;
}

/* A chess rule is hundreds of pairs, so they take no call, and no branch on a blank. */
static inline bool is_kept(const reading *r, const vk_constraint *constraint) {
    if (constraint->automaton)
        return is_accepted(r, constraint);
    if (constraint->rule.cell_count != 2)
        return has_no_repeat(r, &constraint->rule);
    unsigned first = r->values[r->board[constraint->order[0]]];
    return (first | (unsigned)!first << 8) != r->values[r->board[constraint->order[1]]];
}

bool vk_keeps_constraints(const validoku_rules *rules, const vk_alphabet *alphabet, const uint8_t *board) {
    reading r = {rules, alphabet->values, board, SIZE_MAX};
    for (size_t i = 0; i < rules->constraint_count; i++)
        if (!is_kept(&r, &rules->constraints[i]))
            return false;
    return true;
}

size_t validoku_broken_rules(const validoku_rules *rules, const uint8_t *cells, validoku_rule_visitor *visit,
                             void *context) {
    rules = vk_rules_or_classic(rules);
    reading r = {rules, rules->numbers->values, cells, SIZE_MAX};
    size_t count = 0;
    for (size_t i = 0; i < rules->constraint_count; i++) {
        if (is_kept(&r, &rules->constraints[i]))
            continue;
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
