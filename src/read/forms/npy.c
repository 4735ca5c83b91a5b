/* NumPy's .npy files. */
#include "read/forms/npy.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SAMPLE_BYTES = 1 << 16 };

typedef struct array {
    vk_npy_header header;
    uint64_t boards;
    uint32_t boards_in_record;
} array;

/* ---- Boards ---- */

static void add_board(vk_scan *scan, const array *a, uint32_t at) {
    vk_number_type type = a->header.type;
    uint32_t lowest_byte = type.big_endian ? type.bytes - 1U : 0;
    vk_make_of_numbers(&scan->section, scan->plan->dialect, at + lowest_byte, scan->section.text.bytes + at,
                       type, NULL);
}

static bool parse_npy(vk_scan *scan) {
    const array *a = scan->plan->state;
    vk_section *section = &scan->section;
    uint32_t at = section->text.start, room = section->text.end - at;
    uint64_t offset = scan->base + at,
             board_bytes = (uint64_t)vk_area(scan->plan->dialect) * a->header.type.bytes;
    uint64_t length = offset ? board_bytes * a->boards_in_record : a->header.length;
    if (offset == scan->plan->records_end)
        return room && VK_REFUSE(&scan->error,
                                 "more bytes follow the NumPy array; save each array to a file of its own");
    if (room < length)
        return scan->is_last &&
               VK_REFUSE(&scan->error,
                         "the NumPy file is cut short after %" PRIu64 " of its %" PRIu64 " boards",
                         (offset - a->header.length) / board_bytes, a->boards);
    for (uint32_t i = 0; offset && i < a->boards_in_record; i++)
        add_board(scan, a, at + i * (uint32_t)board_bytes);
    for (size_t i = 0; i < section->store.boards.count; i++) {
        section->store.boards.items[i].record_start = at;
        section->store.boards.items[i].record_end = at + (uint32_t)length;
    }
    section->record_count = offset > 0;
    section->text.end = at + (uint32_t)length;
    section->is_irregular = a->header.type.kind == 'f';
    vk_claim_text(section, at, section->text.end);
    return true;
}

/* ---- Shapes ---- */

/* Of the first rows, where a row is the last axis. */
typedef struct number_counts {
    vk_number_counts all;
    size_t rows, low_rows; /* those with no number above the root of their length */
    bool has_repeat;       /* of a number above 0, within a row */
} number_counts;

static number_counts count_numbers(const vk_npy_header *header, const vk_detector *detector) {
    size_t bytes = header->type.bytes,
           width = header->axes ? vk_min(header->shape[header->axes - 1], SIZE_MAX) : 1;
    size_t count =
        vk_min(header->total, vk_min(detector->head.end - header->length, MOST_SAMPLE_BYTES) / bytes);
    number_counts seen = {0};
    double row_highest = -1e9,
           limit = (int)vk_side_of(width, 1, VALIDOKU_MAX_SIZE) + detector->options->offset;
    uint64_t row_numbers = 0;
    for (size_t i = 0, column = 0; i < count; i++) {
        double number = vk_load_number(detector->head.bytes + header->length + i * bytes, header->type);
        uint64_t bit = number >= 1 && number < 64 ? UINT64_C(1) << (unsigned)number : 0;
        vk_count_number(&seen.all, number);
        seen.has_repeat |= (row_numbers & bit) != 0;
        row_numbers |= bit;
        row_highest = number > row_highest ? number : row_highest;
        if (++column == width) {
            seen.rows++;
            seen.low_rows += row_highest <= limit;
            row_highest = -1e9;
            row_numbers = column = 0;
        }
    }
    return seen;
}

/* Returns the side, or 0, and says how many axes a board takes. */
static unsigned choose_side(const vk_npy_header *header, number_counts seen, vk_detector *detector,
                            size_t *board_axes) {
    unsigned fixed = vk_fixed_size(detector->options);
    uint64_t width = header->axes ? header->shape[header->axes - 1] : 1;
    uint64_t height = header->axes > 1 ? header->shape[header->axes - 2] : 1;
    unsigned root = vk_side_of(width, fixed ? 1 : 4, VALIDOKU_MAX_SIZE);
    bool may_be_rows = width >= (fixed ? 2 : 4) && width <= VALIDOKU_MAX_SIZE && (!fixed || fixed == width) &&
                       (height == width || (header->axes == 2 && height % width == 0));
    bool may_be_lines = root && (!fixed || fixed == root);
    *board_axes = 1;
    if (may_be_lines && may_be_rows && height == width && (seen.low_rows < seen.rows || !seen.has_repeat) &&
        seen.low_rows * 2 >= seen.rows && header->axes == 2)
        return VK_REFUSE(
            detector->error,
            VK_TWO_READINGS "the rows of this array may be %ux%u boards%s, or those of one "
                            "larger board; give " VK_OPTION("size %u") " or " VK_OPTION("size %u"),
            root, root, seen.low_rows < seen.rows ? ", some of them malformed" : "", root, root * root);
    if (may_be_lines &&
        (!may_be_rows || (header->axes == 2 && (height != width || seen.low_rows == seen.rows))))
        return root;
    *board_axes = 2;
    return may_be_rows ? (unsigned)width : 0;
}

