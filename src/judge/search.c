#include "judge/batch.h"
#include "rules/rules.h"
#include "solve/mistakes.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGE_JOB = 256, /* the 9x9 solver needs many boards to keep its lanes full */
    LAST_JOBS = 4,   /* these are halved, so that the threads end together */
    SMALL_JOB = 16,
    LONG_COUNT = 1000 /* a limit past which one board may take long */
};

static uint8_t with_unmet(uint8_t failure, vk_unmet_requirement unmet) {
    return (uint8_t)((failure & (VK_STATUS_MASK | VK_IS_DUPLICATE)) | (int)unmet << VK_STATUS_BITS);
}

/* With "all" every solution is shown, and otherwise only those that make a board fail. */
static bool wants_witnesses(const validoku_options *options) {
    if (options->grading) /* they are never shown, as they would give the right values away */
        return options->mistakes;
    return !options->summary && (options->all || options->require == VK_REQUIRE_UNIQUE);
}

static uint64_t limit_of(const validoku_options *options) {
    return vk_searches_for_mistakes(options) ? 2 : options->max_solutions;
}

static bool wants_clues(const validoku_options *options) {
    return !options->summary && (options->explain || options->mistakes);
}

/* ---- Cutting ---- */

static size_t job_size(const validoku_options *options, const validoku_board *board, size_t boards_left) {
    if (board->size > 9 || options->max_solutions > LONG_COUNT)
        return 1;
    if (!board->rules->classic || board->rules->constraint_count)
        return SMALL_JOB;
    return boards_left > (size_t)LAST_JOBS * LARGE_JOB ? LARGE_JOB : LARGE_JOB / 2;
}

static vk_search_result before_search(const validoku_options *options, const validoku_board *board) {
    vk_search_result result = {.solutions = VALIDOKU_UNDECIDED};
    if (options->require == VK_REQUIRE_SOLVED && memchr(board->cells, 0, (size_t)board->size * board->size))
        result.unmet = VK_INCOMPLETE;
    if (limit_of(options) && board->size > VALIDOKU_MAX_SEARCH_SIZE)
        result.unmet = VK_TOO_LARGE;
    result.is_searched = limit_of(options) && result.unmet != VK_TOO_LARGE;
    return result;
}

/* Each job reaches to the end of the batch until another follows it. */
static vk_search_job *add_job(validoku_batch *batch, size_t start) {
    vk_searches *searches = &batch->searches;
    if (!VK_RESERVE(&searches->jobs, 1))
        return NULL;
    vk_search_job *job = &searches->jobs.items[searches->jobs.count++];
    *job = (vk_search_job){.start = start, .end = batch->count, .offset = searches->cells.count};
    if (start)
        job[-1].end = start;
    return job;
}

static bool is_asked_more(const validoku_options *options, uint8_t failure) {
    if (!options->grading)
        return !failure;
    return failure != VALIDOKU_GRADE_BAD_PUZZLE && (failure != VALIDOKU_GRADE_CORRECT || options->require);
}

/* The board, or the puzzle, of which more is asked; or NULL. */
static const validoku_board *subject_of(validoku_batch *batch, size_t i, uint8_t failure) {
    if (!is_asked_more(&batch->reader->options, failure))
        return NULL;
    if (!batch->has_pairs)
        return vk_glance_at(batch, i);
    const validoku_board *puzzle = vk_glance_at_pair(batch, i);
    return batch->reader->options.require || vk_entries_of(batch, i, puzzle) ? puzzle : NULL;
}

static void copy_cells(validoku_batch *batch, size_t i, const validoku_board *subject) {
    size_t area = (size_t)subject->size * subject->size;
    vk_append_bytes(&batch->searches.cells, subject->cells, area);
    if (!batch->reader->options.mistakes)
        return;
    const uint8_t *entries = vk_entries_of(batch, i, subject);
    vk_append_bytes(&batch->searches.entries, entries ? entries : subject->cells, area);
}

