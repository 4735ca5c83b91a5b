/* Stored solutions, which are their records' last kept value; and an answer's mistakes. */
#include "judge/batch.h"

#include <string.h>

/* Returns NULL unless it is one board of this side with no blank. */
static const uint8_t *read_as(validoku_batch *batch, vk_text text, vk_layout layout) {
    vk_scan *scan = &batch->chunk.scan;
    const vk_dialect *dialect = vk_dialect_for(vk_dialects_of(scan->finder), layout);
    if (!dialect)
        return NULL;
    vk_find_in_value(scan, text, dialect, VK_BOARD_FIELD);
    const vk_store *store = &scan->value.store;
    if (store->boards.count != 1 || store->boards.items->dialect != dialect)
        return NULL;
    const uint8_t *cells = store->cells.items + store->boards.items->cells;
    return memchr(cells, 0, vk_area(dialect)) ? NULL : cells;
}

/* Returns why there is none, or NULL. */
static const char *take_solution(validoku_batch *batch, vk_pair *pair, const char *kept,
                                 const validoku_board *puzzle) {
    if (!kept || !*kept)
        return VK_BAD_RECORD "the record has no solution";
    vk_text text = {(const uint8_t *)kept, 0, (uint32_t)strlen(kept), VK_UNESCAPED};
    vk_layout usual = {(uint8_t)puzzle->size,
                       .symbols = batch->reader->options.reading.alphabet.given ? VK_GIVEN : VK_DIGITS};
    const uint8_t *cells = read_as(batch, text, usual);
    vk_layout own = cells ? usual : vk_detect_layout(batch->chunk.scan.finder, &text, 1, puzzle->size).layout;
    cells = cells || own.size != usual.size ? cells : read_as(batch, text, own);
    if (!cells)
        return VK_BAD_RECORD "its stored solution is no full board of its side";
    if (validoku_changed_clues(puzzle->rules, puzzle->cells, cells, NULL))
        return VK_BAD_RECORD "its stored solution does not keep its clues";
    const char *copy = vk_arena_copy(&batch->copies.memory, cells, (size_t)puzzle->size * puzzle->size);
    pair->solution = (const uint8_t *)copy;
    return *copy ? NULL : "out of memory";
}

void vk_take_solutions(validoku_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        vk_pair *pair = &batch->pairs.items[i];
        const char *kept = vk_board_of(batch, i)->kept[batch->reader->options.reading.kept.count - 1];
        const validoku_board *puzzle = validoku_batch_puzzle(batch, i);
        if (puzzle->cells)
            pair->puzzle_fault = take_solution(batch, pair, kept, puzzle);
    }
}

double vk_measure_progress(validoku_batch *batch, size_t i, vk_cell_list *mistakes) {
    validoku_grade grade = (validoku_grade)batch->grades.items[i];
    if (grade == VALIDOKU_GRADE_CORRECT || grade == VALIDOKU_GRADE_UNREADABLE ||
        grade == VALIDOKU_GRADE_BAD_PUZZLE)
        return grade == VALIDOKU_GRADE_BAD_PUZZLE ? VALIDOKU_NO_PROGRESS : grade == VALIDOKU_GRADE_CORRECT;
    const uint8_t *sound = batch->pairs.items[i].solution;
    const vk_search_result *result = sound ? NULL : vk_search_result_of(batch, i);
    sound = result ? result->clues : sound;
    if (!sound)
        return grade == VALIDOKU_GRADE_CHANGED_CLUE ? 0 : VALIDOKU_NO_PROGRESS;
    const validoku_board *puzzle = vk_glance_at_pair(batch, i), *answer = &batch->board.board;
    size_t area = (size_t)answer->size * answer->size;
    uint16_t blanks = 0, right = 0; /* narrow sums make short vector code */
    for (size_t cell = 0; cell < area; cell++) {
        blanks = (uint16_t)(blanks + !puzzle->cells[cell]);
        right = (uint16_t)(right + (!puzzle->cells[cell] & (answer->cells[cell] != 0) &
                                    (answer->cells[cell] == sound[cell])));
    }
    for (size_t cell = 0; mistakes && cell < area; cell++)
        if (answer->cells[cell] && answer->cells[cell] != sound[cell])
            VK_APPEND(mistakes, (uint16_t)cell);
    return grade == VALIDOKU_GRADE_CHANGED_CLUE ? 0 : (double)right / blanks;
}
