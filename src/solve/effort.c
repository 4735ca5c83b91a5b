#include "solve/effort.h"

/* A step costs more on a larger board, so the default budget is this divided by the number of cells. */
#define DEFAULT_WORK UINT64_C(810000000)

enum { DEFAULT_LIMIT = 2, WORK_BETWEEN_ASKING = 1 << 15 };

bool vk_start_effort(vk_effort *effort, const validoku_rules *rules, const validoku_search *search,
                     validoku_error *error) {
    *effort = (vk_effort){0};
    if (rules->size > VALIDOKU_MAX_SEARCH_SIZE)
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "a search takes a side of up to %d, not %u",
                            VALIDOKU_MAX_SEARCH_SIZE, rules->size);
    if (search) {
        if (search->struct_size < sizeof *search)
            return vk_core_fail(error, VALIDOKU_ERROR_USAGE,
                                "a search needs a struct_size that is its sizeof");
        for (size_t i = sizeof *search; i < search->struct_size; i++)
            if (((const unsigned char *)search)[i])
                return vk_core_fail(error, VALIDOKU_ERROR_USAGE,
                                    "the search sets a member that validoku %s lacks", VALIDOKU_VERSION);
        effort->search = *search;
    }
    validoku_search *own = &effort->search;
    own->struct_size = sizeof *own;
    if (!own->limit)
        own->limit = DEFAULT_LIMIT;
    if (!own->budget)
        own->budget = DEFAULT_WORK / vk_cell_count(rules);
    effort->steps_left = own->budget;
    return true;
}

bool vk_is_stopped(vk_effort *effort) {
    effort->work_unasked = 0;
    if (!effort->stopped && effort->search.should_stop)
        effort->stopped = effort->search.should_stop(effort->search.context);
    return effort->stopped;
}

bool vk_is_stopped_after(vk_effort *effort, size_t work) {
    effort->work_unasked += work;
    return effort->work_unasked < WORK_BETWEEN_ASKING ? effort->stopped : vk_is_stopped(effort);
}
