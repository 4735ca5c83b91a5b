/* The one fast path. A program writes all its records alike, so a section that was parsed in full, and is
 * clean, is made into a template: these bytes exactly, cells here, a label there. Text that matches it needs
 * no parsing. The result must equal the full parser's, so what cannot be shown to be equal is left to that.
 */
#ifndef VK_READ_TEMPLATE_H
#define VK_READ_TEMPLATE_H

#include "read/find/section.h"

enum { VK_SLICE_BYTES = 64, VK_LANES = 4, VK_NO_CELL = 0x80, VK_MOST_TEMPLATES = 8, VK_KNOWN_WORDS = 512 };

/* What each byte below 128 is as a cell, or VK_NO_CELL. */
typedef struct vk_cell_table {
    _Alignas(VK_SLICE_BYTES) uint8_t values[128];
} vk_cell_table;

/* Up to 64 bytes, each of which is exact or a cell. */
typedef struct vk_slice {
    _Alignas(VK_SLICE_BYTES) uint8_t bytes[VK_SLICE_BYTES];
    uint8_t is_exact[VK_SLICE_BYTES]; /* 0xFF or 0 */
    uint8_t is_cell[VK_SLICE_BYTES];  /* VK_NO_CELL or 0 */
    uint8_t positions[VK_LANES][16];  /* of the cells in each 16 bytes */
    uint8_t lane_cells[VK_LANES];
    uint8_t length, cell_count;
    uint8_t pages; /* a bit for each 16 bytes of the table that have a cell */
    uint64_t cell_bits;
    const vk_cell_table *table;
} vk_slice;

/* How the cells of a board are spelt where their widths differ. */
typedef struct vk_spelling {
    vk_cell_table table;
    const vk_dialect *dialect;
    vk_empties empties;
    uint8_t quote;  /* that a cell may have or lack; or 0 */
    bool is_packed; /* a cell is a character, and not a word with any padding */
    vk_byte_set ends_word;
    uint64_t
        known_words[VK_KNOWN_WORDS]; /* short ones that were cells, each with its value in the top byte */
} vk_spelling;

typedef enum vk_step_kind { VK_SLICES, VK_LABEL, VK_CELL, VK_PADDING, VK_END } vk_step_kind;

typedef struct vk_word_run vk_word_run;

typedef struct vk_step {
    vk_step_kind kind;
    uint32_t start, length; /* in the model; of a cell, the length is that of the exact bytes before it */
    const vk_slice *slices, *slices_end;
    uint32_t cell_count;
    uint32_t separator; /* where those bytes start */
    vk_spelling *spelling;
    const vk_word_run *run; /* that may stand for this cell and the next, `cell_count` in all; or NULL */
    const vk_byte_set *stops;
    vk_label label;
} vk_step;

/* A place in the model, which moves with the step that holds it. */
typedef struct vk_anchor {
    uint32_t step, distance;
} vk_anchor;

/* Unclaimed text with labels in it, which each match must get past the audit. */
typedef struct vk_audited {
    vk_anchor start, end;
    uint32_t shortest_suspect;
} vk_audited;

typedef struct vk_template {
    uint64_t context;
    vk_text model;  /* a copy of the section's text, from offset 0, as far as the form looked */
    vk_store store; /* with offsets in the model; the places of cells with a spelling are their steps */
    VK_ARRAY(uint32_t) skipped; /* the lines, from 0 */
    uint32_t length, record_count, lines, cell_count;
    const char *warning;
    uint32_t warning_at;

    VK_ARRAY(vk_step) steps;
    VK_ARRAY(vk_audited) audited;
    vk_anchor end;
    const vk_dialect *dialect; /* of the audit */
    bool is_fixed;             /* every match is as long as the model */
    bool is_in_place;      /* it is one packed board and a line end, which a kernel reads where they stand */
    bool is_checked;       /* its boards come with their statuses */
    bool ends_in_solution; /* which is stored, and whose cells follow those of its boards */
    bool ends_in_return;   /* a CR, which no LF may follow */
    bool needs_value;      /* a row of its blanks may be a rule, and one alone a lost cell */
    bool *has_spelling;    /* for each board */

    uint32_t *starts;      /* of the steps, in the last match */
    uint32_t traced_start; /* of that match, or VK_NOWHERE */
    uint8_t *spare_cells;
    size_t matches;
    size_t lines_at_once; /* that are read in place; with 0 their cells are gathered */
    vk_arena memory;
} vk_template;

