#include "read/reader.h"

#include "os/os.h"
#include "read/forms/forms.h"
#include "read/reply/reply.h"
#include "rules/rules.h"

#include <stdlib.h>

enum {
    BLOCK_BYTES = 256 << 10, /* it fits a processor's second cache */
    SMALLEST_OVERLAP = 512,
    LARGEST_OVERLAP = 64 << 10,
    SMALLEST_HEAD = 64 << 10,
    LARGEST_HEAD = 1 << 20,
    LINES_IN_HEAD = 300, /* more than the largest grid */
    SPINS = 200
};

/* ---- Opening ---- */

static void read_head(vk_detector *detector, size_t shortest) {
    size_t fixed = detector->options->head_size;
    for (size_t length = fixed ? fixed : shortest;; length *= 2) {
        vk_text head = vk_stream_peek(detector->source->top, length);
        head.end = (uint32_t)vk_min(head.end, length);
        detector->is_all = head.end < length;
        detector->head = vk_without_byte_order_mark(head);
        if (fixed || detector->is_all || length == LARGEST_HEAD ||
            vk_count_lines(head, 0, head.end) >= LINES_IN_HEAD)
            return;
    }
}

static void close_form(vk_plan *plan) {
    if (plan->form && plan->form->close)
        plan->form->close(plan->state);
    *plan = vk_new_plan(plan->options);
}

/* One board that is spread over children can be longer than the usual head. */
static bool detect_again(vk_detector *detector) {
    close_form(detector->plan);

    *detector->error = (validoku_error){0};
    read_head(detector, LARGEST_HEAD);
    return vk_detect_form(detector);
}

static void detect_form(vk_reader *reader, vk_detector *detector) {
    vk_plan *plan = &reader->plan;
    const vk_options *options = detector->options;
    bool is_converted = vk_unwrap_pandas(&reader->source, vk_pairs_fields(options) || options->kept.count);
    read_head(detector, SMALLEST_HEAD);
    reader->has_text = detector->head.start < detector->head.end;
    bool is_detected = (reader->has_text || !reader->source.error.kind) && vk_detect_form(detector);
    if (detector->lacks_whole_boards && !detector->is_all && detector->head.end < LARGEST_HEAD)
        is_detected = detect_again(detector);
    plan->is_all_in_head = detector->is_all;
    plan->is_converted = is_converted || options->without_places;
    plan->is_binary |= plan->is_converted;
    plan->can_copy_records &= !plan->is_binary;
    if (is_detected && plan->can_copy_records)
        vk_append_encoded(&reader->header, vk_part(detector->head, 0, plan->header_end),
                          reader->source.encoding);
    if (!is_detected && reader->source.error.kind)
        *detector->error = reader->source.error;
}

static void detect(vk_reader *reader, validoku_error *error) {
    vk_arena scratch = {0};
    vk_scan scan;
    bool has_memory = vk_scan_init(&scan, &scratch);
    scan.plan = &reader->plan;
    scan.is_sample = true;
    vk_detector detector = {.options = reader->plan.options,
                            .source = &reader->source,
                            .scan = &scan,
                            .finder = scan.finder,
                            .memory = &reader->memory,
                            .error = error,
                            .plan = &reader->plan};
    if (has_memory)
        vk_finder_serve(scan.finder, &reader->dialects);
    if (has_memory && reader->source.supply) {
        vk_detect_columns(&detector, &reader->columns);
        reader->has_text = reader->columns.row_count > 0;
    } else if (has_memory) {
        detect_form(reader, &detector);
    }
    vk_scan_free(&scan);
    vk_arena_empty(&scratch);
}

