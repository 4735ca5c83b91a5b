/* Tells words that may be cells, whole or damaged, from prose. Nothing here depends on the side. */
#ifndef VK_READ_WORDS_H
#define VK_READ_WORDS_H

#include "read/find/dialect.h"

/* A word, a mark between words, or a cell. */
typedef struct vk_cell {
    uint32_t at, end;
    uint32_t symbol; /* see dialect.h */
    uint32_t length; /* in characters; 0 for a mark, whose symbol is that of vk_dialect.marks */
    uint16_t column; /* of its last character in its line, from 0 */
    uint8_t gap;     /* the mark before it, or else a space; 0 within a word */
} vk_cell;

enum { VK_FEWEST_IN_RUN = 14, VK_LONGEST_ID = 23 };

static inline uint8_t vk_mark_of(const vk_dialect *dialect, uint32_t character) {
    return character < 128 ? dialect->marks[character] : 0;
}

/* The word that the text starts with. It ends at a mark, and may be empty. */
vk_cell vk_read_word(const vk_dialect *dialect, vk_text text);
bool vk_is_all_digits(vk_text word);
/* A digest or a UUID. */
bool vk_is_id(vk_text word);
/* A board that a spreadsheet took for a number, such as 4.3E+80. */
bool vk_is_rounded(vk_text word);
/* It starts with a word such as `Column` or `C3`, and so checks an answer and is not its row. */
bool vk_names_other_unit(const uint8_t *bytes, size_t length);

/* A quick test that most text fails. */
static inline bool vk_may_have_run(const vk_dialect *dialect, const uint8_t *bytes, size_t length) {
    size_t count = 0;
    for (size_t at = 0; length >= VK_FEWEST_IN_RUN && at < length && count < VK_FEWEST_IN_RUN; at += 64)
        count += (size_t)__builtin_popcountll(vk_mask_of_set(&dialect->cell_bytes, bytes + at, length - at));
    return count >= VK_FEWEST_IN_RUN;
}

/* A run is a long word of cells, or so many cells with little else between them. Text with none holds no
 * board. `first` may be NULL. */
bool vk_find_run(const vk_dialect *dialect, vk_text text, size_t fewest, vk_text *first);

typedef struct vk_byte_kinds {
    uint64_t counts[256];
} vk_byte_kinds;

void vk_sort_bytes(const vk_dialect *dialect, vk_byte_kinds *kinds);
/* The first stretch that may have a board, from the word of prose before it to the one after; or what the
 * text ends in. It is far quicker and less choosy than vk_find_run. */
vk_text vk_skip_prose(const vk_byte_kinds *kinds, vk_text text);
bool vk_is_mostly_prose(const vk_dialect *dialect, vk_text text);

/* A run that is most of a board. */
static inline bool vk_is_near(const vk_dialect *dialect, vk_text text, vk_text *first) {
    return vk_find_run(dialect, text, vk_max(vk_area(dialect) * 3 / 4, VK_FEWEST_IN_RUN), first);
}

#endif