/* One thread's templates. */
typedef struct vk_templates {
    vk_template *items[VK_MOST_TEMPLATES];
    size_t count, last;
    VK_ARRAY(vk_template *) retired; /* which boards of the chunk may still need */
    size_t debt;                     /* compiling must pay off, or it becomes rare */
} vk_templates;

/* ---- labels.c ---- */

/* Appends the labels of a section of free text, whose boards are whole. */
void vk_find_labels(const vk_section *section, vk_labels *labels);

/* ---- compile.c, spelling.c and run.c ---- */

/* Returns NULL if the section has no template. `dialect` is that of its audit, or NULL. */
vk_template *vk_compile(const vk_section *section, const vk_dialect *dialect);
void vk_template_free(vk_template *template);
/* Of two that are equal in the model, an end takes the later. */
vk_anchor vk_anchor_at(const vk_template *template, uint32_t offset, bool is_end);

/* The step for these bytes, of which those with a table are cells. It has no slices if memory is short. */
vk_step vk_make_slices(vk_template *template, const uint8_t *bytes, const vk_cell_table *const *tables,
                       uint32_t start, uint32_t end);

/* If each cell of the board can be one byte, moves its places to those bytes and returns their table. */
const vk_cell_table *vk_fix_cells(vk_template *template, vk_board *board);
/* Otherwise returns how they are spelt, or NULL. */
vk_spelling *vk_spelling_of(vk_template *template, const vk_board *board);
/* Reads the cell at `*at`, which is past any padding, and returns its value or -1. */
int vk_read_spelt(vk_spelling *spelling, const uint8_t *bytes, uint32_t *at, uint32_t end);
/* For this many steps, which are cells. Returns NULL if they are too odd. */
const vk_word_run *vk_compile_run(vk_template *template, const vk_step *first, size_t cells);
/* Returns where the last cell ends, or VK_NOWHERE. */
typedef uint32_t vk_run_matcher(const vk_word_run *run, const uint8_t *bytes, uint32_t at, uint32_t end,
                                uint8_t *cells);
vk_run_matcher vk_match_run_avx2, vk_match_run_avx512;

/* ---- match.c: `cells` must have 64 bytes to spare ---- */

/* Returns where the section that starts the text ends, or VK_NOWHERE. */
uint32_t vk_match(vk_template *template, vk_text text, uint8_t *cells);
/* Matches up to `most` sections in a row that start before `limit`, and returns how many. `ends` gets where
 * each ends, unless the template is fixed. Only for a `most` of 1 are all `starts` noted. */
size_t vk_match_many(vk_template *template, const vk_text *text, uint32_t limit, size_t most, uint8_t *cells,
                     uint32_t *ends);
uint32_t vk_label_end(const vk_byte_set *stops, vk_text text);

/* Where an offset of the model stands in the match that starts the text, and where a cell of a board does. */
uint32_t vk_locate(vk_template *template, vk_text text, uint32_t offset, bool is_end);
uint32_t vk_locate_cell(vk_template *template, vk_text text, const vk_board *board, size_t cell);

/* ---- cache.c ---- */

void vk_add_template(vk_templates *templates, uint64_t context, const vk_section *section,
                     const vk_dialect *dialect);
void vk_free_retired(vk_templates *templates);
void vk_templates_empty(vk_templates *templates);

/* Fills an empty section with the one board that all its text is, or returns false. */
bool vk_match_value(vk_templates *templates, uint64_t context, vk_section *value);

#endif
