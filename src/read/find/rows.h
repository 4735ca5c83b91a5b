/* The rows that wait for the search, and what the steps of the finder share. */
#ifndef VK_READ_ROWS_H
#define VK_READ_ROWS_H

#include "read/find/finder.h"
#include "read/find/lexer.h"
#include "read/find/make.h"

/* The ways in which a row splits into cells. */
typedef enum vk_split {
    VK_BY_WORDS,      /* `5 3 . | . 12 .` or `"5", "3", null` */
    VK_BY_CHARACTERS, /* `53..7....` or `53.|.7.|...` */
    VK_BY_FIELDS,     /* `5,3,,,7` or `| 5 | 3 |   |`, where an empty field is a blank */
    VK_BY_COLUMNS     /* `| 5 3   |   7`, where a space is a blank; a row has only its bars for this */
} vk_split;

typedef struct vk_range {
    uint32_t first, count;
} vk_range;

typedef struct vk_row {
    uint32_t start, end; /* of its cells */
    uint32_t line_start;
    vk_lexer_place after;
    vk_range by[VK_BY_COLUMNS + 1]; /* among the finder's cells */
    uint32_t weight;                /* how many characters are lost if no board takes it */
    uint32_t width;                 /* of its piece */
    vk_piece_kind kind;
    bool starts_passage; /* a board lies within one */
    bool is_alone;       /* its line has no other words */
    bool is_rule;        /* an empty line, `---+---` or `,,,,`, which may yet be a row of blanks */
    bool is_heading;     /* `1 2 3 4`, which may yet be a row */
    bool has_gaps;       /* empty fields between its words */
    bool is_drawn;       /* it has only values, spaces and bars */
    bool has_marked_blanks, has_bars, ends_in_space;
    bool is_note;     /* a short word beside a literal */
    bool is_item;     /* a string or a `null` alone on its line, among boards that are */
    bool is_expected; /* it stands where boards do, whatever it holds */
} vk_row;

/* How rows make boards. */
typedef struct vk_way {
    enum { VK_IN_LINE, VK_IN_PIECES, VK_STACKED, VK_STACKED_WITH_RULES, VK_DAMAGED, VK_LEFT_OVER } shape;
    vk_split split;
} vk_way;

typedef struct vk_search_step {
    uint32_t first, length; /* in rows */
    uint64_t cost;          /* of the whole path up to its end */
    vk_way way;
    const vk_dialect *dialect;
    bool is_whole;
} vk_search_step;

/* A row as a part of a damaged board. */
typedef struct vk_fit {
    uint32_t cells, known, known_weight;
    vk_split split;
} vk_fit;

enum { VK_MOST_NOTATIONS = 20, VK_LONGEST_BARE_SECTION = 1 << 14 };

typedef struct vk_survey vk_survey;

struct vk_finder {
    vk_dialects *dialects;
    vk_reading reading;
    vk_habits habits;
    vk_lexer lexer;
    vk_tally tally;
    vk_survey *survey; /* of a trial, or NULL */

    VK_ARRAY(vk_row) rows;
    vk_cells cells;
    bool is_in_sheet; /* a row or a title has been padded with empty fields */

    /* The last arrangement. */
    vk_cells arranged, matrix;
    VK_ARRAY(uint32_t) picked; /* its rows */
    uint32_t first_column, empty_rows;
    bool has_hidden_edge, has_usual_place;
    bool may_cross_gap; /* it touches other rows, and one of its own is empty */

    /* The search. */
    vk_dialect notations[VK_MOST_NOTATIONS]; /* the first is the usual one */
    size_t notation_count;
    VK_ARRAY(vk_fit) fits;
    VK_ARRAY(vk_search_step) steps;
    VK_ARRAY(uint32_t) row_ends;
    VK_ARRAY(uint64_t) seen;

    vk_byte_kinds byte_kinds;
    uint32_t run_end;    /* of the last run that the quick way past prose has stopped at; or 0 */
    uint32_t record_end; /* of the last board */
    size_t boards;       /* that the filter has kept */
};

static inline const vk_cell *vk_cells_of(const vk_finder *f, const vk_row *row, vk_split split) {
    return f->cells.items + row->by[split].first;
}

static inline vk_text vk_between(const vk_finder *f, uint32_t start, uint32_t end) {
    return vk_part(f->reading.text, start, end);
}

static inline bool vk_is_usual_side(size_t side) {
    return side == 4 || side == 6 || side == 9 || side == 16;
}

static inline bool vk_is_unwritten(uint32_t symbol) {
    return symbol == VK_EMPTY_SYMBOL || symbol == VK_LOST_SYMBOL;
}

/* They may be rows of one grid: both lists, or both alone on their lines or among words. */
static inline bool vk_are_alike(const vk_row *a, const vk_row *b) {
    if (a->kind >= VK_STRING || b->kind >= VK_STRING)
        return a->kind == b->kind || (a->kind < VK_STRING && a->is_alone) ||
               (b->kind < VK_STRING && b->is_alone);
    return a->is_alone == b->is_alone || a->has_bars || a->has_gaps || a->kind != b->kind;
}

/* ---- rows.c ---- */

