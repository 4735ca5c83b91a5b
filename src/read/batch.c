/* What a batch tells of its boards. Nothing is worked out before it is asked for. */
#include "read/forms/stencils.h"
#include "read/reader.h"

#include <stdlib.h>

validoku_batch *validoku_batch_new(void) {
    validoku_batch *batch = vk_allocate(sizeof *batch);
    if (batch) {
        batch->recogniser = vk_recogniser_new();
        batch->stencils = vk_stencils_new();
    }
    if (!vk_memory_ran_out())
        return batch;
    validoku_batch_free(batch);
    return NULL;
}

void validoku_batch_free(validoku_batch *batch) {
    if (!batch)
        return;
    vk_recogniser_free(batch->recogniser);
    vk_stencils_free(batch->stencils);
    vk_found_free(&batch->found);
    free(batch->block.buffer.items);
    free(batch->record.items);
    free(batch->pairs.list.items);
    free(batch->pairs.origins.items);
    free(batch->pairs.statuses.items);
    free(batch->pairs.grades.items);
    free(batch);
}

uint64_t validoku_batch_turn(const validoku_batch *batch) {
    return batch->block.turn;
}

size_t validoku_batch_count(const validoku_batch *batch) {
    return batch->grades ? batch->pairs.list.count : batch->found.statuses.count;
}

static const uint8_t *never_null(const vk_bytes *bytes) {
    return bytes->items ? bytes->items : (const uint8_t *)"";
}

const uint8_t *validoku_batch_statuses(const validoku_batch *batch) {
    return never_null(batch->grades ? &batch->pairs.statuses : &batch->found.statuses);
}

const uint8_t *validoku_batch_grades(const validoku_batch *batch) {
    return batch->grades ? never_null(&batch->pairs.grades) : NULL;
}

const validoku_error *validoku_batch_error(const validoku_batch *batch) {
    return batch->error.kind ? &batch->error : NULL;
}

bool validoku_batch_blames_puzzles(const validoku_batch *batch) {
    return batch->blames_puzzles;
}

/* ---- Places ---- */

static vk_cursor cursor_at_start(const validoku_batch *batch) {
    return (vk_cursor){batch->chunk.text.start, batch->origin};
}

void vk_rewind_batch(validoku_batch *batch) {
    batch->entry = 0;
    batch->cursor = batch->skip_cursor = cursor_at_start(batch);
}

/* A puzzle stands just before its answer, and counting from the start for each would take long. */
static void step_back(const validoku_batch *batch, vk_cursor *cursor, uint32_t at) {
    vk_text text = batch->chunk.text;
    uint32_t line_start = at > text.start ? vk_open_line(vk_part(text, text.start, at)) : text.start;
    if (line_start == text.start || cursor->at - at > at - text.start) {
        *cursor = cursor_at_start(batch);
        return;
    }
    uint64_t lines = vk_advance(&(vk_cursor){line_start, {0, 0}}, text, cursor->at).line;
    *cursor = (vk_cursor){line_start, {cursor->place.line - lines, 1}};
}

static validoku_place move(const validoku_batch *batch, vk_cursor *cursor, uint32_t at) {
    if (batch->reader->opening.binary)
        return (validoku_place){0, 0};
    if (at < cursor->at)
        step_back(batch, cursor, at);
    return vk_advance(cursor, batch->chunk.text, at);
}

/* The batch's cursor stays at the last board's first cell, which is near whatever is asked for next. */
validoku_place vk_place_of(validoku_batch *batch, uint32_t at) {
    vk_cursor cursor = batch->cursor;
    return move(batch, &cursor, at);
}

size_t validoku_batch_skipped_count(const validoku_batch *batch) {
    return batch->found.skipped.count;
}

uint64_t validoku_batch_skipped_line(validoku_batch *batch, size_t i) {
    return move(batch, &batch->skip_cursor, batch->found.skipped.items[i]).line;
}

/* ---- Boards ---- */

static bool holds_board(const vk_found *found, size_t entry, size_t board) {
    return found->entries.items[entry].first_board <= board &&
           (entry + 1 == found->entries.count || board < found->entries.items[entry + 1].first_board);
}

/* The entry of board `i` alone: one line of a run is made to look like any other board. */
static vk_entry entry_of(validoku_batch *batch, size_t i) {
    const vk_found *found = &batch->found;
    for (size_t low = 0, high = found->entries.count; !holds_board(found, batch->entry, i);) {
        if (found->entries.items[batch->entry].first_board > i)
            high = batch->entry;
        else
            low = batch->entry + 1;
        batch->entry = low < high && holds_board(found, low, i) ? low : (low + high) / 2;
    }
    vk_entry entry = found->entries.items[batch->entry];
    uint32_t line = (uint32_t)i - entry.first_board, offset = line * entry.stride;
    entry.at += offset;
    entry.record_start += offset;
    entry.record_end += offset;
    entry.record += line;
    entry.lines_before += line;
    return entry;
}

