/* Copies the records that passed, or those that failed. It works on all the text, in order, so that no byte
 * can be lost: each is in the header or the footer, which both halves get, or goes to just one half. */
#include "judge/batch.h"
#include "os/os.h"
#include "read/forms/npy.h"
#include "read/input/json_syntax.h"
#include "read/records/bounds.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { PASSED, FAILED, UNJUDGED }; /* the verdicts of a record's boards are bits, and add up */
enum { MOST_HELD = 64 << 20, SPOOL_BYTES = 1 << 18 };

typedef enum copy_kind { NO_KIND, TEXT, ROWS, JSON_LIST, NPY } copy_kind;

/* Of the input at hand. Offsets are those of the held text. */
typedef struct copy_input {
    uint64_t number, position;
    copy_kind kind;
    bool has_begun, has_ended;
    vk_record_layout layout;
    uint32_t copied;    /* the text before it is dealt with */
    uint32_t board_end; /* of the last board that was placed in a record */
    uint8_t verdict;    /* of that record, which starts at `copied` */
    bool is_in_record;
    vk_json_level list;
} copy_input;

struct validoku_copier {
    bool wants_failed;
    void (*write)(void *context, const void *bytes, size_t length);
    void *context;

    copy_input input;
    vk_bytes held;
    VK_ARRAY(vk_extent) boards;

    /* The first input sets these for all. */
    copy_kind kind;
    vk_encoding encoding;
    vk_bytes header; /* in the form in which headers are compared */
    vk_npy_rows rows;

    vk_bytes out, footer;
    bool is_in_line, owes_line_end, has_elements;
    int spool; /* an array's header counts its records, so they wait in this file */
    uint64_t spooled;
};

validoku_copier *validoku_copier_new(bool failed,
                                     void (*write)(void *context, const void *bytes, size_t length),
                                     void *context) {
    validoku_copier *c = malloc(sizeof *c);
    if (c)
        *c = (validoku_copier){failed, write, context, .spool = -1};
    return c;
}

/* ---- Output ---- */

static vk_text text_of(const vk_bytes *bytes) {
    return (vk_text){bytes->items, 0, (uint32_t)bytes->count, VK_UNESCAPED};
}

static vk_text held_text(const validoku_copier *c, uint32_t start, uint32_t end) {
    return vk_part(text_of(&c->held), start, end);
}

static void put_mark(validoku_copier *c, const char *mark) {
    vk_append_encoded(&c->out, (vk_text){(const uint8_t *)mark, 0, 1, VK_UNESCAPED}, c->encoding);
}

static void put(validoku_copier *c, vk_text text) {
    if (text.start == text.end)
        return;
    if (c->owes_line_end)
        put_mark(c, "\n");
    vk_append_encoded(&c->out, text, c->encoding);
    c->owes_line_end = false;
    c->is_in_line = !vk_is_line_end(text.bytes[text.end - 1]);
}

static bool is_wanted(const validoku_copier *c, unsigned verdict) {
    return c->wants_failed ? verdict & FAILED : verdict == PASSED;
}

/* Deals with the text up to `end`. Nothing follows a record that was not judged. */
static void copy_to(validoku_copier *c, uint32_t end, unsigned verdict) {
    copy_input *in = &c->input;
    if (!in->has_ended && is_wanted(c, verdict))
        put(c, held_text(c, in->copied, end));
    in->has_ended |= verdict >= UNJUDGED;
    in->copied = end;
}

static void copy_to_both(validoku_copier *c, uint32_t end) {
    copy_to(c, end, c->wants_failed);
}

static bool flush(validoku_copier *c, validoku_error *error) {
    size_t length = c->out.count;
    c->out.count = 0;
    if (vk_memory_ran_out())
        return vk_fail_memory(error);
    if (c->spool >= 0) {
        c->spooled += length;
        return vk_write_file(c->spool, c->out.items, length) || vk_fail_system(error, errno);
    }
    if (length)
        c->write(c->context, c->out.items, length);
    return true;
}

/* ---- Headers ---- */

static copy_kind kind_of(const vk_plan *plan) {
    if (plan->can_copy_records)
        return plan->form == &vk_text_form ? TEXT : ROWS;
    return plan->is_converted           ? NO_KIND
           : plan->form == &vk_npy_form ? NPY
           : plan->is_list_of_records   ? JSON_LIST
                                        : NO_KIND;
}

