/* The two walks over the tree of a record, whichever container gave it. The first samples the head and grows
 * a field for each path of names. The second finds each value's field again, and reads its boards. */
#ifndef VK_READ_WALK_H
#define VK_READ_WALK_H

#include "read/fields/detector.h"

/* ---- sample.c ---- */

typedef struct vk_sampler {
    vk_detector *detector;
    vk_field *root;
    vk_field *fields; /* all of them, the newest first */
    size_t field_count;
    bool has_own_fields;  /* the container has made them all */
    bool is_one_document; /* and not a series of records */
    bool is_broken;       /* its syntax fails somewhere */
    bool has_object;
} vk_sampler;

/* Makes the root. Returns false if memory is short. */
bool vk_begin_sampling(vk_sampler *sampler);
/* Finds the member with this key, or adds it. Returns NULL if there are too many. */
vk_field *vk_grow_member(vk_sampler *sampler, vk_field *object, const char *key);
/* Samples the tree at hand, or those of all the records that the form finds in the text. */
void vk_sample_tree(vk_sampler *sampler);
void vk_sample_records(vk_sampler *sampler, const vk_form *form, vk_text text);

/* ---- choose.c ---- */

/* Decides which of the fields hold boards. The list's fields from `others` on are not the sampler's. */
void vk_choose_boards(vk_sampler *sampler, const vk_field *others);

/* ---- answers.c ---- */

/* What the puzzle's name leads to in a record, if it has the position in a list, as `prompt.1.content` does.
 * Otherwise NULL. */
const vk_value *vk_puzzle_at_path(const vk_options *options, const vk_value *record);
/* Plans for answers that are no plain field. It may add one in front of the list. */
void vk_plan_answers(vk_detector *detector, vk_field **fields, const vk_field *others);

/* ---- read.c ---- */

/* Adds the boards of the tree at hand to the section, as records. */
void vk_read_tree(vk_scan *scan);
/* Adds those of one value to a record that the caller has begun. */
void vk_read_into_record(vk_scan *scan, const vk_field *root, const vk_value *value, vk_record *record);

enum { VK_COLUMN_KEY_BYTES = 24 };
/* The key of a row's item at this position, which counts from 0. */
const char *vk_column_key(size_t position, char digits[VK_COLUMN_KEY_BYTES]);

#endif
