/* One board at a time in plain C, with no branch on a cell: blanks fall at random, and mispredicting them is
 * most of what the textbook checkers cost. The vector kernels come here too, for small batches. */
#include "kernels/kernels.h"

/* The sum of a unit's tallies counts each value in four bits, and these are set by a count above 1. */
#define TALLY_REPEATS UINT64_C(0xEEEEEEEEE)

/* Up to this side a value is a bit of one integer, and a board of those fits the stack. */
enum { MASK_SIZE = 49 };

static validoku_status check_by_tallies(const uint64_t *tallies, const uint8_t *board) {
    uint64_t columns[9] = {0}, sums = 0, cells = 0;
    VK_UNROLL
    for (size_t band = 0; band < 3; band++) {
        uint64_t rows[3] = {0};
        VK_UNROLL
        for (size_t stack = 0; stack < 3; stack++) {
            uint64_t box = 0;
            VK_UNROLL
            for (size_t column = 3 * stack; column < 3 * stack + 3; column++) {
                const uint8_t *top = board + 27 * band + column;
                uint64_t first = tallies[top[0]], second = tallies[top[9]], third = tallies[top[18]];
                rows[0] += first;
                rows[1] += second;
                rows[2] += third;
                columns[column] += first + second + third;
                box += first + second + third;
            }
            sums |= box;
            cells += box / VK_TALLY_CELL;
        }
        sums |= rows[0] | rows[1] | rows[2];
    }
    VK_UNROLL
    for (size_t column = 0; column < 9; column++)
        sums |= columns[column];
    if (cells != VK_CLASSIC_CELLS)
        return VALIDOKU_MALFORMED;
    return sums & TALLY_REPEATS ? VALIDOKU_CONFLICT : VALIDOKU_VALID;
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
        return check_by_tallies(alphabet->tallies, board);
    if (rules->size <= MASK_SIZE)
        return check_by_masks(rules, alphabet, board);
    return check_by_counts(rules, alphabet, board);
}
