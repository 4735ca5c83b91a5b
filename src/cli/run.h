/* The threaded run. Each worker reads a batch and makes a part of the report from it. Parts are written in
 * the order of their turns, so nothing that the user sees depends on the number of threads. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "input.h"
#include "search_pool.h"
#include "terminal.h"

/* The counts, and what they do not tell. */
struct tally {
    validoku_report *report;
    bool troubled; /* an error went to standard error */
    bool cut;      /* some input was not read to its end */
};

struct part {
    struct run *run;
    uint64_t turn;
    validoku_batch *batch; /* until the part is handed over */
    size_t reported;       /* how many of its boards */

    struct buffer lines, messages;
    struct tally tally;
    bool is_held;  /* its file may yet be left out, so nothing of it is written */
    bool has_keys; /* its boards are puzzles and their solutions, which `check` does not compare */
    bool ends_run; /* --fail-fast or Ctrl-C stops here */
    struct part *next;
};

/* The run over one input, with what carries on to the next. */
struct run {
    const struct settings *settings;
    size_t position; /* among the inputs */
    struct input input;
    validoku_batch *batch; /* the main thread's */
    struct part *first;    /* or NULL; `batch` is read for it, and not yet reported */
    struct search_pool pool;
    validoku_bank *bank;         /* with --distinct */
    atomic_int drawings_left[2]; /* of boards that failed, and that passed */

    /* For whoever holds the part whose turn it is. */
    struct tally total;
    bool has_advised, has_named_keys;
    struct progress progress;
    validoku_copier *copier; /* with --emit */
    struct buffer records;

    /* Of this input. A search lags far behind the reading. */
    _Atomic uint64_t boards_read;
    uint64_t boards_before;
    _Atomic uint64_t references_read; /* of all inputs so far */

    vk_mutex lock; /* for changes to all below */
    vk_condition changed;
    uint64_t changes;
    _Atomic uint64_t turn;
    atomic_bool ended;
    unsigned readers;    /* the workers that may yet call for help */
    struct part *parked; /* finished early; in the order of their turns */
    size_t parked_bytes;
    struct part *spare;
};

/* Runs `check` or `grade` over every input, and returns the exit code. */
int run_inputs(const struct settings *settings);

/* Waits until all earlier parts are out. From then until it is handed over, no other part is written. Returns
 * false if the run has ended instead. */
bool part_await_turn(struct part *part);
/* The same, and writes what it holds so far. */
void part_flush(struct part *part);
/* Whether all earlier parts are out, so that part_flush would not wait. */
bool part_has_turn(const struct part *part);
/* If the part has the turn and the user has waited a while, writes what it holds and the progress bar. */
void part_show(struct part *part);
/* Wakes the sleeping threads to try the pool. */
void call_for_help(struct run *run);

/* ---- batch.c ---- */

/* Adds its batch to a part that has no board yet. */
void report_batch(struct part *part);
/* Adds the boards that have been judged since the last call. It may end the run. */
void report_judged(struct part *part);

/* ---- emit.c ---- */

/* Waits for the part's turn, and copies the records of its batch, which is judged. */
void emit_batch(struct part *part);
void end_emitting(struct run *run);

/* ---- ending.c ---- */

/* Writes the summary, and returns the exit code. After Ctrl-C that may be on any thread. */
int end_report(const struct settings *settings, const struct tally *tally);

#endif
