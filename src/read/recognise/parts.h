/* What the stages of the recogniser share. */
#ifndef VK_READ_PARTS_H
#define VK_READ_PARTS_H

#include "read/recognise/recognise.h"

/* A word, or a mark between words. Spaces make no token. */
typedef struct vk_token {
    uint32_t start, end;
    uint32_t length, legal; /* a word's characters, and how many of them are values or blanks */
    int16_t cell;           /* the word, read as one cell */
    uint8_t mark;           /* 0 for a word; see vk_dialect.marks */
    bool prose;             /* the word cannot be cells, not even damaged ones */
} vk_token;

/* The mark of a break between rows within a line, such as LaTeX's. */
enum { VK_ROW_BREAK = '\\' };

/* Shorter words that stand among other text are ids, dates and ratings. */
enum { VK_SHORTEST_BOARD_WORD = 14 };

typedef struct vk_range {
    size_t first, end;
} vk_range;

typedef struct vk_cell {
    uint32_t at;
    int16_t value;
    uint8_t gap;       /* the mark before it; 0 within a word */
    uint8_t character; /* its last, if that is ASCII; 0 for an empty field */
} vk_cell;

/* From narrow to wide. The widest is a change in the width of the rows. */
typedef enum vk_gap { VK_NO_GAP, VK_RULE_GAP, VK_BLANK_GAP, VK_BLANKS_GAP, VK_WIDTH_GAP } vk_gap;

/* A span's cells. If they are no whole board, they wait as a row until their run ends. */
typedef struct vk_row {
    uint32_t start, end;
    uint32_t line_start, line_end; /* the end takes in the rules below the row */
    uint32_t first_cell, width;    /* a row far too wide stores no cells */
    uint32_t words, strays, blanks, out_of_range;
    vk_gap gap; /* above it */
    bool packed;
    bool legible;  /* its characters would fill a row, and at most one is a stray */
    bool hollow;   /* its frame has empty fields, which were taken for thick lines */
    bool titled;   /* it is a number straight after a word of prose */
    bool labelled; /* a label was taken off */
    bool chatty;   /* it shares its line with other text */
    bool doubtful; /* rows that all are make no grid */
    bool optional; /* it may be a header or padding */
    bool empty;    /* it has only empty fields */
    bool framed;   /* its fields stand between bars, so that empty ones are no padding */
    bool wide;     /* it is a damaged board on one line */
} vk_row;

typedef struct vk_line {
    uint32_t start, end; /* the end is past the line end */
    bool ended;          /* it has a line end */
    bool comment;
} vk_line;

struct vk_recogniser {
    vk_dialects *dialects;
    vk_reading reading;
    vk_tally tally;
    unsigned size;
    uint32_t area;

    vk_line line;
    VK_ARRAY(vk_token) tokens;
    VK_ARRAY(vk_cell) cells;

    VK_ARRAY(vk_row) rows; /* the run that is still open */
    vk_gap gap;            /* since its last row */
    uint8_t last_bracket;  /* since the last word */

    uint32_t record_end, settled;
    vk_mark settled_mark;

    vk_recogniser *inner; /* for grids of another side */
    bool is_inner;
};

static inline vk_text vk_text_of(const vk_recogniser *r, const vk_token *token) {
    return vk_part(r->reading.text, token->start, token->end);
}

static inline bool vk_is_within(size_t count, size_t wanted, size_t slack) {
    return count + slack >= wanted && count <= wanted + slack;
}

/* As wide as a row, give or take a cell, or with a label at each end. */
static inline bool vk_is_row_wide(const vk_recogniser *r, size_t width) {
    return width + 1 >= r->size && width <= r->size + 2;
}

static inline bool vk_is_board_wide(const vk_recogniser *r, size_t width) {
    return vk_is_within(width, r->area, r->area / 2) && !vk_is_row_wide(r, width);
}

static inline bool vk_is_at_top(const vk_recogniser *r) {
    return !r->reading.past_top && r->tally.line_boards + r->tally.grids + r->tally.malformed == 0;
}

/* ---- tokens.c ---- */

/* Fills `line` and `tokens`. Returns false if that takes text which has not come yet. */
bool vk_tokenize(vk_recogniser *r, uint32_t at);
bool vk_is_rule(const vk_recogniser *r);
vk_range vk_trimmed_to_words(const vk_recogniser *r, vk_range span);
/* Returns the end of the piece that starts at token `first`: a bracket or a break, or the last token's end.
 */
