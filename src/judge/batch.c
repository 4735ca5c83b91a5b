/* What a batch tells of its boards. Nothing is worked out before it is asked for. */
#include "judge/batch.h"

#include <stdlib.h>
#include <string.h>

validoku_batch *validoku_batch_new(void) {
    /* Zeroing the room for cells would be much of the cost of reading one board. */
    validoku_batch *batch = malloc(sizeof *batch + 3 * (size_t)VK_LARGEST_IN_PLACE);
    if (!batch)
        return NULL;
    memset(batch, 0, sizeof *batch);
    batch->board.cells = (uint8_t *)(batch + 1);
    batch->puzzle.cells = batch->board.cells + VK_LARGEST_IN_PLACE;
    batch->glanced_puzzle.cells = batch->puzzle.cells + VK_LARGEST_IN_PLACE;
    vk_chunk_init(&batch->chunk);
    if (!vk_memory_ran_out())
        return batch;
    validoku_batch_free(batch);
    return NULL;
}

void vk_empty_copies(vk_copies *copies) {
    copies->boards.count = 0;
    vk_arena_empty(&copies->memory);
    while (copies->rules.count)
        validoku_rules_free(copies->rules.items[--copies->rules.count]);
}

void vk_free_copies(vk_copies *copies) {
    vk_empty_copies(copies);
    free(copies->boards.items);
    free(copies->rules.items);
}

void vk_empty_batch(validoku_batch *batch) {
    batch->count = batch->pairs.count = batch->maps.count = batch->duplicates.count = 0;
    batch->blames_puzzles = false;
    vk_empty_copies(&batch->copies);
    vk_empty_searches(&batch->searches);
}

void validoku_batch_free(validoku_batch *batch) {
    if (!batch)
        return;
    vk_empty_batch(batch);
    vk_chunk_free(&batch->chunk);
    vk_free_searches(&batch->searches);
    vk_arena_empty(&batch->board.strings);
    vk_arena_empty(&batch->puzzle.strings);
    vk_arena_empty(&batch->glanced_puzzle.strings);
    free(batch->pairs.items);
    vk_free_copies(&batch->copies);
    free(batch->answer_statuses.items);
    free(batch->grades.items);
    free(batch->maps.items);

    free(batch->deposits.items);
    free(batch->duplicates.items);
    free(batch->mistakes.items);
    free(batch->record.items);
    free(batch);
}

uint64_t validoku_batch_turn(const validoku_batch *batch) {
    return batch->chunk.block.turn;
}

size_t validoku_batch_count(const validoku_batch *batch) {
    return batch->count;
}

static const uint8_t *never_null(const vk_bytes *bytes) {
    return bytes->items ? bytes->items : (const uint8_t *)"";
}

const uint8_t *validoku_batch_statuses(const validoku_batch *batch) {
    return never_null(batch->has_pairs ? &batch->answer_statuses : &batch->chunk.boards.statuses);
}

const uint8_t *validoku_batch_grades(const validoku_batch *batch) {
    return batch->has_pairs ? never_null(&batch->grades) : NULL;
}

const validoku_error *validoku_batch_error(const validoku_batch *batch) {
    if (batch->searches.has_error)
        return &batch->searches.error;
    return batch->chunk.error.kind ? &batch->chunk.error : NULL;
}

const validoku_error *validoku_batch_warning(const validoku_batch *batch) {
    return batch->chunk.warning.kind ? &batch->chunk.warning : NULL;
}

bool validoku_batch_blames_puzzles(const validoku_batch *batch) {
    return batch->blames_puzzles;
}

size_t validoku_batch_skipped_count(const validoku_batch *batch) {
    return batch->chunk.boards.skipped.count;
}

uint64_t validoku_batch_skipped_line(validoku_batch *batch, size_t i) {
    return batch->reader->input.plan.is_binary
               ? 0
               : batch->chunk.origin.line + batch->chunk.boards.skipped.items[i];
}

/* ---- Boards ---- */

/* Fills in those of the view's kept values that it lacks. */
static void add_kept(validoku_batch *batch, vk_board_ref ref, vk_view *view) {
    const vk_board_list *list = &batch->chunk.boards;
    for (size_t i = 0; ref.model->kept != VK_NOWHERE && i < batch->reader->options.reading.kept.count; i++) {
        vk_text value = ref.store->kept.items[ref.model->kept + i];
        if (value.bytes && !view->kept[i])
            view->kept[i] = vk_decoded(
                &view->strings, (vk_text){list->text.bytes, vk_offset_of(list, ref, value.start, false),
                                          vk_offset_of(list, ref, value.end, true), value.escapes});
    }
}

