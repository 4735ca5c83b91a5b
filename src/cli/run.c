#include "run.h"

#include "interrupt.h"
#include "os/process.h"
#include "output.h"

#include <stdlib.h>

enum {
    MAX_DEFAULT_THREADS = 8, /* past this, memory is the limit and not the processors */
    SOLO_BATCHES = 4,        /* an input this short is over before a thread would pay */
    MAX_PARKED_BYTES = 4 << 20,
};

/* ---- Parts ---- */

/* About. With --by, each board may have made a group of its own. */
static size_t part_bytes(const struct part *part) {
    enum { REPORT_BYTES = 8 << 10, GROUP_BYTES = 256 };
    return REPORT_BYTES + (part->run->settings->by ? part->reported * GROUP_BYTES : 0) +
           part->lines.capacity + part->messages.capacity;
}

static struct part *take_part(struct run *run, validoku_batch *batch) {
    vk_lock(&run->lock);
    struct part *part = run->spare;
    if (part)
        run->spare = part->next;
    vk_unlock(&run->lock);
    if (!part) {
        part = need_memory(calloc(1, sizeof *part));
        part->tally.report = new_report(run->settings);
    }
    *part = (struct part){.lines = part->lines,
                          .messages = part->messages,
                          .tally.report = part->tally.report,
                          .run = run,
                          .batch = batch,
                          .turn = validoku_batch_turn(batch)};
    return part;
}

static void free_parts(struct part *part) {
    while (part) {
        struct part *next = part->next;
        buffer_free(&part->lines);
        buffer_free(&part->messages);
        validoku_report_free(part->tally.report);
        free(part);
        part = next;
    }
}

/* ---- Turns ---- */

/* This and the next are called with the lock. */
static void announce_change(struct run *run) {
    run->changes++;
    vk_wake_all(&run->changed);
}

static void help_or_sleep(struct run *run) {
    uint64_t seen = run->changes;
    if (run->settings->searches) {
        vk_unlock(&run->lock);
        bool helped = help_search(&run->pool);
        vk_lock(&run->lock);
        if (helped || run->changes != seen)
            return;
    }
    vk_wait(&run->changed, &run->lock);
}

static void write_texts(struct part *part) {
    write_report(&part->lines);
    write_messages(&part->messages);
}

bool part_await_turn(struct part *part) {
    struct run *run = part->run;
    vk_lock(&run->lock);
    while (run->turn != part->turn && !run->ended)
        help_or_sleep(run);
    bool wanted = !run->ended;
    vk_unlock(&run->lock);
    return wanted;
}

void part_flush(struct part *part) {
    if (part_await_turn(part))
        write_texts(part);
    part->lines.length = part->messages.length = 0;
}

static uint64_t boards_written(const struct run *run) {
    return validoku_report_totals(run->total.report)->boards;
}

static void show_progress(const struct run *run) {
    double share = validoku_reader_progress(run->input.reader);
    uint64_t boards = boards_written(run);
    if (run->input.is_reference) {
        boards = run->references_read;
    } else if (run->settings->searches) {
        uint64_t searched = run->pool.boards_searched, read = run->boards_read;
        boards = run->boards_before + searched;
        if (share >= 0)
            share *= read ? (double)searched / (double)read : 0;
    }
    if (share >= 0)
        share = ((double)run->position + share) / (double)input_count(run->settings);
    progress_show(share, boards);
}

static void advise_once(struct run *run) {
    const validoku_error *advice = validoku_report_totals(run->total.report)->advice;
    if (!advice || run->has_advised)
        return;
    struct buffer message = {0};
    put_problem(&message, run->input.name, advice->kind ? "error" : "warning", advice);
    write_messages(&message);
    buffer_free(&message);
    run->has_advised = true;
}

static void write_part(struct run *run, struct part *part) {
    if (!validoku_report_merge(run->total.report, part->tally.report))
        fail_for_memory();
    run->total.troubled |= part->tally.troubled;
    run->total.cut |= part->tally.cut;
    write_report(&part->lines);
    advise_once(run);
    if (part->has_keys && !run->has_named_keys)
        put_message(&part->messages, run->input.name, (validoku_place){0}, "note",
                    "check does not compare puzzles with their solutions; validoku grade does");
    run->has_named_keys |= part->has_keys;
    write_messages(&part->messages);
    if (part->ends_run)
        validoku_reader_cancel(run->input.reader);
    else if (progress_is_due(&run->progress))
        show_progress(run);
}

