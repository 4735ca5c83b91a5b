/* Reading: from a file or text to checked boards with their places.
 *
 *     validoku_reader *reader = validoku_reader_open("bank.txt", NULL, &error);
 *     validoku_batch *batch = validoku_batch_new();
 *     while (validoku_reader_next(reader, batch)) {
 *         for (size_t i = 0; i < validoku_batch_count(batch); i++)
 *             use(validoku_batch_board(batch, i));
 *         if (validoku_batch_error(batch))
 *             complain(validoku_batch_error(batch));
 *     }
 *
 * The form is detected by content. A damaged board keeps its turn, as a malformed one. */
#ifndef VALIDOKU_READ_H
#define VALIDOKU_READ_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Options ---- */

typedef struct validoku_options validoku_options;

/* Returns NULL if memory is short. */
VALIDOKU_API validoku_options *validoku_options_new(void);
VALIDOKU_API void validoku_options_free(validoku_options *options);

/* Sets an option by its name and value on the command line: "size", "box", "alphabet", "blank", "offset",
 * "input-format", "value-key", "count-from", "regions-field", "puzzle", "answer", "answer-tag",
 * "answer-offset", "solution", "join", or, any number of times, "field", "keep" and "variant". "regions"
 * takes the text of a map, and "regions-file" the path of one, which is read at once. With "bank" set to
 * "true", text counts as a file of boards even if most of it is other text. "strict" does the same, and makes
 * a skipped line an error. With "ignore-rules" set to "true", a record that states other rules, such as
 * cages, is checked under the plain ones. With "places" set to "false", the input counts as a binary file,
 * which suits text that was converted from one. With "alone" set to "true", a board with no 9 is refused as
 * counted from 0 only if it has null or -1 beside its zeros. For "grade", see below, and for the rest
 * report.h. Fails for an unknown name, a bad value, or one that contradicts an earlier option. */
VALIDOKU_API bool validoku_options_set(validoku_options *options, const char *name, const char *value,
                                       validoku_error *error);

/* What the options amount to, by name; 0 for an unknown one.
 *
 *     "max-solutions"  how many solutions of a board are counted, or 0
 *     "searches"       1 if there is a search, for solutions or for mistakes
 *     "smallest-side"  below this, a list or an array is not taken for a board */
VALIDOKU_API uint64_t validoku_options_implied(const validoku_options *options, const char *name);

/* ---- Errors ----
 *
 * Messages write an option as the command does: --size any. Set "spelling" first to have it as in "python",
 * size='any'; as in "javascript", size: "any"; or in "words", for a form. The default is "flags". */

/* A stable name for the cause, such as "two_readings". This string and the next are never freed. */
VALIDOKU_API const char *validoku_error_code(const validoku_error *error);
/* The option that the message advises, which is the last that it names, such as "count-from"; or NULL. */
VALIDOKU_API const char *validoku_error_option(const validoku_error *error);

/* ---- Readers ---- */

typedef struct validoku_reader validoku_reader;
typedef struct validoku_batch validoku_batch;

/* On Windows a path is UTF-8, and a descriptor is one of msvcrt.dll, which is read as binary.
 * Each reads the head of its input, and returns NULL if that cannot be read or holds a form that is
 * refused. `options` may be NULL, and is not kept. The descriptor and the bytes stay the caller's, and must
 * outlive the reader. */
VALIDOKU_API validoku_reader *validoku_reader_open(const char *path, const validoku_options *options,
                                                   validoku_error *error);
VALIDOKU_API validoku_reader *validoku_reader_open_fd(int descriptor, const validoku_options *options,
                                                      validoku_error *error);
VALIDOKU_API validoku_reader *validoku_reader_open_memory(const void *bytes, size_t length,
                                                          const validoku_options *options,
                                                          validoku_error *error);
VALIDOKU_API void validoku_reader_close(validoku_reader *reader);

/* Refills `batch` with the next part of the input, which may hold no board. Returns false when nothing is
 * left. Threads may share a reader, each with a batch of its own, and then read in parallel. */
VALIDOKU_API bool validoku_reader_next(validoku_reader *reader, validoku_batch *batch);

/* Ends the reading early: calls of validoku_reader_next soon return false, also those that wait for a
 * pipe. Any thread may call it. */
VALIDOKU_API void validoku_reader_cancel(validoku_reader *reader);

/* How much of the input has been read, from 0 to 1; negative if its length is unknown. */
VALIDOKU_API double validoku_reader_progress(const validoku_reader *reader);

/* What stands above the records, such as a table's header, as the input has it once unpacked. The header and
 * any of the records make a file of the same form. Returns NULL for a form that cannot be cut up like that.
 */
VALIDOKU_API const void *validoku_reader_header(const validoku_reader *reader, size_t *length);

/* ---- Batches. One thread at a time may use a batch, and only while its reader is open. ---- */

/* Lines and columns count from 1, and a column counts characters. Both are 0 in a binary file. */
typedef struct validoku_place {
    uint64_t line, column;
} validoku_place;

/* The earliest board that another repeats. */
typedef struct validoku_twin {
    const char *file; /* the "name" of its input */
    uint64_t line, index;
    bool is_identical; /* and not only equivalent */
} validoku_twin;