void vk_cut_searches(validoku_batch *batch) {
    const validoku_options *options = &batch->reader->options;
    vk_searches *searches = &batch->searches;
    const uint8_t *verdicts = batch->has_pairs ? batch->grades.items : validoku_batch_statuses(batch);
    if (!batch->count || !VK_RESERVE(&searches->results, batch->count) ||
        !vk_append_bytes(&searches->failures, verdicts, batch->count))
        return;
    uint8_t *failures = searches->failures.items;
    vk_search_job *job = add_job(batch, 0);
    for (size_t i = 0, room = 0; job && i < batch->count; i++) {
        const validoku_board *board = subject_of(batch, i, failures[i]);
        vk_search_result result =
            board ? before_search(options, board) : (vk_search_result){VALIDOKU_UNDECIDED, .clues = NULL};
        searches->results.items[i] = result;
        failures[i] = with_unmet(failures[i], result.is_searched ? VK_UNDECIDED : result.unmet);
        failures[i] |= i < batch->duplicates.count && batch->duplicates.items[i].file ? VK_IS_DUPLICATE : 0;
        if (!result.is_searched)
            continue;
        if (job->searched && (job->searched == room || board->rules != job->rules))
            job = add_job(batch, i);
        if (job && !job->searched++) {
            job->rules = board->rules;
            room = job_size(options, board, batch->count - i);
        }
        copy_cells(batch, i, board);
    }
    if (!limit_of(options)) {
        searches->jobs.count = 0;
        searches->judged = batch->count;
    }
    (void)VK_RESERVE(&searches->witnesses,
                     wants_witnesses(options) || wants_clues(options) ? 2 * searches->cells.count : 0);
}

/* ---- Searching ---- */

static vk_unmet_requirement unmet_of(vk_requirement require, const vk_search_result *result) {
    if (result->solutions == VALIDOKU_UNDECIDED)
        return VK_UNDECIDED;
    if (!result->solutions && (require == VK_REQUIRE_SOLVABLE || require == VK_REQUIRE_UNIQUE))
        return VK_UNSOLVABLE;
    return result->solutions > 1 && require == VK_REQUIRE_UNIQUE ? VK_AMBIGUOUS : result->unmet;
}

static bool is_stopped(const validoku_search *search) {
    return search->should_stop && search->should_stop(search->context);
}

/* What is asked of a board once its solutions are counted. Returns false if that leaves it open. */
static bool follow_up(vk_searches *searches, const validoku_options *options, const validoku_rules *rules,
                      size_t offset, vk_search_result *result, const validoku_search *search,
                      validoku_error *error) {
    const uint8_t *cells = searches->cells.items + offset;
    uint64_t count = result->solutions;
    uint8_t *witnesses =
        wants_witnesses(options) || wants_clues(options) ? searches->witnesses.items + 2 * offset : NULL;
    if (options->mistakes) {
        uint8_t *answer = searches->entries.items + offset;
        if (!vk_erase_mistakes(rules, cells, &count, witnesses, search, answer, error))
            return false;
        result->sound_entries = count == VALIDOKU_UNDECIDED ? NULL : answer;
        result->solutions = count;
    }
    result->witnesses = count && count != VALIDOKU_UNDECIDED && wants_witnesses(options) ? witnesses : NULL;
    if (!count && wants_clues(options)) { /* they take the room of the witnesses */
        if (!validoku_explain(rules, cells, search, witnesses, &count, error))
            return false;
        result->clues = count == VALIDOKU_UNDECIDED ? NULL : witnesses;
    }
    return count != VALIDOKU_UNDECIDED || !is_stopped(search); /* the budget may not be to blame */
}

/* Returns the first board that it leaves open, or the job's end. */
static size_t search_job(vk_searches *searches, const validoku_options *options, const vk_search_job *job,
                         const validoku_search *search, validoku_error *error) {
    size_t size = validoku_rules_size(job->rules), area = size * size, offset = job->offset;
    uint8_t *witnesses = wants_witnesses(options) ? searches->witnesses.items : NULL;
    uint64_t counts[LARGE_JOB];
    if (!validoku_count_solutions(job->rules, searches->cells.items + offset, area, job->searched, search,
                                  counts, witnesses ? witnesses + 2 * offset : NULL, error))
        return job->start;
    for (size_t i = job->start, slot = 0; slot < job->searched; i++) {
        vk_search_result *result = &searches->results.items[i];
        if (!result->is_searched)
            continue;
        result->solutions = counts[slot++];
        if (!follow_up(searches, options, job->rules, offset, result, search, error))
            return i;
        result->unmet = unmet_of(options->require, result);
        offset += area;
    }
    return job->end;
}

