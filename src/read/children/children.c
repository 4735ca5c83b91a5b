#include "read/children/runs.h"
#include "read/fields/detector.h"

#include <stdlib.h>

size_t vk_add_item(vk_tree *tree, const vk_text *name, vk_text text) {
    const char *copy =
        name ? vk_arena_copy(&tree->strings, name->bytes + name->start, name->end - name->start) : NULL;
    size_t position = tree->items.count;
    VK_APPEND(&tree->items, (vk_item){copy, text, 1, true});
    return position;
}

void vk_close_item(vk_tree *tree, size_t position, uint32_t end) {
    if (position == tree->items.count)
        return;
    vk_item *item = &tree->items.items[position];
    item->size = (uint32_t)(tree->items.count - position);
    item->text.end = end;
    item->is_scalar = false;
}

/* Steps through the runs of a tree that are boards, or are meant to be. */
typedef struct search {
    vk_tree *tree;
    const char *name;
    const vk_options *options;
    unsigned usual_side; /* 0 unless boards are expected */

    const vk_item *next;
    vk_run run;
    vk_gathered found;
    uint32_t start, end; /* of the run's text */
    bool has_seen_run;
} search;

/* After the last, it frees all. */
static bool find_next(search *s) {
    const vk_item *container = s->tree->items.items;
    for (;;) {
        vk_free_rewritten(&s->found.board);
        s->found = (vk_gathered){0};
        s->run.count = 0;
        if (vk_memory_is_short() || !s->tree->items.count ||
            (s->next ? s->next : container + 1) == vk_past(container))
            break;
        s->next = vk_take_run(container, s->next ? s->next : container + 1, &s->run);
        if (s->run.count < VK_SHORTEST_RUN)
            continue;
        s->has_seen_run = true;
        s->start = s->run.items[0]->text.start;
        s->end = s->run.items[s->run.count - 1]->text.end;
        vk_gather(&s->run, s->name, s->usual_side, s->options, &s->tree->strings, &s->found);
        if ((s->found.fault || s->found.board.text.count) && (s->usual_side || s->found.is_unmistakable))
            return true;
    }
    free((void *)s->run.items);
    free(s->tree->items.items);
    vk_arena_empty(&s->tree->strings);
    return false;
}

bool vk_sample_children(vk_detector *detector, vk_field *field, const char *name, vk_tree *tree) {
    bool has_sample = false;
    for (search s = {tree, name, detector->options, .usual_side = 0}; find_next(&s);) {
        const vk_bytes *text = &s.found.board.text;
        bool is_first = !field->samples.count;
        const char *copy = vk_arena_copy(detector->memory, text->items, text->count);
        if (!s.found.fault && *copy)
            vk_add_sample(field, (vk_text){(const uint8_t *)copy, 0, (uint32_t)text->count, VK_JSON_ESCAPES});
        field->first_sample = is_first ? s.start : field->first_sample;
        field->faulty_runs += s.found.fault != NULL;
        field->is_spread = has_sample = true;
    }
    return has_sample;
}

void vk_read_children(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                      vk_tree *tree) {
    search s = {tree, name, scan->plan->options,
                .usual_side = vk_expects_board(field) ? field->dialect->layout.size : 0};
    while (find_next(&s)) {
        vk_claim_text(&scan->section, s.start, s.end);
        if (s.found.fault)
            vk_add_fault(scan, record, name, s.start,
                         vk_arena_print(scan->section.strings, "%s", s.found.fault), s.found.fault_at);
        else
            vk_read_rewritten(scan, record, field, name, &s.found.board);
    }
    scan->section.is_irregular |= s.has_seen_run;
}

/* ---- A container, or a field within it ---- */

void vk_settle_children(vk_detector *detector, vk_field *fields) {
    detector->lacks_whole_boards = true;
    for (vk_field *field = fields; field; field = field->next) {
        detector->lacks_whole_boards &= field->detection.whole * 2 <= field->detection.samples;
        field->holds_boards |= field->faulty_runs > field->detection.samples;
        field->is_known |= field->is_spread;
    }
    /* A list of 81 records is no board, whatever small numbers they have beside theirs. */
    for (const vk_field *inner = fields; inner; inner = inner->next) {
        bool has_whole = inner->detection.whole * 2 > inner->detection.samples;
        for (vk_field *outer = inner->outer; inner->holds_boards && outer; outer = outer->outer)
            outer->holds_boards &= !outer->is_spread || (outer->detection.whole && !has_whole);
    }
    /* And the rows of a 16x16 board are no damaged 4x4 ones. */
    for (vk_field *inner = fields; inner; inner = inner->next)
        for (const vk_field *outer = inner->outer; outer; outer = outer->outer)
            inner->is_part |= outer->is_spread && outer->holds_boards;
    for (vk_field *inner = fields; inner; inner = inner->next) {
        inner->holds_boards &= !inner->is_part;
        for (vk_field *outer = inner->outer; inner->holds_boards && outer; outer = outer->outer)
            outer->has_inner_boards = true;
    }
}
