/* A board may be spread over the children of a JSON or XML container: one for each row, cell or clue. The
 * form describes the container as a tree. Each run of like children in it is rewritten as a plain list, and
 * that is read as any other value. */
#ifndef VK_READ_CHILDREN_H
#define VK_READ_CHILDREN_H

#include "read/fields/values.h"

typedef struct vk_item {
    const char *name; /* NULL in a list, and "" for an element's own text */
    vk_text text;
    uint32_t size; /* 1, and 1 more for each item within it; those follow it */
    bool is_scalar;
} vk_item;

typedef struct vk_tree {
    VK_ARRAY(vk_item) items; /* the container comes first */
    vk_arena strings;
} vk_tree;

/* `name` may be NULL. The item is a scalar unless vk_close_item gets the position that this returns. */
size_t vk_add_item(vk_tree *tree, const vk_text *name, vk_text text);
void vk_close_item(vk_tree *tree, size_t position, uint32_t end);

/* The next two free the tree. `name` is the container's, or NULL if it is a record with none. */

/* Returns whether it has added a sample to the field. */
bool vk_sample_children(vk_detector *detector, vk_field *field, const char *name, vk_tree *tree);
/* Adds the boards. Unless the field holds boards, they must be unmistakable. */
void vk_read_children(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                      vk_tree *tree);

/* Once all fields are detected: of a container and a field within it, only one holds boards. */
void vk_settle_children(vk_detector *detector, vk_field *fields);

/* Whether a container of this field is worth a tree. */
static inline bool vk_may_have_children(const vk_field *field, const char *name) {
    return field->dialect && !field->has_inner_boards &&
           (field->is_known ? field->is_spread && vk_expects_board(field)
                            : field->roles.is_selected || vk_is_named_as_boards(name));
}

#endif
