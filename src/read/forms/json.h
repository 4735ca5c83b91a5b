/* What the head of a JSON input showed: a tree with a field for each path of keys. */
#ifndef VK_READ_JSON_H
#define VK_READ_JSON_H

#include "read/children/children.h"
#include "read/input/json_syntax.h"

typedef struct vk_node {
    vk_field field; /* its name is the path within its record, or NULL for a record itself */
    const char *path;
    size_t key_length;
    struct vk_node *members, *sibling;
    struct vk_node *others; /* stands for the members of an object that is a list by another name */
    struct vk_node *element;
    const vk_field *answers; /* of a record, if their path is to be followed; `key` is that path */
    size_t member_count, value_count;
    bool is_shared;     /* by several paths, so that its name is not the value's */
    bool is_in_record;  /* it lies within an element of some list */
    bool outlasts_head; /* it was still open where the head ends */
    bool has_odd_shape; /* its boards are objects, or hold some */
    bool is_row;        /* a list whose items are members, by their numbers */
    bool has_boards;    /* somewhere within */
    bool makes_record;  /* it has boards with no array in between */
} vk_node;

/* Fills in the plan, but for its state. It goes by lines if each is a document. Returns the root, or NULL if
 * the head is not JSON or with the error set. */
const vk_node *vk_detect_json(vk_detector *detector);

/* For objects that are part of another form's records. The first adds their fields to the list, and returns
 * their root, or NULL if memory is short. The second adds the boards of one to its record. */
const vk_node *vk_survey_objects(vk_detector *detector, const vk_texts *objects, vk_field **fields);
void vk_read_members(vk_scan *scan, const vk_node *root, vk_record *record, vk_text object);

/* For detected nodes, whose fields are those of the list up to `others`. It may add one in front. */
void vk_plan_answers(vk_detector *detector, vk_field **fields, const vk_field *others);

enum { VK_COLUMN_KEY_BYTES = 24 };
/* The key of a row's item at this position, which counts from 0. */
vk_text vk_column_key(size_t position, char digits[VK_COLUMN_KEY_BYTES]);

/* The tree of a container that is known to be whole. */
vk_tree vk_tree_of_json(vk_json json);

/* Returns NULL for a key that the head did not show. */
const vk_node *vk_find_member(const vk_node *object, const vk_text *key, bool value_is_object);

#endif