bool vk_append_cells(vk_cells *to, const vk_cell *cells, size_t count);
/* Adds the rows of the lexer's last piece, which may be none. Returns whether it has words of prose. */
bool vk_add_rows(vk_finder *f, const vk_piece *piece, uint32_t line_start);
/* Adds a row with no cells. */
vk_row *vk_add_bare_row(vk_finder *f, const vk_piece *piece, uint32_t line_start);
/* Whether `count` cells, each `step` after the last, run as `0 1 2 3`, `1 2 3 4` or `A B C D` do. */
bool vk_counts_up(const vk_cell *cells, size_t count, size_t step);
/* The hash of the last word with a letter before this place on its line, and of all from there on. All
 * numbers are alike. It is 0 if there is no such word. */
uint32_t vk_lead_at(const vk_finder *f, uint32_t line_start, uint32_t at);

/* ---- lines.c ---- */

/* Returns whether the line is prose that ends a passage. */
bool vk_take_line(vk_finder *f);

/* ---- passages.c: each reports the rows that wait, if it finds that they end here ---- */

void vk_settle(vk_finder *f);
void vk_settle_most(vk_finder *f);
void vk_settle_line(vk_finder *f, size_t first_row);
void vk_settle_grid(vk_finder *f);
/* `start` is its opening bracket. */
void vk_settle_list(vk_finder *f, uint32_t start);
size_t vk_rules_before(const vk_finder *f, size_t row);

/* ---- arrange.c and sheets.c ---- */

/* Fills `arranged` with the cells of the boards that start at this row, and `picked` with their rows. The
 * cells need not be values. Returns how many boards there are. */
size_t vk_arrange(vk_finder *f, size_t first, vk_way way, const vk_dialect *dialect);
/* Fills `matrix` with the picked rows, if their cells line up in columns, and returns its width. */
size_t vk_line_up(vk_finder *f, const vk_dialect *dialect);
/* Arranges the grids that stand side by side in the matrix, among margins. */
size_t vk_place_grids(vk_finder *f, size_t width, vk_split split, const vk_dialect *dialect);
/* Whether the section's first grid is due at this row of a sheet, and only rules follow it. */
bool vk_keeps_pitch(const vk_finder *f, size_t top);
/* Whether a row like these stands just above or below them. */
bool vk_touches_rows(const vk_finder *f, size_t top, size_t bottom);
unsigned vk_common_divisor(unsigned a, unsigned b);

/* ---- search.c ---- */

/* The cheapest way in which these rows start whole boards, or a step of length 0. */
vk_search_step vk_whole_step(vk_finder *f, size_t first, const vk_dialect *dialect);
/* Leaves the cheapest path through all the rows in `steps`. */
void vk_search(vk_finder *f);
vk_fit vk_fit_of(const vk_finder *f, const vk_row *row, const vk_dialect *dialect);
/* How many clues repeat an earlier one in their row, their column or, with `has_boxes`, their box. */
size_t vk_count_repeats(vk_finder *f, const vk_dialect *dialect, const vk_candidate *candidate,
                        bool has_boxes);

/* ---- notations.c ---- */

/* Whether the options let boards of this side be written in these symbols. */
bool vk_may_spell(const vk_options *options, unsigned side, vk_symbols symbols);
/* Fills `notations` with the usual one and those that the rows suggest. */
void vk_suggest_notations(vk_finder *f);
void vk_note_evidence(vk_evidence *evidence, const vk_dialect *dialect, const vk_candidate *board);
/* Settles what the evidence shows of the symbols. */
vk_layout vk_settled_layout(vk_layout layout, const vk_evidence *evidence);
/* Why boards with this evidence cannot be trusted, or NULL. It lasts until this thread's next call. */
const char *vk_doubt_about(vk_layout layout, const vk_evidence *evidence, const vk_options *options);

/* ---- other_puzzles.c: each returns the fault that names one, or NULL ---- */

/* It starts at this row; `length` gets its rows. */
const char *vk_other_puzzle_at(const vk_finder *f, size_t first, size_t *length);
const char *vk_eliminations_after(const vk_finder *f, const vk_row *row);

/* ---- candidates.c and filter.c ---- */

/* The one scale of how like a board a candidate is. */
typedef enum vk_likeness {
    VK_SCRAP,
    VK_PART,        /* a quarter of a board or more, which looks like Sudoku */
    VK_WEAKLY_NEAR, /* three quarters of a board's cells, which may be any numbers */
    VK_NEAR,        /* those of the right shape, or that look like Sudoku */
    VK_UNMISTAKABLE
} vk_likeness;

/* What the search has made of some rows. */
typedef struct vk_finding {
    vk_candidate candidate;
    const vk_dialect *dialect;
    const vk_row *first, *last;
    vk_way way;
    uint32_t known;    /* cells that are values or blanks */
    uint32_t in_place; /* of those, the ones in rows of about the right length */
    bool is_whole, is_other_puzzle, looks_like_sudoku;
    bool follows_board, is_before_board, is_beside_board; /* the last on its line */
    vk_likeness likeness;
} vk_finding;

/* Reports the first steps of the path. */
void vk_report_steps(vk_finder *f, size_t count);
/* Whether the candidate counts. Sets its likeness, at least in a trial. */
bool vk_filter(vk_finder *f, vk_finding *found);
/* Boards are the exception in this text. */
bool vk_is_host(const vk_finder *f);
bool vk_ends_text(const vk_finder *f, const vk_row *row);

/* ---- survey.c ---- */

/* Notes a candidate of a trial, whether the filter has kept it or not. */
void vk_survey_finding(vk_finder *f, const vk_finding *found, bool is_kept);
/* Notes a line of a trial. `has_ended_record` says that its record ends where the text shows. */
void vk_survey_line(vk_finder *f, size_t characters, bool is_item, bool has_ended_record);

#endif
