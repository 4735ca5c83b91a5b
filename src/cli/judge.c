#include "judge.h"

#include "output.h"

#include <stdatomic.h>

enum { BOARDS_DRAWN = 3 };

struct judge {
    const struct scheme *scheme;
    const struct settings *settings;
    struct report report;
    const char *name;         /* of the input */
    const char *puzzles_name; /* if they are in another */
    atomic_int drawings_left;
};

/* ---- Statuses. A board takes a few nanoseconds in all, so these go many at a time. ---- */

/* Returns `count` if every board from `start` on has passed. */
static size_t next_failure(const uint8_t *statuses, size_t start, size_t count) {
    for (uint64_t word; start + sizeof word <= count; start += sizeof word) {
        memcpy(&word, statuses + start, sizeof word);
        if (word)
            break;
    }
    while (start < count && !statuses[start])
        start++;
    return start;
}

static size_t count_status(const uint8_t *statuses, size_t count, uint8_t status) {
    enum { BLOCK = 128 }; /* a fixed length, and a sum that fits a byte, make vector code */
    size_t total = 0, start = 0;
    for (; start + BLOCK <= count; start += BLOCK) {
        uint8_t sum = 0;
        for (size_t i = 0; i < BLOCK; i++)
            sum = (uint8_t)(sum + (statuses[start + i] == status));
        total += sum;
    }
    for (; start < count; start++)
        total += statuses[start] == status;
    return total;
}

/* ---- A batch ---- */

static bool lists_boards(const struct settings *settings) {
    return !settings->summary && !settings->quiet;
}

static void draw_if_among_first(struct judge *judge, const struct finding *finding, struct part *part) {
    if (!has_marks(finding) || judge->drawings_left <= 0)
        return;
    part_flush(part); /* after which every earlier board has had its chance */
    if (atomic_fetch_sub(&judge->drawings_left, 1) > 0)
        put_drawing(&part->report, &judge->report.style, finding);
}

static void list_boards(struct judge *judge, validoku_batch *batch, size_t count, struct part *part) {
    const uint8_t *statuses = judge->scheme->statuses_of(batch);
    struct finding finding = {.settings = judge->settings, .puzzles_name = judge->puzzles_name};
    for (size_t i = 0; (i = judge->settings->all ? i : next_failure(statuses, i, count)) < count; i++) {
        finding_load(&finding, batch, i);
        finding.ok = !statuses[i];
        finding.status = judge->scheme->status_name(statuses[i]);
        judge->report.form->put_finding(&part->report, &judge->report, &finding);
        draw_if_among_first(judge, &finding, part);
        part_flush_if_large(part);
    }
    finding_free(&finding);
}

/* Only those before the last of `count` boards, if the run ends there: how much of the input follows it in
 * the same batch is chance. */
static size_t count_skipped_lines(validoku_batch *batch, size_t count, const struct part *part) {
    size_t skipped = validoku_batch_skipped_count(batch);
    if (!part->ends_run)
        return skipped;
    uint64_t last_line = validoku_batch_board(batch, count - 1)->place.line;
    size_t before = 0;
    while (before < skipped && validoku_batch_skipped_line(batch, before) < last_line)
        before++;
    return before;
}

static void refuse_skipped_lines(const struct judge *judge, validoku_batch *batch, struct part *part) {
    for (size_t i = 0; i < part->tally.skipped_lines; i++) {
        put_error(&part->messages, judge->name, (validoku_place){validoku_batch_skipped_line(batch, i), 1},
                  "this line is neither a board nor a comment (--strict)");
        part->tally.troubled = true;
        part_flush_if_large(part);
    }
}

static void emit_batch(const struct judge *judge, validoku_batch *batch, size_t count, struct part *part) {
    const uint8_t *statuses = judge->scheme->statuses_of(batch);
    for (size_t i = 0, length, boards; i < count; i += boards) {
        const void *record = validoku_batch_record(batch, i, &length, &boards);
        if (!record)
            fail_for_memory();
        bool passed = next_failure(statuses, i, i + boards) == i + boards;
        if (passed == (judge->settings->emit == EMIT_PASSED))
            put_bytes(&part->records, record, length);
    }
}

