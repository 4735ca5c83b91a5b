/* From an operand to a reader: a file, standard input, a pasted board or --board. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "buffer.h"
#include "options.h"

struct input {
    const char *name; /* as reports give it */
    validoku_reader *reader;
    struct buffer pasted;
    bool is_reference;     /* its boards are only there to be compared with */
    bool was_found;        /* in a folder */
    bool is_boardless;     /* it was found, and has nothing like a board, which is no error */
    struct input *puzzles; /* if this one has only the answers */
};

/* Each operand is an input, except that FILE and ANSWERS make one. */
size_t input_count(const struct settings *settings);

/* On failure it adds the cause to `messages` or sets `is_boardless`, and there is nothing to close. */
bool input_open(struct input *input, const struct settings *settings, size_t position,
                struct buffer *messages);
void input_close(struct input *input);

/* Whether the batch ends an input that has nothing like a board. */
bool ends_boardless(const validoku_batch *batch);
/* Whether the text ends in a board that is not malformed. */
bool holds_whole_board(const char *text, size_t length, const validoku_options *options);

#endif
