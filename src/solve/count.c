/* Counts a batch, a group at a time: check the boards, search, check the witnesses. */
#include "solve/classic.h"
#include "solve/table.h"
#include "solve/witnesses.h"

#include <string.h>

/* Enough to keep the 9x9 solver's lanes busy, while the boards and witnesses stay in the cache. */
enum { GROUP_SIZE = 2048 };

/* Choosing a textbook kernel asks for the plain solver too. */
static bool suits_classic_solver(const validoku_rules *rules) {
    const char *kernel = validoku_kernel();
    return rules->classic && !rules->constraint_count && strcmp(kernel, "reference") != 0 &&
           strcmp(kernel, "onepass") != 0;
}

static bool relay_stop(void *effort) {
    return vk_is_stopped(effort);
}

static bool solve_by_table(const validoku_rules *rules, const vk_classic_job *job, vk_effort *effort) {
    vk_table_solver solver;
    bool done = vk_init_table_solver(&solver, rules);
    for (size_t i = 0; done && i < job->count; i++) {
        uint8_t *witnesses = job->witnesses ? job->witnesses + 2 * i * vk_cell_count(rules) : NULL;
        effort->steps_left = effort->search.budget;
        job->counts[i] = 0;
        if (job->statuses[i] == VALIDOKU_VALID)
            done = vk_solve_table(&solver, job->boards + i * job->stride, effort, job->counts + i, witnesses);
    }
    vk_free_table_solver(&solver);
    return done;
}

static bool solve_group(const validoku_rules *rules, const vk_classic_job *job, vk_effort *effort) {
    if (!vk_is_stopped(effort))
        return suits_classic_solver(rules) ? vk_solve_classic(job) : solve_by_table(rules, job, effort);
    for (size_t i = 0; i < job->count; i++)
        job->counts[i] = job->statuses[i] == VALIDOKU_VALID ? VALIDOKU_UNDECIDED : 0;
    return true;
}

bool validoku_count_solutions(const validoku_rules *rules, const uint8_t *boards, size_t stride, size_t count,
                              const validoku_search *search, uint64_t *counts, uint8_t *witnesses,
                              validoku_error *error) {
    rules = vk_rules_or_classic(rules);
    vk_effort effort;
    if (!vk_start_effort(&effort, rules, search, error))
        return false;
    /* A stop that the 9x9 solver sees must hold for the later groups too. */
    validoku_search relayed = effort.search;
    relayed.should_stop = relay_stop;
    relayed.context = &effort;

    uint8_t statuses[GROUP_SIZE];
    for (size_t first = 0; first < count; first += GROUP_SIZE) {
        vk_classic_job job = {.search = &relayed,
                              .boards = boards + first * stride,
                              .stride = stride,
                              .count = count - first < GROUP_SIZE ? count - first : GROUP_SIZE,
                              .statuses = statuses};
        job.counts = counts + first;
        job.witnesses = witnesses ? witnesses + 2 * first * vk_cell_count(rules) : NULL;
        validoku_check_numbers(rules, job.boards, stride, job.count, statuses);
        if (!solve_group(rules, &job, &effort))
            return vk_core_fail(error, VALIDOKU_ERROR_MEMORY, "out of memory");
        if (witnesses && !vk_check_witnesses(rules, &job, error))
            return false;
    }
    return true;
}
