#include "read/stream/board_list.h"

#include "base/places.h"
#include "read/stream/audit.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_GATHERED = 64, MOST_IN_PLACE = 4096, MOST_COPIED = 4096 };

void vk_board_list_empty(vk_board_list *list, vk_text text) {
    list->text = text;
    list->series.count = list->statuses.count = list->skipped.count = list->last_found = 0;
    list->record_count = list->lines = 0;
    list->warning = NULL;
    vk_store_empty(&list->store);
    vk_arena_empty(&list->strings);
    while (list->own_rules.count)
        validoku_rules_free(list->own_rules.items[--list->own_rules.count]);
}

void vk_board_list_free(vk_board_list *list) {
    vk_board_list_empty(list, list->text);
    free(list->own_rules.items);
    free(list->series.items);
    free(list->statuses.items);
    free(list->skipped.items);
    vk_store_free(&list->store);
}

/* Puts a board's cells, which are in the order of the text, in reading order. */
static void reorder(const vk_board *board, uint8_t *cells) {
    uint8_t written[VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE];
    size_t area = vk_area(board->dialect);
    memcpy(written, cells, area);
    for (size_t cell = 0; cell < area; cell++)
        cells[cell] = written[board->order[cell]];
}

/* ---- Sections ---- */

void vk_commit(vk_board_list *list, vk_section *section, const vk_dialect *dialect,
               const vk_options *options) {
    if (dialect)
        vk_audit(section, dialect);
    size_t count = section->store.boards.count;
    if (!VK_RESERVE(&list->series, count) || !VK_RESERVE(&list->statuses, count))
        return;
    /* A copy would double the memory that one huge record takes. */
    bool is_moved = count > MOST_COPIED && !list->series.count;
    if (is_moved) {
        vk_store unused = list->store;
        list->store = section->store;
        section->store = unused;
    }
    for (size_t i = 0; i < count; i++) {
        const vk_board *board = is_moved
                                    ? &list->store.boards.items[i]
                                    : vk_copy_board(&list->store, &section->store,
                                                    &section->store.boards.items[i], options->kept.count);
        if (board && board->order)
            reorder(board, list->store.cells.items + board->cells);
        if (board)
            list->series.items[list->series.count++] =
                (vk_series){NULL, (uint32_t)list->statuses.count++, list->record_count,
                            (uint32_t)(board - list->store.boards.items), .cells = board->cells};
    }
    list->record_count += section->record_count;
    uint32_t counted = section->text.start;
    for (size_t i = 0; i < section->skipped.count; counted = section->skipped.items[i++]) {
        list->lines += (uint32_t)vk_count_lines(list->text, counted, section->skipped.items[i]);
        VK_APPEND(&list->skipped, list->lines);
    }
    list->lines += (uint32_t)vk_count_lines(list->text, counted, section->text.end);
    if (!list->warning) {
        list->warning = section->warning;
        list->warning_at = section->warning_at;
    }
}

/* ---- Matches ---- */

static inline void add_series(vk_board_list *list, vk_template *t, uint32_t start, size_t count) {
    list->series.items[list->series.count++] =
        (vk_series){t,
                    (uint32_t)list->statuses.count,
                    list->record_count,
                    start,
                    t->lines_at_once ? VK_NOWHERE : (uint32_t)list->store.cells.count,
                    list->lines};
    for (size_t match = 0; t->skipped.count && match < count; match++)
        for (size_t i = 0; i < t->skipped.count; i++)
            list->skipped.items[list->skipped.count++] =
                list->lines + (uint32_t)match * t->lines + t->skipped.items[i];
    list->statuses.count += count * t->store.boards.count;
    list->store.cells.count += t->lines_at_once ? 0 : count * t->cell_count;
    list->record_count += (uint32_t)count * t->record_count;
    list->lines += (uint32_t)count * t->lines;
}

/* The kernel finds the bytes that are no cells. */
static size_t match_in_place(vk_board_list *list, vk_template *t, vk_text text, size_t most) {
    const uint8_t *bytes = text.bytes + text.start;
    uint64_t model, is_exact, word;
    uint8_t ones[2 * sizeof word] = {0};
    size_t count = 0, last_word = t->length - sizeof word;
    memset(ones + sizeof word, 0xFF, sizeof word);
    memcpy(&is_exact, ones + (t->length - t->cell_count), sizeof word);
    memcpy(&model, t->model.bytes + last_word, sizeof word);
    most = vk_min(most, (text.end - text.start - t->ends_in_return) / t->length);
    for (const uint8_t *end = bytes + last_word; count < most; count++, end += t->length) {
        memcpy(&word, end, sizeof word);
        if ((word ^ model) & is_exact)
            break;
    }
    count -= count && t->ends_in_return && bytes[count * t->length] == '\n';
    uint8_t *statuses = list->statuses.items + list->statuses.count;
    bool any_failed = validoku_check_text(t->store.boards.items->dialect->rules, (const char *)bytes,
                                          t->length, count, statuses);
    const uint8_t *malformed = any_failed ? memchr(statuses, VALIDOKU_MALFORMED, count) : NULL;
    return malformed ? (size_t)(malformed - statuses) : count;
}