static void count_groups(const struct judge *judge, validoku_batch *batch, size_t count, struct part *part) {
    const uint8_t *statuses = judge->scheme->statuses_of(batch);
    for (size_t i = 0; i < count; i++) {
        const validoku_board *board = validoku_batch_board(batch, i);
        groups_count(&part->tally.groups, board->kept ? board->kept[judge->settings->by_position] : NULL,
                     statuses[i]);
    }
}

static void judge_batch(void *context, validoku_batch *batch, struct part *part) {
    struct judge *judge = context;
    const uint8_t *statuses = judge->scheme->statuses_of(batch);
    size_t count = validoku_batch_count(batch);
    if (judge->settings->fail_fast) {
        size_t first = next_failure(statuses, 0, count);
        part->ends_run = first < count;
        count = part->ends_run ? first + 1 : count;
    }

    part->tally.counts.boards = count;
    for (unsigned status = 0; status <= judge->scheme->last_status; status++)
        part->tally.counts.by_status[status] = count_status(statuses, count, (uint8_t)status);
    part->tally.skipped_lines = count_skipped_lines(batch, count, part);

    if (judge->settings->by)
        count_groups(judge, batch, count, part);
    if (judge->settings->emit != EMIT_NOTHING)
        emit_batch(judge, batch, count, part);
    if (lists_boards(judge->settings))
        list_boards(judge, batch, count, part);
    if (judge->scheme->advise)
        judge->scheme->advise(judge->scheme->context, judge->name, batch, count, part);
    if (judge->settings->strict)
        refuse_skipped_lines(judge, batch, part);
}

static void begin(void *context, const struct input *input) {
    struct judge *judge = context;
    judge->name = input->name;
    judge->puzzles_name = input->puzzles ? input->puzzles->name : NULL;
    judge->report.name.length = 0;
    judge->report.form->put_name(&judge->report.name, input->name);
}

/* ---- The whole run ---- */

static enum exit_code exit_code_of(const struct scheme *scheme, const struct tally *tally) {
    if (tally->troubled || tally->counts.by_status[scheme->last_status] || !tally->counts.boards)
        return EXIT_TROUBLE;
    return tally->counts.by_status[0] < tally->counts.boards ? EXIT_FAILED : EXIT_PASSED;
}

static void put_ending(struct buffer *out, const struct judge *judge, const struct tally *tally) {
    const struct settings *settings = judge->settings;
    bool is_text = settings->format == FORMAT_TEXT;
    if (settings->summary || (is_text && tally->counts.boards))
        judge->report.form->put_summary(out, &(struct summary){tally, settings->by, &judge->scheme->wording});
    if (is_text && !settings->summary && judge->report.style.terminal && judge->scheme->after_success &&
        exit_code_of(judge->scheme, tally) == EXIT_PASSED)
        put(out, judge->scheme->after_success);
}

int run_scheme(const struct settings *settings, const struct scheme *scheme) {
    static const struct report_form *const forms[] = {
        [FORMAT_TEXT] = &text_form, [FORMAT_JSONL] = &jsonl_form, [FORMAT_CSV] = &csv_form};
    struct judge judge = {
        .scheme = scheme,
        .settings = settings,
        .report = {.form = forms[settings->format], .settings = settings, .style = choose_style(settings)}};
    if (settings->format == FORMAT_TEXT && judge.report.style.terminal)
        judge.drawings_left = BOARDS_DRAWN;

    struct buffer out = {0};
    if (lists_boards(settings) && judge.report.form->put_header)
        judge.report.form->put_header(&out, &judge.report);
    write_report(&out);
    struct tally tally = run_job(settings, &(struct job){begin, judge_batch, &judge});
    if (!settings->quiet)
        put_ending(&out, &judge, &tally);
    write_report(&out);

    buffer_free(&out);
    groups_free(&tally.groups);
    buffer_free(&judge.report.name);
    return (int)exit_code_of(scheme, &tally);
}