size_t vk_piece_end(const vk_recogniser *r, size_t first);

/* ---- words.c ---- */

bool vk_is_all_digits(vk_text word);
/* A board that a spreadsheet took for a number, such as 4.3E+80. Returns its digits, or 0. */
unsigned vk_rounded_digits(vk_text word);
/* The word can only be a board, though a damaged one. */
bool vk_is_damaged_board(const vk_recogniser *r, const vk_token *word);
/* Takes bold marks and a full stop off the words of a line. */
void vk_trim_punctuation(vk_recogniser *r);
/* Measures the word that starts at `start`, and ends at a mark or at `limit`. */
vk_token vk_read_word(const vk_recogniser *r, uint32_t start, uint32_t limit);

/* ---- pieces.c and spans.c: each returns false if it found only other text ---- */

/* What surrounds a span on its line. */
typedef struct vk_company {
    bool bracketed;
    bool chatty;     /* other text */
    size_t wholes;   /* whole boards */
    bool hollow;     /* see vk_row */
    bool takes_rows; /* nothing says that its cells are no row */
} vk_company;

bool vk_read_pieces(vk_recogniser *r);
bool vk_read_span(vk_recogniser *r, vk_range span, vk_company around);
bool vk_offer_row(vk_recogniser *r, vk_row row, vk_company around);

/* ---- cells.c: each appends to `cells` ---- */

vk_row vk_cut_words(vk_recogniser *r, vk_range span);
/* Returns false, and appends nothing, unless the piece is delimited fields of which some are empty. Either
 * way it sets `hollow`. */
bool vk_cut_fields(vk_recogniser *r, vk_range piece, bool bracketed, vk_row *row);
/* The first cell of a board on one line whose gap breaks the pattern of its first row, or NULL. */
const vk_cell *vk_irregular_gap(const vk_recogniser *r, const vk_cell *cells);
/* Whether `count` cells, each `step` after the last, count up as labels do. */
bool vk_counts_up(const vk_cell *cells, size_t count, size_t step);

/* ---- runs.c ---- */

/* The rows just above are short of a whole number of grids. */
bool vk_is_in_grid(const vk_recogniser *r);
void vk_add_row(vk_recogniser *r, vk_row row);
void vk_note_gap(vk_recogniser *r, vk_gap gap);
void vk_end_run(vk_recogniser *r);

/* ---- grids.c ---- */

/* Reports the n rows from `rows` on as one board. */
void vk_report_grid(vk_recogniser *r, const vk_row *rows);
/* Reports rows that make no board of this side. */
void vk_report_leftovers(vk_recogniser *r, const vk_row *rows, size_t count);
/* Reads the rows as boards of another side, if they are that and nothing else. */
bool vk_read_other_side(vk_recogniser *r, const vk_row *rows, size_t count);

/* ---- results.c ---- */

/* The cells of row k start at cells + k * pitch. */
void vk_report_board(vk_recogniser *r, const vk_cell *cells, size_t pitch, const vk_row *first,
                     const vk_row *last);

typedef enum vk_likeness {
    VK_FAR,  /* cells, but no near-board */
    VK_NEAR, /* a near-board */
    VK_CLOSE /* hardly anything but a board */
} vk_likeness;

/* Tallies a malformed board, and says whether vk_report_malformed should follow. */
bool vk_wants_malformed(vk_recogniser *r, vk_likeness likeness, size_t rows);
void vk_report_malformed(vk_recogniser *r, const vk_row *first, const vk_row *last, const char *fault,
                         uint32_t fault_at);
/* Puts the boards from entry `first_entry` on into the record of these rows. */
void vk_make_record(vk_recogniser *r, size_t first_entry, const vk_row *first, const vk_row *last);
void vk_report_skipped(vk_recogniser *r, uint32_t line_start);

/* ---- faults.c: each returns a message that lasts as long as the boards ---- */

const char *vk_cell_fault(vk_recogniser *r, const vk_row *row, const vk_cell *cell, size_t position,
                          bool has_blanks);
const char *vk_line_fault(vk_recogniser *r, const vk_row *row, uint32_t *fault_at);
const char *vk_width_fault(vk_recogniser *r, const vk_row *row, size_t number, uint32_t *fault_at);

#endif