bool vk_open_reader(vk_reader *reader, const vk_source *source, vk_options *options, validoku_error *error) {
    static _Atomic uint64_t readers;
    *reader = (vk_reader){
        .number = ++readers,
        .source = *source,
        .blocks = {.source = &reader->source,
                   .size = options->block_size ? options->block_size : BLOCK_BYTES,
                   .lock = VK_NEW_MUTEX},
        .lock = VK_NEW_MUTEX,
        .turn_moved = VK_NEW_CONDITION,
        .place = {1, 1},
    };
    *error = (validoku_error){0};
    vk_detach_options(options, &reader->memory);
    reader->plan = vk_new_plan(options);
    vk_dialects_init(&reader->dialects, options);
    if (!source->supply && !vk_source_open(&reader->source))
        *error = reader->source.error;
    else if (!vk_memory_is_short())
        detect(reader, error);
    return vk_memory_ran_out() ? vk_fail_memory(error) : !error->kind;
}

void vk_close_reader(vk_reader *reader) {
    close_form(&reader->plan);
    vk_source_close(&reader->source);
    vk_dialects_free(&reader->dialects);
    vk_arena_empty(&reader->memory);
    free(reader->blocks.tail.items);
    free(reader->header.items);
    free(reader->carry.items);
    vk_destroy_mutex(&reader->blocks.lock);
    vk_destroy_mutex(&reader->lock);
    vk_destroy_condition(&reader->turn_moved);
}

void vk_read_as_reply(vk_reader *reader, const vk_dialect *dialect) {
    reader->plan.form = &vk_reply_form;
    reader->plan.is_stateless = false;
    reader->plan.dialect =
        dialect ? vk_dialect_for(&reader->dialects, dialect->layout) : reader->plan.dialect;
}

/* ---- Turns ---- */

static void wake_sleepers(vk_reader *reader) {
    if (!reader->sleepers)
        return;
    vk_lock(&reader->lock);
    vk_wake_all(&reader->turn_moved);
    vk_unlock(&reader->lock);
}

/* Returns false if the reading has ended instead. A turn mostly comes sooner than a sleeper would wake. */
static bool wait_for_turn(vk_reader *reader, uint64_t turn) {
    for (unsigned i = 0; i < SPINS && reader->turn != turn && !reader->ended; i++)
        vk_yield();
    if (reader->turn != turn) {
        vk_lock(&reader->lock);
        reader->sleepers++;
        while (reader->turn != turn && !reader->ended)
            vk_wait(&reader->turn_moved, &reader->lock);
        reader->sleepers--;
        vk_unlock(&reader->lock);
    }
    return !reader->ended;
}

void vk_cancel_reader(vk_reader *reader) {
    reader->ended = true;
    reader->source.cancelled = true;
    wake_sleepers(reader);
}

void vk_end_turn(vk_reader *reader, vk_chunk *chunk) {
    if (vk_memory_ran_out())
        vk_fail_memory(&chunk->error);
    if (chunk->block.last || chunk->error.kind)
        vk_cancel_reader(reader);
    reader->turn++;
    wake_sleepers(reader);
}

/* ---- Joining chunks ---- */

/* Puts the carry in front of the block. Returns false if it should first grow more, so that a long record is
 * not parsed once for each of its blocks. */
static bool join_carry(vk_reader *reader, vk_block *block) {
    size_t overlap = block->buffer.count - block->own_length;
    if (!vk_append_bytes(&reader->carry, block->buffer.items, block->buffer.count))
        return false;
    if (reader->carry.count < reader->retry_length && !block->last) {
        reader->carry.count -= overlap;
        return false;
    }
    vk_bytes joined = reader->carry;
    reader->carry = (vk_bytes){block->buffer.items, 0, block->buffer.capacity};
    block->buffer = joined;
    block->own_length = (uint32_t)(joined.count - overlap);
    block->base = reader->position;
    return true;
}

