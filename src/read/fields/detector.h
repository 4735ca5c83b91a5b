/* What detection works with. */
#ifndef VK_READ_DETECTOR_H
#define VK_READ_DETECTOR_H

#include "read/fields/values.h"
#include "read/input/source.h"

struct vk_detector {
    vk_text head;            /* past any byte order mark; its offsets are those in the input */
    bool is_all;             /* the head is the whole input */
    bool lacks_whole_boards; /* it is JSON or XML, and no field has shown one */
    bool is_mostly_prose;
    bool forced; /* the user named this form */
    const vk_options *options;
    vk_source *source;
    vk_scan *scan; /* for samples */
    vk_finder *finder;
    vk_arena *memory;      /* lasts as long as the plan */
    validoku_error *error; /* a form that sets it has refused the input */
    vk_plan *plan;
};

/* The dialect for what was detected, or NULL with the error set. */
const vk_dialect *vk_choose_dialect(vk_detector *detector, const vk_detection *detection);

/* The part of the head that is whole lines, unless that leaves nothing. */
static inline vk_text vk_head_lines(const vk_detector *detector) {
    vk_text head = detector->head;
    uint32_t end = detector->is_all ? head.end : vk_open_line(head);
    return vk_part(head, head.start, end > head.start ? end : head.end);
}

/* ---- Fields ---- */

void vk_add_sample(vk_field *field, vk_text value);
/* For an f-puzzle's board, which stands at this place. The side is 0 if it has a fault. */
void vk_add_puzzle_sample(vk_field *field, unsigned side, uint32_t at);
/* Adds the cells that the scan has listed. */
void vk_add_cell_sample(vk_detector *detector, vk_field *field);
/* `cells` also names the parts of a cage, so it counts only where a value has a board's worth of digits. */
bool vk_may_name_boards(const char *name);
/* Sets `detection`, `holds_boards` and what else the samples show, and drops them. */
void vk_detect_field(vk_detector *detector, vk_field *field);
void vk_drop_samples(vk_field *fields);
/* Returns false, with the error set, if the user has named a field that is not there. */
bool vk_assign_pair_roles(vk_plan *plan, vk_field *fields, validoku_error *error);
/* Gives the plan and each field of the list a dialect, or returns false with the error set. */
bool vk_plan_fields(vk_detector *detector, vk_field *fields);

#endif
