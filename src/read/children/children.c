#include "read/children/runs.h"

#include <stdlib.h>
#include <string.h>

/* Steps through the runs of a container that are boards, or are meant to be. */
typedef struct search {
    vk_scan *scan;
    const vk_value *container, *next;
    const char *name;
    unsigned usual_side; /* 0 unless boards are expected */

    vk_run run;
    vk_gathered found;
    size_t runs_seen;
} search;

static bool find_next(search *s) {
    while (s->next < vk_past(s->container) && !vk_memory_is_short()) {
        s->run.count = 0;
        s->next = vk_take_run(s->container, s->next, &s->run);
        if (s->run.count < VK_SHORTEST_RUN)
            continue;
        s->runs_seen++;
        s->found = vk_gather(s->scan, &s->run, s->name, s->usual_side);
        if ((s->found.fault || s->scan->cells.cells.count) && (s->usual_side || s->found.is_unmistakable))
            return true;
    }
    free((void *)s->run.items);
    return false;
}

bool vk_sample_children(vk_detector *detector, vk_field *field, const char *name, const vk_value *container) {
    bool has_board = false;
    for (search s = {detector->scan, container, container + 1, .name = name}; find_next(&s);) {
        if (s.found.fault)
            field->faulty_count++;
        else
            vk_add_cell_sample(detector, field);
        field->is_spread = has_board = true;
    }
    return has_board;
}

static bool is_truth(const vk_dialect *dialect, const uint8_t *bytes, uint32_t length) {
    (void)dialect;
    return length == 4 ? memcmp(bytes, "true", 4) == 0 : length == 5 && memcmp(bytes, "false", 5) == 0;
}

/* Beside the cells, any value but true and false could be a rival of theirs, or say where they go. */
static void keep_truths(vk_labels *labels, vk_text run) {
    static const vk_label_rule truth = {"", is_truth};
    size_t kept = 0;
    for (size_t i = 0; i < labels->count; i++) {
        vk_label label = labels->items[i];
        bool is_within = label.text.end > run.start && label.text.start < run.end;
        label.rule = is_within ? &truth : label.rule;
        if (!is_within ||
            is_truth(NULL, label.text.bytes + label.text.start, label.text.end - label.text.start))
            labels->items[kept++] = label;
    }
    labels->count = kept;
}

void vk_read_children(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                      const vk_value *container) {
    search s = {scan, container, container + 1, name,
                .usual_side = vk_expects_board(field) ? field->dialect->layout.size : 0};
    size_t regular = 0;
    while (find_next(&s)) {
        vk_text run = scan->cells.text;
        if (!s.found.fault) {
            vk_read_cells(scan, record, field, name, NULL, VK_NO_EMPTIES);
            keep_truths(&scan->section.labels, run);
            regular += s.usual_side && s.found.is_regular;
            continue;
        }
        vk_claim_text(&scan->section, run.start, run.end);
        vk_add_fault(scan, record, name, run.start,
                     vk_arena_print(scan->section.strings, VK_WRONG_SHAPE "%s", s.found.fault),
                     s.found.fault_at);
    }
    scan->section.is_irregular |= s.runs_seen > regular;
}

/* ---- A container, or a field within it ---- */

void vk_settle_children(vk_detector *detector, vk_field *fields) {
    detector->lacks_whole_boards = true;
    for (const vk_field *field = fields; field; field = field->next)
        detector->lacks_whole_boards &= field->detection.whole * 2 <= field->detection.samples;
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