static validoku_place move_to_board(validoku_batch *batch, const vk_entry *entry) {
    if (entry->stride)
        batch->cursor = (vk_cursor){entry->at, {batch->origin.line + entry->lines_before, 1}};
    return move(batch, &batch->cursor, entry->at);
}

const validoku_board *vk_board_at(validoku_batch *batch, size_t position, validoku_board *board) {
    vk_entry entry = entry_of(batch, position);
    *board = (validoku_board){.status = (validoku_status)batch->found.statuses.items[position],
                              .index = batch->first_record + entry.record,
                              .place = move_to_board(batch, &entry),
                              .field = entry.field,
                              .fault = entry.fault,
                              .kept = entry.kept};
    if (entry.fault) {
        board->fault_place = vk_place_of(batch, entry.fault_at);
        return board;
    }
    board->size = entry.dialect->layout.size;
    board->rules = entry.rules;
    if (entry.stride)
        validoku_text_to_numbers(board->rules, (const char *)batch->chunk.text.bytes + entry.at,
                                 batch->cells);
    board->cells = entry.stride ? batch->cells : batch->found.cells.items + entry.cells;
    return board;
}

/* In a batch of pairs, only the answers are counted. */
static size_t position_of(const validoku_batch *batch, size_t i) {
    return batch->grades ? batch->pairs.list.items[i].answer : i;
}

const validoku_board *validoku_batch_board(validoku_batch *batch, size_t i) {
    vk_board_at(batch, position_of(batch, i), &batch->board);
    if (batch->grades)
        batch->board.index = batch->pairs.first + i;
    return &batch->board;
}

const validoku_board *validoku_batch_puzzle(validoku_batch *batch, size_t i) {
    if (!batch->grades)
        return NULL;
    vk_pair pair = batch->pairs.list.items[i];
    vk_cursor cursor = batch->cursor;
    vk_board_at(batch, pair.puzzle, &batch->puzzle);
    if (pair.origin != VK_NOWHERE) {
        const vk_origin *origin = &batch->pairs.origins.items[pair.origin];
        batch->puzzle.place = origin->place;
        batch->puzzle.fault_place = origin->fault_place.line ? origin->fault_place : origin->place;
        batch->puzzle.index = origin->index;
        batch->cursor = cursor;
    }
    return &batch->puzzle;
}

validoku_place validoku_batch_cell_place(validoku_batch *batch, size_t i, size_t cell) {
    vk_entry entry = entry_of(batch, position_of(batch, i));
    validoku_place place = move_to_board(batch, &entry);
    if (entry.places != VK_NOWHERE)
        return vk_place_of(batch, entry.at + batch->found.places.items[entry.places + cell]);
    place.column += place.line ? cell : 0;
    return place;
}

const char *validoku_batch_symbol(validoku_batch *batch, size_t i, unsigned value) {
    const vk_dialect *dialect = entry_of(batch, position_of(batch, i)).dialect;
    if (!dialect)
        return "";
    vk_write_symbol(dialect, value, batch->symbol);
    return batch->symbol;
}

/* ---- Records ---- */

/* A pair that spans two records cannot be copied as one. */
static bool has_records(const validoku_reader *reader) {
    return reader->opening.has_records && reader->options->grading <= VK_GRADES_RECORDS;
}

const void *validoku_reader_header(const validoku_reader *reader, size_t *length) {
    *length = reader->header.count;
    if (!has_records(reader))
        return NULL;
    return reader->header.items ? reader->header.items : (const void *)"";
}

const void *validoku_batch_record(validoku_batch *batch, size_t i, size_t *length, size_t *boards) {
    vk_entry entry = entry_of(batch, position_of(batch, i));
    size_t end = i + 1;
    while (!entry.stride && end < validoku_batch_count(batch) &&
           entry_of(batch, position_of(batch, end)).record_start == entry.record_start)
        end++;
    *boards = end - i;
    *length = 0;
    if (!has_records(batch->reader))
        return NULL;
    vk_text record = vk_part(batch->chunk.text, entry.record_start, entry.record_end);
    vk_encoding encoding = batch->reader->source.encoding;
    if (encoding == VK_BYTES) {
        *length = record.end - record.start;
        return record.bytes + record.start;
    }
    batch->record.count = 0;
    vk_append_encoded(&batch->record, record, encoding);
    *length = batch->record.count;
    return vk_memory_ran_out() ? NULL : batch->record.items;
}
