/* Rows that a program supplies in columns. They have no bytes to cut into blocks, so a chunk is filled in its
 * turn, and holds copies of what its boards need. */
#ifndef VK_READ_COLUMNS_STATE_H
#define VK_READ_COLUMNS_STATE_H

#include "read/forms/numbers.h"
#include "read/stream/chunk.h"
#include "read/walk/walk.h"
#include "validoku/columns.h"

typedef struct vk_column_field {
    vk_field field;
    bool has_objects;
    validoku_column column;    /* of the rows at hand */
    unsigned side;             /* that its shape states, or 0 */
    const vk_dialect *dialect; /* of those of its boards that have the expected side; or NULL */
} vk_column_field;

typedef struct vk_columns {
    const vk_source *source;
    vk_column_field *items;
    size_t count;
    const vk_field *members; /* of the objects */
    size_t row, row_count;
} vk_columns;

static inline bool vk_has_numbers(const validoku_column *column) {
    return column->type >= VALIDOKU_SIGNED;
}

static inline bool vk_is_missing(const validoku_column *column, size_t row) {
    return column->missing && column->missing[row];
}

/* ---- values.c: one value of a column ---- */

/* Asks for the next rows. `memory` is given for the first alone. */
bool vk_take_rows(vk_columns *columns, const vk_options *options, vk_arena *memory, validoku_error *error);
size_t vk_cells_in_value(const validoku_column *column);
vk_number_type vk_type_of_column(const validoku_column *column);
const uint8_t *vk_numbers_at(const validoku_column *column, size_t row);
const uint8_t *vk_blanks_at(const validoku_column *column, size_t row);
/* Appends the row's texts to `bytes`, each in a place of its own, and lists them in `values`. Numbers are
 * spelt only where they are kept or may state rules. */
void vk_copy_row(const vk_columns *columns, size_t row, vk_bytes *bytes, vk_texts *values);

/* ---- detect.c ---- */

/* Takes the first rows, and fills in the plan. */
bool vk_detect_columns(vk_detector *detector, vk_columns *columns);

/* ---- rows.c ---- */

/* Fills the chunk's boards with the next rows, or sets its error. */
void vk_read_rows(vk_columns *columns, vk_chunk *chunk);

/* ---- plain.c ---- */

/* The fast path. Commits the rows at hand, up to `end`, while they are nothing but whole boards of one side.
 */
void vk_read_plain_rows(vk_columns *columns, vk_board_list *list, vk_template **model, size_t end);

#endif
