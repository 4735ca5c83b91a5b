/* The definition of validity: three passes, over the rows, the columns and the boxes, with a set per unit. */
#include "check/check.h"

#include <string.h>

bool vk_unit_repeats(const vk_unit *unit, unsigned size, const vk_alphabet *alphabet, const uint8_t *board) {
    bool seen[VALIDOKU_MAX_SIZE + 1];
    memset(seen, false, size + 1);
    for (unsigned i = 0; i < size; i++) {
        unsigned value = alphabet->values[board[unit->cells[i]]];
        if (value == 0)
            continue;
        if (seen[value])
            return true;
        seen[value] = true;
    }
    return false;
}

validoku_status vk_check_reference(const validoku_rules *rules, const vk_alphabet *alphabet,
                                   const uint8_t *board) {
    for (size_t cell = 0; cell < vk_cell_count(rules); cell++)
        if (!alphabet->known[board[cell]])
            return VALIDOKU_MALFORMED;
    /* The table lists the rows, then the columns, then the boxes, and then what a variant adds. */
    for (unsigned unit = 0; unit < rules->unit_count; unit++)
        if (vk_unit_repeats(&rules->units[unit], rules->size, alphabet, board))
            return VALIDOKU_CONFLICT;
    return VALIDOKU_VALID;
}
