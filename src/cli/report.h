/* The forms of a report, a file each. They know findings and counts, and nothing of any one command. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "finding.h"
#include "run.h"
#include "terminal.h"

struct figure {
    const char *key; /* NULL ends a list */
    uint64_t value;
    bool is_share; /* value / whole, which is null if that is 0 */
    uint64_t whole;
};

enum { MAX_FIGURES = 2 * MAX_STATUSES + 4 };

struct figures {
    struct figure items[MAX_FIGURES];
};

struct summary {
    const struct tally *tally;
    const struct settings *settings;
    const char *by; /* the field of the tally's groups, or NULL */
    const struct wording *wording;
};

/* How a command tells counts: as figures, and in words. */
struct wording {
    struct figures (*figures_of)(const struct counts *counts);
    void (*put_sentence)(struct buffer *out, const struct settings *settings, const struct counts *counts);
    /* What stands above the total's sentence in text. With NULL, that is a sentence for each group. */
    void (*put_tables)(struct buffer *out, const struct summary *summary);
};

static inline void put_figure(struct buffer *out, const struct figure *figure, const char *null) {
    if (!figure->is_share)
        put_number(out, figure->value);
    else if (figure->whole)
        put_fraction(out, (double)figure->value / (double)figure->whole);
    else
        put(out, null);
}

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

bool has_drawing(const struct finding *finding);
/* Draws the board or its solutions, with the cells that the finding is about in brackets. */
void put_drawing(struct buffer *out, const struct style *style, const struct finding *finding);

#endif
