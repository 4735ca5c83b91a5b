/* The public report. */
#include "report/insides.h"

#include "report/sketch.h"

#include <stdlib.h>

/* A swap shows in the first pairs with a changed clue. Looking at all would slow a summary down. */
enum { PAIRS_SUSPECTED = 16 };

static const vk_report_form *form_of(vk_format format) {
#ifndef VK_ONLY_JSON_REPORTS /* which makes the JavaScript package smaller */
    if (format != VK_FORMAT_JSONL)
        return format == VK_FORMAT_CSV ? &vk_csv_report : &vk_text_report;
#endif
    (void)format;
    return &vk_jsonl_report;
}

validoku_report *validoku_report_new(const validoku_options *options, validoku_error *error) {
    if (options && !vk_check_options(options, error)) {
        vk_word_error(error, options);
        return NULL;
    }
    validoku_report *report = vk_allocate(sizeof *report);
    if (report) {
        if (options)
            report->options = *options;
        vk_settle_options(&report->options, &report->memory);
        vk_detach_options(&report->options.reading, &report->memory);
        report->form = form_of(report->options.format);
    }
    if (!vk_memory_ran_out())
        return report;
    validoku_report_free(report);
    vk_fail_memory(error);
    return NULL;
}

void validoku_report_free(validoku_report *report) {
    if (!report)
        return;
    vk_arena_empty(&report->memory);
    vk_free_groups(&report->tally.groups);
    vk_free_passes(&report->tally.counts.passes);
    vk_free_finding(&report->finding);
    free(report->name.items);
    free(report->out.items);
    free(report->sketch.items);
    free(report);
}

/* ---- Counting ---- */

static void place_advice(vk_all_counts *tally, const validoku_board *board) {
    tally->advice.line = board->place.line;
    tally->advice.column = board->place.column;
}

static void advise_of_size(vk_all_counts *tally, validoku_batch *batch, const uint8_t *failures,
                           size_t count) {
    const uint8_t *first = memchr(failures, VK_TOO_LARGE << VK_STATUS_BITS, count);
    if (!first)
        return;
    const validoku_board *board = validoku_batch_board(batch, (size_t)(first - failures));
    VK_REFUSE(&tally->advice, VK_SIZE_REFUSAL, board->size, VALIDOKU_MAX_SEARCH_SIZE);
    place_advice(tally, board);
}

static void advise_of_swap(vk_all_counts *tally, validoku_batch *batch, size_t count) {
    const uint8_t *grades = validoku_batch_grades(batch), *next = grades;
    for (uint64_t seen = tally->counts.by_status[VALIDOKU_GRADE_CHANGED_CLUE]; seen < PAIRS_SUSPECTED;
         seen++) {
        next = memchr(next, VALIDOKU_GRADE_CHANGED_CLUE, count - (size_t)(next - grades));
        if (!next)
            return;
        size_t i = (size_t)(next++ - grades);
        const validoku_board *answer = validoku_batch_board(batch, i);
        if (vk_looks_swapped(validoku_batch_puzzle(batch, i), answer)) {
            vk_fail(&tally->advice, VALIDOKU_ERROR_NONE, VK_SWAP_HINT);
            place_advice(tally, answer);
            tally->earlier_suspects = seen;
            return;
        }
    }
}

/* How much of the input follows the last of `count` boards in the same batch is chance. */
static size_t lines_skipped_before(validoku_batch *batch, size_t count) {
    uint64_t last_line = count ? validoku_batch_board(batch, count - 1)->place.line : 0;
    size_t before = 0;
    while (before < validoku_batch_skipped_count(batch) &&
           validoku_batch_skipped_line(batch, before) < last_line)
        before++;
    return before;
}

/* What a pair adds to the counts, beyond its grade. Of the batch, `count` pairs are counted. */
static void count_pair(vk_counts *counts, validoku_batch *batch, size_t i, size_t count) {
    const vk_pair *pair = &batch->pairs.items[i];
    const uint8_t *grades = batch->grades.items + i;
    if (*grades == VALIDOKU_GRADE_BAD_PUZZLE) {
        const char *code = vk_view_puzzle(batch, i, &batch->glanced_puzzle)->code;
        counts->other_sizes += code && strcmp(code, "other_size") == 0;
        return;
    }
    const validoku_options *options = &batch->reader->options;
    vk_measures measures = options->mistakes ? vk_measure_answer(batch, i, NULL) : (vk_measures){{0}};
    for (size_t k = 0; options->mistakes && k < VK_MEASURES; k++)
        vk_add_to_mean(&counts->measures[k], measures.of[k]);
    const char *name = options->samples ? vk_board_of(batch, i)->kept[options->samples_position] : NULL;
    vk_samples samples = {name || !batch->reader->input.plan.follows_answers ? 1 : pair->answer_count,
                          .puzzles = 1};
    counts->passes.is_wanted |= pair->is_sample || options->samples;
    for (size_t k = 0; k < samples.answers && i + k < count; k++)
        samples.correct += grades[k] == VALIDOKU_GRADE_CORRECT;
    if (samples.answers && i + samples.answers <= count)
        vk_add_to_passes(&counts->passes, name, samples);
}