/* The kind of line end does not make two headers differ. */
static bool replace_header(validoku_copier *c, vk_text header) {
    vk_bytes own = {0};
    for (uint32_t i = header.start; i < header.end; i++)
        if (!vk_is_line_end(header.bytes[i]))
            VK_APPEND(&own, header.bytes[i]);
    bool is_same =
        own.count == c->header.count && (!own.count || memcmp(own.items, c->header.items, own.count) == 0);
    bool is_kept = !is_same && c->kind && c->kind != TEXT;
    free(is_kept ? own.items : c->header.items);
    c->header = is_kept ? c->header : own;
    return is_same;
}

static bool begin_input(validoku_copier *c, const vk_reader *reader, bool is_all, validoku_error *error) {
    copy_input *in = &c->input;
    vk_text text = vk_without_byte_order_mark(text_of(&c->held));
    vk_npy_rows rows = {0};
    in->layout = (vk_record_layout){.is_bare = true,
                                    .header_end = (uint32_t)vk_max(reader->plan.header_end, text.start)};
    if (in->kind == TEXT)
        in->layout = vk_detect_records(text, c->boards.items, c->boards.count, is_all);
    if (in->kind == NPY)
        rows = vk_rows_of_npy(&reader->plan);
    vk_text header = vk_part(text, text.start, in->layout.header_end);
    bool is_first = !c->kind;
    if (!is_first && (in->kind != c->kind || reader->source.encoding != c->encoding ||
                      strcmp(rows.type, c->rows.type) != 0 || strcmp(rows.shape, c->rows.shape) != 0 ||
                      (in->kind == ROWS && !replace_header(c, header))))
        return VK_REFUSE(error,
                         "--emit writes one file, and this one differs from the first in its form, header "
                         "or encoding");
    if (is_first && in->kind == NPY && (c->spool = vk_open_temporary_file()) < 0)
        return vk_fail_system(error, errno);
    bool is_new = in->kind != NPY && !replace_header(c, header);
    c->kind = in->kind;
    c->encoding = reader->source.encoding;
    c->rows = rows;
    if (is_first)
        vk_append_encoded(&c->out, vk_part(text, 0, text.start), c->encoding);
    c->owes_line_end = c->is_in_line && (in->kind == TEXT || in->kind == ROWS);
    if (in->kind != NPY && (is_first || is_new))
        put(c, header);
    in->copied = in->board_end = header.end;
    return in->has_begun = true;
}

/* ---- Records ---- */

/* Ends the record at hand, unless the next board is part of it. What has no board has not failed. */
static void copy_gap(validoku_copier *c, const vk_extent *next) {
    copy_input *in = &c->input;
    vk_text gap = held_text(c, in->board_end, next ? next->start : (uint32_t)c->held.count);
    vk_division division = vk_divide_gap(&in->layout, gap, next);
    if (division.is_within_record || !(in->is_in_record || in->layout.is_bare || in->layout.has_items))
        return;
    copy_to(c, division.end, in->verdict);
    in->verdict = PASSED;
    while (in->layout.has_items && in->copied < division.start)
        copy_to(c, vk_next_line(gap, in->copied),
                vk_is_outer_line(&in->layout, gap, in->copied) && c->wants_failed);
    if (!next && in->kind == TEXT && !in->layout.opener)
        copy_to_both(c, division.start);
    copy_to(c, division.start, PASSED);
}

static void copy_records(validoku_copier *c, bool is_last) {
    copy_input *in = &c->input;
    for (const vk_extent *board = c->boards.items; board < c->boards.items + c->boards.count; board++) {
        copy_gap(c, board);
        in->is_in_record = true;
        in->verdict |= board->verdict;
        in->board_end = board->end;
    }
    c->boards.count = 0;
    if (is_last || in->kind != TEXT) {
        copy_gap(c, NULL);
        in->board_end = in->copied;
    } else if (in->layout.is_bare) {
        copy_to(c, in->board_end, in->verdict);
    }
}

/* An element takes the blank space before it along, and so does the closing bracket. */
static uint32_t space_before(const validoku_copier *c, uint32_t at) {
    while (at > c->input.copied && vk_is_space(c->held.items[at - 1]))
        at--;
    return at;
}

/* Steps past the array's next element or its end, and returns false if that has not all come. The commas are
 * written anew. */
