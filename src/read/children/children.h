/* A board may be spread over the children of a container: one for each row, cell or clue. Each run of like
 * children is gathered into cells, which go to the maker. */
#ifndef VK_READ_CHILDREN_H
#define VK_READ_CHILDREN_H

#include "read/fields/detector.h"

/* `name` is the container's, or NULL if it is a record with none. Returns whether it has found a board. */
bool vk_sample_children(vk_detector *detector, vk_field *field, const char *name, const vk_value *container);
/* Adds the boards. Unless the field holds boards, they must be unmistakable. */
void vk_read_children(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                      const vk_value *container);

/* Once all fields are detected: of a container and a field within it, only one holds boards. */
void vk_settle_children(vk_detector *detector, vk_field *fields);

/* Whether a container of this field is worth a search. */
static inline bool vk_may_have_children(const vk_field *field, const char *name) {
    return field->dialect && !field->has_inner_boards &&
           (field->is_known ? field->is_spread && vk_expects_board(field)
                            : field->roles.is_selected || vk_is_named_as_boards(name));
}

#endif
