/* The boards of one chunk of the input. It only grows: by a section that has passed the audit, or by matches
 * of a template that was made of one. */
#ifndef VK_READ_BOARD_LIST_H
#define VK_READ_BOARD_LIST_H

#include "read/templates/template.h"

/* Matches of one template in a row, or one board that was parsed in full. */
typedef struct vk_series {
    vk_template *template; /* or NULL */
    uint32_t first_board, first_record;
    uint32_t start;        /* of the first match; or the position of the board in the store */
    uint32_t cells;        /* VK_NOWHERE if they are read in place */
    uint32_t lines_before; /* of the first match */
} vk_series;

typedef struct vk_board_list {
    vk_text text;
    VK_ARRAY(vk_series) series;
    vk_store store;
    vk_bytes statuses;          /* one for each board, but set only for those read in place */
    VK_ARRAY(uint32_t) skipped; /* the lines, from 0 */
    uint32_t record_count, lines;
    const char *warning; /* the first, or NULL */
    uint32_t warning_at;
    vk_arena strings;
    vk_rules_list own_rules; /* of its records */
    size_t last_found;
} vk_board_list;

void vk_board_list_empty(vk_board_list *list, vk_text text);
void vk_board_list_free(vk_board_list *list);

/* Audits the section in this dialect, which may be NULL, and appends its boards. */
void vk_commit(vk_board_list *list, vk_section *section, const vk_dialect *dialect,
               const vk_options *options);
/* Appends the matches of the templates that start the text, and start before `limit`. Returns where they end.
 */
uint32_t vk_commit_matches(vk_board_list *list, vk_templates *templates, uint64_t context, vk_text text,
                           uint32_t limit);

/* For records that are nothing but cells, and have no text. The model is that of a record with these boards,
 * which have one side. It lasts until the list is emptied, and is NULL if memory is short. */
vk_template *vk_model_rows(vk_board_list *list, vk_board *boards, size_t count);
/* Appends the records whose cells have been written past the end of the store's. */
void vk_commit_rows(vk_board_list *list, vk_template *model, size_t count);

/* ---- Looking boards up ---- */

/* One board of a list. The offsets of `model` need vk_offset_of. */
typedef struct vk_board_ref {
    const vk_series *series;
    const vk_board *model;
    const vk_store *store; /* the model's */
    uint32_t match;        /* within the series */
    uint32_t record;
} vk_board_ref;

static inline bool vk_series_holds(const vk_board_list *list, size_t series, size_t position) {
    return list->series.items[series].first_board <= position &&
           (series + 1 == list->series.count || position < list->series.items[series + 1].first_board);
}

void vk_seek_series(vk_board_list *list, size_t position);

/* Asking in ascending order is fastest. */
static inline vk_board_ref vk_find_board(vk_board_list *list, size_t position) {
    if (!vk_series_holds(list, list->last_found, position))
        vk_seek_series(list, position);
    const vk_series *series = &list->series.items[list->last_found];
    const vk_template *t = series->template;
    uint32_t within = (uint32_t)position - series->first_board,
             each = t ? (uint32_t)t->store.boards.count : 1;
    uint32_t match = each <= 2 ? within >> (each - 1) : within / each;
    const vk_board *model =
        t ? &t->store.boards.items[within - match * each] : &list->store.boards.items[series->start];
    return (vk_board_ref){series, model, t ? &t->store : &list->store, match,
                          series->first_record + (t ? match * t->record_count : 0) + model->record};
}

static inline uint32_t vk_match_start(vk_board_ref board) {
    return board.series->start + board.match * board.series->template->length;
}

/* The values of a whole board, which may be written to `spare`. That has room for any board in ASCII. */
static inline const uint8_t *vk_values_of(const vk_board_list *list, vk_board_ref board, uint8_t *spare) {
    const vk_template *t = board.series->template;
    if (board.series->cells != VK_NOWHERE)
        return list->store.cells.items + board.series->cells +
               (t ? board.match * t->cell_count + board.model->cells : 0);
    validoku_text_to_numbers(board.model->dialect->rules,
                             (const char *)list->text.bytes + vk_match_start(board), spare);
    return spare;
}

uint32_t vk_offset_of(const vk_board_list *list, vk_board_ref board, uint32_t offset, bool is_end);
/* A malformed board has its first cell alone. */
uint32_t vk_offset_of_cell(const vk_board_list *list, vk_board_ref board, size_t cell);

#endif
