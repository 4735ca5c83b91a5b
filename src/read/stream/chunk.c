#include "read/stream/chunk.h"

#include "read/walk/walk.h"

#include <stdlib.h>

bool vk_chunk_init(vk_chunk *chunk) {
    *chunk = (vk_chunk){0};
    bool has_memory = vk_scan_init(&chunk->scan, &chunk->boards.strings);
    chunk->scan.section.rules = &chunk->boards.own_rules;
    return has_memory;
}

void vk_chunk_free(vk_chunk *chunk) {
    vk_scan_free(&chunk->scan);
    vk_templates_empty(&chunk->templates);
    vk_board_list_free(&chunk->boards);
    free(chunk->block.buffer.items);
}

/* ---- Parsing ---- */

static vk_text text_from(const vk_chunk *chunk, uint32_t start) {
    return (vk_text){chunk->block.buffer.items, start, (uint32_t)chunk->block.buffer.count, VK_UNESCAPED};
}

static bool has_match_at(vk_chunk *chunk, uint32_t at) {
    for (size_t i = 0; i < chunk->templates.count && at < chunk->block.buffer.count; i++) {
        vk_template *t = chunk->templates.items[i];
        if (vk_match(t, text_from(chunk, at), t->spare_cells) != VK_NOWHERE)
            return true;
    }
    return false;
}

uint32_t vk_guess_start(vk_chunk *chunk) {
    const vk_block *block = &chunk->block;
    const vk_plan *plan = chunk->scan.plan;
    if (!block->base || !block->overlaps)
        return !block->base || (block->starts_line && plan->has_line_records) ? 0 : VK_NOWHERE;
    /* Records of one length go on in step, also where nothing shows where one starts. */
    const vk_template *last = chunk->templates.count ? chunk->templates.items[chunk->templates.last] : NULL;
    if (last && last->is_fixed && chunk->input_end <= block->base) {
        uint32_t at = last->length - (uint32_t)((block->base - chunk->input_end) % last->length);
        if (has_match_at(chunk, at))
            return at;
    }
    vk_text text = text_from(chunk, 0);
    uint32_t first_line = vk_next_line(text, 0),
             end = (uint32_t)vk_min(text.end, (size_t)2 * chunk->longest_section);
    for (uint32_t at = first_line; last && !plan->is_binary && at < end; at = vk_next_line(text, at))
        if (has_match_at(chunk, at))
            return at;
    return plan->has_line_records && first_line <= block->own_length ? first_line : VK_NOWHERE;
}

static bool has_long_line(vk_scan *scan) {
    vk_text text = scan->section.text;
    for (uint32_t at = text.start; scan->plan->goes_by_lines && text.end - at > VK_LONGEST_LINE;
         at = vk_next_line(text, at)) {
        if (vk_line_end(text, at) - at > VK_LONGEST_LINE) {
            scan->error_at = at;
            return !VK_REFUSE(&scan->error, "this line or field is longer than the limit of 16 MiB");
        }
    }
    return false;
}

static uint64_t context_of(const vk_plan *plan) {
    return plan->form->context ? plan->form->context(plan->state) : 0;
}

/* Parses one section in full, and makes a template of it. The top of an input, and its end, are like no other
 * part. Returns false if there is none. */
static bool take_section(vk_chunk *chunk, vk_text text) {
    vk_scan *scan = &chunk->scan;
    vk_section *section = &scan->section;
    const vk_plan *plan = scan->plan;
    uint64_t context = context_of(plan);
    if (!vk_next_record(scan, plan->form, text) || has_long_line(scan))
        return false;
    vk_read_tree(scan);
    const vk_dialect *audited = vk_unnamed_dialect(plan);
    vk_commit(&chunk->boards, section, audited, plan->options);
    uint32_t seen_end = (uint32_t)vk_max(section->text.end, section->seen_end);
    if (section->store.boards.count)
        chunk->longest_section =
            (uint32_t)vk_max(chunk->longest_section - chunk->longest_section / 8, seen_end - text.start);
    if (!scan->is_first && seen_end < text.end && context == context_of(plan) &&
        !plan->options->without_templates)
        vk_add_template(&chunk->templates, context, section, audited);
    chunk->end = section->text.end;
    scan->is_first = false;
    return true;
}

