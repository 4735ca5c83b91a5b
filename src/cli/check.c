#include "check.h"

#include "output.h"
#include "report.h"
#include "run.h"

#include <stdatomic.h>

enum { BOARDS_DRAWN = 3 };

struct check {
    const struct settings *settings;
    struct report report;
    const char *name; /* of the input */
    atomic_int drawings_left;
};

/* ---- Statuses. A board takes a few nanoseconds in all, so these go many at a time. ---- */

/* Returns `count` if every board from `start` on is valid. */
static size_t next_failure(const uint8_t *statuses, size_t start, size_t count) {
    _Static_assert(VALIDOKU_VALID == 0, "a word of valid boards is zero");
    for (uint64_t word; start + sizeof word <= count; start += sizeof word) {
        memcpy(&word, statuses + start, sizeof word);
        if (word)
            break;
    }
    while (start < count && statuses[start] == VALIDOKU_VALID)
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

static void draw_if_among_first(struct check *check, const struct finding *finding, struct part *part) {
    if (!finding->conflict_count || check->drawings_left <= 0)
        return;
    part_flush(part); /* after which every earlier board has had its chance */
    if (atomic_fetch_sub(&check->drawings_left, 1) > 0)
        put_drawing(&part->report, &check->report.style, finding);
}

static void list_boards(struct check *check, validoku_batch *batch, size_t count, struct part *part) {
    static const char *const status_names[] = {
        [VALIDOKU_VALID] = "valid", [VALIDOKU_CONFLICT] = "conflict", [VALIDOKU_MALFORMED] = "malformed"};
    const uint8_t *statuses = validoku_batch_statuses(batch);
    struct finding finding = {0};
    for (size_t i = 0; (i = check->settings->all ? i : next_failure(statuses, i, count)) < count; i++) {
        finding_load(&finding, batch, i);
        finding.ok = statuses[i] == VALIDOKU_VALID;
        finding.status = status_names[statuses[i]];
        check->report.form->put_finding(&part->report, &check->report, &finding);
        draw_if_among_first(check, &finding, part);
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

static void refuse_skipped_lines(const struct check *check, validoku_batch *batch, struct part *part) {
    for (size_t i = 0; i < part->tally.skipped_lines; i++) {
        put_error(&part->messages, check->name, (validoku_place){validoku_batch_skipped_line(batch, i), 1},
                  "this line is neither a board nor a comment (--strict)");
        part->tally.troubled = true;
        part_flush_if_large(part);
    }
}

static void emit_batch(const struct settings *settings, validoku_batch *batch, size_t count,
                       struct part *part) {
    const uint8_t *statuses = validoku_batch_statuses(batch);
    for (size_t i = 0, length, boards; i < count; i += boards) {
        const void *record = validoku_batch_record(batch, i, &length, &boards);
        if (!record)
            fail_for_memory();
        bool passed = next_failure(statuses, i, i + boards) == i + boards;
        if (passed == (settings->emit == EMIT_PASSED))
            put_bytes(&part->records, record, length);
    }
}

static void count_groups(const struct settings *settings, validoku_batch *batch, size_t count,
                         struct part *part) {
    for (size_t i = 0; i < count; i++) {
        const validoku_board *board = validoku_batch_board(batch, i);
        groups_count(&part->tally.groups, board->kept ? board->kept[settings->by_position] : NULL,
                     board->status);
    }
}

static void judge(void *context, validoku_batch *batch, struct part *part) {
    struct check *check = context;
    const uint8_t *statuses = validoku_batch_statuses(batch);
    size_t count = validoku_batch_count(batch);
    if (check->settings->fail_fast) {
        size_t first = next_failure(statuses, 0, count);
        part->ends_run = first < count;
        count = part->ends_run ? first + 1 : count;
    }

    part->tally.counts.boards = count;
    for (int status = VALIDOKU_VALID; status <= VALIDOKU_MALFORMED; status++)
        part->tally.counts.by_status[status] = count_status(statuses, count, (uint8_t)status);
    part->tally.skipped_lines = count_skipped_lines(batch, count, part);

    if (check->settings->by)
        count_groups(check->settings, batch, count, part);
    if (check->settings->emit != EMIT_NOTHING)
        emit_batch(check->settings, batch, count, part);
    if (lists_boards(check->settings))
        list_boards(check, batch, count, part);
    if (check->settings->strict)
        refuse_skipped_lines(check, batch, part);
}

static void begin(void *context, const char *name) {
    struct check *check = context;
    check->name = name;
    check->report.name.length = 0;
    check->report.form->put_name(&check->report.name, name);
}

/* ---- The whole run ---- */

static void put_sentence(struct buffer *out, const struct counts *counts) {
    put_count(out, counts->boards, "board");
    put(out, ": ");
    put_number(out, counts->by_status[VALIDOKU_VALID]);
    put(out, " valid, ");
    put_number(out, counts->by_status[VALIDOKU_CONFLICT]);
    put(out, " with conflicts, ");
    put_number(out, counts->by_status[VALIDOKU_MALFORMED]);
    put(out, " malformed");
}

static struct figures figures_of(const struct counts *counts) {
    return (struct figures){{
        {"boards", counts->boards},
        {"valid", counts->by_status[VALIDOKU_VALID]},
        {"conflict", counts->by_status[VALIDOKU_CONFLICT]},
        {"malformed", counts->by_status[VALIDOKU_MALFORMED]},
        {"failed", counts->boards - counts->by_status[VALIDOKU_VALID]},
        {"undecided", 0}, /* validity is always decided */
    }};
}

static enum exit_code exit_code_of(const struct tally *tally) {
    if (tally->troubled || tally->counts.by_status[VALIDOKU_MALFORMED] || !tally->counts.boards)
        return EXIT_TROUBLE;
    return tally->counts.by_status[VALIDOKU_CONFLICT] ? EXIT_FAILED : EXIT_PASSED;
}

static void put_ending(struct buffer *out, const struct check *check, const struct tally *tally) {
    const struct settings *settings = check->settings;
    bool is_text = settings->format == FORMAT_TEXT;
    if (settings->summary || (is_text && tally->counts.boards))
        check->report.form->put_summary(out,
                                        &(struct summary){tally, settings->by, figures_of, put_sentence});
    if (is_text && !settings->summary && check->report.style.terminal && exit_code_of(tally) == EXIT_PASSED)
        put(out, "Valid means that no value is repeated. A valid board need not be solvable.\n");
}

int run_check(const struct settings *settings) {
    static const struct report_form *const forms[] = {
        [FORMAT_TEXT] = &text_form, [FORMAT_JSONL] = &jsonl_form, [FORMAT_CSV] = &csv_form};
    struct check check = {
        .settings = settings,
        .report = {.form = forms[settings->format], .settings = settings, .style = choose_style(settings)}};
    if (settings->format == FORMAT_TEXT && check.report.style.terminal)
        check.drawings_left = BOARDS_DRAWN;

    struct buffer out = {0};
    if (lists_boards(settings) && check.report.form->put_header)
        check.report.form->put_header(&out, &check.report);
    write_report(&out);
    struct tally tally = run_job(settings, &(struct job){begin, judge, &check});
    if (!settings->quiet)
        put_ending(&out, &check, &tally);
    write_report(&out);

    buffer_free(&out);
    groups_free(&tally.groups);
    buffer_free(&check.report.name);
    return (int)exit_code_of(&tally);
}
