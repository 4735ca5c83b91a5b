#include "bank/digest.h"

#include "rules/rules.h"

static uint64_t mixed(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return hash ^ hash >> 29;
}

/* A sum forgets the order of its terms. */
static uint64_t hash_cells(uint64_t seed, const uint16_t *cells, size_t count, vk_symmetry symmetry) {
    uint64_t forwards = seed, backwards = seed, sum = 0;
    for (size_t i = 0; i < count; i++) {
        forwards = mixed(forwards, cells[i]);
        backwards = mixed(backwards, cells[count - 1 - i]);
        sum += mixed(seed, cells[i]);
    }
    return mixed(seed, symmetry == VK_SET          ? sum
                       : symmetry == VK_REVERSIBLE ? forwards + backwards
                                                   : forwards);
}

static uint64_t hash_constraint(uint64_t seed, const vk_constraint *constraint) {
    const validoku_rule *rule = &constraint->rule;
    uint64_t values = 0;
    for (const char *letter = rule->name; *letter; letter++)
        seed = mixed(seed, (uint8_t)*letter);
    for (size_t i = 0; i < rule->value_count; i++)
        values += mixed(seed, rule->values[i]);
    return hash_cells(mixed(seed, values), rule->cells, rule->cell_count,
                      (vk_symmetry)constraint->kind->symmetry);
}

void vk_digest_rules(const validoku_rules *rules, uint8_t digest[VK_DIGEST_LENGTH]) {
    bool is_usual = rules->box_height == vk_usual_box_height(rules->size) &&
                    rules->unit_count == rules->first_variant && !rules->constraint_count;
    for (uint64_t half = 0; half < 2; half++) {
        uint64_t seed = mixed(1, half + 2), sum = 0;
        for (size_t i = 0; !is_usual && i < rules->unit_count; i++)
            sum += hash_cells(seed, rules->units[i].cells, rules->size, VK_SET);
        for (size_t i = 0; i < rules->constraint_count; i++)
            sum += hash_constraint(seed, &rules->constraints[i]);
        for (size_t i = 0; i < VK_DIGEST_LENGTH / 2; i++)
            *digest++ = (sum | !is_usual) >> 4 * i & 0xF;
    }
}