static bool copy_element(validoku_copier *c, size_t *next_board) {
    copy_input *in = &c->input;
    vk_json json = vk_json_in(held_text(c, in->copied, (uint32_t)c->held.count));
    vk_json_level list = in->list;
    vk_text key;
    json.depth = 1;
    bool has_element = vk_json_next(&json, &list, &key);
    uint32_t start = json.at - !has_element;
    if (json.problem || (has_element && !vk_json_skip(&json)))
        return false;
    in->copied = space_before(c, start);
    in->list = list;
    if (!has_element) {
        c->footer.count = in->list.closer = 0;
        vk_append_bytes(&c->footer, json.bytes + in->copied, json.at - in->copied);
        in->copied = json.at;
        return true;
    }
    unsigned verdict = PASSED;
    for (; *next_board < c->boards.count && c->boards.items[*next_board].at < json.at; ++*next_board)
        verdict |= c->boards.items[*next_board].verdict;
    if (is_wanted(c, verdict) && c->has_elements)
        put_mark(c, ",");
    c->has_elements |= is_wanted(c, verdict);
    copy_to(c, json.at, verdict);
    return true;
}

static bool copy_elements(validoku_copier *c, validoku_error *error) {
    copy_input *in = &c->input;
    vk_json json = vk_json_in(held_text(c, in->copied, (uint32_t)c->held.count));
    if (!in->is_in_record && vk_json_peek(&json) && vk_json_enter(&json, &in->list)) {
        if (!c->footer.count) { /* it is the first array, and is closed even if the input is cut short */
            put(c, held_text(c, in->copied, json.at));
            VK_APPEND(&c->footer, ']');
        }
        in->is_in_record = true;
        in->copied = json.at;
    }
    size_t done = 0;
    while (in->list.closer && !in->has_ended && copy_element(c, &done))
        continue;
    if (done)
        memmove(c->boards.items, c->boards.items + done, (c->boards.count -= done) * sizeof(vk_extent));
    if (in->list.closer || in->has_ended)
        return true;
    json.at = in->copied;
    if (vk_json_peek(&json))
        return VK_REFUSE(error, "--emit takes one JSON array, and more follows this one");
    vk_append_bytes(&c->footer, json.bytes + in->copied, json.end - in->copied);
    in->copied = json.end;
    return true;
}

/* ---- Batches ---- */

static size_t position_of(const validoku_batch *batch, size_t i) {
    return batch->has_pairs ? batch->pairs.items[i].answer : i;
}

/* `shift` takes the chunk's offsets to those of the held text. */
static void note_board(validoku_copier *c, vk_board_list *list, size_t position, uint32_t shift,
                       uint8_t verdict) {
    vk_board_ref ref = vk_find_board(list, position);
    vk_extent board = {vk_offset_of(list, ref, ref.model->record_start, false) + shift,
                       vk_offset_of(list, ref, ref.model->record_end, true) + shift,
                       vk_offset_of_cell(list, ref, 0) + shift, verdict};
    board.at = (uint32_t)vk_min(board.at, c->held.count - 1);
    if (c->input.kind == TEXT) /* the finder's extent takes in the lines above a grid */
        board.start = vk_open_line(held_text(c, (uint32_t)vk_min(board.start, board.at), board.at + 1));
    size_t count = c->boards.count;
    if (c->input.kind == JSON_LIST || !count || board.start >= c->boards.items[count - 1].end) {
        board.start = (uint32_t)vk_max(board.start, c->input.board_end);
        board.end = (uint32_t)vk_max(board.start, board.end);
        VK_APPEND(&c->boards, board);
    } else {
        vk_extent *last = &c->boards.items[count - 1];
        last->end = (uint32_t)vk_max(last->end, board.end);
        last->verdict |= verdict;
    }
}

static void note_boards(validoku_copier *c, validoku_batch *batch, size_t count, uint32_t shift) {
    vk_board_list *list = &batch->chunk.boards;
    size_t judged;
    const uint8_t *failures = validoku_batch_failures(batch, &judged);
    count = vk_min(count, judged);
    /* Where the records are known, one that passed needs no looking up. */
    bool needs_all = c->input.kind == TEXT && !c->input.layout.is_bare;
    for (size_t i = 0; i < batch->count; i++)
        if (needs_all || i >= count || failures[i] || i + 1 == batch->count)
            note_board(c, list, position_of(batch, i), shift, i >= count ? UNJUDGED : failures[i] != 0);
    /* An error may leave boards out of the batch, and those have not passed. */
    size_t left_out = batch->count ? position_of(batch, batch->count - 1) + 1 : 0;
    while (left_out && left_out < list->statuses.count &&
           vk_find_board(list, left_out - 1).record == vk_find_board(list, left_out).record)
        left_out++;
    if (batch->chunk.error.kind && left_out < list->statuses.count)
        note_board(c, list, left_out, shift, UNJUDGED);
}