static bool is_one_hot(const vk_npy_header *header, vk_number_counts seen, unsigned side) {
    const uint64_t *shape = header->shape;
    bool is_cube =
        header->axes == 3 && (shape[0] == shape[2] || (shape[2] == side * side && shape[1] - side <= 1));
    bool is_flat = header->axes == 2 && (shape[0] == shape[1] * shape[1] || shape[1] == 810 ||
                                         shape[0] == (shape[1] - 1) * (shape[1] - 1));
    return seen.lowest == 0 && seen.highest == 1 &&
           (header->axes > 3 || is_cube || is_flat || side == 27 || (!side && header->axes == 3));
}

static bool plan_boards(vk_detector *detector, array *a, unsigned side, vk_number_counts seen) {
    vk_detection detection;
    if (!vk_detect_numbers(detector, side, seen, vk_has_only_answers(detector->options), &detection))
        return false;
    vk_plan *plan = detector->plan;
    plan->state = a;
    plan->is_binary = plan->is_stateless = detection.layout.is_binary = true;
    plan->header_end = a->header.length;
    plan->records_end = a->header.length + a->boards * side * side * a->header.type.bytes;
    plan->dialect = vk_choose_dialect(detector, &detection);
    return plan->dialect != NULL;
}

static bool detect_npy(vk_detector *detector) {
    const vk_options *options = detector->options;
    array *a =
        vk_starts_with(detector->head, "\x93NUMPY") ? vk_arena_take(detector->memory, sizeof *a) : NULL;
    if (!a || !vk_read_npy_header(detector->head, &a->header, detector->error))
        return false;
    vk_npy_header *header = &a->header;
    if (vk_needs_fields(options))
        return VK_MISUSE(detector->error, "a NumPy array has no fields");
    if (header->fortran_order && header->axes > 1 && header->total > 0) {
        if (vk_reorder_array(detector->source, header))
            detector->head = vk_stream_peek(detector->source->top, detector->head.end);
        *detector->error = detector->source->error;
        if (detector->error->kind)
            return false;
    }
    number_counts seen = count_numbers(header, detector);
    size_t board_axes;
    unsigned side = choose_side(header, seen, detector, &board_axes);
    if (detector->error->kind)
        return false;
    if (!vk_fixed_size(options) && is_one_hot(header, seen.all, side))
        return vk_refuse_one_hot(detector, header->shape, header->axes, header->shape_text);
    if (header->type.kind == 'b')
        return VK_REFUSE(detector->error, "this NumPy array holds booleans, so it is a mask or a one-hot "
                                          "form; save the values, with 0 for a blank");
    size_t outer_axes = header->axes - vk_min(header->axes, board_axes);
    if (!side || outer_axes > 2 || (outer_axes == 2 && header->shape[1] > 64))
        return vk_refuse_shape(detector, header->shape_text);
    a->boards = header->total / ((uint64_t)side * side);
    a->boards_in_record = outer_axes == 2 && header->total ? (uint32_t)header->shape[1] : 1;
    return plan_boards(detector, a, side, seen.all);
}

/* ---- Writing ---- */

vk_npy_rows vk_rows_of_npy(const vk_plan *plan) {
    const array *a = plan->state;
    vk_number_type type = a->header.type;
    char *inner, flat[32];
    uint64_t numbers = (uint64_t)vk_area(plan->dialect) * a->boards_in_record,
             rows_given = strtoull(a->header.shape_text + 1, &inner, 10),
             row = rows_given ? a->header.total / rows_given : 0;
    inner += *inner == 'L'; /* Python 2 */
    /* A lone board of 81 numbers has no axis to count along, and that of (1, 500, 81) has several records. */
    if (row < 2 || numbers % row) {
        snprintf(inner = flat, sizeof flat, ", %u, %u)", a->boards_in_record, vk_area(plan->dialect));
        inner += a->boards_in_record == 1 ? strlen(", 1") : 0;
        row = numbers;
    }
    vk_npy_rows rows = {.bytes = row * type.bytes};
    snprintf(rows.shape, sizeof rows.shape, "%s", inner);
    snprintf(rows.type, sizeof rows.type, "%c%c%c",
             type.bytes == 1   ? '|'
             : type.big_endian ? '>'
                               : '<',
             type.kind, '0' + type.bytes);
    return rows;
}

void vk_append_npy_header(vk_bytes *out, const vk_npy_rows *rows, uint64_t count) {
    enum { START = 10, ALIGNMENT = 64 };
    char header[5 * ALIGNMENT] = "\x93NUMPY\1";
    size_t end =
               START + (size_t)snprintf(header + START, sizeof header - START,
                                        "{'descr': '%s', 'fortran_order': False, 'shape': (%" PRIu64 "%s, }",
                                        rows->type, count, rows->shape),
           length = (end / ALIGNMENT + 1) * ALIGNMENT;
    memset(header + end, ' ', length - end);
    header[length - 1] = '\n';
    header[START - 2] = (char)(length - START);
    vk_append_bytes(out, header, length);
}

const vk_form vk_npy_form = {"npy", detect_npy, .next_record = parse_npy};