static void set_fault(const validoku_batch *batch, vk_view *view, const char *fault) {
    if (fault)
        vk_word(&view->fault, fault, &batch->reader->options);
    view->board.fault = fault ? view->fault.text : NULL;
    view->board.code = fault ? vk_code_of(&view->fault, "not_a_board") : NULL;
    view->board.option = fault ? vk_option_of(&view->fault) : NULL;
}

static const char *numbered_field(vk_chunk *chunk, vk_board_ref ref, vk_view *view) {
    const char *key =
        (const char *)chunk->boards.text.bytes + vk_offset_of(&chunk->boards, ref, ref.model->key_at, false);
    const char *name = ref.model->field, *dot = strrchr(name, '.');
    return vk_arena_print(&view->strings, "%.*s%.*s", dot ? (int)(dot + 1 - name) : 0, name,
                          (int)strspn(key, "0123456789"), key);
}

validoku_board *vk_view_board(validoku_batch *batch, size_t position, vk_view *view) {
    vk_chunk *chunk = &batch->chunk;
    vk_board_ref ref = vk_find_board(&chunk->boards, position);
    const vk_board *model = ref.model;
    size_t kept_count = batch->reader->options.reading.kept.count;
    const vk_dialect *dialect = model->dialect;
    vk_arena_empty(&view->strings);
    for (size_t i = 0; i < kept_count; i++)
        view->kept[i] = NULL;
    add_kept(batch, ref, view);

    /* One by one, as zeroing a struct of this size first would slow --all by a tenth. */
    validoku_board *board = &view->board;
    board->status = (validoku_status)chunk->boards.statuses.items[position];
    board->size = dialect ? dialect->layout.size : 0;
    board->cells = dialect ? vk_values_of(&chunk->boards, ref, view->cells) : NULL;
    board->rules = !dialect ? NULL : model->rules ? model->rules : dialect->rules;
    board->index = chunk->first_record + ref.record;
    board->place = vk_move_to_board(chunk, ref);
    board->field = ref.series->template && model->key_at && model->field ? numbered_field(chunk, ref, view)
                                                                         : model->field;
    set_fault(batch, view, model->fault);
    board->fault_place = dialect ? (validoku_place){0} : vk_place_of(chunk, model->fault_at);
    board->kept = kept_count ? view->kept : NULL;
    board->solutions = VALIDOKU_UNDECIDED;
    board->witnesses = NULL;
    board->mistakes = NULL;
    board->mistake_count = 0;
    board->duplicate_of = NULL;
    board->progress = board->blank_accuracy = board->cell_accuracy = board->conflict_count =
        VALIDOKU_NO_PROGRESS;
    return board;
}

static void reject(const validoku_batch *batch, vk_view *view, const char *fault) {
    validoku_board *board = &view->board;
    board->status = VALIDOKU_MALFORMED;
    board->size = 0;
    board->cells = NULL;
    board->rules = NULL;
    board->fault_place = board->place;
    set_fault(batch, view, fault);
}

static validoku_board *under_own_rules(const validoku_batch *batch, size_t i, vk_view *view) {
    validoku_board *board = &view->board;
    const vk_map *map = i < batch->maps.count && !board->fault ? &batch->maps.items[i] : NULL;
    if (map && map->rules && validoku_rules_size(map->rules) == board->size) {
        uint8_t status;
        validoku_check_numbers(map->rules, board->cells, 0, 1, &status);
        board->status = (validoku_status)status;
        board->rules = map->rules;
    } else if (map && (map->rules || map->fault)) {
        reject(batch, view,
               !map->rules ? map->fault
                           : vk_arena_print(&view->strings,
                                            VK_BAD_RECORD
                                            "its record's rules have a side of %u, but the board has %u",
                                            validoku_rules_size(map->rules), board->size));
    }
    return board;
}

/* In a batch of pairs, only the answers are counted. */
static vk_board_ref ref_of(validoku_batch *batch, size_t i) {
    return vk_find_board(&batch->chunk.boards, batch->has_pairs ? batch->pairs.items[i].answer : i);
}

/* An answer takes the kept values that it lacks from its puzzle, and must have its side. */
static void view_answer(validoku_batch *batch, size_t i, vk_view *view) {
    const vk_pair *pair = &batch->pairs.items[i];
    validoku_board *board = vk_view_board(batch, pair->answer, view);
    unsigned side = 0;
    if (pair->is_copy) {
        const validoku_board *puzzle = &batch->copies.boards.items[pair->puzzle];
        for (size_t k = 0; puzzle->kept && k < batch->reader->options.reading.kept.count; k++)
            view->kept[k] = view->kept[k] ? view->kept[k] : puzzle->kept[k];
        side = puzzle->size;
    } else {
        vk_board_ref puzzle = vk_find_board(&batch->chunk.boards, pair->puzzle);
        add_kept(batch, puzzle, view);
        side = puzzle.model->dialect && !pair->puzzle_fault ? puzzle.model->dialect->layout.size : 0;
    }
    board->index = batch->first_pair + i;
    if (pair->answer_fault) {
        board->field = batch->reader->input.plan.answer_field;
        reject(batch, view, pair->answer_fault);
    } else if (side && board->size && board->size != side) {
        reject(batch, view,
               vk_arena_print(&view->strings, VK_OTHER_SIZE "its side is %u, but the puzzle's is %u",
                              board->size, side));
    }
}

