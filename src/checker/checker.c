/* The judge and the report of a batch, for one board and with no reader. */
#include "checker/symbols.h"
#include "report/insides.h"
#include "report/sketch.h"

#include <stdlib.h>

enum { BOARD, ANSWER, SOLUTION, SLOTS };

struct validoku_checker {
    validoku_options options;
    vk_arena memory, words;
    vk_dialects dialects;
    size_t slot_count;
    bool asks_more;

    /* Of the last call. */
    int failure;
    vk_slot *faulty;
    vk_wording wording;
    vk_searches searches;
    const vk_search_result *result; /* or NULL */
    vk_cell_list mistakes;
    vk_finding finding;
    vk_bytes out, scratch;
    vk_slot slots[SLOTS];
};

validoku_checker *vk_checker_new(const validoku_options *options, validoku_error *error) {
    if (!vk_check_options(options, error)) {
        vk_word_error(error, options);
        return NULL;
    }
    validoku_checker *checker = vk_allocate(sizeof *checker);
    if (checker) {
        vk_options *reading = &checker->options.reading;
        checker->options = *options;
        vk_settle_options(&checker->options, &checker->memory);
        vk_detach_options(reading, &checker->memory);
        reading->is_alone = checker->options.all = true;
        vk_dialects_init(&checker->dialects, reading);
        checker->slot_count = !options->grading ? 1 : reading->solution_field ? SLOTS : 2;
        checker->asks_more = vk_asks_beyond_validity(&checker->options);
        checker->slots[BOARD].board.field = options->grading ? reading->puzzle_field : NULL;
    }
    if (!vk_memory_ran_out())
        return checker;
    vk_checker_free(checker);
    vk_fail_memory(error);
    return NULL;
}

void vk_checker_free(validoku_checker *checker) {
    if (!checker)
        return;
    vk_dialects_free(&checker->dialects);
    vk_free_searches(&checker->searches);
    vk_free_finding(&checker->finding);
    vk_arena_empty(&checker->memory);
    vk_arena_empty(&checker->words);
    free(checker->mistakes.items);
    free(checker->out.items);
    free(checker->scratch.items);
    free(checker);
}

/* ---- Judging ---- */

static int decline(validoku_checker *checker, size_t slot, const char *fault) {
    vk_word(&checker->wording, fault, &checker->options);
    vk_arena_empty(&checker->words);
    vk_memory_ran_out();
    checker->faulty = &checker->slots[slot];
    checker->failure = checker->slot_count == 1                          ? VALIDOKU_MALFORMED
                       : slot == ANSWER && !checker->slots->board.status ? VALIDOKU_GRADE_UNREADABLE
                                                                         : VALIDOKU_GRADE_BAD_PUZZLE;
    return VALIDOKU_DECLINED;
}

static const uint8_t *stored_solution(validoku_checker *checker) {
    return checker->slot_count == SLOTS ? vk_cells_in(&checker->slots[SOLUTION]) : NULL;
}

static int grade(validoku_checker *checker) {
    validoku_board *puzzle = &checker->slots[BOARD].board, *answer = &checker->slots[ANSWER].board;
    const uint8_t *solution = stored_solution(checker);
    vk_cells_in(&checker->slots[BOARD]);
    vk_cells_in(&checker->slots[ANSWER]);
    if (checker->options.reading.answer_tag)
        return decline(checker, ANSWER, "it has no element");
    if (answer->size != puzzle->size ||
        checker->slots[ANSWER].dialect->layout.symbols != checker->slots[BOARD].dialect->layout.symbols)
        return decline(checker, ANSWER, VK_OTHER_SIZE "its side or its symbols are not the puzzle's");
    if (solution &&
        (checker->slots[SOLUTION].board.size != puzzle->size || vk_solution_fault(puzzle, solution)))
        return decline(checker, BOARD, VK_BAD_RECORD "its stored solution is not full, or lacks a clue");
    if (solution)
        puzzle->status = answer->status = VALIDOKU_VALID;
    return (int)vk_grade_of(puzzle, answer->cells, answer->status, solution);
}

