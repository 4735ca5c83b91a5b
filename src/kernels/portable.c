/* One board at a time in plain C, with no branch on a cell: blanks fall at random, and mispredicting them is
 * most of what the textbook checkers cost. The vector kernels come here too, for small batches. */
#include "check/tallies.h"
#include "kernels/kernels.h"

/* Up to this side a value is a bit of one integer, and a board of those fits the stack. */
enum { MASK_SIZE = 49 };

static validoku_status check_by_tallies(const vk_alphabet *alphabet, const uint8_t *board) {
    uint64_t sums[VK_CLASSIC_UNITS], any = 0, all = UINT64_MAX;
    vk_tally_units(alphabet, board, sums);
    VK_UNROLL
    for (size_t unit = 0; unit < VK_CLASSIC_UNITS; unit++)
        any |= sums[unit];
    /* Of the counts up to nine, only nine itself has both of its bits. */
    VK_UNROLL
    for (size_t column = 0; column < 9; column++)
        all &= sums[9 + column];
    if (all / VK_TALLY_CELL != 9)
        return VALIDOKU_MALFORMED;
    return any & VK_TALLY_REPEATS ? VALIDOKU_CONFLICT : VALIDOKU_VALID;
}

/* Adding a unit's bits gives their OR, unless one comes twice and carries. */
static validoku_status check_by_masks(const validoku_rules *rules, const vk_alphabet *alphabet,
                                      const uint8_t *board) {
    uint64_t bits[MASK_SIZE * MASK_SIZE], carries = 0;
    uint8_t known = 1;
    for (size_t cell = 0; cell < vk_cell_count(rules); cell++) {
        known &= alphabet->known[board[cell]];
        bits[cell] = (UINT64_C(1) << alphabet->values[board[cell]]) >> 1;
    }
    if (!known)
        return VALIDOKU_MALFORMED;
    for (const vk_unit *unit = rules->units; unit < rules->units + rules->unit_count; unit++) {
        uint64_t sum = 0, any = 0;
        for (unsigned i = 0; i < rules->size; i++) {
            sum += bits[unit->cells[i]];
            any |= bits[unit->cells[i]];
        }
        carries |= sum ^ any;
    }
    return carries ? VALIDOKU_CONFLICT : VALIDOKU_VALID;
}

/* A unit is sound when it has as many different values as clues. */
static validoku_status check_by_counts(const validoku_rules *rules, const vk_alphabet *alphabet,
                                       const uint8_t *board) {
    uint8_t known = 1;
    for (size_t cell = 0; cell < vk_cell_count(rules); cell++)
        known &= alphabet->known[board[cell]];
    if (!known)
        return VALIDOKU_MALFORMED;
    for (const vk_unit *unit = rules->units; unit < rules->units + rules->unit_count; unit++) {
        uint8_t held[VALIDOKU_MAX_SIZE + 1] = {0};
        unsigned clues = 0, distinct = 0;
        for (unsigned i = 0; i < rules->size; i++) {
            uint8_t value = alphabet->values[board[unit->cells[i]]];
            held[value] = 1;
            clues += value != 0;
        }
        held[0] = 0;
        for (size_t value = 0; value < sizeof held; value++)
            distinct += held[value];
        if (distinct != clues)
            return VALIDOKU_CONFLICT;
    }
    return VALIDOKU_VALID;
}

validoku_status vk_check_portable(const validoku_rules *rules, const vk_alphabet *alphabet,
                                  const uint8_t *board) {
    if (rules->classic)
        return check_by_tallies(alphabet, board);
    if (rules->size <= MASK_SIZE)
        return check_by_masks(rules, alphabet, board);
    return check_by_counts(rules, alphabet, board);
}
