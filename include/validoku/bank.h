/* Banks: which boards are the same, or the same in disguise.
 *
 * Two boards are equivalent if one becomes the other by renaming values, by reordering bands, stacks and the
 * lines within them, and, where boxes are square, by transposing. */
#ifndef VALIDOKU_BANK_H
#define VALIDOKU_BANK_H

#include "read.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Fills `canonical` with the equivalent board that comes first when cells are compared in reading order, with
 * 0 for a blank. That never changes between releases. The two may be one array. Fails unless the board is
 * valid, and its rules have a side of up to 9, boxes, and no other units. */
VALIDOKU_API bool validoku_canonical(const validoku_rules *rules, const uint8_t *cells, uint8_t *canonical,
                                     validoku_error *error);

/* With the option "distinct" set to "exact" or "equivalent", a reader gives each valid board that repeats an
 * earlier one a `duplicate_of`, and that board fails. A key is not compared: a full board that solves a
 * puzzle of its own record, or the board before it in its input. A bank lets several readers compare their
 * boards, one after another and with the same "distinct".
 *
 * Readers that are opened while "against" is "true" read the fields of "against-field" in place of those of
 * "field", if it has any, and keep no field. */
typedef struct validoku_bank validoku_bank;

/* Returns NULL if memory is short. */
VALIDOKU_API validoku_bank *validoku_bank_new(void);
VALIDOKU_API void validoku_bank_free(validoku_bank *bank);

/* It holds from the next batch on, and no other thread may be reading. The bank must outlive the reader.
 * Unless it `adds`, the reader's boards are only looked up. */
VALIDOKU_API void validoku_reader_use_bank(validoku_reader *reader, validoku_bank *bank, bool adds);

#ifdef __cplusplus
}
#endif

#endif