size_t validoku_batch_search(validoku_batch *batch, bool (*should_stop)(void *context), void *context) {
    vk_searches *searches = &batch->searches;
    size_t taken = searches->next_job < searches->jobs.count ? searches->next_job++ : SIZE_MAX;
    if (taken >= searches->jobs.count)
        return 0;
    const validoku_options *options = &batch->reader->options;
    const validoku_search search = {sizeof search, limit_of(options), options->budget, should_stop, context};
    vk_search_job *job = &searches->jobs.items[taken];
    size_t boards = job->end - job->start, end = job->end;
    validoku_error error = {0};
    if (job->searched)
        end = is_stopped(&search) ? job->start : search_job(searches, options, job, &search, &error);
    if (error.kind && !atomic_exchange(&searches->is_failing, true)) {
        searches->error = error;
        searches->has_error = true;
    }
    if (end < job->end) /* no board behind an open one can become final */
        searches->next_job = searches->jobs.count;
    job->end = end;
    job->is_done = true;
    return boards;
}

const vk_search_result *vk_search_alone(vk_searches *searches, const validoku_options *options,
                                        const validoku_board *board, const uint8_t *answer, uint8_t *failure,
                                        bool (*should_stop)(void *context), void *context) {
    size_t area = (size_t)board->size * board->size;
    searches->cells.count = searches->entries.count = 0;
    if (!VK_RESERVE(&searches->results, 1) || !VK_RESERVE(&searches->witnesses, 2 * area) ||
        !vk_append_bytes(&searches->cells, board->cells, area) ||
        !vk_append_bytes(&searches->entries, answer, area))
        return NULL;
    vk_search_result *result = searches->results.items;
    *result = is_asked_more(options, *failure) ? before_search(options, board)
                                               : (vk_search_result){VALIDOKU_UNDECIDED, .clues = NULL};
    const validoku_search search = {sizeof search, limit_of(options), options->budget, should_stop, context};
    if (result->is_searched &&
        !search_job(searches, options, &(vk_search_job){0, 1, 1, .rules = board->rules}, &search, NULL))
        return NULL;
    *failure = with_unmet(*failure, result->unmet);
    return result;
}

/* ---- What the batch's own thread sees ---- */

static void collect(vk_searches *searches) {
    for (; searches->collected_jobs < searches->jobs.count; searches->collected_jobs++) {
        const vk_search_job *job = &searches->jobs.items[searches->collected_jobs];
        if (!job->is_done || job->start != searches->judged)
            return;
        uint8_t *failures = searches->failures.items;
        for (size_t i = job->start; i < job->end; i++)
            failures[i] = with_unmet(failures[i], searches->results.items[i].unmet);
        searches->judged = job->end;
    }
}

const vk_search_result *vk_search_result_of(validoku_batch *batch, size_t i) {
    if (i >= batch->searches.judged)
        collect(&batch->searches);
    return i < batch->searches.judged ? &batch->searches.results.items[i] : NULL;
}

const uint8_t *validoku_batch_failures(validoku_batch *batch, size_t *judged) {
    vk_searches *searches = &batch->searches;
    collect(searches);
    if (judged)
        *judged = searches->failures.count ? searches->judged : batch->count;
    if (searches->failures.count)
        return searches->failures.items;
    return batch->has_pairs ? validoku_batch_grades(batch) : validoku_batch_statuses(batch);
}

void vk_empty_searches(vk_searches *searches) {
    searches->jobs.count = searches->cells.count = searches->entries.count = searches->failures.count = 0;
    searches->judged = searches->collected_jobs = 0;
    atomic_init(&searches->next_job, 0);
    atomic_init(&searches->is_failing, false);
    atomic_init(&searches->has_error, false);
}

void vk_free_searches(vk_searches *searches) {
    free(searches->jobs.items);
    free(searches->results.items);
    free(searches->cells.items);
    free(searches->witnesses.items);
    free(searches->entries.items);
    free(searches->failures.items);
}