static void count_each(vk_all_counts *tally, validoku_batch *batch, const uint8_t *failures, size_t count,
                       bool has_groups) {
    const validoku_options *options = &batch->reader->options;
    bool has_more = batch->has_pairs &&
                    (options->mistakes || options->samples || batch->reader->input.plan.follows_answers ||
                     (count && memchr(batch->grades.items, VALIDOKU_GRADE_BAD_PUZZLE, count)));
    for (size_t i = 0; (has_groups || has_more) && i < count; i++) {
        const char *value =
            has_groups && options->by ? vk_board_of(batch, i)->kept[options->by_position] : NULL;
        vk_counts *group = has_groups ? vk_count_in_group(&tally->groups, value, failures[i]) : NULL;
        if (has_more && group)
            count_pair(group, batch, i, count);
        if (has_more)
            count_pair(&tally->counts, batch, i, count);
    }
}

bool validoku_report_count(validoku_report *report, validoku_batch *batch, size_t boards) {
    vk_all_counts *tally = &report->tally;
    size_t judged;
    const uint8_t *failures = validoku_batch_failures(batch, &judged);
    size_t count = vk_min(boards, judged);
    bool is_whole = boards == SIZE_MAX && judged == batch->count;
    tally->skipped_lines +=
        is_whole ? validoku_batch_skipped_count(batch) : lines_skipped_before(batch, count);
    if (!*tally->advice.message && batch->has_pairs)
        advise_of_swap(tally, batch, count);
    else if (!*tally->advice.message && batch->searches.jobs.count)
        advise_of_size(tally, batch, failures, count);
    vk_count_failures(&tally->counts, failures, count);
    count_each(tally, batch, failures, count, report->options.by != NULL);
    return !vk_memory_ran_out();
}

void validoku_report_count_skipped_file(validoku_report *report) {
    report->tally.skipped_files++;
}

bool validoku_report_merge(validoku_report *report, validoku_report *later) {
    vk_all_counts *total = &report->tally, *more = &later->tally;
    uint64_t suspects = total->counts.by_status[VALIDOKU_GRADE_CHANGED_CLUE] + more->earlier_suspects;
    if (*more->advice.message && !*total->advice.message && suspects < PAIRS_SUSPECTED) {
        total->advice = more->advice;
        total->earlier_suspects = suspects;
    }
    vk_add_counts(&total->counts, &more->counts);
    vk_merge_groups(&total->groups, &more->groups);
    total->skipped_lines += more->skipped_lines;
    total->skipped_files += more->skipped_files;
    vk_free_passes(&more->counts.passes);
    *more = (vk_all_counts){0};
    return !vk_memory_ran_out();
}

const validoku_totals *validoku_report_totals(validoku_report *report) {
    const vk_all_counts *tally = &report->tally;
    const vk_counts *counts = &tally->counts;
    report->totals =
        (validoku_totals){.boards = counts->boards,
                          .failed = counts->failed,
                          .malformed = report->options.grading ? counts->by_status[VALIDOKU_GRADE_BAD_PUZZLE]
                                                               : counts->by_status[VALIDOKU_MALFORMED],
                          .undecided = vk_undecided(counts),
                          .skipped_lines = tally->skipped_lines,
                          .advice = *tally->advice.message ? &tally->advice : NULL,
                          .too_large = counts->by_unmet[VK_TOO_LARGE]};
    return &report->totals;
}

/* ---- Lines ---- */

/* The bytes stay until the next call writes over them. */
static const char *hand_out(vk_bytes *out) {
    const char *lines = vk_string(out);
    out->count = 0;
    return vk_memory_ran_out() ? NULL : lines;
}

const char *validoku_report_header(validoku_report *report) {
    if (report->form->put_header)
        report->form->put_header(&report->out, &report->options);
    return hand_out(&report->out);
}

const char *validoku_report_finding(validoku_report *report, validoku_batch *batch, size_t i) {
    if (!report->name.count || report->named_reader != batch->reader->input.number) {
        report->name.count = 0;
        report->form->put_name(&report->name, batch->reader->options.name);
        report->named_reader = batch->reader->input.number;
    }
    vk_load_finding(&report->finding, batch, i);
    if (vk_memory_is_short())
        report->name.count = 0; /* it may be cut */
    else
        report->form->put_finding(&report->out, report, &report->finding);
    return hand_out(&report->out);
}

const char *validoku_report_summary(validoku_report *report, validoku_ending ending) {
    vk_all_counts *tally = &report->tally;
    vk_summary summary = {&report->options,
                          &tally->counts,
                          vk_sort_groups(&tally->groups),
                          tally->groups.all.count,
                          tally->skipped_lines,
                          tally->skipped_files,
                          ending};
    vk_settle_passes(&tally->counts.passes);
    if (summary.groups)
        report->form->put_summary(&report->out, &summary);
    free(summary.groups);
    return hand_out(&report->out);
}

const char *validoku_report_sketch(validoku_report *report, validoku_batch *batch, size_t i) {
    const vk_finding *finding = &report->finding;
    vk_load_finding(&report->finding, batch, i);
    if (!vk_memory_is_short() && finding->board->cells &&
        (!report->options.marked_only || vk_shows_something(finding)))
        vk_put_sketch(&report->out, finding, &report->sketch);
    return hand_out(&report->out);
}

const char *validoku_report_drawing(validoku_report *report, const char *sketch) {
    vk_sketch read;
    if (sketch &&
        vk_read_sketch(&read, sketch,
                       &report->sketch)) /* from here on `sketch`, which may be `out`, is not needed */
        vk_put_drawing(&report->out, &report->options, &read);
    return hand_out(&report->out);
}
