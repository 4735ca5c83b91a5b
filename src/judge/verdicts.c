/* Gives boards their statuses, and pairs their grades. */
#include "judge/batch.h"
#include "kernels/kernels.h"
#include "read/options/regions.h"

#include <stdlib.h>
#include <string.h>

static const vk_dialect *dialect_of(const vk_board_list *list, const vk_series *series) {
    return (series->template ? series->template->store.boards.items
                             : &list->store.boards.items[series->start])
        ->dialect;
}

/* Boards of one side have the same units, whatever their dialect, so one call of a kernel takes many series.
 */
static void check_boards(vk_board_list *list) {
    const vk_series *series = list->series.items;
    for (size_t first = 0, end = 1; first < list->series.count; first = end++) {
        const vk_dialect *dialect = dialect_of(list, &series[first]), *next;
        uint8_t *statuses = list->statuses.items + series[first].first_board;
        if (!dialect)
            *statuses = VALIDOKU_MALFORMED;
        if (!dialect || series[first].cells == VK_NOWHERE ||
            (series[first].template && series[first].template->is_checked))
            continue;
        while (end < list->series.count &&
               series[end].cells ==
                   series[first].cells +
                       (series[end].first_board - series[first].first_board) * vk_area(dialect) &&
               ((series[end].template && series[end].template == series[end - 1].template) ||
                ((next = dialect_of(list, &series[end])) && next->layout.size == dialect->layout.size)))
            end++;
        size_t count = (end < list->series.count ? series[end].first_board : list->statuses.count) -
                       series[first].first_board;
        validoku_check_numbers(dialect->rules, list->store.cells.items + series[first].cells,
                               vk_area(dialect), count, statuses);
    }
}

/* ---- Records with rules of their own ---- */

static vk_map read_map(validoku_batch *batch, const char *text) {
    vk_bytes regions = {0};
    validoku_error error = {0};
    unsigned side =
        text ? vk_read_regions(text, &regions, &error) : VK_REFUSE(&error, "the record has no regions");
    validoku_rules *rules = NULL;
    if (side && regions.count == (size_t)side * side && VK_RESERVE(&batch->copies.rules, 1))
        rules = vk_new_rules(&batch->reader->options.reading, NULL,
                             (validoku_rules_spec){.size = side, .regions = regions.items}, &error);
    if (rules)
        VK_APPEND(&batch->copies.rules, rules);
    free(regions.items);
    return (vk_map){rules, rules ? NULL
                                 : vk_arena_print(&batch->copies.memory, VK_BAD_RECORD "%s",
                                                  error.kind ? error.message : "out of memory")};
}

/* An answer is held to the rules of its puzzle. */
static const validoku_rules *stated_rules(validoku_batch *batch, size_t i) {
    const vk_pair *pair = batch->has_pairs ? &batch->pairs.items[i] : NULL;
    if (pair && pair->is_copy)
        return batch->copies.boards.items[pair->puzzle].rules;
    return vk_find_board(&batch->chunk.boards, pair ? pair->puzzle : i).model->rules;
}

static bool has_stated_rules(const validoku_batch *batch) {
    bool has_some = batch->chunk.boards.own_rules.count > 0;
    for (size_t i = 0; i < batch->copies.rules.count; i++)
        has_some |= batch->copies.rules.items[i]->is_of_record;
    return has_some;
}

static void apply_maps(validoku_batch *batch) {
    const validoku_options *options = &batch->reader->options;
    bool has_regions = options->reading.regions_field && options->grading != VK_GRADES_PUZZLES;
    const char *last_text = NULL;
    vk_map map = {0};
    if ((!has_regions && !has_stated_rules(batch)) || !VK_RESERVE(&batch->maps, batch->count))
        return;
    for (size_t i = 0; i < batch->count; i++) {
        const char *text = has_regions ? vk_board_of(batch, i)->kept[options->map_position] : NULL;
        if (!text || !last_text || strcmp(text, last_text) != 0) {
            map = has_regions ? read_map(batch, text) : (vk_map){.rules = stated_rules(batch, i)};
            last_text = text ? vk_arena_copy(&batch->copies.memory, text, strlen(text)) : NULL;
        }
        batch->maps.items[batch->maps.count++] = map;
        if (!batch->has_pairs)
            batch->chunk.boards.statuses.items[i] = (uint8_t)vk_board_of(batch, i)->status;
    }
}

