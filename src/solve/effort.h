/* What a search may still spend, and whether its caller wants it to go on. */
#ifndef VK_SOLVE_EFFORT_H
#define VK_SOLVE_EFFORT_H

#include "rules/rules.h"
#include "validoku/solve.h"

typedef struct vk_effort {
    validoku_search search; /* with no default left in it */
    uint64_t steps_left;
    size_t work_unasked; /* since should_stop was last asked */
    bool stopped;
} vk_effort;

/* Fails for a search or a side that cannot be used. */
bool vk_start_effort(vk_effort *effort, const validoku_rules *rules, const validoku_search *search,
                     validoku_error *error);

/* Asks the caller now. Once true, it stays so. */
bool vk_is_stopped(vk_effort *effort);
/* The same, but asks only when enough work has added up. A unit of work is about one look at a cell. */
bool vk_is_stopped_after(vk_effort *effort, size_t work);

/* Returns false if no step is left. */
static inline bool vk_take_step(vk_effort *effort) {
    if (!effort->steps_left)
        return false;
    effort->steps_left--;
    return true;
}

#endif