int vk_checker_judge(validoku_checker *checker, const validoku_symbols *boards,
                     bool (*should_stop)(void *context), void *context) {
    vk_slot *slots = checker->slots;
    checker->faulty = NULL;
    checker->result = NULL;
    for (size_t i = 0; i < checker->slot_count; i++) {
        const char *fault =
            vk_take_symbols(&slots[i], &checker->dialects, i == ANSWER, &boards[i], &checker->words);
        if (fault)
            return decline(checker, i == ANSWER ? ANSWER : BOARD, fault);
    }
    int failure = checker->slot_count > 1 ? grade(checker) : (int)slots->board.status;
    if (checker->asks_more && failure != VALIDOKU_DECLINED) {
        uint8_t verdict = (uint8_t)failure;
        vk_cells_in(slots);
        checker->result = vk_search_alone(&checker->searches, &checker->options, &slots->board,
                                          slots[ANSWER].cells, &verdict, should_stop, context);
        failure = checker->result ? verdict : decline(checker, BOARD, "the search has failed");
    }
    checker->failure = failure == VALIDOKU_DECLINED ? checker->failure : failure;
    return failure;
}

/* ---- What is known ---- */

static vk_slot *subject_of(validoku_checker *checker) {
    return &checker->slots[checker->slot_count > 1 ? ANSWER : BOARD];
}

/* After a fault in the puzzle, the answer has not been looked at. */
static const validoku_board *complete(validoku_checker *checker, vk_slot *slot) {
    validoku_board *board = &slot->board;
    bool is_whole = !checker->faulty || slot < checker->faulty, is_faulty = slot == checker->faulty;
    if (is_whole) {
        vk_cells_in(slot);
    } else {
        *board = (validoku_board){VALIDOKU_MALFORMED, .field = board->field};
        slot->text = NULL;
    }
    board->fault = is_faulty ? checker->wording.text : NULL;
    board->code = is_faulty ? vk_code_of(&checker->wording, "not_a_board") : NULL;
    board->option = is_faulty ? vk_option_of(&checker->wording) : NULL;
    board->solutions = VALIDOKU_UNDECIDED;
    board->witnesses = NULL;
    board->progress = board->blank_accuracy = board->cell_accuracy = board->conflict_count =
        VALIDOKU_NO_PROGRESS;
    return board;
}

const validoku_board *vk_checker_board(validoku_checker *checker) {
    const validoku_options *options = &checker->options;
    validoku_board *board = &subject_of(checker)->board;
    complete(checker, subject_of(checker));
    if (checker->slot_count == 1) {
        if (options->max_solutions)
            vk_note_result(board, checker->result);
        return board;
    }
    const validoku_board *puzzle = complete(checker, checker->slots);
    checker->mistakes.count = 0;
    vk_measures measures = {{0}};
    if (vk_measures_answers(options))
        measures = vk_measure((validoku_grade)(checker->failure & VK_STATUS_MASK), puzzle, board->cells,
                              board->status, checker->faulty ? NULL : stored_solution(checker),
                              checker->result, &checker->mistakes);
    vk_note_measures(board, vk_measures_answers(options) ? &measures : NULL, &checker->mistakes,
                     checker->result);
    return board;
}

const char *vk_checker_status(const validoku_checker *checker) {
    return vk_status_name((unsigned)checker->failure & VK_STATUS_MASK, checker->slot_count > 1);
}

static vk_finding *load_finding(validoku_checker *checker) {
    vk_finding *finding = &checker->finding;
    finding->options = &checker->options;
    finding->board = vk_checker_board(checker);
    finding->puzzle = checker->slot_count > 1 ? &checker->slots->board : NULL;
    finding->dialect = finding->board->cells ? subject_of(checker)->dialect : NULL;
    finding->result = checker->result;
    vk_explain_finding(finding, (unsigned)checker->failure);
    checker->out.count = 0;
    return finding;
}

static const char *hand_out(validoku_checker *checker) {
    const char *text = vk_string(&checker->out);
    return vk_memory_ran_out() ? NULL : text;
}

const char *vk_checker_finding(validoku_checker *checker) {
    static const uint8_t name[] = "\"<board>\"";
    vk_finding *finding = load_finding(checker);
    if (!vk_memory_is_short())
        vk_put_json_finding(&checker->out, &(vk_bytes){(uint8_t *)name, sizeof name - 1, 0}, finding);
    return hand_out(checker);
}

const char *vk_checker_sketch(validoku_checker *checker) {
    const vk_finding *finding = load_finding(checker);
    if (!vk_memory_is_short() && finding->board->cells)
        vk_put_sketch(&checker->out, finding, &checker->scratch);
    return hand_out(checker);
}
