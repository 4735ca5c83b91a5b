/* Plain text does not say where its records start, as the finder knows only the lines of the boards. This
 * tells from the first boards how the other lines are set around them:
 *
 *     - id: 7          Grid 07         53..7....
 *       puzzle: 53..   53..7....       ...
 *       level: easy    ...             Rating: 2
 *
 *     YAML's items     an opener       notes below */
#ifndef VK_READ_BOUNDS_H
#define VK_READ_BOUNDS_H

#include "base/text.h"

enum { VK_SAMPLE_BOARDS = 32 };

/* The lines of a board, or of several that share one. */
typedef struct vk_extent {
    uint32_t start, end;
    uint32_t at; /* of its first cell */
    uint8_t verdict;
} vk_extent;

/* A line's indentation and first word, as a hash; 0 for an empty line. */
typedef uint32_t vk_line_key;

typedef struct vk_record_layout {
    bool is_bare; /* a record is the lines of its boards, and no more */
    bool has_items;
    uint32_t indent;    /* of the items */
    vk_line_key opener; /* of a record's first line, or 0 */
    bool has_pairs;
    vk_line_key partner; /* of the last line before a pair's second board */
    vk_line_key closer;  /* of its last line below the board, or 0 */
    bool has_notes;      /* some text below a board is its own */
    bool has_no_titles;  /* and none above */
    uint32_t header_end;
} vk_record_layout;

/* The text between two boards. Up to `end` it belongs to the record before, and from `start` to the next. */
typedef struct vk_division {
    uint32_t end, start;
    bool is_within_record;
} vk_division;

/* The text starts the input, and has at least one board. `is_all` if it has no more. */
vk_record_layout vk_detect_records(vk_text text, const vk_extent *boards, size_t count, bool is_all);
/* `next` is the board that ends the gap, or NULL at the end of the input. */
vk_division vk_divide_gap(const vk_record_layout *layout, vk_text gap, const vk_extent *next);
/* Whether a line between records is one that others are nested in, such as `hard:`. */
bool vk_is_outer_line(const vk_record_layout *layout, vk_text text, uint32_t at);

#endif
