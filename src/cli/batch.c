/* From a batch to a part of the report: findings, drawings, records, counts and errors. */
#include "output.h"
#include "run.h"

#include <string.h>

/* Returns `count` if every board from `start` on has passed. Most have, so it looks at many at a time. */
static size_t next_failure(const uint8_t *failures, size_t start, size_t count) {
    for (uint64_t word; start + sizeof word <= count; start += sizeof word) {
        memcpy(&word, failures + start, sizeof word);
        if (word)
            break;
    }
    while (start < count && !failures[start])
        start++;
    return start;
}

/* So that a batch with a huge report needs little memory. */
static bool is_large(const struct part *part) {
    enum { LARGE = 3 << 19 };
    return part->lines.length + part->messages.length > LARGE;
}

static void flush_if_large(struct part *part) {
    if (is_large(part) && !part->is_held)
        part_flush(part);
}

static void draw_if_among_first(struct part *part, size_t i, bool passed) {
    const char *sketch = need_text(validoku_report_sketch(part->tally.report, part->batch, i));
    if (!*sketch)
        return;
    part_flush(part); /* after which every earlier board has had its chance */
    if (atomic_fetch_sub(&part->run->drawings_left[passed], 1) <= 0)
        return;
    const char *drawing = need_text(validoku_report_drawing(part->tally.report, sketch));
    if (*drawing)
        put_format(&part->lines, "\n%s\n", drawing);
}

static void list_boards(struct part *part, const uint8_t *failures, size_t end) {
    bool all = part->run->settings->all;
    for (size_t i = part->reported; (i = all ? i : next_failure(failures, i, end)) < end; i++) {
        put(&part->lines, need_text(validoku_report_finding(part->tally.report, part->batch, i)));
        if (part->run->drawings_left[!failures[i]] > 0)
            draw_if_among_first(part, i, !failures[i]);
        flush_if_large(part);
    }
}

void report_judged(struct part *part) {
    const struct settings *settings = part->run->settings;
    if (part->ends_run)
        return;
    size_t end;
    const uint8_t *failures = validoku_batch_failures(part->batch, &end);
    size_t first = settings->fail_fast ? next_failure(failures, part->reported, end) : end;
    part->ends_run = first < end;
    end = part->ends_run ? first + 1 : end;
    if (lists_boards(settings))
        list_boards(part, failures, end);
    part->reported = end;
}

/* A part that is held names only as many as it has room for. */
static void refuse_skipped_lines(struct part *part, uint64_t count) {
    for (size_t i = 0; i < count && !(part->is_held && is_large(part)); i++) {
        put_error(&part->messages, part->run->input.name,
                  (validoku_place){validoku_batch_skipped_line(part->batch, i), 1},
                  "this line is neither a board nor a comment (--strict)");
        part->tally.troubled = true;
        flush_if_large(part);
    }
}

/* What a malformed one would have matched is unknown, so the check is not whole. */
static void take_references(struct part *part) {
    const uint8_t *statuses = validoku_batch_statuses(part->batch);
    size_t count = validoku_batch_count(part->batch);
    part->run->references_read += count;
    for (size_t i = 0; i < count; i++) {
        if (statuses[i] != VALIDOKU_MALFORMED)
            continue;
        const validoku_board *board = validoku_batch_board(part->batch, i);
        put_error(&part->messages, part->run->input.name, board->fault_place, board->fault);
        part->tally.troubled = true;
        flush_if_large(part);
    }
}

/* The first boards are pairs of a puzzle and a full board: within a record, or in turn. */
static bool has_keys(validoku_batch *batch) {
    enum { BOARDS_SEEN = 16 };
    size_t count = validoku_batch_count(batch), in_turn = 0;
    uint64_t puzzle_index = UINT64_MAX, key_index = UINT64_MAX;
    count = count < BOARDS_SEEN ? count : BOARDS_SEEN;
    for (size_t i = 0; i < count; i++) {
        const validoku_board *board = validoku_batch_board(batch, i);
        if (!board->cells)
            continue;
        bool is_full = !memchr(board->cells, 0, (size_t)board->size * board->size);
        *(is_full ? &key_index : &puzzle_index) = board->index;
        in_turn += is_full == i % 2;
        if (puzzle_index == key_index)
            return true;
    }
    return count >= 4 && count % 2 == 0 && in_turn == count;
}

static void take_boards(struct part *part) {
    struct run *run = part->run;
    part->has_keys = !run->settings->grades && !run->settings->quiet && !part->turn && has_keys(part->batch);
    if (run->settings->searches)
        search_batch(&run->pool, part);
    else
        report_judged(part);
    if (run->settings->emit != EMIT_NOTHING)
        emit_batch(part);
    uint64_t skipped = validoku_report_totals(part->tally.report)->skipped_lines;
    if (!validoku_report_count(part->tally.report, part->batch, part->ends_run ? part->reported : SIZE_MAX))
        fail_for_memory();
    if (run->settings->strict)
        refuse_skipped_lines(part, validoku_report_totals(part->tally.report)->skipped_lines - skipped);
}

void report_batch(struct part *part) {
    struct run *run = part->run;
    validoku_batch *batch = part->batch;
    (run->input.is_reference ? take_references : take_boards)(part);
    const validoku_error *warning = validoku_batch_warning(batch), *error = validoku_batch_error(batch);
    if (warning)
        put_problem(&part->messages, run->input.name, "warning", warning);
    if (error && !part->ends_run) {
        const struct input *culprit = validoku_batch_blames_puzzles(batch) ? run->input.puzzles : &run->input;
        put_problem(&part->messages, culprit->name, "error", error);
        part->tally.troubled = true;
    }
    part->tally.cut |= error || part->ends_run;
}
