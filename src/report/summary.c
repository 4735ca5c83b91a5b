/* Counts as figures, in a sentence and in tables. */
#include "report/escape.h"
#include "report/insides.h"

#include <inttypes.h>

enum { PERCENT_WIDTH = 7, GAP = 2 };

const char *const vk_measure_keys[VK_MEASURES] = {"progress", "blank_accuracy", "cell_accuracy",
                                                  "conflict_count"};

static const char *name_of(unsigned grade) {
    return validoku_grade_name((validoku_grade)grade);
}

/* A bad puzzle is the data set's fault, and never counts against the answer. */
static uint64_t gradable(const vk_counts *counts) {
    return counts->boards - counts->by_status[VALIDOKU_GRADE_BAD_PUZZLE];
}

static double share_of(uint64_t part, uint64_t whole) {
    return whole ? (double)part / (double)whole : -1;
}

static unsigned count_grades(const validoku_options *options) {
    return VK_GRADE_COUNT - !options->reading.solution_field;
}

static vk_figures figures_of_pairs(const validoku_options *options, const vk_counts *counts) {
    static const char *const share_keys[VK_GRADE_COUNT] = {
        "correct_share",    "incomplete_share", "conflict_share", "changed_clue_share",
        "unreadable_share", "bad_puzzle_share", "mismatch_share"};
    vk_figures figures = {{{.key = "pairs", .value = counts->boards}}};
    vk_figure *next = figures.items + 1;
    for (unsigned grade = 0; grade < count_grades(options); grade++)
        *next++ = (vk_figure){.key = name_of(grade), .value = counts->by_status[grade]};
    *next++ = (vk_figure){"accuracy", 0, true,
                          share_of(counts->by_status[VALIDOKU_GRADE_CORRECT], gradable(counts))};
    for (unsigned grade = 0; grade < count_grades(options); grade++)
        *next++ = (vk_figure){share_keys[grade], 0, true, share_of(counts->by_status[grade], counts->boards)};
    for (size_t i = 0; options->mistakes && i < VK_MEASURES; i++)
        *next++ = (vk_figure){vk_measure_keys[i], 0, true, vk_mean_of(&counts->measures[i])};
    if (options->require) {
        *next++ = (vk_figure){.key = "failed", .value = counts->failed};
        *next++ = (vk_figure){.key = "ambiguous", .value = counts->by_unmet[VK_AMBIGUOUS]};
        *next++ = (vk_figure){.key = "unsolvable", .value = counts->by_unmet[VK_UNSOLVABLE]};
    }
    if (vk_asks_beyond_validity(options))
        *next++ = (vk_figure){.key = "undecided", .value = vk_undecided(counts)};
    return figures;
}

vk_figures vk_figures_of(const validoku_options *options, const vk_counts *counts) {
    if (options->grading)
        return figures_of_pairs(options, counts);
    return (vk_figures){{
        {.key = "boards", .value = counts->boards},
        {.key = "valid", .value = counts->by_status[VALIDOKU_VALID]},
        {.key = "conflict", .value = counts->by_status[VALIDOKU_CONFLICT]},
        {.key = "malformed", .value = counts->by_status[VALIDOKU_MALFORMED]},
        {.key = "failed", .value = counts->failed},
        {.key = "undecided", .value = vk_undecided(counts)},
        {.key = options->distinct ? "duplicates" : NULL, .value = counts->duplicates},
    }};
}

void vk_put_share(vk_bytes *out, double share, const char *null) {
    if (share >= 0)
        vk_put_fraction(out, share);
    else
        vk_put(out, null);
}

void vk_put_measure(vk_bytes *out, const validoku_board *answer, size_t which, const char *null) {
    double measures[] = {answer->progress, answer->blank_accuracy, answer->cell_accuracy,
                         answer->conflict_count};
    if (which == VK_CONFLICT_COUNT && measures[which] >= 0)
        vk_put_number(out, (uint64_t)measures[which]);
    else
        vk_put_share(out, measures[which], null);
}

void vk_put_figure(vk_bytes *out, const vk_figure *figure, const char *null) {
    if (figure->is_share)
        vk_put_share(out, figure->share, null);
    else
        vk_put_number(out, figure->value);
}

/* ---- Tables ---- */

