/* Runs the same boards through every kernel, `reference` among them, against verdicts from plain geometry. */
#ifndef TESTS_CORE_HARNESS_H
#define TESTS_CORE_HARNESS_H

#include "guarded.h"
#include "random_boards.h"
#include "testing.h"

#include <string.h>

#define CLASSIC ((board_shape){9, 3})
#define EXAMPLE "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

/* Chooses a kernel, or returns false past the last. */
bool use_kernel_at(size_t index);

/* How boards are written. Text needs both strings, which the harness reads for itself; numbers have none. */
typedef struct board_form {
    board_shape shape;
    const char *symbols, *blanks;
} board_form;

validoku_rules *rules_of(board_form form);
size_t cell_count_of(board_form form);

/* The value of a byte: 0 for a blank, and -1 for a stray. */
int value_of_byte(board_form form, uint8_t byte);
/* Rewrites a board of numbers in this form. */
void spell(uint64_t *seed, board_form form, uint8_t *cells);
/* Writes boards that are valid, in conflict or malformed, and leaves the bytes between them alone. */
void write_random_boards(uint64_t *seed, board_form form, uint8_t *boards, size_t stride, size_t count);

/* The verdicts by geometry, to be freed. */
uint8_t *verdicts_of(board_form form, const uint8_t *boards, size_t stride, size_t count);

/* Fails the test unless the current kernel gives these verdicts and counts the failures. */
void expect_batch(const validoku_rules *rules, board_form form, const uint8_t *boards, size_t stride,
                  size_t count, const uint8_t *verdicts);

/* Checks adjoining boards on every kernel, together and one by one. Returns how many are valid. */
size_t expect_kernels_agree(board_form form, const uint8_t *boards, size_t count);

#endif
