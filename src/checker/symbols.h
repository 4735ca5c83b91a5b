/* From a symbol for each cell to a board, where that leaves nothing for a reader to decide. */
#ifndef VK_CHECKER_SYMBOLS_H
#define VK_CHECKER_SYMBOLS_H

#include "read/find/dialect.h"
#include "validoku_checker.h"

/* The board, the answer or the solution. */
typedef struct vk_slot {
    validoku_board board;
    const vk_dialect *dialect;
    const uint8_t *text;     /* that a kernel has checked, and that is not yet in `cells`; or NULL */
    const vk_dialect *usual; /* of the last board with a side of up to 9, or NULL */
    uint8_t cells[VALIDOKU_CHECKER_CELLS];
} vk_slot;

/* Gives the board its status, size and rules. Returns why it cannot, with marks for vk_word, or NULL. */
const char *vk_take_symbols(vk_slot *slot, vk_dialects *dialects, bool is_answer,
                            const validoku_symbols *symbols, vk_arena *words);

static inline const uint8_t *vk_cells_in(vk_slot *slot) {
    if (slot->text)
        validoku_text_to_numbers(slot->board.rules, (const char *)slot->text, slot->cells);
    slot->text = NULL;
    return slot->board.cells;
}

#endif
