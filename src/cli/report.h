/* The forms of a report, a file each. They know findings and counts, and nothing of any one command. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "finding.h"
#include "run.h"
#include "terminal.h"

struct figure {
    const char *key; /* NULL ends a list */
    uint64_t value;
};

enum { MAX_FIGURES = MAX_STATUSES + 4 };

struct figures {
    struct figure items[MAX_FIGURES];
};

/* A tally, and how its command tells counts: as figures, and in words. */
struct summary {
    const struct tally *tally;
    const char *by; /* the field of the tally's groups, or NULL */
    struct figures (*figures_of)(const struct counts *counts);
    void (*put_sentence)(struct buffer *out, const struct counts *counts);
};

struct report {
    const struct report_form *form;
    const struct settings *settings;
    struct style style;
    struct buffer name; /* of the input, escaped once for all of its findings */
};

struct report_form {
    void (*put_header)(struct buffer *out, const struct report *report); /* or NULL */
    void (*put_name)(struct buffer *out, const char *name);
    void (*put_finding)(struct buffer *out, const struct report *report, struct finding *finding);
    void (*put_summary)(struct buffer *out, const struct summary *summary);
};

extern const struct report_form text_form, jsonl_form, csv_form;

/* Draws a board that is not malformed, with its clashing cells in brackets. */
void put_drawing(struct buffer *out, const struct style *style, const struct finding *finding);

#endif
