/* Decides which fields of the tree hold boards: a list or its elements, a container or a field within it. */
#include "read/children/children.h"
#include "read/walk/walk.h"

static void forget_boards(vk_field *field) { /* NOLINT(misc-no-recursion): the nesting has a limit */
    for (; field; field = field->element) {
        field->holds_boards = field->has_boards = field->makes_record = false;
        for (vk_field *member = field->members; member; member = member->sibling)
            forget_boards(member);
    }
}

static bool is_column(const vk_field *list, const vk_field *member) {
    return list->element && vk_is_digit((uint8_t)*member->key);
}

/* Lists of one length are rows if boards stand at some positions and not at others, or if the user asks for
 * fields. Otherwise their items are all alike. */
static void choose_rows_or_lists(const vk_options *options, vk_field *list) {
    size_t columns = 0, with_boards = 0, values = 0;
    for (const vk_field *member = list->members; member; member = member->sibling) {
        columns += is_column(list, member);
        values += is_column(list, member) ? member->value_count : 0;
        with_boards += is_column(list, member) && member->has_boards;
    }
    bool has_fields = vk_pairs_fields(options) || vk_names_fields(options);
    list->is_row = with_boards && columns > 1 && !list->holds_boards &&
                   values == columns * list->value_count && values == list->element->value_count &&
                   (has_fields || (with_boards < columns && list->value_count > 1));
    for (vk_field *member = list->members; member; member = member->sibling)
        if (!list->is_row && is_column(list, member))
            forget_boards(member);
    if (list->is_row)
        forget_boards(list->element);
}

/* A prompt may stand in a list, but only one. */
static bool is_list_in_name_only(vk_sampler *s, const vk_field *list) {
    if (s->detector->options->group_size || !list->roles.is_puzzle || !list->element->holds_boards)
        return false;
    if (list->element->value_count > list->value_count)
        VK_MISUSE(s->detector->error,
                  "'%s' is a list of several puzzles; give each a record of its own, or list puzzles and "
                  "answers in two files",
                  list->name);
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void assign_boards(vk_sampler *s, vk_field *field) {
    vk_field *element = field->element;
    if (element) {
        assign_boards(s, element);
        const vk_detection *outer = &field->detection, *inner = &element->detection;
        /* A bracket that is left open sinks the later boards to the depth of the rows. */
        bool has_sunk = s->is_broken && outer->tally.grids && inner->whole * 2 < inner->samples;
        bool is_grid = outer->whole && field->holds_boards &&
                       (outer->layout.size > inner->layout.size || has_sunk) && element->holds_boards &&
                       outer->tally.line_boards + outer->tally.grids <= outer->samples;
        if (is_grid || is_list_in_name_only(s, field))
            forget_boards(element);
        if (element->has_boards && outer->rival)
            element->detection.rival = outer->rival + outer->layout.size - inner->layout.size;
        field->holds_boards &= !element->has_boards;
    }
    for (vk_field *member = field->members; member; member = member->sibling)
        assign_boards(s, member);
    choose_rows_or_lists(s->detector->options, field);
    field->has_boards = element && element->has_boards;
    if (field->others) {
        assign_boards(s, field->others);
        field->has_boards |= field->others->has_boards;
    }
    for (vk_field *member = field->members; member; member = member->sibling) {
        field->has_boards |= member->has_boards;
        field->makes_record |= member->makes_record;
    }
    field->holds_boards &= !(field->has_odd_shape && field->has_boards);
    field->has_odd_shape &= field->holds_boards && !field->is_spread;
    field->makes_record |= field->holds_boards;
    field->has_boards |= field->makes_record;
}

/* One input of two owes a board in each record. A list of other boards has no such records. */
static void drop_other_records(vk_field *field) { /* NOLINT(misc-no-recursion) */
    if (!field || field->roles.is_selected)
        return;
    field->makes_record = field->answers != NULL;
    drop_other_records(field->element);
    for (vk_field *member = field->members; member; member = member->sibling) {
        drop_other_records(member);
        field->makes_record |= member->makes_record;
    }
}

void vk_choose_boards(vk_sampler *s, const vk_field *others) {
    for (vk_field *field = s->fields; field != others; field = field->next)
        vk_detect_field(s->detector, field);
    vk_settle_children(s->detector, s->fields);
    assign_boards(s, s->root);
    s->detector->plan->root = s->root;
    vk_plan_answers(s->detector, &s->fields, others);
    if (s->detector->plan->reads_only_selected && vk_is_one_of_two(s->detector->options))
        drop_other_records(s->root);
}
