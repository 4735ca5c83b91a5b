/* A finding is all that a report says of one board or pair, in no particular form. */
#ifndef VK_REPORT_FINDING_H
#define VK_REPORT_FINDING_H

#include "judge/batch.h"
#include "report/buffer.h"
#include "rules/rules.h"

/* Start with all zeros, and reuse it from board to board. */
typedef struct vk_finding {
    validoku_batch *batch;           /* for the places of cells, which only the text form gives */
    size_t position;                 /* in the batch */
    const validoku_options *options; /* of its reader */
    const validoku_board *board;
    const vk_dialect *dialect;      /* of the board, or NULL */
    const vk_search_result *result; /* or NULL */

    bool ok;
    const char *status;
    const char *label;         /* what leads a line of text: the status, or a word such as "ambiguous" */
    const char *code, *option; /* the second is known once the message is */
    vk_bytes cause; /* the verdict in words, unless a fault or conflicts are its cause; not escaped */
    size_t cause_cell;

    VK_ARRAY(validoku_conflict) conflicts;
    VK_ARRAY(const vk_constraint *) broken;
    unsigned hint_height, hint_width; /* another box shape that clears every conflict, or zeros */

    /* For a pair, of which `board` is the answer. Zeros otherwise. */
    const validoku_board *puzzle;
    const char *puzzles_name; /* of their input, if that is not the answers' */
    validoku_grade grade;
    vk_cell_list changed;
    bool knows_mistakes;

    /* After a search. Zeros otherwise. */
    size_t witness_count;
    vk_cell_list differences; /* between the two */
    bool has_dead_end, was_explained, knows_clues;
    validoku_dead_end dead_end;
    vk_cell_list clues; /* that cannot all stand */

    vk_cell_list conflict_cells;
    vk_bytes message;
    char symbol[VK_SYMBOL_BYTES];
} vk_finding;

/* It lasts until the batch is asked for another board. */
void vk_load_finding(vk_finding *finding, validoku_batch *batch, size_t position);
/* For one that has its options, board, dialect, result and puzzle. */
void vk_explain_finding(vk_finding *finding, unsigned failure);
const char *vk_status_name(unsigned status, bool is_grade);
void vk_free_finding(vk_finding *finding);

static inline size_t vk_board_area(const validoku_board *board) {
    return (size_t)board->size * board->size;
}

static inline const uint8_t *vk_witness(const vk_finding *finding, size_t which) {
    return finding->board->witnesses + which * vk_board_area(finding->board);
}

/* Adds to the cause how many blanks are left, and where. */
void vk_explain_blanks(vk_finding *finding);

/* Whether the puzzle is full and the answer is not, and what to say then. */
bool vk_looks_swapped(const validoku_board *puzzle, const validoku_board *answer);
#define VK_SWAP_HINT "the puzzle is full and the answer has blanks: are the two swapped?"
/* Where a bad puzzle is reported. */
validoku_place vk_puzzle_place(const validoku_board *puzzle);

/* A value as the input writes it. Not escaped. */
const char *vk_symbol(const vk_finding *finding, unsigned value);
/* Why the board failed, in one line. Not escaped. */
const char *vk_message(vk_finding *finding);

/* " is repeated in row 9 (r9c5, r9c9)", which follows the symbol. */
void vk_put_repeat(vk_bytes *out, const validoku_conflict *conflict, unsigned size);
/* Words with a VK_OPTION in them. Returns that option. */
const char *vk_put_advice(vk_bytes *out, const validoku_options *options, const char *marked);
void vk_put_box_hint(vk_bytes *out, vk_finding *finding);
/* The count, up to what was asked for. */
void vk_put_solutions(vk_bytes *out, const vk_finding *finding, const char *null);
/* "r9c5" */
void vk_put_cell_name(vk_bytes *out, unsigned cell, unsigned size);
/* The values in reading order. Returns how many are blanks. */
size_t vk_put_cells(vk_bytes *out, const uint8_t *cells, unsigned size, char separator);

/* ---- rules.c: the words for rules beyond units ---- */

/* "the cage at r1c1 sums to 3, not 4". Not escaped. */
void vk_put_broken(vk_bytes *out, const vk_finding *finding, const validoku_board *board,
                   const vk_constraint *broken);
/* As f-puzzles has it. */
void vk_put_rule_name(vk_bytes *out, const char *name);
/* The rules beyond rows, columns and boxes, or else what a puzzle has that is not applied; each between
 * quotes. */
void vk_put_applied(vk_bytes *out, const validoku_rules *rules, const char *quote, const char *separator);
void vk_put_unapplied(vk_bytes *out, const validoku_rules *rules, const char *quote, const char *separator);
/* "; 'ruleset' is not applied, so rules may be missing", or nothing. */
void vk_put_doubt(vk_bytes *out, const validoku_rules *rules);
/* Whether a report names them. */
static inline bool vk_has_named_rules(const validoku_rules *rules) {
    return rules && (rules->is_of_record || rules->given_count || rules->unapplied);
}

/* ---- evidence.c: what is learnt of a valid board beyond that, and the words for it ---- */

/* For a board or a puzzle that has no solution. */
void vk_load_clues_to_blame(vk_finding *finding);
void vk_add_evidence(vk_finding *finding, vk_unmet_requirement unmet);
#define VK_OUT_OF_STEPS "the search ran out of steps; try a larger " VK_OPTION("budget")
/* A format, for the side and the limit. */
#define VK_SIZE_REFUSAL "a side of %u is too large to search; the limit is %d"
/* What "explain" found for a board with no solution. Not escaped. */
void vk_put_explanation(vk_bytes *out, vk_finding *finding);
/* On one line, in the input's symbols. Not escaped. */
void vk_put_witness(vk_bytes *out, const vk_finding *finding, size_t which);

#endif
