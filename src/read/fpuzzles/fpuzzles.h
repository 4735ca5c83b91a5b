/* Puzzles in the format of f-puzzles, which state their own rules: as an object of a record, or packed in one
 * text, as a link or as JSON. Every key is applied, known to be harmless, or refused by name. */
#ifndef VK_READ_FPUZZLES_H
#define VK_READ_FPUZZLES_H

#include "read/find/cells.h"
#include "read/records/tree.h"

/* ---- link.c ---- */

/* It is a link to f-puzzles or SudokuPad, or what such a link carries. */
bool vk_is_link(vk_text text);
/* It is a link that carries a puzzle, or JSON that may be one. */
bool vk_may_pack_puzzle(vk_text text);
/* The line if it is a link, or else the first link in it that carries a puzzle. Empty if there is none. */
vk_text vk_link_in(vk_text line);
/* A puzzle, as JSON or as a link, stands somewhere in the text. */
bool vk_quotes_puzzle(vk_text text);
/* Appends the JSON that a text stands for. Returns why it cannot, or NULL. */
const char *vk_unpack_puzzle(vk_text text, vk_bytes *json);

/* ---- puzzle.c ---- */

typedef struct vk_puzzle {
    const vk_value *object; /* NULL if there is a fault */
    const char *fault;
    unsigned side;
    vk_text packed; /* with no bytes unless it was */
    vk_bytes json;
    vk_tree tree;
} vk_puzzle;

bool vk_is_puzzle_object(const vk_value *value);
/* Returns false if the value is neither a link nor such a puzzle. Otherwise it is to be closed. */
bool vk_open_puzzle(vk_puzzle *puzzle, const vk_value *value);
void vk_close_puzzle(vk_puzzle *puzzle);

/* A player's entries count with the clues, but for VK_GIVENS. */
typedef enum vk_puzzle_board { VK_GIVENS, VK_GRID, VK_STORED_SOLUTION } vk_puzzle_board;

bool vk_has_entries(const vk_puzzle *puzzle);
/* Returns false if it has no such board. */
bool vk_list_puzzle_cells(const vk_puzzle *puzzle, vk_puzzle_board which, vk_listed_cells *list);

/* ---- rules.c ---- */

/* Whether the key is one of the format's for a board, a rule or a drawing. */
bool vk_is_puzzle_key(const char *key);
bool vk_is_cell_key(const char *key);
/* Fills in what the puzzle states, in `memory`. A key that the options name is no unknown one. Returns the
 * fault and its place, or NULL. */
const char *vk_read_puzzle_rules(const vk_puzzle *puzzle, const vk_options *options, vk_arena *memory,
                                 vk_stated_rules *stated, uint32_t *fault_at);

#endif
