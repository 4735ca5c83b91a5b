/* The two textbook checkers. Everything faster is held to them. */
#ifndef VK_CHECK_CHECK_H
#define VK_CHECK_CHECK_H

#include "rules/rules.h"

#ifdef __GNUC__
#define VK_UNROLL _Pragma("GCC unroll 27")
#else
#define VK_UNROLL
#endif

/* A page downloads WebAssembly, so there it does without what is long and saves little time. */
#ifdef __wasm__
#define VK_IS_BUILT_SMALL 1
#define VK_UNROLL_IF_LARGE _Pragma("nounroll")
#else
#define VK_IS_BUILT_SMALL 0
#define VK_UNROLL_IF_LARGE VK_UNROLL
#endif

/* Gives the verdict on one board, of one byte a cell. */
typedef validoku_status vk_checker(const validoku_rules *rules, const vk_alphabet *alphabet,
                                   const uint8_t *board);

vk_checker vk_check_reference;
vk_checker vk_check_onepass;

bool vk_unit_repeats(const vk_unit *unit, unsigned size, const vk_alphabet *alphabet, const uint8_t *board);

/* The checkers know only units. These two are for the other rules. */
bool vk_keeps_constraints(const validoku_rules *rules, const vk_alphabet *alphabet, const uint8_t *board);
/* Marks the values that cannot go in the cell. */
void vk_mark_forbidden(const validoku_rules *rules, const uint8_t *cells, size_t cell, bool *is_forbidden);

/* Grades an answer of `count` cells by its blanks and its clues alone. A stray byte in the puzzle counts as a
 * changed clue, and one in the answer gives any grade. */
typedef validoku_grade vk_comparer(const vk_alphabet *alphabet, const uint8_t *puzzle, const uint8_t *answer,
                                   size_t count);

vk_comparer vk_compare_cells;

static inline validoku_grade vk_grade_of_cells(bool changed, bool blank) {
    return changed ? VALIDOKU_GRADE_CHANGED_CLUE : blank ? VALIDOKU_GRADE_INCOMPLETE : VALIDOKU_GRADE_CORRECT;
}

#endif