static void reorder_matches(const vk_template *t, uint8_t *cells, size_t count) {
    const vk_board *boards = t->store.boards.items;
    for (const vk_board *board = boards; board < boards + t->store.boards.count; board++)
        for (size_t match = 0; board->order && match < count; match++)
            reorder(board, cells + match * t->cell_count + board->cells);
}

/* Moves the start of the text past them. */
static void commit_matches_of(vk_board_list *list, vk_template *t, vk_text *text, uint32_t limit) {
    uint32_t ends[MOST_GATHERED];
    for (size_t most = 0, count = 0; count == most && text->start < limit; t->matches += count) {
        most = t->lines_at_once ? vk_min(t->lines_at_once, (limit - text->start - 1) / t->length + 1)
                                : MOST_GATHERED;
        if (!VK_RESERVE(&list->series, MOST_GATHERED) ||
            !VK_RESERVE(&list->statuses, most * t->store.boards.count) ||
            !VK_RESERVE(&list->skipped, most * t->skipped.count) ||
            !VK_RESERVE(&list->store.cells, MOST_GATHERED * (size_t)t->cell_count + VK_SLICE_BYTES))
            break;
        count = t->lines_at_once ? match_in_place(list, t, *text, most)
                                 : vk_match_many(t, text, limit, most,
                                                 list->store.cells.items + list->store.cells.count, ends);
        reorder_matches(t, list->store.cells.items + list->store.cells.count, count);
        if (count && t->warning && !list->warning) {
            list->warning = t->warning;
            list->warning_at = vk_locate(t, *text, t->warning_at, false);
        }
        uint32_t at = text->start;
        if (count && t->is_fixed)
            add_series(list, t, at, count);
        for (size_t i = 0; !t->is_fixed && i < count; at = ends[i++])
            add_series(list, t, at, 1);
        text->start = t->is_fixed ? at + (uint32_t)count * t->length : at;
        /* Lines are read in place only as they keep matching, so that no text is checked over and over. */
        if (t->is_in_place)
            t->lines_at_once = count < most ? 0 : vk_min(2 * vk_max(t->lines_at_once, most), MOST_IN_PLACE);
    }
}

uint32_t vk_commit_matches(vk_board_list *list, vk_templates *templates, uint64_t context, vk_text text,
                           uint32_t limit) {
    size_t boards = list->statuses.count;
    for (size_t misses = 0; text.start < limit && misses < templates->count;) {
        vk_template *t = templates->items[templates->last];
        uint32_t start = text.start;
        if (t->context == context)
            commit_matches_of(list, t, &text, limit);
        misses = text.start == start ? misses + 1 : 1;
        if (text.start < limit)
            templates->last = templates->last + 1 < templates->count ? templates->last + 1 : 0;
    }
    templates->debt -= vk_min(templates->debt, list->statuses.count - boards);
    return text.start;
}

/* ---- Rows of cells ---- */

vk_template *vk_model_rows(vk_board_list *list, vk_board *boards, size_t count) {
    vk_template *t = vk_arena_take(&list->strings, sizeof *t);
    if (t)
        *t = (vk_template){.store.boards = {boards, count, count},
                           .record_count = 1,
                           .cell_count = (uint32_t)count * vk_area(boards->dialect)};
    return t;
}

void vk_commit_rows(vk_board_list *list, vk_template *model, size_t count) {
    if (count && VK_RESERVE(&list->series, 1) &&
        VK_RESERVE(&list->statuses, count * model->store.boards.count))
        add_series(list, model, 0, count);
}

/* ---- Looking boards up ---- */

static bool has_text(vk_board_ref board) {
    return board.series->template && board.series->template->steps.count;
}

void vk_seek_series(vk_board_list *list, size_t position) {
    for (size_t low = 0, high = list->series.count; !vk_series_holds(list, list->last_found, position);) {
        if (list->series.items[list->last_found].first_board > position)
            high = list->last_found;
        else
            low = list->last_found + 1;
        list->last_found = low < high && vk_series_holds(list, low, position) ? low : (low + high) / 2;
    }
}

static vk_text text_from(const vk_board_list *list, vk_board_ref board) {
    return vk_part(list->text, vk_match_start(board), list->text.end);
}

uint32_t vk_offset_of(const vk_board_list *list, vk_board_ref board, uint32_t offset, bool is_end) {
    return has_text(board) ? vk_locate(board.series->template, text_from(list, board), offset, is_end)
                           : offset;
}

uint32_t vk_offset_of_cell(const vk_board_list *list, vk_board_ref board, size_t cell) {
    cell = board.model->order ? board.model->order[cell] : cell;
    if (board.series->template)
        return has_text(board)
                   ? vk_locate_cell(board.series->template, text_from(list, board), board.model, cell)
                   : 0;
    return board.model->at + (cell ? board.store->places.items[board.model->places + cell] : 0);
}
