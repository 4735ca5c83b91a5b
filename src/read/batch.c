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
    free(batch);
}

uint64_t validoku_batch_turn(const validoku_batch *batch) {
    return batch->block.turn;
}

size_t validoku_batch_count(const validoku_batch *batch) {
    return batch->found.statuses.count;
}

const uint8_t *validoku_batch_statuses(const validoku_batch *batch) {
    return batch->found.statuses.items ? batch->found.statuses.items : (const uint8_t *)"";
}

const validoku_error *validoku_batch_error(const validoku_batch *batch) {
    return batch->error.kind ? &batch->error : NULL;
}

/* ---- Places ---- */

static vk_cursor cursor_at_start(const validoku_batch *batch) {
    return (vk_cursor){batch->chunk.text.start, batch->origin};
}

void vk_rewind_batch(validoku_batch *batch) {
    batch->entry = 0;
    batch->cursor = batch->skip_cursor = cursor_at_start(batch);
}

static validoku_place move(const validoku_batch *batch, vk_cursor *cursor, uint32_t at) {
    if (batch->reader->opening.binary)
        return (validoku_place){0, 0};
    if (at < cursor->at)
        *cursor = cursor_at_start(batch);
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

const validoku_board *validoku_batch_board(validoku_batch *batch, size_t i) {
    vk_entry entry = entry_of(batch, i);
    validoku_board *board = &batch->board;
    *board = (validoku_board){.status = (validoku_status)batch->found.statuses.items[i],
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
    board->rules = entry.dialect->rules;
    if (entry.stride)
        validoku_text_to_numbers(board->rules, (const char *)batch->chunk.text.bytes + entry.at,
                                 batch->cells);
    board->cells = entry.stride ? batch->cells : batch->found.cells.items + entry.cells;
    return board;
}

validoku_place validoku_batch_cell_place(validoku_batch *batch, size_t i, size_t cell) {
    vk_entry entry = entry_of(batch, i);
    validoku_place place = move_to_board(batch, &entry);
    if (entry.places != VK_NOWHERE)
        return vk_place_of(batch, entry.at + batch->found.places.items[entry.places + cell]);
    place.column += place.line ? cell : 0;
    return place;
}

const char *validoku_batch_symbol(validoku_batch *batch, size_t i, unsigned value) {
    const vk_dialect *dialect = entry_of(batch, i).dialect;
    if (!dialect)
        return "";
    vk_write_symbol(dialect, value, batch->symbol);
    return batch->symbol;
}

/* ---- Records ---- */

const void *validoku_reader_header(const validoku_reader *reader, size_t *length) {
    *length = reader->header.count;
    if (!reader->opening.has_records)
        return NULL;
    return reader->header.items ? reader->header.items : (const void *)"";
}

const void *validoku_batch_record(validoku_batch *batch, size_t i, size_t *length, size_t *boards) {
    vk_entry entry = entry_of(batch, i);
    const vk_found *found = &batch->found;
    size_t end = batch->entry + 1;
    while (!entry.stride && end < found->entries.count &&
           found->entries.items[end].record_start == entry.record_start)
        end++;
    *boards = end - batch->entry;
    *length = 0;
    if (!batch->reader->opening.has_records)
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