validoku_board *vk_board_of(validoku_batch *batch, size_t i) {
    if (batch->has_pairs)
        view_answer(batch, i, &batch->board);
    else
        vk_view_board(batch, i, &batch->board);
    return under_own_rules(batch, i, &batch->board);
}

static const validoku_board *graded_answer(validoku_batch *batch, size_t i) {
    const validoku_options *options = &batch->reader->options;
    batch->mistakes.count = 0;
    bool is_measured = vk_measures_answers(options);
    vk_measures measures = is_measured ? vk_measure_answer(batch, i, &batch->mistakes) : (vk_measures){{0}};
    const vk_search_result *result = vk_search_result_of(batch, i);
    validoku_board *board = vk_board_of(batch, i);
    vk_note_measures(board, is_measured ? &measures : NULL, &batch->mistakes, result);
    return board;
}

const validoku_board *validoku_batch_board(validoku_batch *batch, size_t i) {
    if (batch->has_pairs)
        return graded_answer(batch, i);
    validoku_board *board = vk_board_of(batch, i);
    if (i < batch->duplicates.count && batch->duplicates.items[i].file)
        board->duplicate_of = &batch->duplicates.items[i];
    if (batch->searches.jobs.count)
        vk_note_result(board, vk_search_result_of(batch, i));
    return board;
}

const validoku_board *vk_view_puzzle(validoku_batch *batch, size_t i, vk_view *view) {
    const vk_pair *pair = &batch->pairs.items[i];
    validoku_board *board = &view->board;
    if (pair->is_copy)
        *board = batch->copies.boards.items[pair->puzzle];
    else
        vk_view_board(batch, pair->puzzle, view);
    if (pair->puzzle_fault) {
        board->field = batch->reader->input.plan.puzzle_field;
        reject(batch, view, pair->puzzle_fault);
    }
    return under_own_rules(batch, i, view);
}

const validoku_board *validoku_batch_puzzle(validoku_batch *batch, size_t i) {
    return batch->has_pairs ? vk_view_puzzle(batch, i, &batch->puzzle) : NULL;
}

validoku_place validoku_batch_cell_place(validoku_batch *batch, size_t i, size_t cell) {
    vk_board_ref ref = ref_of(batch, i);
    vk_move_to_board(&batch->chunk, ref);
    return vk_place_of(&batch->chunk, vk_offset_of_cell(&batch->chunk.boards, ref, cell));
}

const vk_dialect *vk_dialect_at(validoku_batch *batch, size_t i) {
    return ref_of(batch, i).model->dialect;
}

const char *validoku_batch_symbol(validoku_batch *batch, size_t i, unsigned value) {
    const vk_dialect *dialect = vk_dialect_at(batch, i);
    if (!dialect)
        return "";
    vk_write_symbol(dialect, value, batch->symbol);
    return batch->symbol;
}

/* ---- Records ---- */

static uint32_t record_start(validoku_batch *batch, vk_board_ref ref) {
    return vk_offset_of(&batch->chunk.boards, ref, ref.model->record_start, false);
}

const void *validoku_batch_record(validoku_batch *batch, size_t i, size_t *length, size_t *boards) {
    const vk_board_list *list = &batch->chunk.boards;
    vk_board_ref ref = ref_of(batch, i);
    vk_text record =
        vk_part(list->text, record_start(batch, ref), vk_offset_of(list, ref, ref.model->record_end, true));
    for (*boards = 1;
         i + *boards < batch->count && record_start(batch, ref_of(batch, i + *boards)) == record.start;)
        ++*boards;
    bool can_copy = validoku_reader_header(batch->reader, length) != NULL;
    vk_encoding encoding = batch->reader->input.source.encoding;
    *length = can_copy ? record.end - record.start : 0;
    if (!can_copy || encoding == VK_BYTES)
        return can_copy ? record.bytes + record.start : NULL;
    batch->record.count = 0;
    vk_append_encoded(&batch->record, record, encoding);
    *length = batch->record.count;
    return vk_memory_ran_out() ? NULL : batch->record.items;
}
