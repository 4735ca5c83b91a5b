/* Stored solutions, and how near an answer is to a solution. */
#include "judge/batch.h"
#include "kernels/kernels.h"

#include <string.h>

/* Returns NULL unless it is one board of this side with no blank. */
static const uint8_t *read_as(validoku_batch *batch, vk_text text, vk_layout layout) {
    vk_scan *scan = &batch->chunk.scan;
    const vk_dialect *dialect = vk_dialect_for(vk_dialects_of(scan->finder), layout);
    if (!dialect)
        return NULL;
    uint8_t *spare = batch->glanced_puzzle.cells;
    size_t area = vk_area(dialect);
    if (dialect->suits_kernels && text.end == area && !scan->plan->options->without_templates &&
        validoku_text_to_numbers(dialect->rules, (const char *)text.bytes, spare) == area &&
        !memchr(spare, 0, area))
        return spare;
    vk_find_in_value(scan, text, dialect, VK_BOARD_FIELD);
    const vk_store *store = &scan->value.store;
    if (store->boards.count != 1 || store->boards.items->dialect != dialect)
        return NULL;
    const uint8_t *cells = store->cells.items + store->boards.items->cells;
    return memchr(cells, 0, vk_area(dialect)) ? NULL : cells;
}

const char *vk_solution_fault(const validoku_board *puzzle, const uint8_t *solution) {
    if (!solution || memchr(solution, 0, (size_t)puzzle->size * puzzle->size))
        return VK_BAD_RECORD "its stored solution is no full board of its side";
    return vk_grade_checked(puzzle->rules, puzzle->cells, solution, VALIDOKU_VALID) ? VK_BAD_RECORD
               "its stored solution does not keep its clues"
                                                                                    : NULL;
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
    if (!cells || vk_solution_fault(puzzle, cells))
        return vk_solution_fault(puzzle, cells);
    const char *copy = vk_arena_copy(&batch->copies.memory, cells, (size_t)puzzle->size * puzzle->size);
    pair->solution = (const uint8_t *)copy;
    return *copy ? NULL : "out of memory";
}

void vk_take_solutions(validoku_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        vk_pair *pair = &batch->pairs.items[i];
        vk_board_ref ref = vk_find_board(&batch->chunk.boards, pair->answer);
        const vk_template *model = ref.series->template;
        if (model && model->ends_in_solution) {
            const validoku_board *puzzle = vk_glance_at_pair(batch, i);
            const uint8_t *cells = batch->chunk.boards.store.cells.items + ref.series->cells +
                                   (ref.match + 1) * model->cell_count - vk_area(ref.model->dialect);
            if (puzzle->status != VALIDOKU_MALFORMED)
                pair->puzzle_fault = vk_solution_fault(puzzle, cells);
            pair->solution = pair->puzzle_fault ? NULL : cells;
            continue;
        }
        const char *kept = vk_board_of(batch, i)->kept[batch->reader->options.map_position];
        const validoku_board *puzzle = validoku_batch_puzzle(batch, i);
        if (puzzle->cells)
            pair->puzzle_fault = take_solution(batch, pair, kept, puzzle);
    }
}

const uint8_t *vk_entries_of(validoku_batch *batch, size_t i, const validoku_board *puzzle) {
    if (batch->grades.items[i] != VALIDOKU_GRADE_UNREADABLE)
        return batch->board.board.cells;
    const vk_pair *pair = &batch->pairs.items[i];
    vk_board_ref ref = vk_find_board(&batch->chunk.boards, pair->answer);
    bool has_cells =
        ref.model->is_listed && ref.model->side_with_strays == puzzle->size && !pair->answer_fault;
    return has_cells ? ref.store->cells.items + ref.model->cells : NULL;
}

