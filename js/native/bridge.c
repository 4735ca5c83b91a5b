/* The calls of the public interface that take or give a struct, whose layout JavaScript should not know. */
#include <stdlib.h>
#include <validoku.h>

#define EXPORTED(name) __attribute__((export_name(#name))) name

enum { MOST_CELLS = VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE, MOST_COLUMNS = 3 };

/* There is one thread, so one of each will do. */
static validoku_error last_error;
static uint8_t scratch[MOST_CELLS];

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

/* Of a classic board, as text in the scratch space. */
validoku_status EXPORTED(classic_status)(void) {
    uint8_t status;
    validoku_check_text(NULL, (const char *)scratch, 81, 1, &status);
    return status;
}

/* Up to two, or -1 if the board is malformed or the search fails. */
int EXPORTED(classic_solutions)(void) {
    uint8_t cells[81];
    uint64_t count;
    bool is_counted = validoku_text_to_numbers(NULL, (const char *)scratch, cells) == sizeof cells &&
                      validoku_count_solutions(NULL, cells, sizeof cells, 1, NULL, &count, NULL, NULL);
    return is_counted && count != VALIDOKU_UNDECIDED ? (int)count : -1;
}

/* ---- One record, of a board or of a puzzle, an answer and perhaps a solution ---- */

typedef struct record {
    validoku_rows rows;
    validoku_column columns[MOST_COLUMNS];
    int64_t offsets[MOST_COLUMNS][2];
    size_t shapes[MOST_COLUMNS][2];
} record;

record *EXPORTED(record_new)(void) {
    return calloc(1, sizeof(record));
}

void EXPORTED(record_add)(record *self, const validoku_options *options, const char *name, const char *text,
                          size_t length, bool is_list) {
    size_t i = self->rows.column_count;
    self->rows = (validoku_rows){.count = 1, .column_count = i + 1, .columns = self->columns};
    self->offsets[i][1] = length;
    unsigned smallest = (unsigned)validoku_options_implied(options, "smallest-side");
    size_t axes = is_list ? validoku_list_shape(text, length, smallest, self->shapes[i]) : 0;
    self->columns[i] = (validoku_column){.struct_size = sizeof(validoku_column),
                                         .name = name,
                                         .type = is_list ? VALIDOKU_LISTS : VALIDOKU_TEXTS,
                                         .holds_boards = true,
                                         .data = text,
                                         .offsets = self->offsets[i],
                                         .axes = axes,
                                         .shape = self->shapes[i]};
}

static bool supply_once(void *context, validoku_rows *rows, validoku_error *error) {
    (void)error;
    record *self = context;
    *rows = self->rows;
    self->rows.count = 0;
    return true;
}

validoku_reader *EXPORTED(record_open)(record *self, const validoku_options *options) {
    return validoku_reader_open_columns(supply_once, NULL, self, options, &last_error);
}

/* ---- A board of a batch, which must not be malformed ---- */

/* They go to the scratch space. */
unsigned EXPORTED(board_candidates)(validoku_batch *batch, size_t i, unsigned row, unsigned column) {
    const validoku_board *board = validoku_batch_board(batch, i);
    return validoku_candidates(board->rules, board->cells, row, column, scratch);
}

/* The height of a box, or 0. The scratch space gets the box or region of each cell. */
unsigned EXPORTED(board_regions)(validoku_batch *batch, size_t i) {
    const validoku_board *board = validoku_batch_board(batch, i);
    for (size_t cell = 0; cell < (size_t)board->size * board->size; cell++)
        scratch[cell] = (uint8_t)validoku_rules_region(board->rules, cell);
    unsigned height, width;
    validoku_rules_box(board->rules, &height, &width);
    return height;
}

static void note_kind(const validoku_conflict *conflict, void *kinds) {
    *(unsigned *)kinds |= 1U << conflict->unit;
}

/* A bit for each validoku_unit of its rules: a board of ones has a conflict in every unit. */
unsigned EXPORTED(board_unit_kinds)(validoku_batch *batch, size_t i) {
    const validoku_board *board = validoku_batch_board(batch, i);
    for (size_t cell = 0; cell < (size_t)board->size * board->size; cell++)
        scratch[cell] = 1;
    unsigned kinds = 0;
    validoku_conflicts(board->rules, scratch, note_kind, &kinds);
    return kinds;
}
