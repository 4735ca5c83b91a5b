/* The forms of a report, a file each. They know findings and counts, and nothing of any one command. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "finding.h"
#include "terminal.h"

struct figure {
    const char *key; /* NULL ends a list */
    uint64_t value;
};

struct summary {
    const struct figure *figures;
    bool complete;
    const char *sentence; /* the figures in words */
};

struct report {
    const struct report_form *form;
    struct style style;
    struct buffer name; /* of the input, escaped once for all of its findings */
};

struct report_form {
    const char *header;
    void (*put_name)(struct buffer *out, const char *name);
    void (*put_finding)(struct buffer *out, const struct report *report, struct finding *finding);
    void (*put_summary)(struct buffer *out, const struct summary *summary);
};

extern const struct report_form text_form, jsonl_form, csv_form;

/* Draws a board that is not malformed, with its clashing cells in brackets. */
void put_drawing(struct buffer *out, const struct style *style, const struct finding *finding);

#endif
