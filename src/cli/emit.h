/* --emit: the records of all inputs go to standard output as one file, under one header. */
#ifndef CLI_EMIT_H
#define CLI_EMIT_H

#include "input.h"

/* Start with all zeros. One thread at a time may use it. */
struct emitter {
    bool has_begun;
    struct buffer header; /* of the first input, in the form in which headers are compared */
    struct buffer owed;   /* the line end that the last record lacked */
};

/* Writes the header, if this is the first input. Returns false, and adds the cause to `messages`, for an
 * input whose records cannot be emitted. */
bool emit_begin(struct emitter *emitter, const struct input *input, struct buffer *messages);
/* Writes whole records, and empties the buffer. */
void emit_records(struct emitter *emitter, struct buffer *records);
void emitter_free(struct emitter *emitter);

#endif
