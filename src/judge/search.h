/* What "require" asks of the boards of one batch. Their searches are cut into jobs, which any thread may do.
 */
#ifndef VK_JUDGE_SEARCH_H
#define VK_JUDGE_SEARCH_H

#include "judge/options.h"
#include "validoku/solve.h"

#include <stdatomic.h>

/* How a board falls short of what is asked beyond its status. */
typedef enum vk_unmet_requirement {
    VK_ALL_MET,
    VK_INCOMPLETE,
    VK_UNSOLVABLE,
    VK_AMBIGUOUS,
    VK_UNDECIDED,
    VK_TOO_LARGE, /* reports call it undecided too */
    VK_UNMET_KINDS
} vk_unmet_requirement;

/* A byte of validoku_batch_failures has a status or a grade in its low bits, an unmet requirement above them,
 * and then whether it is a duplicate. They are counted apart, and a board passes if all are 0. */
enum {
    VK_STATUS_BITS = 3,
    VK_STATUS_MASK = (1 << VK_STATUS_BITS) - 1,
    VK_IS_DUPLICATE = 1 << 2 * VK_STATUS_BITS
};

static inline vk_unmet_requirement vk_unmet_in(unsigned failure) {
    return (vk_unmet_requirement)(failure % VK_IS_DUPLICATE >> VK_STATUS_BITS);
}

typedef struct vk_search_result {
    uint64_t solutions;       /* or VALIDOKU_UNDECIDED */
    const uint8_t *witnesses; /* as in validoku_board; for an answer, the first is the one that it follows */
    const uint8_t *clues;     /* a board with only those that cannot all stand, or NULL */
    const uint8_t *sound_entries; /* an answer less its mistakes, or NULL */
    vk_unmet_requirement unmet;
    bool is_searched;
} vk_search_result;

/* Boards that stand together, of which those to be searched have the same rules. */
typedef struct vk_search_job {
    size_t start, end; /* in the batch. A search that is stopped moves the end back to what it decided. */
    size_t searched;   /* how many of them */
    size_t offset;     /* of their cells */
    const validoku_rules *rules;
    atomic_bool is_done; /* until then, its results belong to the thread that took it */
} vk_search_job;

typedef struct vk_searches {
    /* Copies of all that the jobs need, so that they leave the batch to its own thread. */
    VK_ARRAY(vk_search_job) jobs;
    VK_ARRAY(vk_search_result) results;
    vk_bytes cells, witnesses, entries;
    atomic_size_t next_job;
    atomic_bool is_failing,
        has_error; /* the first thread to set the one fills in the error, and sets the other */
    validoku_error error;

    /* For the batch's own thread. */
    vk_bytes failures;
    size_t judged, collected_jobs;
} vk_searches;

/* For a batch that has its statuses. A failed allocation is noted. */
void vk_cut_searches(validoku_batch *batch);
/* That of board `i` if its job is done, as are all before it. Otherwise NULL. */
const vk_search_result *vk_search_result_of(validoku_batch *batch, size_t i);
/* All that is asked of one board, or of the puzzle of one answer. It adds to `failure`, which starts as the
 * status or the grade. Returns NULL if it is stopped, or memory is short. */
const vk_search_result *vk_search_alone(vk_searches *searches, const validoku_options *options,
                                        const validoku_board *board, const uint8_t *answer, uint8_t *failure,
                                        bool (*should_stop)(void *context), void *context);

/* `result` may be NULL. */
static inline void vk_note_result(validoku_board *board, const vk_search_result *result) {
    if (board->status == VALIDOKU_CONFLICT) {
        board->solutions = 0;
    } else if (result) {
        board->solutions = result->solutions;
        board->witnesses = result->witnesses;
    }
}

void vk_empty_searches(vk_searches *searches);
void vk_free_searches(vk_searches *searches);

#endif
