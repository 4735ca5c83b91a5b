/* One visit to each cell, with a bitmask of the values seen so far in each row, column and box. */
#include "check/check.h"

#include <string.h>

validoku_status vk_check_onepass(const validoku_rules *rules, const vk_alphabet *alphabet,
                                 const uint8_t *board) {
    /* Each 64 values take an integer per row, column and box: on 9x9, 27 integers in all. */
    size_t size = rules->size;
    uint64_t masks[(VALIDOKU_MAX_SIZE / 64 + 1) * 3 * VALIDOKU_MAX_SIZE];
    memset(masks, 0, (size / 64 + 1) * 3 * size * sizeof *masks);

    validoku_status status = VALIDOKU_VALID;
    for (size_t row = 0, cell = 0; row < size; row++) {
        for (size_t column = 0; column < size; column++, cell++) {
            if (!alphabet->known[board[cell]])
                return VALIDOKU_MALFORMED;
            size_t value = alphabet->values[board[cell]], box = rules->box_of[cell];
            if (value == 0)
                continue;
            uint64_t *rows = masks + value / 64 * 3 * size, *columns = rows + size, *boxes = columns + size;
            uint64_t bit = UINT64_C(1) << value % 64;
            if ((rows[row] | columns[column] | boxes[box]) & bit)
                status = VALIDOKU_CONFLICT; /* and go on, as a stray byte would win */
            rows[row] |= bit;
            columns[column] |= bit;
            boxes[box] |= bit;
        }
    }
    /* The units that a variant adds are taken one by one. */
    for (unsigned unit = rules->first_variant; unit < rules->unit_count; unit++)
        if (vk_unit_repeats(&rules->units[unit], rules->size, alphabet, board))
            return VALIDOKU_CONFLICT;
    return status;
}