void vk_parse_chunk(vk_chunk *chunk, uint32_t start) {
    const vk_block *block = &chunk->block;
    vk_scan *scan = &chunk->scan;
    const vk_plan *plan = scan->plan;
    vk_text text = text_from(chunk, start);
    scan->base = block->base;
    scan->is_first = block->base + start == 0;
    scan->is_last = block->last;
    scan->error.kind = 0;
    scan->error_at = VK_NOWHERE;
    text = scan->is_first ? vk_without_byte_order_mark(text) : text;
    vk_board_list_empty(&chunk->boards, text);
    vk_free_retired(&chunk->templates);
    text.end = plan->goes_by_lines && !block->last ? vk_open_line(text) : text.end;
    uint32_t limit = block->own_length + block->overlaps, records_end = text.end;
    if (plan->records_end)
        records_end = (uint32_t)vk_min(text.end, plan->records_end - vk_min(plan->records_end, block->base));
    for (chunk->end = text.start; !scan->error.kind && !vk_memory_is_short();) {
        if (!scan->is_first && chunk->end < records_end)
            chunk->end = vk_commit_matches(&chunk->boards, &chunk->templates, context_of(plan),
                                           vk_part(text, chunk->end, records_end), limit);
        if ((chunk->end >= limit && !block->last) ||
            !take_section(chunk, vk_part(text, chunk->end, text.end)))
            break;
    }
    /* The byte order mark must come again with the first section. */
    chunk->end = scan->is_first && !block->last ? 0 : chunk->end;
    if (vk_memory_ran_out()) {
        vk_board_list_empty(&chunk->boards, text);
        vk_fail_memory(&scan->error);
    }
}

/* ---- Places ---- */

/* A board may be asked for just before the last one, and counting from the start for each would take long. */
static void step_back(const vk_chunk *chunk, vk_cursor *cursor, uint32_t at) {
    vk_text text = chunk->boards.text;
    uint32_t line_start = at > text.start ? vk_open_line(vk_part(text, text.start, at)) : text.start;
    if (line_start == text.start || cursor->at - at > at - text.start)
        *cursor = (vk_cursor){text.start, chunk->origin};
    else
        *cursor =
            (vk_cursor){line_start, {cursor->place.line - vk_count_lines(text, line_start, cursor->at), 1}};
}

static validoku_place move(const vk_chunk *chunk, vk_cursor *cursor, uint32_t at) {
    if (chunk->scan.plan->is_binary)
        return (validoku_place){0, 0};
    if (at < cursor->at)
        step_back(chunk, cursor, at);
    return vk_advance(cursor, chunk->boards.text, at);
}

validoku_place vk_place_of(vk_chunk *chunk, uint32_t at) {
    vk_cursor cursor = chunk->cursor;
    return move(chunk, &cursor, at);
}

validoku_place vk_move_to_board(vk_chunk *chunk, vk_board_ref board) {
    const vk_template *t = board.series->template;
    if (t && chunk->scan.plan->goes_by_lines)
        chunk->cursor = (vk_cursor){
            vk_match_start(board),
            {chunk->origin.line + board.series->lines_before + (uint64_t)board.match * t->lines, 1}};
    return move(chunk, &chunk->cursor, vk_offset_of_cell(&chunk->boards, board, 0));
}

void vk_place_error(vk_chunk *chunk, validoku_error *error, uint32_t at) {
    validoku_place place = vk_place_of(chunk, at);
    error->line = place.line;
    error->column = place.column;
}
