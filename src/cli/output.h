/* Standard output, standard error and the exit code. One thread at a time may write. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "buffer.h"

#include <validoku.h>

enum exit_code { EXIT_PASSED, EXIT_FAILED, EXIT_TROUBLE };

/* The report goes to standard output, unless --emit needs that. */
void move_report_to_standard_error(void);
int report_descriptor(void);

/* Each writes the buffer out and empties it. Output or a report that cannot be written ends the program. */
void write_output(struct buffer *output);
void write_report(struct buffer *report);
void write_messages(struct buffer *messages);
/* Some file systems tell of a full disk only here. */
void close_report(void);

/* Shows a line on standard error until the next write, which erases it first. */
void show_status_line(const char *line);
void erase_status_line(void);

/* "name:line:column: label: message", with as much of the place as there is. */
void put_message(struct buffer *messages, const char *name, validoku_place place, const char *label,
                 const char *message);
void put_error(struct buffer *messages, const char *name, validoku_place place, const char *message);
/* The same for what the library tells, as an "error" or a "warning". */
void put_problem(struct buffer *messages, const char *name, const char *label, const validoku_error *problem);

/* These end the program with EXIT_TROUBLE. */
__attribute__((format(printf, 2, 3))) _Noreturn void fail_at(const char *name, const char *format, ...);
#define fail(...) fail_at("validoku", __VA_ARGS__)
_Noreturn void fail_for_memory(void);

static inline void *need_memory(void *allocated) {
    if (!allocated)
        fail_for_memory();
    return allocated;
}

static inline const char *need_text(const char *text) {
    if (!text)
        fail_for_memory();
    return text;
}

#endif
