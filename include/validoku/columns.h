/* Reading boards that a program holds in columns, as NumPy, Arrow and databases do. A row is a record, and a
 * column is a field of it. Boards have no lines and columns of text, so their `index` is their place.
 *
 *     static bool next(void *context, validoku_rows *rows, validoku_error *error) {
 *         *rows = *(validoku_rows *)context;
 *         ((validoku_rows *)context)->count = 0;
 *         return true;
 *     }
 *
 *     validoku_column boards = {sizeof boards, .type = VALIDOKU_UNSIGNED, .data = cells, .width = 1,
 *                               .stride = 81, .axes = 2, .shape = (size_t[]){9, 9}};
 *     validoku_rows rows = {.count = 1000, .column_count = 1, .columns = &boards};
 *     validoku_reader *reader = validoku_reader_open_columns(next, NULL, &rows, options, &error);
 */
#ifndef VALIDOKU_COLUMNS_H
#define VALIDOKU_COLUMNS_H

#include "read.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum validoku_column_type {
    VALIDOKU_TEXTS,   /* UTF-8, in any text form */
    VALIDOKU_LISTS,   /* JSON arrays; or objects that are one value, as an f-puzzle or a message is */
    VALIDOKU_OBJECTS, /* JSON objects, whose members are further fields of the record */
    VALIDOKU_SIGNED,  /* this and the next two are numbers, in the machine's byte order */
    VALIDOKU_UNSIGNED,
    VALIDOKU_FLOATS
} validoku_column_type;

/* Zero is the default of each member but the first. */
typedef struct validoku_column {
    size_t struct_size; /* sizeof this struct, which lets it grow */
    const char *name;   /* or NULL */
    validoku_column_type type;
    /* Each value then makes just one board, if only a malformed one. Otherwise the first rows show whether
     * the column holds boards. */
    bool holds_boards;
    const void *data;
    const int64_t *offsets; /* of texts in `data`, and the end of the last */
    size_t width, stride;   /* the bytes of a number, and from one row's first number to the next row's */
    /* Of one value: n*n cells, or n rows of n. Numbers must have a shape. Texts that have one are a byte for
     * each cell, and lists that have one are read at that side alone. */
    size_t axes;
    const size_t *shape;
    const uint8_t *missing;     /* a byte for each row, which is not 0 if the row has no value; or NULL */
    const uint8_t *blank_cells; /* the same for each number, with no gaps between rows */
} validoku_column;

typedef struct validoku_rows {
    size_t count, column_count;
    const validoku_column *columns;
} validoku_rows;

/* Gives the next rows, or none at the end, or fills in the error and returns false. They must last until the
 * next call, which comes only when all of them are in batches. The columns must be the same each time, but
 * for their shapes, and for their types unless those are objects. One thread at a time calls it. */
typedef bool validoku_row_supplier(void *context, validoku_rows *rows, validoku_error *error);

/* As validoku_reader_open. The first rows are the head, which shows how boards are written. Unless it is
 * NULL, `finish` is called when the reader is closed, or cannot be opened. */
VALIDOKU_API validoku_reader *validoku_reader_open_columns(validoku_row_supplier *supply,
                                                           void (*finish)(void *context), void *context,
                                                           const validoku_options *options,
                                                           validoku_error *error);

/* The shape to give a column for this JSON array: its axes are returned, and 0 unless it is n rows of n, or
 * n*n cells, for a side from `smallest_side` (see validoku_options_implied) to the limit. */
VALIDOKU_API size_t validoku_list_shape(const char *json, size_t length, unsigned smallest_side,
                                        size_t shape[2]);

/* False if these options leave a column or key of this name unread, so that it need not be supplied. */
VALIDOKU_API bool validoku_options_need_field(const validoku_options *options, const char *name);

#ifdef __cplusplus
}
#endif

#endif