/* The library owns this struct, and may add members at its end. */
typedef struct validoku_board {
    validoku_status status;
    unsigned size;               /* the side; 0 if malformed */
    const uint8_t *cells;        /* 1 to n, and 0 for a blank; NULL if malformed */
    const validoku_rules *rules; /* those that gave the status, unless malformed */
    uint64_t index;              /* of its record in the input, from 0 */
    validoku_place place;        /* of its first cell */
    const char *field;           /* its column or key, or NULL */
    const char *fault;           /* why it is malformed, or NULL; it may quote control codes */
    validoku_place fault_place;
    const char *const *kept; /* the record's value, or NULL, for each name to "keep"; NULL if none is kept */
    /* After a search (see report.h), the count up to its limit, and 0 for a conflict. VALIDOKU_UNDECIDED if
     * there was no search, or it has no result. */
    uint64_t solutions;
    const uint8_t *witnesses; /* the first one or two of them back to back; NULL if none was found or kept */
    /* For an answer, with "mistakes" (see report.h): the cells of its entries that no solution has. */
    const uint16_t *mistakes;
    size_t mistake_count;
    /* Its blank_accuracy, but 0 if it cannot be read or changes a clue. VALIDOKU_NO_PROGRESS for a bad
     * puzzle, or if there was no search or it has no result. */
    double progress;
    const validoku_twin *duplicate_of; /* with "distinct" (see bank.h), or NULL */
    /* A stable name for the fault, such as "bad_cell", and the option that it advises. Each may be NULL. */
    const char *code, *option;
    /* With `progress`: the shares of the puzzle's blanks, and of all cells, that have the values of one
     * solution; and how many repeats and broken rules there are. Each may be VALIDOKU_NO_PROGRESS. */
    double blank_accuracy, cell_accuracy, conflict_count;
} validoku_board;

#define VALIDOKU_NO_PROGRESS (-1.0)

/* Returns NULL if memory is short. */
VALIDOKU_API validoku_batch *validoku_batch_new(void);
VALIDOKU_API void validoku_batch_free(validoku_batch *batch);

/* The batch's turn in the input: 0, 1, 2 and so on, with no gaps. */
VALIDOKU_API uint64_t validoku_batch_turn(const validoku_batch *batch);
VALIDOKU_API size_t validoku_batch_count(const validoku_batch *batch);
/* A validoku_status for each board. This is all that a count needs, and it costs nothing. */
VALIDOKU_API const uint8_t *validoku_batch_statuses(const validoku_batch *batch);

/* Board `i` in full. It lasts until the next call of this function or the next refill. Asking in
 * ascending order is fastest. */
VALIDOKU_API const validoku_board *validoku_batch_board(validoku_batch *batch, size_t i);
/* Where a cell of board `i` stands in the input. The board must not be malformed. */
VALIDOKU_API validoku_place validoku_batch_cell_place(validoku_batch *batch, size_t i, size_t cell);
/* A value as board `i` writes it, such as "A" for 10. It lasts until the next call of this function. */
VALIDOKU_API const char *validoku_batch_symbol(validoku_batch *batch, size_t i, unsigned value);

/* The bytes of the record that holds board `i`, with its line end if it has one. They last until the next
 * call of this function. `boards` gets how many boards it holds from `i` on. Returns NULL where
 * validoku_reader_header does, or if memory is short. Text between records is in none of them; to filter a
 * file and lose nothing, use a validoku_copier. */
VALIDOKU_API const void *validoku_batch_record(validoku_batch *batch, size_t i, size_t *length,
                                               size_t *boards);

/* Lines that were neither a board nor a comment, such as titles, and the number of each. */
VALIDOKU_API size_t validoku_batch_skipped_count(const validoku_batch *batch);
VALIDOKU_API uint64_t validoku_batch_skipped_line(validoku_batch *batch, size_t i);

/* NULL, or why the reading ends after this batch's boards. Input with nothing like a board fails here or on
 * opening, with the kind VALIDOKU_ERROR_NO_BOARDS. */
VALIDOKU_API const validoku_error *validoku_batch_error(const validoku_batch *batch);
/* How that message starts, if the input was read to its end. */
#define VALIDOKU_NO_BOARDS "no boards"

/* NULL, or a doubt that fails no board, such as prose under the key `rules`. An input has at most one. */
VALIDOKU_API const validoku_error *validoku_batch_warning(const validoku_batch *batch);

/* ---- Grading ----
 *
 * The option "grade" says where the pairs are:
 *
 *     "records"             each record has a puzzle and an answer
 *     "pairs"               puzzles and answers alternate
 *     "puzzles", "answers"  each is a reader of its own, and validoku_reader_pair joins the two
 *
 * A batch's boards are then the answers, one for each pair, and `index` counts pairs. One that is missing, or
 * not of the puzzle's side, is malformed. Input that cannot be paired without a guess ends in an error. */

/* Call it before either is read. From then on only `answers` is read, and its errors tell of `puzzles` too.
 * `puzzles` stays the caller's, to be closed after `answers`. */
VALIDOKU_API bool validoku_reader_pair(validoku_reader *answers, validoku_reader *puzzles,
                                       validoku_error *error);

/* Whether the batch's error, with its place, is one of the paired reader of puzzles. */
VALIDOKU_API bool validoku_batch_blames_puzzles(const validoku_batch *batch);

/* A validoku_grade for each board, at no cost. NULL if the reader does not grade. */
VALIDOKU_API const uint8_t *validoku_batch_grades(const validoku_batch *batch);
/* The puzzle of answer `i`, with its place in its own input. It lasts until the next call of this function or
 * the next refill. */
VALIDOKU_API const validoku_board *validoku_batch_puzzle(validoku_batch *batch, size_t i);

#ifdef __cplusplus
}
#endif

#endif
