/* Turns the values of a record into boards, as their fields ask. */
#ifndef VK_READ_VALUES_H
#define VK_READ_VALUES_H

#include "read/fpuzzles/fpuzzles.h"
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

/* ---- puzzles.c: `value` is the one that was opened as the puzzle ---- */

vk_layout vk_layout_of_puzzle(unsigned side);
/* The key of the board that goes with "grid": "solution", "entries" or NULL. */
const char *vk_second_board_of(const vk_puzzle *puzzle, const vk_options *options);
/* Gives the record the puzzle's rules, or their fault. */
void vk_begin_puzzle(vk_scan *scan, vk_record *record, const vk_puzzle *puzzle, const vk_value *value);
/* Adds the board with this key, if there is one. With NULL that is the grid as an answer. */
void vk_read_puzzle_board(vk_scan *scan, vk_record *record, const vk_puzzle *puzzle, const vk_value *value,
                          const char *key, const char *name);
/* Does both, for a puzzle that is the value of a field of boards. Returns false if the value is none. */
bool vk_read_whole_puzzle(vk_scan *scan, vk_record *record, const vk_field *field, const char *name,
                          const vk_value *value);

/* ---- Records ---- */

/* Reads the record's reply, if it has one, and then closes it. */
void vk_end_record(vk_scan *scan, vk_record *record, uint32_t end, bool counts);

#endif
