/* The one finder of boards in text, wherever the text came from.
 *
 *     text -> pieces -> rows -> candidates -> boards
 *          lexer.c   rows.c  search.c      filter.c and make.c
 *
 * A piece is a line, a string, a flat list or a long word. A row is a piece that may hold cells. The search
 * divides rows among candidates, and only the filter knows who is asking. */
#ifndef VK_READ_FINDER_H
#define VK_READ_FINDER_H

#include "read/find/section.h"

typedef enum vk_purpose {
    VK_FILE,        /* boards make records, and other lines are noted as skipped */
    VK_BOARD_FIELD, /* a value that should be a board, so that any cells in it count */
    VK_OTHER_FIELD, /* only what is unmistakable counts */
    VK_PROMPT,      /* prose, in which only boards and near-boards count */
    VK_REPLY        /* the same, of the given side alone */
} vk_purpose;

enum { VK_MOST_LEADS = 8 };

/* How the head of a text file sets out its boards. */
typedef struct vk_habits {
    bool is_bank;      /* it is mostly boards, and not a host such as a program */
    bool is_long_bank; /* past its head, so that any whole board is one of its own */
    bool has_boards;   /* whole ones, which vouch for others of their side */
    bool is_all_prose; /* the head is all of it, and has nothing like a board */
    bool is_on_lines;
    bool has_pairs;       /* a line has two boards */
    bool has_numbers;     /* a line with a number heads each board */
    bool has_literals;    /* they are strings or lists */
    bool lists_boards;    /* they are strings, each alone on its line */
    bool text_keeps_turn; /* boards go by position, so a line of text stands for one */
    bool counts_rows;     /* nothing shows where a grid ends */
    bool is_side_by_side;
    bool grids_touch;              /* in a sheet */
    uint8_t empty_rows;            /* between the grids of a sheet */
    uint32_t pitch, top;           /* a sheet's grids start every so many lines, from this line on; or 0 */
    uint64_t starts;               /* a bit for each column of a sheet in which grids start */
    uint32_t leads[VK_MOST_LEADS]; /* hashes of what leads up to a board, as `Puzzle 7: ` does; or 0 */
} vk_habits;

/* What whole boards show of their symbols. */
typedef struct vk_evidence {
    uint64_t values; /* a bit for each, modulo 64 */
    unsigned highest;
    unsigned most_zeros;       /* in one board */
    bool has_other_blank;      /* than `0` */
    bool has_zero_beside_null; /* or beside -1, in a board with no value as high as its side */
    bool has_upper_case, has_lower_case, has_packed;
    bool has_repeat; /* a board with some value twice */
    bool has_row_without_one_zero;
    bool has_placed_values; /* a board that is no row of pencil marks, such as `1.3...7..12....` */
} vk_evidence;

/* What a reading came upon in the dialect that it was given. */
typedef struct vk_tally {
    size_t line_boards, grids;
    size_t malformed;
    size_t close; /* of those, the ones that can hardly be anything but boards */
    size_t score; /* the cells of whole boards, and 1 for each that is close */
    size_t lines, board_lines;
    bool has_prose;
    vk_evidence evidence; /* only of a trial */
} vk_tally;

typedef struct vk_reading {
    vk_text text;
    const vk_dialect *dialect; /* the usual one. A grid shows its own side, which may be another. */
    vk_purpose purpose;
    vk_section *section;     /* NULL for a trial, which only tallies */
    const vk_habits *habits; /* of a file; otherwise NULL */
    bool unfinished;         /* more text follows */
    bool past_top;           /* the text is not the start of its file */
    bool has_fixed_side;
    bool is_undecided; /* the dialect is only a first guess */
} vk_reading;

/* Working memory for one thread. */
typedef struct vk_finder vk_finder;

vk_finder *vk_finder_new(void);
void vk_finder_free(vk_finder *finder);
void vk_finder_serve(vk_finder *finder, vk_dialects *dialects);
vk_dialects *vk_dialects_of(const vk_finder *finder);

/* Reads all the text. The tally lasts until the next reading. */
const vk_tally *vk_find(vk_finder *finder, const vk_reading *reading);
/* Reads a file up to the end of its next record, and ends the section there. Returns false if that takes text
 * which has not come yet. */
bool vk_find_section(vk_finder *finder, const vk_reading *reading);

static inline size_t vk_whole_boards(const vk_tally *tally) {
    return tally->line_boards + tally->grids;
}

/* The fault that names them, or NULL if the text is not mostly pencil marks. */
const char *vk_pencil_marks_in(const vk_dialect *dialect, vk_text text);
/* Whether the text after a `#` is a comment, and not the rest of a board or of a cell. */
bool vk_is_comment(const vk_dialect *dialect, vk_text rest);

#endif