static void drop_copied_text(validoku_copier *c) {
    copy_input *in = &c->input;
    if (in->copied)
        memmove(c->held.items, c->held.items + in->copied, c->held.count -= in->copied);
    for (size_t i = 0; i < c->boards.count; i++)
        c->boards.items[i].at -= in->copied;
    in->board_end -= (uint32_t)vk_min(in->board_end, in->copied);
    in->copied = 0;
}

static bool add_batch(validoku_copier *c, validoku_batch *batch, size_t count, bool is_last,
                      validoku_error *error) {
    copy_input *in = &c->input;
    const vk_chunk *chunk = &batch->chunk;
    if (batch->reader->options.grading > VK_GRADES_RECORDS)
        return VK_MISUSE(error,
                         "--emit needs each puzzle and its answer in one record, so not ANSWERS or --pairs");
    if (!in->kind)
        return batch->count == 0 ||
               VK_REFUSE(error,
                         "--emit cannot cut this form into records; it takes lines, grids, tables, JSON "
                         "Lines, JSON arrays and .npy");
    if (c->held.count > MOST_HELD)
        return VK_REFUSE(error, "--emit found no end of a record in 64 MiB");
    vk_text text = chunk->boards.text;
    bool is_whole = chunk->block.last && !chunk->error.kind;
    uint32_t start = (uint32_t)(in->position - chunk->block.base), shift = (uint32_t)c->held.count - start,
             end = is_whole ? text.end : chunk->end;
    if (text.end && end > start) { /* a block that waits for the next has no text */
        if (!vk_append_bytes(&c->held, text.bytes + start, end - start))
            return false;
        in->position += end - start;
    }
    note_boards(c, batch, count, shift);
    if (!in->has_begun && c->boards.count < (in->kind == TEXT && !is_last ? VK_SAMPLE_BOARDS : 1))
        return true;
    if (vk_memory_is_short() || (!in->has_begun && !begin_input(c, &batch->reader->input, is_whole, error)))
        return false;
    if (in->kind != JSON_LIST)
        copy_records(c, is_last);
    else if (!copy_elements(c, error))
        return false;
    drop_copied_text(c);
    return true;
}

bool validoku_copier_add(validoku_copier *c, validoku_batch *batch, size_t count, validoku_error *error) {
    const vk_reader *reader = &batch->reader->input;
    if (c->input.number != reader->number) {
        c->input = (copy_input){reader->number, .kind = kind_of(&reader->plan)};
        c->held.count = c->boards.count = 0;
    }
    bool is_last = count != SIZE_MAX || batch->chunk.block.last || batch->chunk.error.kind;
    bool is_added = c->input.has_ended || add_batch(c, batch, count, is_last, error);
    is_added &= flush(c, error);
    c->input.has_ended |= is_last || !is_added;
    return is_added;
}

/* ---- The end ---- */

static bool write_array(validoku_copier *c, validoku_error *error) {
    vk_append_npy_header(&c->out, &c->rows, c->spooled / c->rows.bytes);
    if (!VK_RESERVE(&c->out, SPOOL_BYTES))
        return flush(c, error);
    c->write(c->context, c->out.items, c->out.count);
    for (uint64_t at = 0; at < c->spooled;) {
        ptrdiff_t length = vk_read_file_at(c->spool, at, c->out.items, vk_min(SPOOL_BYTES, c->spooled - at));
        if (length <= 0)
            return vk_fail_system(error, length ? errno : EIO);
        c->write(c->context, c->out.items, (size_t)length);
        at += (size_t)length;
    }
    return true;
}

bool validoku_copier_close(validoku_copier *c, validoku_error *error) {
    if (!c)
        return true;
    put(c, text_of(&c->footer));
    bool is_written = c->spool >= 0 ? write_array(c, error) : flush(c, error);
    if (c->spool >= 0)
        vk_close_file(c->spool);
    void *memory[] = {c->held.items, c->boards.items, c->header.items, c->out.items, c->footer.items, c};
    for (size_t i = 0; i < VK_COUNT_OF(memory); i++)
        free(memory[i]);
    return is_written;
}
