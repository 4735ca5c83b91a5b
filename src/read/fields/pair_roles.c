/* Which fields are the puzzle and the answer. */
#include "read/fields/detector.h"

#include <string.h>

/* The plan names them as the boards' fields are named, and not by a number or a path. */
static bool resolve_names(vk_plan *plan, const vk_field *fields, validoku_error *error) {
    const char *puzzle = NULL, *answer = NULL;
    for (const vk_field *field = fields; field; field = field->next) {
        puzzle = field->roles.is_puzzle && (!puzzle || field->holds_boards) ? field->name : puzzle;
        answer = field->roles.is_answer && (!answer || field->holds_boards) ? field->name : answer;
    }
    if (plan->puzzle_field && !puzzle)
        return VK_MISUSE(error, "there is no field '%s', which " VK_OPTION("puzzle") " names",
                         plan->puzzle_field);
    if (plan->answer_field && !answer)
        return VK_MISUSE(error, "there is no field '%s', which " VK_OPTION("answer") " names",
                         plan->answer_field);
    plan->puzzle_field = puzzle;
    plan->answer_field = answer;
    return true;
}

static void set_role(vk_field *field, const char **name, bool *role) {
    *name = field->name;
    *role = field->roles.is_selected = true;
}

/* Where there are just as many fields of boards as open roles, each takes one, in the order of the input. */
bool vk_assign_pair_roles(vk_plan *plan, vk_field *fields, validoku_error *error) {
    if (!resolve_names(plan, fields, error))
        return false;
    bool has_both = vk_pairs_fields(plan->options), needs_puzzle = has_both && !plan->puzzle_field;
    bool needs_answer = plan->options->has_answers && !plan->answer_field;
    vk_field *first = NULL, *last = NULL;
    size_t count = 0;
    for (vk_field *field = fields; field; field = field->next) {
        if (!field->holds_boards || !vk_is_wanted(field->roles, plan) || field->roles.is_puzzle ||
            field->roles.is_answer)
            continue;
        count++;
        first = !first || field->first_sample < first->first_sample ? field : first;
        last = !last || field->first_sample > last->first_sample ? field : last;
    }
    if (!count || count != (size_t)needs_puzzle + needs_answer)
        return true;
    if (has_both && (!first->name || !last->name || (count == 2 && strcmp(first->name, last->name) == 0)))
        return true;
    if (needs_puzzle)
        set_role(first, &plan->puzzle_field, &first->roles.is_puzzle);
    if (needs_answer)
        set_role(last, &plan->answer_field, &last->roles.is_answer);
    return true;
}
