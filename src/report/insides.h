/* The insides of a report, and its forms, a file each. */
#ifndef VK_REPORT_INSIDES_H
#define VK_REPORT_INSIDES_H

#include "report/counts.h"
#include "report/finding.h"

typedef struct vk_all_counts {
    vk_counts counts;
    vk_groups groups;
    uint64_t skipped_lines, skipped_files;
    validoku_error advice;     /* with no message if there is none */
    uint64_t earlier_suspects; /* pairs with a changed clue before the one that seems swapped */
} vk_all_counts;

struct validoku_report {
    validoku_options options;
    vk_arena memory;
    const struct vk_report_form *form;

    vk_all_counts tally;
    validoku_totals totals;

    vk_finding finding;
    vk_bytes name;         /* of an input, escaped once for all of its findings */
    uint64_t named_reader; /* its number */
    vk_bytes out, sketch;
};

/* ---- Summaries ---- */

typedef struct vk_summary {
    const validoku_options *options;
    const vk_counts *counts;
    const vk_group **groups; /* sorted */
    size_t group_count;
    uint64_t skipped_lines, skipped_files;
    validoku_ending ending;
} vk_summary;

typedef struct vk_figure {
    const char *key; /* NULL ends a list */
    uint64_t value;
    bool is_share;
    double share; /* null if it is negative */
} vk_figure;

typedef struct vk_figures {
    vk_figure items[2 * VK_GRADE_COUNT + VK_MEASURES + 9];
} vk_figures;

extern const char *const vk_measure_keys[VK_MEASURES];
/* One of them, for one answer. */
void vk_put_measure(vk_bytes *out, const validoku_board *answer, size_t which, const char *null);

/* Counts as figures, and in words. */
vk_figures vk_figures_of(const validoku_options *options, const vk_counts *counts);
void vk_put_figure(vk_bytes *out, const vk_figure *figure, const char *null);
void vk_put_share(vk_bytes *out, double share, const char *null);
void vk_put_size_note(vk_bytes *out, const validoku_options *options, const vk_counts *counts);
void vk_put_sentence(vk_bytes *out, const validoku_options *options, const vk_counts *counts);
/* What stands above the sentence of graded pairs. */
void vk_put_grade_tables(vk_bytes *out, const vk_summary *summary);

/* ---- Forms ---- */

typedef struct vk_report_form {
    void (*put_header)(vk_bytes *out, const validoku_options *options); /* or NULL */
    void (*put_name)(vk_bytes *out, const char *name);
    void (*put_finding)(vk_bytes *out, const validoku_report *report, vk_finding *finding);
    void (*put_summary)(vk_bytes *out, const vk_summary *summary);
} vk_report_form;

extern const vk_report_form vk_text_report, vk_jsonl_report, vk_csv_report;

/* `name` is that of the input, in quotes. */
void vk_put_json_finding(vk_bytes *out, const vk_bytes *name, vk_finding *finding);

#define VK_PAINT_PLAIN "\033[0m"
#define VK_PAINT_PLACE "\033[1m"
#define VK_PAINT_FAINT "\033[2m"
#define VK_PAINT_FAILED "\033[1;31m"
#define VK_PAINT_PASSED "\033[1;32m"
#define VK_PAINT_CHANGED "\033[1;33m"
#define VK_PAINT_NOTE "\033[1;36m"

static inline void vk_paint(vk_bytes *out, const validoku_options *options, const char *code) {
    if (options->color)
        vk_put(out, code);
}

#endif