static void park(struct run *run, struct part *part) {
    struct part **link = &run->parked;
    while (*link && (*link)->turn < part->turn)
        link = &(*link)->next;
    part->next = *link;
    *link = part;
    run->parked_bytes += part_bytes(part);
}

/* Writes each parked part whose turn has come. The turn moves only after the write, so one thread at a time
 * writes, and it need not hold the lock meanwhile. */
static void write_ready_parts(struct run *run) {
    while (run->parked && run->parked->turn == run->turn && !run->ended) {
        struct part *part = run->parked;
        run->parked = part->next;
        run->parked_bytes -= part_bytes(part);

        vk_unlock(&run->lock);
        write_part(run, part);
        vk_lock(&run->lock);

        run->ended = part->ends_run;
        run->turn++;
        part->next = run->spare;
        run->spare = part;
        announce_change(run);
    }
}

/* Returns false once the run has ended early. A worker sleeps only when it is too far ahead. */
static bool hand_over(struct run *run, struct part *part) {
    vk_lock(&run->lock);
    while (part->turn != run->turn && !run->ended && run->parked_bytes + part_bytes(part) > MAX_PARKED_BYTES)
        help_or_sleep(run);
    park(run, part);
    write_ready_parts(run);
    bool goes_on = !run->ended;
    vk_unlock(&run->lock);
    return goes_on;
}

/* ---- Batches that take long ---- */

bool part_has_turn(const struct part *part) {
    return part->run->turn == part->turn && !part->run->ended;
}

void part_show(struct part *part) {
    struct run *run = part->run;
    if (!part_has_turn(part) || !lines_are_due(&run->progress))
        return;
    write_texts(part);
    if (progress_is_due(&run->progress))
        show_progress(run);
}

void call_for_help(struct run *run) {
    vk_lock(&run->lock);
    announce_change(run);
    vk_unlock(&run->lock);
}

/* ---- Workers ---- */

/* Returns false when no batch is left. */
static bool work_once(struct run *run, validoku_batch *batch) {
    struct part *part = batch == run->batch ? run->first : NULL;
    if (part)
        run->first = NULL;
    else if (validoku_reader_next(run->input.reader, batch))
        part = take_part(run, batch);
    else
        return false;
    if (run->settings->searches)
        run->boards_read += validoku_batch_count(batch);
    report_batch(part);
    return hand_over(run, part);
}

static void work_to_the_end(struct run *run, validoku_batch *batch) {
    vk_lock(&run->lock);
    run->readers++;
    vk_unlock(&run->lock);
    while (work_once(run, batch))
        continue;
    vk_lock(&run->lock);
    run->readers--;
    announce_change(run);
    while (run->settings->searches && run->readers)
        help_or_sleep(run);
    vk_unlock(&run->lock);
}

static void work(void *run) {
    validoku_batch *batch = need_memory(validoku_batch_new());
    work_to_the_end(run, batch);
    validoku_batch_free(batch);
}

static unsigned default_threads(void) {
    unsigned processors = vk_processor_count();
    return processors < MAX_DEFAULT_THREADS ? processors : MAX_DEFAULT_THREADS;
}

/* Fewer threads than were wanted only make the run slower. */
static void work_in_parallel(struct run *run) {
    unsigned count = run->settings->threads ? (unsigned)run->settings->threads : default_threads();
    vk_thread **threads = need_memory(calloc(count, sizeof(vk_thread *)));
    if (!run->settings->searches) /* only a search allocates enough to gain from a heap for each thread */
        vk_share_one_heap();
    unsigned started = 0;
    while (started < count - 1 && (threads[started] = vk_start_thread(work, run)))
        started++;
    work_to_the_end(run, run->batch);
    while (started)
        vk_join_thread(threads[--started]);
    free(threads);
}

static void cancel_reader(void *reader) {
    validoku_reader_cancel(reader);
}

