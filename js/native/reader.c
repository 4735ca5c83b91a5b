/* Records, and the rules of their boards. The core module lacks these calls. */
#include "bridge.h"

#include <stdlib.h>

enum { MOST_COLUMNS = 3 };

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

/* ---- A board that is not malformed ---- */

/* The height of a box, or 0. The scratch space gets the box or region of each cell. */
unsigned EXPORTED(board_regions)(const validoku_board *board) {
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
unsigned EXPORTED(board_unit_kinds)(const validoku_board *board) {
    for (size_t cell = 0; cell < (size_t)board->size * board->size; cell++)
        scratch[cell] = 1;
    unsigned kinds = 0;
    validoku_conflicts(board->rules, scratch, note_kind, &kinds);
    return kinds;
}

/* The name of one of its rules beyond units, or NULL. The scratch space gets 16-bit numbers: how many cells
 * it has, how many values, and then those. */
const char *EXPORTED(board_rule)(const validoku_board *board, size_t index) {
    const validoku_rule *rule = validoku_rules_extra(board->rules, index);
    size_t count = rule ? 2 + rule->cell_count + rule->value_count : 0;
    for (size_t i = 0; i < count && 2 * i + 1 < sizeof scratch; i++) {
        size_t number = i < 2                      ? (i ? rule->value_count : rule->cell_count)
                        : i < 2 + rule->cell_count ? rule->cells[i - 2]
                                                   : rule->values[i - 2 - rule->cell_count];
        scratch[2 * i] = (uint8_t)number;
        scratch[2 * i + 1] = (uint8_t)(number >> 8);
    }
    return rule ? rule->name : NULL;
}
