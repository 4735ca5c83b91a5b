#include "evaluation.h"

#include "escape.h"

#include <inttypes.h>

enum { GRADES = VALIDOKU_GRADE_BAD_PUZZLE + 1, PERCENT_WIDTH = 7, GAP = 2 };

static const char *name_of(unsigned grade) {
    return validoku_grade_name((validoku_grade)grade);
}

/* A bad puzzle is the data set's fault, and never counts against the answer. */
static uint64_t gradable(const struct counts *counts) {
    return counts->boards - counts->by_status[VALIDOKU_GRADE_BAD_PUZZLE];
}

static struct figures figures_of(const struct counts *counts) {
    static const char *const share_keys[GRADES] = {"correct_share",    "incomplete_share",
                                                   "conflict_share",   "changed_clue_share",
                                                   "unreadable_share", "bad_puzzle_share"};
    struct figures figures = {{{.key = "pairs", .value = counts->boards}}};
    struct figure *next = figures.items + 1;
    for (unsigned grade = 0; grade < GRADES; grade++)
        *next++ = (struct figure){.key = name_of(grade), .value = counts->by_status[grade]};
    *next++ = (struct figure){"accuracy", counts->by_status[VALIDOKU_GRADE_CORRECT], true, gradable(counts)};
    for (unsigned grade = 0; grade < GRADES; grade++)
        *next++ = (struct figure){share_keys[grade], counts->by_status[grade], true, counts->boards};
    return figures;
}

/* ---- Text ---- */

/* Rounding never hides a pair: 100.00% is all of them, and 0.00% is none. */
static void put_percent(struct buffer *out, uint64_t part, uint64_t whole, int width) {
    if (!whole) {
        put_format(out, "%*s", width, "-");
        return;
    }
    double percent = 100.0 * (double)part / (double)whole;
    if (part && percent < 0.01)
        percent = 0.01;
    if (part < whole && percent > 99.99)
        percent = 99.99;
    put_format(out, "%*.2f%%", width ? width - 1 : 0, percent);
}

static int wider(int width, size_t other) {
    return (size_t)width > other ? width : (int)other;
}

static int digits_of(uint64_t number) {
    int digits = 1;
    for (; number >= 10; number /= 10)
        digits++;
    return digits;
}

static void put_padded(struct buffer *out, const char *text, int width) {
    put_visible(out, text);
    put_repeated(out, " ", (size_t)width - visible_width(text));
}

static void put_count_and_share(struct buffer *out, const struct counts *counts, unsigned grade, int width) {
    put_format(out, "%*" PRIu64 " ", width - PERCENT_WIDTH - 1, counts->by_status[grade]);
    put_percent(out, counts->by_status[grade], counts->boards, PERCENT_WIDTH);
}

static const char *label_of(const struct group *group) {
    return group->value ? group->value : "(none)";
}

/* A row for each group, and a column for each status that occurs. */
static void put_group_table(struct buffer *out, const struct summary *summary) {
    const struct groups *groups = &summary->tally->groups;
    const struct counts *total = &summary->tally->counts;
    int label_width = wider(0, visible_width(summary->by)), widths[GRADES];
    int pairs_width = GAP + wider(digits_of(total->boards), strlen("pairs"));
    for (size_t i = 0; i < groups->count; i++)
        label_width = wider(label_width, visible_width(label_of(&groups->slots[i])));

    put_padded(out, summary->by, label_width);
    put_format(out, "%*s  accuracy", pairs_width, "pairs");
    for (unsigned grade = 0; grade < GRADES; grade++) {
        widths[grade] =
            GAP + wider(digits_of(total->by_status[grade]) + 1 + PERCENT_WIDTH, strlen(name_of(grade)));
        if (total->by_status[grade])
            put_format(out, "%*s", widths[grade], name_of(grade));
    }
    put_char(out, '\n');
    for (size_t i = 0; i < groups->count; i++) {
        const struct counts *counts = &groups->slots[i].counts;
        put_padded(out, label_of(&groups->slots[i]), label_width);
        put_format(out, "%*" PRIu64, pairs_width, counts->boards);
        put_percent(out, counts->by_status[VALIDOKU_GRADE_CORRECT], gradable(counts),
                    (int)strlen("  accuracy"));
        for (unsigned grade = 0; grade < GRADES; grade++)
            if (total->by_status[grade])
                put_count_and_share(out, counts, grade, widths[grade]);
        put_char(out, '\n');
    }
    put_char(out, '\n');
}

static void put_tables(struct buffer *out, const struct summary *summary) {
    const struct counts *counts = &summary->tally->counts;
    if (summary->tally->groups.count)
        put_group_table(out, summary);
    int name_width = (int)strlen(name_of(VALIDOKU_GRADE_CHANGED_CLUE));
    int width = GAP + wider(digits_of(counts->boards), strlen("pairs"));
    put_format(out, "%-*s%*s %*s\n", name_width, "status", width, "pairs", PERCENT_WIDTH, "share");
    for (unsigned grade = 0; grade < GRADES; grade++) {
        put_padded(out, name_of(grade), name_width);
        put_count_and_share(out, counts, grade, width + 1 + PERCENT_WIDTH);
        put_char(out, '\n');
    }
}

static void put_sentence(struct buffer *out, const struct settings *settings, const struct counts *counts) {
    (void)settings;
    uint64_t correct = counts->by_status[VALIDOKU_GRADE_CORRECT];
    put_count(out, counts->boards, "pair");
    if (!gradable(counts)) {
        put(out, ": no accuracy, as none could be graded");
        return;
    }
    put(out, ": accuracy ");
    put_percent(out, correct, gradable(counts), 0);
    put_format(out, " (%" PRIu64 " of %" PRIu64 "%s)", correct, gradable(counts),
               gradable(counts) < counts->boards ? " with a good puzzle" : "");
}

const struct wording evaluation_wording = {figures_of, put_sentence, put_tables};
