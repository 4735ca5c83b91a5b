#include "solve/witnesses.h"

#include "rules/rules.h"

#include <string.h>

static bool has_witness(uint64_t count, size_t which) {
    return count > which && count != VALIDOKU_UNDECIDED;
}

/* Boards in a row that have this witness are graded as one batch. */
static bool are_solutions(const validoku_rules *rules, const vk_classic_job *job, size_t which) {
    size_t cell_count = vk_cell_count(rules);
    for (size_t first = 0, end = 0; first < job->count; first = ++end) {
        while (end < job->count && has_witness(job->counts[end], which))
            end++;
        if (end > first && validoku_grade_numbers(rules, job->boards + first * job->stride, job->stride,
                                                  job->witnesses + (2 * first + which) * cell_count,
                                                  2 * cell_count, end - first, NULL))
            return false;
    }
    return true;
}

bool vk_check_witnesses(const validoku_rules *rules, const vk_classic_job *job, validoku_error *error) {
    size_t cell_count = vk_cell_count(rules);
    bool sound = are_solutions(rules, job, 0) && are_solutions(rules, job, 1);
    for (size_t i = 0; sound && i < job->count; i++) {
        const uint8_t *pair = job->witnesses + 2 * i * cell_count;
        sound = !has_witness(job->counts[i], 1) || memcmp(pair, pair + cell_count, cell_count) != 0;
    }
    return sound || vk_core_fail(error, VALIDOKU_ERROR_SYSTEM,
                                 "a solution failed its check: this is a bug in validoku, please report it");
}
