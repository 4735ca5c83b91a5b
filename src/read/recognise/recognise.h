/* The one recogniser, which finds boards in text wherever the text came from. docs/reading.md has its rules.
 *
 *     text -> lines -> tokens -> pieces -> spans -> cells -> a board on one line
 *                                                         -> rows -> runs -> grids
 *
 * Brackets part a line into pieces, and words of prose part a piece into spans. */
#ifndef VK_READ_RECOGNISE_H
#define VK_READ_RECOGNISE_H

#include "read/found.h"

typedef enum vk_purpose {
    VK_FILE,  /* boards make records, and other lines are noted as skipped */
    VK_VALUE, /* a field that holds boards */
    VK_ASIDE, /* another field: only what is surely a board counts */
    VK_REPLY  /* free text, where only boards and near-boards of one side count */
} vk_purpose;

/* What a reading came upon. Layouts are compared by it. */
typedef struct vk_tally {
    size_t line_boards, grids;
    size_t one_liners; /* line boards that do not show their rows, and so could be larger ones cut short */
    size_t malformed;
    size_t close; /* of those, the ones that can hardly be anything but boards */
    size_t score;
    size_t lines, board_lines, number_lines;
    unsigned highest;     /* value in a whole board */
    uint64_t values;      /* in whole boards: a bit for each, modulo 64 */
    bool seen[128];       /* as a cell of a whole board */
    bool other_blank;     /* than `0`, in a whole board */
    bool packed;          /* some whole board has no gaps between its cells */
    bool dashes, empties; /* a layout with these would read differently */
} vk_tally;

typedef struct vk_reading {
    vk_text text;
    const vk_dialect *dialect;
    vk_purpose purpose;
    bool unfinished; /* more text follows */
    bool past_top;   /* the text is not the start of its file */
    vk_found *found; /* NULL for a trial, which only tallies */
} vk_reading;

/* Working memory for one thread. */
typedef struct vk_recogniser vk_recogniser;

vk_recogniser *vk_recogniser_new(void);
void vk_recogniser_free(vk_recogniser *recogniser);
void vk_recogniser_serve(vk_recogniser *recogniser, vk_dialects *dialects);
vk_dialects *vk_dialects_of(const vk_recogniser *recogniser);

/* Returns how far the text is settled. Unless it is unfinished, that is its end. */
uint32_t vk_recognise(vk_recogniser *recogniser, const vk_reading *reading);
const vk_tally *vk_last_tally(const vk_recogniser *recogniser);

/* The same in steps, for a caller that reads some lines itself. It may do so while the recogniser is idle.
 * vk_read_line returns where the next line starts, or VK_NOWHERE if it cannot tell yet. */
void vk_begin_reading(vk_recogniser *recogniser, const vk_reading *reading);
uint32_t vk_read_line(vk_recogniser *recogniser, uint32_t at);
bool vk_is_idle(const vk_recogniser *recogniser);
void vk_note_lines_read(vk_recogniser *recogniser, uint32_t end);
uint32_t vk_end_reading(vk_recogniser *recogniser);

#endif