/* ---- Grades ---- */

/* As much of a board as its grade needs. */
static inline void glance_at(validoku_batch *batch, size_t position, const char *fault, vk_view *view) {
    vk_board_list *list = &batch->chunk.boards;
    validoku_board *board = &view->board;
    vk_board_ref ref = vk_find_board(list, position);
    board->status = fault ? VALIDOKU_MALFORMED : (validoku_status)list->statuses.items[position];
    if (board->status == VALIDOKU_MALFORMED)
        return;
    board->size = ref.model->dialect->layout.size;
    board->rules = ref.model->dialect->rules;
    board->cells = vk_values_of(list, ref, view->cells);
}

static inline const validoku_board *glance_at_pair(validoku_batch *batch, size_t i) {
    const vk_pair *pair = &batch->pairs.items[i];
    if (batch->maps.count || (pair->is_copy && pair->puzzle_fault)) {
        vk_board_of(batch, i);
        return vk_view_puzzle(batch, i, &batch->glanced_puzzle);
    }
    if (!pair->is_copy)
        glance_at(batch, pair->puzzle, pair->puzzle_fault, &batch->glanced_puzzle);
    glance_at(batch, pair->answer, pair->answer_fault, &batch->board);
    return pair->is_copy ? &batch->copies.boards.items[pair->puzzle] : &batch->glanced_puzzle.board;
}

const validoku_board *vk_glance_at_pair(validoku_batch *batch, size_t i) {
    return glance_at_pair(batch, i);
}

static bool differs_from(const uint8_t *answer, const uint8_t *solution, size_t area) {
    uint8_t differs = 0;
    for (size_t cell = 0; cell < area; cell++)
        differs |= (answer[cell] != 0) & (answer[cell] != solution[cell]);
    return differs;
}

validoku_grade vk_grade_of(const validoku_board *puzzle, const uint8_t *answer, validoku_status status,
                           const uint8_t *solution) {
    if (puzzle->status != VALIDOKU_VALID)
        return VALIDOKU_GRADE_BAD_PUZZLE;
    validoku_grade grade = vk_grade_checked(puzzle->rules, puzzle->cells, answer, status);
    return solution && grade <= VALIDOKU_GRADE_INCOMPLETE &&
                   differs_from(answer, solution, (size_t)puzzle->size * puzzle->size)
               ? VALIDOKU_GRADE_MISMATCH
               : grade;
}

static void grade_pair(validoku_batch *batch, size_t i) {
    const validoku_board *puzzle = glance_at_pair(batch, i), *answer = &batch->board.board;
    bool differ = puzzle->status != VALIDOKU_MALFORMED && puzzle->size != answer->size;
    validoku_status status = differ ? VALIDOKU_MALFORMED : answer->status;
    batch->answer_statuses.items[i] = (uint8_t)status;
    batch->grades.items[i] =
        (uint8_t)vk_grade_of(puzzle, answer->cells, status, batch->pairs.items[i].solution);
}

/* A stored solution stands for all rules. */
static void forget_conflicts(vk_bytes *statuses) {
    for (size_t i = 0; i < statuses->count; i++)
        statuses->items[i] = statuses->items[i] == VALIDOKU_CONFLICT ? VALIDOKU_VALID : statuses->items[i];
}

const validoku_board *vk_glance_at(validoku_batch *batch, size_t i) {
    if (batch->maps.count)
        return vk_board_of(batch, i);
    glance_at(batch, i, NULL, &batch->board);
    return &batch->board.board;
}

void vk_judge_batch(validoku_batch *batch) {
    const validoku_options *options = &batch->reader->options;
    check_boards(&batch->chunk.boards);
    apply_maps(batch);
    if (options->reading.solution_field)
        forget_conflicts(&batch->chunk.boards.statuses);
    if (options->reading.solution_field && batch->has_pairs)
        vk_take_solutions(batch);
    for (size_t i = 0; batch->has_pairs && i < batch->count; i++)
        grade_pair(batch, i);
}