static void move_on(vk_reader *reader, vk_chunk *chunk) {
    const vk_block *block = &chunk->block;
    const vk_board_list *boards = &chunk->boards;
    size_t rest = block->own_length - vk_min(block->own_length, chunk->end);
    reader->position = chunk->input_end = block->base + chunk->end;
    reader->records += boards->record_count;
    reader->boards += boards->statuses.count;
    if (!reader->plan.is_binary && chunk->end > boards->text.start)
        reader->place = vk_move_over(&(vk_cursor){boards->text.start, reader->place}, boards->text,
                                     chunk->end, boards->lines);
    if (chunk->scan.error.kind || block->last)
        return;
    if (rest > VK_LONGEST_LINE + LARGEST_OVERLAP) {
        VK_REFUSE(&chunk->scan.error, "this line or field is longer than the limit of 16 MiB");
        chunk->scan.error_at =
            (uint32_t)vk_max(vk_open_line(vk_part(boards->text, 0, block->own_length)), chunk->end);
    } else {
        vk_append_bytes(&reader->carry, block->buffer.items + chunk->end, rest);
    }
    reader->retry_length = vk_min(2 * rest, VK_LONGEST_LINE + 2 * LARGEST_OVERLAP + 1);
}

static void prepare_chunk(vk_reader *reader, vk_chunk *chunk);

/* Whether the bytes, read as text in one block, have nothing like a board. */
static bool is_boardless_text(vk_text text, vk_options options) {
    options.input_format = "text";
    options.fields = options.kept = (vk_names){0};
    options.regions_field = NULL;
    options.block_size = (size_t)text.end + 1;
    vk_reader reader;
    vk_chunk chunk;
    vk_source source = {.descriptor = -1, .memory = text.bytes, .length = text.end};
    validoku_error error;
    bool is_open = vk_open_reader(&reader, &source, &options, &error), is_boardless = false;
    if (vk_chunk_init(&chunk) && is_open) {
        prepare_chunk(&reader, &chunk);
        vk_take_block(&reader.blocks, &chunk.block, 0, &error);
        if (!error.kind)
            vk_parse_chunk(&chunk, 0);
        is_boardless = !error.kind && !chunk.scan.error.kind && !chunk.boards.statuses.count;
    }
    vk_chunk_free(&chunk);
    vk_close_reader(&reader);
    return is_boardless;
}

/* For JSON or XML that breaks before any board, as settings with comments do. Boards may stand past the
 * break, or have been cut off. */
static bool breaks_without_boards(vk_reader *reader) {
    const vk_plan *plan = &reader->plan;
    if ((plan->form != &vk_json_form && plan->form != &vk_xml_form) || reader->boards ||
        !plan->is_all_in_head || reader->source.error.kind)
        return false;
    vk_text all = vk_stream_peek(reader->source.top, 0), text = vk_trimmed(vk_without_byte_order_mark(all));
    bool is_cut = text.start < text.end && vk_is_among(text.bytes[text.start], "{[<") &&
                  !vk_is_among(text.bytes[text.end - 1], "}]>");
    return !is_cut && is_boardless_text(all, *plan->options);
}

/* A fault of the input itself explains what the form then made of it, so it comes first. */
static void note_errors(vk_reader *reader, vk_chunk *chunk) {
    validoku_error *error = &chunk->error;
    if (chunk->boards.warning && !reader->has_warned) {
        reader->has_warned = !VK_REFUSE(&chunk->warning, "%s", chunk->boards.warning);
        vk_place_error(chunk, &chunk->warning, chunk->boards.warning_at);
    }
    const vk_rules_list *own = &chunk->boards.own_rules;
    bool has_prose = reader->plan.options->rules.has_prose;
    for (size_t i = 0; i < own->count; i++)
        has_prose |= own->items[i]->unapplied & VK_HAS_PROSE;
    if (has_prose && !reader->has_warned)
        reader->has_warned =
            !VK_REFUSE(&chunk->warning, VK_OTHER_RULES
                       "only the puzzle's rule keys are applied, and not the prose of its 'ruleset'");
    if (!error->kind && chunk->scan.error.kind) {
        *error = chunk->scan.error;
        if (chunk->scan.error_at != VK_NOWHERE)
            vk_place_error(chunk, error, chunk->scan.error_at);
        if (error->kind == VALIDOKU_ERROR_INPUT && breaks_without_boards(reader))
            error->kind = VALIDOKU_ERROR_NO_BOARDS;
    }
    if (!error->kind && reader->plan.options->strict && chunk->boards.skipped.count) {
        VK_REFUSE(error, "this line is neither a board nor a comment (" VK_OPTION("strict") ")");
        error->line = reader->plan.is_binary ? 0 : chunk->origin.line + chunk->boards.skipped.items[0];
        error->column = 1;
    }
    if (error->kind || !chunk->block.last || reader->boards)
        return;
    if (!reader->has_text)
        VK_NO_BOARDS(error, "no boards: it is empty");
    else if (reader->plan.advice)
        VK_NO_BOARDS(error, "no boards found: %s", reader->plan.advice);
    else
        VK_NO_BOARDS(error, "no boards found");
}

