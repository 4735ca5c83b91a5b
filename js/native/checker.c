/* Errors, and one board. Both modules have these calls. */
#include "bridge.h"

validoku_error last_error;
uint8_t scratch[VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE];

validoku_error *EXPORTED(error_slot)(void) {
    return &last_error;
}

uint8_t *EXPORTED(scratch_slot)(void) {
    return scratch;
}

const char *EXPORTED(error_message)(const validoku_error *error) {
    return error->message;
}

double EXPORTED(error_place)(const validoku_error *error, bool wants_column) {
    return (double)(wants_column ? error->column : error->line);
}

/* ---- A checker ---- */

static uint8_t symbols[3][VALIDOKU_CHECKER_CELLS];

uint8_t *EXPORTED(symbols_slot)(size_t board) {
    return symbols[board];
}

static validoku_symbols symbols_of(size_t board, int count) {
    return (validoku_symbols){symbols[board], (size_t)(count < 0 ? -count : count), count > 0};
}

/* A count is negative where the symbols are numbers. */
int EXPORTED(checker_judge)(validoku_checker *checker, int first, int second, int third) {
    validoku_symbols boards[] = {symbols_of(0, first), symbols_of(1, second), symbols_of(2, third)};
    return vk_checker_judge(checker, boards, NULL, NULL);
}

/* ---- A board ---- */

unsigned EXPORTED(board_size)(const validoku_board *board) {
    return board->size;
}

const uint8_t *EXPORTED(board_cells)(const validoku_board *board) {
    return board->cells;
}

/* Or -1. */
double EXPORTED(board_solutions)(const validoku_board *board) {
    return board->solutions == VALIDOKU_UNDECIDED ? -1 : (double)board->solutions;
}

/* They go to the scratch space. */
unsigned EXPORTED(board_candidates)(const validoku_board *board, unsigned cell) {
    return validoku_candidates(board->rules, board->cells, cell / board->size, cell % board->size, scratch);
}