/* Rounding never hides a pair: 100.00% is all of them, and 0.00% is none. */
static void put_percent(vk_bytes *out, double share, size_t width) {
    if (share < 0) {
        vk_put_format(out, "%*s", (int)width, "-");
        return;
    }
    double percent = 100.0 * share;
    if (share > 0 && percent < 0.01)
        percent = 0.01;
    if (share < 1 && percent > 99.99)
        percent = 99.99;
    vk_put_two_decimals(out, percent, width - 1);
    vk_put_char(out, '%');
}

static void put_padded(vk_bytes *out, const char *text, size_t width) {
    vk_put_visible(out, text);
    vk_put_repeated(out, " ", width - vk_visible_width(text));
}

static void put_count_and_share(vk_bytes *out, const vk_counts *counts, unsigned grade, size_t width) {
    vk_put_aligned(out, counts->by_status[grade], width - PERCENT_WIDTH - 1);
    vk_put_char(out, ' ');
    put_percent(out, share_of(counts->by_status[grade], counts->boards), PERCENT_WIDTH);
}

static const char *label_of(const vk_group *group) {
    return group->value ? group->value : "(none)";
}

/* A row for each group, and a column for each status that occurs. */
static void put_group_table(vk_bytes *out, const vk_summary *summary) {
    const vk_counts *total = summary->counts;
    size_t label_width = vk_visible_width(summary->options->by), widths[VK_GRADE_COUNT];
    size_t pairs_width = GAP + vk_max(vk_digits_of(total->boards), strlen("pairs"));
    for (size_t i = 0; i < summary->group_count; i++)
        label_width = vk_max(label_width, vk_visible_width(label_of(summary->groups[i])));

    put_padded(out, summary->options->by, label_width);
    vk_put_format(out, "%*s  accuracy", (int)pairs_width, "pairs");
    for (unsigned grade = 0; grade < VK_GRADE_COUNT; grade++) {
        widths[grade] =
            GAP + vk_max(vk_digits_of(total->by_status[grade]) + 1 + PERCENT_WIDTH, strlen(name_of(grade)));
        if (total->by_status[grade])
            vk_put_format(out, "%*s", (int)widths[grade], name_of(grade));
    }
    vk_put_char(out, '\n');
    for (size_t i = 0; i < summary->group_count; i++) {
        const vk_counts *counts = &summary->groups[i]->counts;
        put_padded(out, label_of(summary->groups[i]), label_width);
        vk_put_aligned(out, counts->boards, pairs_width);
        put_percent(out, share_of(counts->by_status[VALIDOKU_GRADE_CORRECT], gradable(counts)),
                    strlen("  accuracy"));
        for (unsigned grade = 0; grade < VK_GRADE_COUNT; grade++)
            if (total->by_status[grade])
                put_count_and_share(out, counts, grade, widths[grade]);
        vk_put_char(out, '\n');
    }
    vk_put_char(out, '\n');
}

void vk_put_grade_tables(vk_bytes *out, const vk_summary *summary) {
    const vk_counts *counts = summary->counts;
    if (summary->group_count)
        put_group_table(out, summary);
    if (counts->boards == 1)
        return;
    size_t name_width = strlen(name_of(VALIDOKU_GRADE_CHANGED_CLUE));
    size_t width = GAP + vk_max(vk_digits_of(counts->boards), strlen("pairs"));
    vk_put_format(out, "%-*s%*s %*s\n", (int)name_width, "status", (int)width, "pairs", PERCENT_WIDTH,
                  "share");
    for (unsigned row = 0; row < VALIDOKU_GRADE_MISMATCH; row++) {
        bool is_mismatch = row == VALIDOKU_GRADE_CONFLICT && summary->options->reading.solution_field;
        unsigned grade = is_mismatch ? VALIDOKU_GRADE_MISMATCH : row;
        put_padded(out, name_of(grade), name_width);
        put_count_and_share(out, counts, grade, width + 1 + PERCENT_WIDTH);
        vk_put_char(out, '\n');
    }
}

/* ---- Sentences ---- */

static void put_share(vk_bytes *out, const char *before, uint64_t count, const char *word) {
    vk_put_format(out, "%s%" PRIu64 " %s", before, count, word);
}

void vk_put_size_note(vk_bytes *out, const validoku_options *options, const vk_counts *counts) {
    vk_put(out, "the accuracy leaves out ");
    vk_put_count(out, counts->other_sizes, "pair");
    vk_put_advice(out, options,
                  " whose puzzle may be of another size; " VK_OPTION("size any") " grades such pairs too");
}

