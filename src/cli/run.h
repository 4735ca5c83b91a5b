/* The threaded run. Each worker reads a batch and judges it into a part of the report. Parts are written in
 * the order of their turns, so nothing that the user sees depends on the number of threads. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "buffer.h"
#include "groups.h"
#include "input.h"

struct tally {
    struct counts counts;
    struct groups groups;
    uint64_t skipped_lines;
    bool troubled; /* an error went to standard error */
    bool cut;      /* some input was not read to its end */
    bool interrupted;
};

struct part {
    struct buffer report, messages, records;
    struct tally tally;
    bool ends_run; /* --fail-fast or Ctrl-C stops here */

    /* The run's own. */
    struct run *run;
    uint64_t turn;
    struct part *next;
};

/* What a command does with its input. */
struct job {
    /* Called before the batches of each input. */
    void (*begin)(void *context, const struct input *input);
    /* Fills an empty part. Several threads call it at once. */
    void (*judge)(void *context, validoku_batch *batch, struct part *part);
    /* NULL, unless a batch may take long. Does a little of another thread's work, or returns false. */
    bool (*help)(void *context);
    /* Called last, with the groups sorted. After Ctrl-C that may be on any thread. */
    void (*end)(void *context, const struct tally *tally);
    void *context;
};

/* Runs the job over every input. The groups of the tally are sorted, and the caller's to free. */
struct tally run_job(const struct settings *settings, const struct job *job);

/* Waits until all earlier parts are out, and writes what this one holds so far. From then until its judge
 * returns, no other part is written. */
void part_flush(struct part *part);

/* A judge calls this between lines, so that a batch with a huge report needs little memory. */
static inline void part_flush_if_large(struct part *part) {
    enum { LARGE = 3 << 19 };
    if (part->report.length + part->messages.length + part->records.length > LARGE)
        part_flush(part);
}

/* ---- For a job whose batches may take long ---- */

/* Whether all earlier parts are out, so that part_flush would not wait. */
bool part_has_turn(const struct part *part);
/* False once an earlier part has ended the run. Any thread may ask. */
bool part_is_wanted(const struct part *part);
/* If the part has the turn and the user has waited a while, writes what it holds and the progress bar. */
void part_show(struct part *part);
/* For the progress bar. Any thread may call it. */
void part_count_searched(const struct part *part, size_t boards);
/* Wakes the sleeping threads to try the job's `help`. */
void part_call_for_help(const struct part *part);

#endif
