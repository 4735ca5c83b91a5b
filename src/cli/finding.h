/* A finding is all that a report says of one board or pair, in no particular form. */
#ifndef CLI_FINDING_H
#define CLI_FINDING_H

#include "buffer.h"
#include "options.h"

/* Start with all zeros but the first two, and reuse it from board to board. */
struct finding {
    const struct settings *settings;
    const char *puzzles_name; /* of their input, if that is not the answers' */

    /* The command's verdict. */
    bool ok;
    const char *status;

    validoku_batch *batch;
    size_t position; /* in the batch */
    const validoku_board *board;
    const validoku_conflict *conflicts;
    size_t conflict_count;
    unsigned hint_height, hint_width; /* another box shape that clears every conflict, or zeros */

    /* For a pair, of which `board` is the answer. Zeros otherwise. */
    const validoku_board *puzzle;
    validoku_grade grade;
    const uint16_t *changed;
    size_t changed_count;
    struct buffer cause; /* in words, unless the answer's fault or conflicts are the cause; not escaped */
    size_t cause_cell;

    struct buffer conflict_store, cell_store, changed_store, message;
};

/* Fills all but the verdict. It lasts until the batch is asked for another board. */
void finding_load(struct finding *finding, validoku_batch *batch, size_t position);
void finding_free(struct finding *finding);

/* Whether the puzzle is full and the answer is not, and what to say then. */
bool looks_swapped(const validoku_board *puzzle, const validoku_board *answer);
extern const char swap_hint[];
/* Where a bad puzzle is reported. */
validoku_place puzzle_place(const validoku_board *puzzle);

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