static void put_accuracy(vk_bytes *out, const vk_counts *counts) {
    uint64_t correct = counts->by_status[VALIDOKU_GRADE_CORRECT];
    vk_put_count(out, counts->boards, "pair");
    if (counts->boards == 1) {
        for (unsigned grade = 0; grade < VK_GRADE_COUNT; grade++)
            if (counts->by_status[grade])
                vk_put_format(out, ": %s", name_of(grade));
    } else if (!gradable(counts)) {
        vk_put(out, ": no accuracy, as none could be graded");
    } else {
        vk_put(out, ": accuracy ");
        put_percent(out, share_of(correct, gradable(counts)), 1);
        vk_put_format(out, " (%" PRIu64 " of %" PRIu64 "%s)", correct, gradable(counts),
                      gradable(counts) < counts->boards ? " with a good puzzle" : "");
    }
}

static void put_grade_sentence(vk_bytes *out, const validoku_options *options, const vk_counts *counts) {
    const vk_passes *passes = &counts->passes;
    put_accuracy(out, counts);
    static const char *const words[] = {"progress", "blank accuracy", "cell accuracy"};
    for (size_t i = 0; counts->measures->count && i < (counts->boards == 1 ? 1 : VK_COUNT_OF(words)); i++) {
        vk_put_format(out, ", %s%s ", i || counts->boards == 1 ? "" : "mean ", words[i]);
        put_percent(out, vk_mean_of(&counts->measures[i]), 1);
    }
    for (size_t k = 1; passes->is_wanted && counts->boards > 1 && k <= passes->fewest; k++) {
        if (k & (k - 1) && k != passes->fewest)
            continue;
        vk_put_format(out, "%s pass@%u ", k == 1 ? ";" : ",", (unsigned)k);
        put_percent(out, vk_pass_at(passes, k), 1);
    }
    if (options->require > VK_REQUIRE_SOLVED) {
        put_share(out, "; of the puzzles, ", counts->by_unmet[VK_UNSOLVABLE], "unsolvable");
        if (options->require == VK_REQUIRE_UNIQUE)
            put_share(out, ", ", counts->by_unmet[VK_AMBIGUOUS], "ambiguous");
    }
    if (vk_undecided(counts))
        put_share(out, "; ", vk_undecided(counts), "undecided");
    if (counts->other_sizes) {
        vk_put(out, "; ");
        vk_put_size_note(out, options, counts);
    }
}

void vk_put_sentence(vk_bytes *out, const validoku_options *options, const vk_counts *counts) {
    static const char *const passed[] = {[VK_REQUIRE_NOTHING] = "searched",
                                         [VK_REQUIRE_SOLVED] = "solved",
                                         [VK_REQUIRE_SOLVABLE] = "solvable",
                                         [VK_REQUIRE_UNIQUE] = "unique"};
    if (options->grading) {
        put_grade_sentence(out, options, counts);
        return;
    }
    vk_put_count(out, counts->boards, "board");
    put_share(out, ": ", counts->by_status[VALIDOKU_VALID], "valid");
    put_share(out, ", ", counts->by_status[VALIDOKU_CONFLICT], "with conflicts");
    put_share(out, ", ", counts->by_status[VALIDOKU_MALFORMED], "malformed");
    if (options->distinct) {
        vk_put(out, "; ");
        vk_put_count(out, counts->duplicates, "duplicate");
    }
    if (!vk_asks_beyond_validity(options))
        return;
    uint64_t invalid = counts->boards - counts->by_status[VALIDOKU_VALID];
    put_share(out, "; of the valid, ", counts->by_unmet[VK_ALL_MET] - invalid, passed[options->require]);
    if (options->require == VK_REQUIRE_SOLVED)
        put_share(out, ", ", counts->by_unmet[VK_INCOMPLETE], "incomplete");
    if (options->require == VK_REQUIRE_UNIQUE)
        put_share(out, ", ", counts->by_unmet[VK_AMBIGUOUS], "ambiguous");
    if (options->require == VK_REQUIRE_UNIQUE || options->require == VK_REQUIRE_SOLVABLE)
        put_share(out, ", ", counts->by_unmet[VK_UNSOLVABLE], "unsolvable");
    if (vk_undecided(counts))
        put_share(out, ", ", vk_undecided(counts), "undecided");
}
