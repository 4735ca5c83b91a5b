/* Turns the values of a record into boards, as their fields ask. */
#ifndef VK_READ_VALUES_H
#define VK_READ_VALUES_H

#include "read/fields/rewritten.h"
#include "read/records/record.h"

/* Whether vk_read_value may find a board, and so needs the name. */
bool vk_may_hold_board(const vk_field *field, vk_text value);
/* Adds the boards of a value. A field that holds boards gets at least one, if only a malformed one. With a
 * rule, a value that has none becomes a label. */
void vk_read_value(vk_scan *scan, vk_record *record, const vk_field *field, const char *name, vk_text value,
                   const vk_label_rule *rule);
/* Adds the one board that this is, or a malformed one. */
void vk_read_rewritten(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                       const vk_rewritten *board);
/* Reads the record's reply, if it has one, and then closes it. */
void vk_end_record(vk_scan *scan, vk_record *record, uint32_t end, bool counts);

#endif
