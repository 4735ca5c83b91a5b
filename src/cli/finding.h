/* A finding is all that a report says of one board or pair, in no particular form. */
#ifndef CLI_FINDING_H
#define CLI_FINDING_H

#include "buffer.h"
#include "evidence.h"
#include "options.h"

struct cell_list {
    const uint16_t *cells;
    size_t count;
};

/* All zeros without a search. */
struct search_finding {
    uint64_t solutions; /* or VALIDOKU_UNDECIDED */
    const uint8_t *witnesses[2];
    size_t witness_count;
    struct cell_list differences; /* between the two */
    bool has_dead_end, was_explained;
    validoku_dead_end dead_end;
    struct cell_list clues; /* that cannot all stand; NULL if they are not known */
};

/* Start with all zeros but the first two, and reuse it from board to board. */
struct finding {
    const struct settings *settings;
    const char *puzzles_name; /* of their input, if that is not the answers' */

    /* The command's verdict. */
    bool ok;
    const char *status;
    const char *label; /* what leads a line of text: the status, or a word such as "ambiguous" */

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

    struct search_finding search;
    struct buffer cause; /* the verdict in words, unless a fault or conflicts are its cause; not escaped */
    size_t cause_cell;

    struct buffer conflict_store, cell_store, changed_store, list_store, message;
};

/* Fills all but the verdict. It lasts until the batch is asked for another board. */
void finding_load(struct finding *finding, validoku_batch *batch, size_t position);
void finding_free(struct finding *finding);

/* Adds to the cause how many blanks are left, and where. */
void finding_explain_blanks(struct finding *finding);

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
size_t put_cells(struct buffer *out, const uint8_t *cells, unsigned size, char separator);

#endif
