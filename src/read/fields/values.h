/* Turns the values of a record into boards, as their fields ask. */
#ifndef VK_READ_VALUES_H
#define VK_READ_VALUES_H

#include "read/records/record.h"

/* Whether vk_read_text may find a board, and so needs the name. */
bool vk_may_hold_board(const vk_field *field, vk_text value);
/* Adds the boards of a value. A field that holds boards gets at least one, if only a malformed one. With a
 * rule, a value that has none becomes a label. */
void vk_read_text(vk_scan *scan, vk_record *record, const vk_field *field, const char *name, vk_text value,
                  const vk_label_rule *rule);
/* The same for a value of a tree that is not to be taken apart into fields. */
void vk_read_whole(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                   const vk_value *value);

/* Lists the values within as cells, or as rows of them. Returns false unless each is one cell. */
bool vk_list_cells(vk_listed_cells *list, const vk_value *value);
/* Adds the board that the scan's cells are, or a malformed one. `order` may be NULL. */
void vk_read_cells(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                   const uint16_t *order, vk_empties empties);

/* Reads the record's reply, if it has one, and then closes it. */
void vk_end_record(vk_scan *scan, vk_record *record, uint32_t end, bool counts);

#endif
