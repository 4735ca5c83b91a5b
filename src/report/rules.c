/* The words for rules beyond units. */
#include "report/finding.h"

enum { CELLS_IN_MESSAGE = 9 };

/* Returns false unless the rule is a sum that the board has filled and missed. */
static bool put_wrong_sum(vk_bytes *out, const validoku_board *board, const vk_constraint *broken) {
    unsigned sum = 0;
    bool is_full = broken->kind->is_sum && broken->automaton;
    for (size_t i = 0; i < broken->rule.cell_count; i++) {
        sum += board->cells[broken->rule.cells[i]];
        is_full &= board->cells[broken->rule.cells[i]] != 0;
    }
    if (is_full && sum != *broken->rule.values)
        vk_put_format(out, "sums to %u, not %u", sum, *broken->rule.values);
    return is_full && sum != *broken->rule.values;
}

static void put_demand(vk_bytes *out, const vk_constraint *broken) {
    const validoku_rule *rule = &broken->rule;
    const char *demand = broken->automaton ? broken->kind->demand : "must have no repeat",
               *gap = strchr(demand, '#');
    vk_put_bytes(out, demand, gap ? (size_t)(gap - demand) : strlen(demand));
    for (size_t i = 0; gap && i < rule->value_count; i++) {
        vk_put(out, i ? ", " : "");
        vk_put_number(out, rule->values[i]);
    }
    vk_put(out, gap ? gap + 1 : "");
}

void vk_put_broken(vk_bytes *out, const vk_finding *finding, const validoku_board *board,
                   const vk_constraint *broken) {
    const validoku_rule *rule = &broken->rule;
    vk_put_format(out, "the %s at ", broken->kind->noun);
    vk_put_cell_name(out, rule->cells[0], board->size);
    vk_put_char(out, ' ');
    if (VK_HAS_READERS && put_wrong_sum(out, board, broken))
        return;
    put_demand(out, broken);
    size_t shown = 0;
    for (size_t i = 0; i < rule->cell_count; i++) {
        unsigned value = board->cells[rule->cells[i]];
        if (!value || shown++ >= CELLS_IN_MESSAGE)
            continue;
        vk_put(out, shown > 1 ? ", " : ", but has ");
        vk_put_cell_name(out, rule->cells[i], board->size);
        vk_put_char(out, '=');
        if (board == finding->puzzle) /* its symbols need not be the answer's */
            vk_put_number(out, value);
        else
            vk_put(out, vk_symbol(finding, value));
    }
    vk_put(out, !shown ? ", which no values can" : shown > CELLS_IN_MESSAGE ? ", and more" : "");
}

void vk_put_rule_name(vk_bytes *out, const char *name) {
    vk_put_bytes(out, name, strcspn(name, " "));
}

static void put_item(vk_bytes *out, size_t start, const char *name, const char *quote,
                     const char *separator) {
    vk_put(out, out->count > start ? separator : "");
    vk_put(out, quote);
    vk_put(out, name);
    vk_put(out, quote);
}

void vk_put_applied(vk_bytes *out, const validoku_rules *rules, const char *quote, const char *separator) {
    size_t start = out->count;
    for (const vk_unit *unit = rules->units + rules->first_variant; unit < rules->units + rules->unit_count;
         unit++) {
        static const char *const names[] = {
            [VALIDOKU_DIAGONAL] = "diagonal-", "windoku", "disjointgroups", "region"};
        if (unit->kind == VALIDOKU_DIAGONAL || unit->number == 1)
            put_item(out, start, unit->number == 2 ? "diagonal+" : names[unit->kind], quote, separator);
    }
    for (const validoku_rule *rule = rules->given; rule && rule < rules->given + rules->given_count; rule++) {
        const validoku_rule *first = rules->given;
        while (first->name != rule->name)
            first++;
        if (first == rule)
            put_item(out, start, rule->name, quote, separator);
    }
}

void vk_put_unapplied(vk_bytes *out, const validoku_rules *rules, const char *quote, const char *separator) {
    size_t start = out->count;
    if (rules->unapplied & VK_HAS_PROSE)
        put_item(out, start, "ruleset", quote, separator);
    if (rules->unapplied & VK_HAS_MARKS)
        put_item(out, start, "marks", quote, separator);
}

void vk_put_doubt(vk_bytes *out, const validoku_rules *rules) {
    if (!rules || !rules->unapplied)
        return;
    vk_put(out, "; rules may be missing, as its ");
    vk_put_unapplied(out, rules, "", " and ");
    vk_put(out, " could not be applied");
}