static void empty_chunk(vk_chunk *chunk) {
    vk_board_list_empty(&chunk->boards, (vk_text){(const uint8_t *)"", 0, 0, VK_UNESCAPED});
    chunk->scan.error.kind = 0;
}

static void prepare_chunk(vk_reader *reader, vk_chunk *chunk) {
    if (chunk->input_number != reader->number) {
        vk_templates_empty(&chunk->templates);
        vk_templates_empty(&chunk->scan.value_templates);
        vk_finder_serve(chunk->scan.finder, &reader->dialects);
        chunk->input_number = reader->number;
        chunk->input_end = chunk->longest_section = 0;
        chunk->scan.plan = &reader->plan;
    }
    if (chunk->block.buffer.capacity > 8 * (size_t)BLOCK_BYTES) {
        free(chunk->block.buffer.items);
        chunk->block.buffer = (vk_bytes){0};
    }
    chunk->error.kind = chunk->warning.kind = 0;
    empty_chunk(chunk);
}

static bool take_rows(vk_reader *reader, vk_chunk *chunk) {
    vk_bytes buffer = {chunk->block.buffer.items, 0, chunk->block.buffer.capacity};
    chunk->block = (vk_block){buffer, .turn = reader->blocks.next_turn++};
    if (!wait_for_turn(reader, chunk->block.turn))
        return false;
    vk_read_rows(&reader->columns, chunk);
    chunk->first_record = reader->records;
    reader->records += chunk->boards.record_count;
    reader->boards += chunk->boards.statuses.count;
    note_errors(reader, chunk);
    return true;
}

bool vk_begin_turn(vk_reader *reader, vk_chunk *chunk) {
    vk_block *block = &chunk->block;
    prepare_chunk(reader, chunk);
    if (reader->ended || reader->source.supply)
        return !reader->ended && take_rows(reader, chunk);
    vk_take_block(&reader->blocks, block,
                  vk_min(SMALLEST_OVERLAP + 2 * (size_t)chunk->longest_section, LARGEST_OVERLAP),
                  &chunk->error);
    uint32_t start = reader->plan.is_stateless && block->buffer.items ? vk_guess_start(chunk) : VK_NOWHERE;
    if (start != VK_NOWHERE)
        vk_parse_chunk(chunk, start);
    if (!wait_for_turn(reader, block->turn)) {
        empty_chunk(chunk);
        return false;
    }
    bool is_parsed = start != VK_NOWHERE && block->base + start == reader->position;
    if (!is_parsed) {
        empty_chunk(chunk);
        is_parsed = block->buffer.items && (!reader->carry.count || join_carry(reader, block));
        if (is_parsed)
            vk_parse_chunk(chunk, (uint32_t)vk_min(reader->position - block->base, block->buffer.count));
    }
    chunk->origin = reader->place;
    chunk->first_record = reader->records;
    chunk->cursor = (vk_cursor){chunk->boards.text.start, chunk->origin};
    if (is_parsed)
        move_on(reader, chunk);
    note_errors(reader, chunk);
    return true;
}
