/* What a terminal adds to a report: colour, drawings and a progress bar. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "buffer.h"
#include "options.h"

/* Of standard output. */
struct style {
    bool terminal, color, utf8;
    unsigned columns;
};

struct style choose_style(const struct settings *settings);

#define PAINT_PLAIN "\033[0m"
#define PAINT_PLACE "\033[1m"
#define PAINT_FAINT "\033[2m"
#define PAINT_FAILED "\033[1;31m"
#define PAINT_PASSED "\033[1;32m"
#define PAINT_CHANGED "\033[1;33m"
#define PAINT_NOTE "\033[1;36m"

static inline void paint(struct buffer *out, const struct style *style, const char *code) {
    if (style->color)
        put(out, code);
}

struct progress {
    bool wanted;
    uint64_t due_ms, lines_due_ms;
};

struct progress progress_start(const struct settings *settings);
/* False until the run has proved long, and then true a few times a second. */
bool progress_is_due(struct progress *progress);
/* True often enough that a slow report seems to come as it is made. */
bool lines_are_due(struct progress *progress);
/* A negative share is an unknown one. */
void progress_show(double share, uint64_t boards);

#endif
