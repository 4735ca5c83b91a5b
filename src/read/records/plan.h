/* The plan says how an input is written. Detection makes it from the head, and nothing changes it afterwards.
 */
#ifndef VK_READ_PLAN_H
#define VK_READ_PLAN_H

#include "base/failure.h"
#include "read/find/cells.h"
#include "read/records/tree.h"
#include "read/templates/template.h"

typedef struct vk_form vk_form;
typedef struct vk_detector vk_detector;
typedef struct vk_field vk_field;

typedef struct vk_plan {
    const vk_form *form;
    void *state; /* the form's own */
    const vk_options *options;
    const vk_dialect *dialect; /* of the text, or of fields that have no boards in the head */
    const char *advice;        /* for an input that turns out to have no board, or NULL */

    const vk_field *root; /* of the tree of fields, or NULL */
    vk_field *fields;     /* all of them, in a list */
    /* As their boards' fields are named, whether the user has named them or not; or NULL. */
    const char *puzzle_field, *answer_field;
    bool follows_answers; /* `answer_field` is a path that is followed in each record, and no field's name */
    bool reads_only_selected;

    bool is_stateless;        /* `state` never changes, so threads may parse at once */
    bool goes_by_lines;       /* a line is parsed only when all of it has come */
    bool has_line_records;    /* most lines start a record */
    bool is_binary;           /* there are no lines and columns */
    bool is_converted;        /* from another form, so that its text is not the input's */
    bool has_partial_records; /* several make up what the user sees as one */
    bool can_copy_records;    /* the header and any of the records make an input of this form again */
    bool is_list_of_records;  /* it is one JSON array */
    bool is_all_in_head;
    bool may_be_reply; /* it is prose, and not a bank */
    uint32_t header_end;
    uint64_t records_end; /* 0, unless the header says where that is */
} vk_plan;

static inline vk_plan vk_new_plan(const vk_options *options) {
    return (vk_plan){.options = options,
                     .puzzle_field = options->puzzle_field,
                     .answer_field = options->answer_field,
                     .reads_only_selected = options->fields.count > 0};
}

/* For a form whose lines are its records. */
static inline void vk_go_by_lines(vk_plan *plan) {
    plan->is_stateless = plan->goes_by_lines = plan->has_line_records = plan->can_copy_records = true;
}

/* For boards in no field that the head has shown. Returns NULL if those are not looked for. */
static inline const vk_dialect *vk_unnamed_dialect(const vk_plan *plan) {
    return plan->reads_only_selected ? NULL : plan->dialect;
}

/* One thread's parsing of one chunk of the input. */
typedef struct vk_scan {
    const vk_plan *plan;
    uint64_t base;  /* the offset in the input of the chunk's bytes */
    bool is_first;  /* the section starts the input */
    bool is_last;   /* the chunk ends it */
    bool is_sample; /* it is for detection, so the plan has no dialect and no fields yet */
    vk_section section;
    vk_tree tree;
    validoku_error error; /* a form that sets it ends the input, after the section if it has made one */
    uint32_t error_at;

    vk_finder *finder;
    vk_section value; /* of one field */
    vk_templates value_templates;
    vk_listed_cells cells;
    vk_texts columns, reply_parts, reply_places;
    vk_bytes path;
} vk_scan;

struct vk_form {
    const char *name; /* for --input-format */
    /* Fills in the plan, and may name a related form in it. Returns false if the input is not of this form,
     * or with the error set. */
    bool (*detect)(vk_detector *detector);
    /* Cuts the section's text, which is all that has come, to the next record, and adds that to the tree. A
     * form with no fields adds its boards to the section instead. Returns false if the text is used up or
     * must first grow. */
    bool (*next_record)(vk_scan *scan);
    /* For a form with a state: a number that is the same wherever the same text would be parsed alike. */
    uint64_t (*context)(const void *state);
    void (*close)(void *state); /* or NULL */
};

/* Returns false if memory is short. */
bool vk_scan_init(vk_scan *scan, vk_arena *strings);
void vk_scan_free(vk_scan *scan);
/* Begins a section and a tree, and has the form fill them. */
bool vk_next_record(vk_scan *scan, const vk_form *form, vk_text text);

#endif