static void measure_shares(vk_measures *m, const validoku_board *puzzle, const uint8_t *entries,
                           const uint8_t *solution) {
    size_t area = (size_t)puzzle->size * puzzle->size;
    const uint8_t *clues = puzzle->cells;
    uint16_t blanks = 0, right = 0, filled = 0; /* narrow sums make short vector code */
    for (size_t cell = 0; cell < area; cell++) {
        uint8_t is_right = (entries[cell] != 0) & (entries[cell] == solution[cell]);
        blanks = (uint16_t)(blanks + !clues[cell]);
        right = (uint16_t)(right + is_right);
        filled = (uint16_t)(filled + (is_right & !clues[cell]));
    }
    m->of[VK_BLANK_ACCURACY] = blanks ? (double)filled / blanks : 1;
    m->of[VK_CELL_ACCURACY] = (double)right / (double)area;
}

vk_measures vk_measure(validoku_grade grade, const validoku_board *puzzle, const uint8_t *entries,
                       validoku_status status, const uint8_t *stored, const vk_search_result *result,
                       vk_cell_list *mistakes) {
    const double unknown = VALIDOKU_NO_PROGRESS;
    vk_measures m = {{unknown, unknown, unknown, unknown}};
    if (grade == VALIDOKU_GRADE_CORRECT || grade == VALIDOKU_GRADE_BAD_PUZZLE)
        return grade == VALIDOKU_GRADE_CORRECT ? (vk_measures){{1, 1, 1, 0}} : m;
    if (!entries)
        return (vk_measures){{0, 0, 0, unknown}};
    const uint8_t *sound = stored ? stored : result ? result->sound_entries : NULL;
    bool may_conflict = !stored && status != VALIDOKU_VALID;
    m.of[VK_CONFLICT_COUNT] = may_conflict
                                  ? (double)(validoku_conflicts(puzzle->rules, entries, NULL, NULL) +
                                             validoku_broken_rules(puzzle->rules, entries, NULL, NULL))
                                  : 0;
    if (sound)
        measure_shares(&m, puzzle, entries,
                       stored              ? stored
                       : result->solutions ? result->witnesses
                                           : puzzle->cells);
    for (size_t cell = 0; sound && mistakes && cell < (size_t)puzzle->size * puzzle->size; cell++)
        if (entries[cell] && entries[cell] != sound[cell])
            VK_APPEND(mistakes, (uint16_t)cell);
    bool earns_none = grade == VALIDOKU_GRADE_CHANGED_CLUE || grade == VALIDOKU_GRADE_UNREADABLE;
    m.of[VK_PROGRESS] = earns_none ? 0 : m.of[VK_BLANK_ACCURACY];
    return m;
}

vk_measures vk_measure_answer(validoku_batch *batch, size_t i, vk_cell_list *mistakes) {
    validoku_grade grade = (validoku_grade)batch->grades.items[i];
    if (grade == VALIDOKU_GRADE_CORRECT || grade == VALIDOKU_GRADE_BAD_PUZZLE)
        return vk_measure(grade, NULL, NULL, VALIDOKU_VALID, NULL, NULL, NULL);
    const validoku_board *puzzle = vk_glance_at_pair(batch, i);
    const uint8_t *stored = batch->pairs.items[i].solution;
    return vk_measure(grade, puzzle, vk_entries_of(batch, i, puzzle),
                      (validoku_status)batch->answer_statuses.items[i], stored,
                      stored ? NULL : vk_search_result_of(batch, i), mistakes);
}

void vk_note_measures(validoku_board *answer, const vk_measures *measures, const vk_cell_list *mistakes,
                      const vk_search_result *result) {
    if (measures) {
        answer->progress = measures->of[VK_PROGRESS];
        answer->blank_accuracy = measures->of[VK_BLANK_ACCURACY];
        answer->cell_accuracy = measures->of[VK_CELL_ACCURACY];
        answer->conflict_count = measures->of[VK_CONFLICT_COUNT];
    }
    answer->mistakes = mistakes->items;
    answer->mistake_count = mistakes->count;
    answer->solutions = result ? result->solutions : VALIDOKU_UNDECIDED;
}
