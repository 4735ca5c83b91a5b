/* A finding is all that a report says of one board, in no particular form. */
#ifndef CLI_FINDING_H
#define CLI_FINDING_H

#include "buffer.h"

#include <validoku.h>

/* Start with all zeros, and reuse it from board to board. */
struct finding {
    /* The command's verdict. */
    bool ok;
    const char *status;

    validoku_batch *batch;
    size_t position; /* in the batch */
    const validoku_board *board;
    const validoku_conflict *conflicts;
    size_t conflict_count;
    unsigned hint_height, hint_width; /* another box shape that clears every conflict, or zeros */

    struct buffer conflict_store, cell_store, message;
};

/* Fills all but the verdict. It lasts until the batch is asked for another board. */
void finding_load(struct finding *finding, validoku_batch *batch, size_t position);
void finding_free(struct finding *finding);

/* A value as the input writes it. Not escaped. */
const char *finding_symbol(const struct finding *finding, unsigned value);
/* Why the board failed, in one line. Not escaped. */
const char *finding_message(struct finding *finding);

/* " is repeated in row 9 (r9c5, r9c9)", which follows the symbol. */
void put_repeat(struct buffer *out, const validoku_conflict *conflict, unsigned size);
void put_box_hint(struct buffer *out, const struct finding *finding);
/* "r9c5" */
void put_cell_name(struct buffer *out, unsigned cell, unsigned size);
/* The values in reading order. Returns how many are blanks. */
size_t put_cells(struct buffer *out, const validoku_board *board, char separator);

#endif