static void run_input(struct run *run) {
    run->turn = run->first ? run->first->turn : 0;
    run->boards_read = run->pool.boards_searched = 0;
    run->boards_before = boards_written(run);
    on_interrupt(cancel_reader, run->input.reader);
    bool more = true;
    for (unsigned i = 0; more && !run->settings->searches && i < SOLO_BATCHES; i++)
        more = work_once(run, run->batch);
    if (more)
        work_in_parallel(run);
    on_interrupt(NULL, NULL);
}

/* Opening may wait for a pipe or a paste, and nothing can cancel it. */
static void end_without_opening(void *context) {
    const struct run *run = context;
    end_report(run->settings, &run->total);
    die_if_interrupted();
}

/* A folder may also hold notes and code. So a file that was found is read up to its first board or error,
 * and all that comes before makes one part with that. */
static void find_first_board(struct run *run) {
    validoku_batch *batch = run->batch;
    while (validoku_reader_next(run->input.reader, batch)) {
        run->input.is_boardless = ends_boardless(batch);
        if (run->input.is_boardless)
            return;
        struct part *part = run->first = run->first ? run->first : take_part(run, batch);
        part->turn = validoku_batch_turn(batch);
        part->is_held = !validoku_batch_count(batch) && !validoku_batch_error(batch);
        if (!part->is_held)
            return;
        report_batch(part);
    }
}

static bool open_input(struct run *run, struct buffer *messages) {
    const struct settings *settings = run->settings;
    struct input *input = &run->input;
    on_interrupt(end_without_opening, run);
    bool opened = input_open(input, settings, run->position, messages);
    if (opened && run->bank)
        validoku_reader_use_bank(input->reader, run->bank, input->is_reference || !settings->has_references);
    if (opened && input->was_found)
        find_first_board(run);
    on_interrupt(NULL, NULL);
    if (!opened)
        return false;
    if (!input->is_boardless)
        return true;
    free_parts(run->first);
    run->first = NULL;
    input_close(input);
    return false;
}

static void count_boardless_file(struct run *run, struct buffer *messages) {
    if (!run->input.is_reference)
        validoku_report_count_skipped_file(run->total.report);
    if (run->settings->all && !run->settings->quiet) {
        put_visible(messages, run->input.name);
        put(messages, ": note: this file has no board\n");
    }
}

static void start_report(struct run *run, struct buffer *out) {
    enum { BOARDS_DRAWN = 3 };
    const struct settings *settings = run->settings;
    if (set_style(settings))
        run->drawings_left[false] = run->drawings_left[true] = BOARDS_DRAWN;
    run->total.report = new_report(settings);
    if (settings->searches)
        watch_for_interrupt();
    if (lists_boards(settings))
        put(out, need_text(validoku_report_header(run->total.report)));
    write_report(out);
    run->progress = progress_start(settings);
}

int run_inputs(const struct settings *settings) {
    struct run run = {.settings = settings,
                      .pool = {.lock = VK_NEW_MUTEX, .helper_left = VK_NEW_CONDITION},
                      .lock = VK_NEW_MUTEX,
                      .changed = VK_NEW_CONDITION};
    struct buffer text = {0};
    run.bank = settings->distinct ? need_memory(validoku_bank_new()) : NULL;
    run.batch = need_memory(validoku_batch_new());
    start_report(&run, &text);
    for (; run.position < input_count(settings) && !run.ended; run.position++) {
        if (!open_input(&run, &text)) {
            if (run.input.is_boardless)
                count_boardless_file(&run, &text);
            else
                run.total.troubled = run.total.cut = true;
            write_messages(&text);
            continue;
        }
        if (run.input.pasted.length) /* the time that the user took does not make the run long */
            run.progress = progress_start(settings);
        run_input(&run);
        input_close(&run.input);
    }
    if (settings->has_references && !run.references_read && !run.total.troubled) {
        put_error(&text, "validoku", (validoku_place){0}, "--against names no board");
        write_messages(&text);
        run.total.troubled = true;
    }
    end_emitting(&run);
    int code = end_report(settings, &run.total);
    buffer_free(&text);
    validoku_batch_free(run.batch);
    free_parts(run.parked);
    free_parts(run.spare);
    validoku_bank_free(run.bank);
    validoku_report_free(run.total.report);
    return code;
}
