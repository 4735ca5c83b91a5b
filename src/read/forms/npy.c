/* NumPy's .npy files. */
#include "read/forms/npy.h"

#include "read/forms/form.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct array {
    vk_npy_header header;
    vk_source *source;
    const vk_dialect *dialect;
    uint64_t boards, boards_read;
    uint32_t boards_in_record;
    int16_t byte_cells[256]; /* what each number of one byte is as a cell */
} array;

static uint64_t product(const uint64_t *lengths, size_t count) {
    uint64_t total = 1;
    for (size_t i = 0; i < count; i++)
        if (__builtin_mul_overflow(total, lengths[i], &total) || total >> 56)
            return UINT64_C(1) << 56;
    return total;
}

/* ---- Numbers in reading order ---- */

/* In Fortran's order the first axis varies fastest, so each cell of many boards is one read. */
static bool gather(const array *a, uint64_t first, size_t count, uint8_t *out, validoku_error *error) {
    const vk_npy_header *header = &a->header;
    size_t bytes = header->type.bytes;
    uint64_t inner = product(header->shape + 1, header->axes - 1);
    uint64_t first_row = first / inner, rows = (first + count - 1) / inner + 1 - first_row;
    uint8_t *column = vk_allocate(rows * bytes);
    bool whole = column != NULL;
    for (uint64_t step = 0; whole && step < vk_min(inner, count); step++) {
        uint64_t position = (first + step) % inner, offset = 0;
        for (size_t axis = header->axes, rest = position; axis-- > 1; rest /= header->shape[axis])
            offset = offset * header->shape[axis] + rest % header->shape[axis];
        offset = header->length + (offset * header->shape[0] + first_row) * bytes;
        whole = vk_source_read_at(a->source, offset, column, rows * bytes, error) == rows * bytes;
        for (uint64_t i = step; whole && i < count; i += inner)
            memcpy(out + i * bytes, column + ((first + i) / inner - first_row) * bytes, bytes);
    }
    free(column);
    return whole ||
           (!error->kind && VK_REFUSE(error, "the NumPy file is cut short, and as it is in Fortran's "
                                             "order, every board has lost cells"));
}

static void add_board(const array *a, vk_found *found, const uint8_t *numbers) {
    vk_number_type type = a->header.type;
    const vk_dialect *dialect = a->dialect;
    uint32_t area = vk_area(dialect), i = 0;
    uint8_t *cells = vk_room_for_board(found, dialect);
    for (; cells && i < area; i++) {
        int cell = type.bytes == 1
                       ? a->byte_cells[numbers[i]]
                       : vk_cell_of_real(dialect, vk_load_number(numbers + (size_t)i * type.bytes, type));
        if (cell < 0)
            break;
        cells[i] = (uint8_t)cell;
    }
    if (i == area) {
        vk_add_board(found, dialect, 0);
        return;
    }
    double number = vk_load_number(numbers + (size_t)i * type.bytes, type);
    vk_add_malformed(found, 0, vk_number_fault(&found->strings, dialect, number, i), 0);
}

static uint32_t parse_npy(void *state, vk_chunk *chunk) {
    array *a = state;
    vk_found *found = chunk->found;
    vk_text text = chunk->text;
    size_t area = vk_area(a->dialect), board_bytes = area * a->header.type.bytes;
    if (chunk->first && text.end < a->header.length)
        return text.start;
    uint32_t at = chunk->first ? a->header.length : text.start;
    size_t count = vk_min((text.end - at) / board_bytes, a->boards - a->boards_read);
    count -= count % a->boards_in_record;
    uint8_t *gathered = a->header.fortran_order && count ? vk_allocate(count * board_bytes) : NULL;
    if (a->header.fortran_order &&
        !(gathered && gather(a, a->boards_read * area, count * area, gathered, chunk->error)))
        count = 0;
    for (size_t i = 0; i < count; i++)
        add_board(a, found, (gathered ? gathered : text.bytes + at) + i * board_bytes);
    free(gathered);
    for (size_t i = 0; i < found->entries.count; i++)
        found->entries.items[i].record = (uint32_t)i / a->boards_in_record;
    found->record_count = (uint32_t)count / a->boards_in_record;
    a->boards_read += count;
    at += (uint32_t)(count * board_bytes);
    if (a->boards_read == a->boards && at < text.end)
        VK_REFUSE(chunk->error, "more bytes follow the NumPy array; save each array to a file of its own");
    else if (chunk->last && a->boards_read < a->boards && !chunk->error->kind)
        VK_REFUSE(chunk->error, "the NumPy file is cut short after %" PRIu64 " of its %" PRIu64 " boards",
                  a->boards_read, a->boards);
    return at;
}

/* ---- Shapes ---- */

/* Of the first rows, where a row is the last axis. */
typedef struct census {
    double lowest, highest;
    size_t count, highest_count;
    size_t rows, low_rows; /* those with no number above the root of their length */
} census;

static census take_census(const array *a, const vk_opening *opening, uint64_t total) {
    const vk_npy_header *header = &a->header;
    size_t bytes = header->type.bytes, width = header->axes ? header->shape[header->axes - 1] : 1;
    size_t count = vk_min(total, (opening->head.end - header->length) / bytes);
    const uint8_t *numbers = opening->head.bytes + header->length;
    uint8_t *gathered = header->fortran_order && count ? vk_allocate(count * bytes) : NULL;
    if (gathered && gather(a, 0, count, gathered, opening->error))
        numbers = gathered;
    census result = {.lowest = 1e9, .highest = -1e9, .count = count};
    double row_highest = -1e9,
           limit = (int)vk_side_of(width, 1, VALIDOKU_MAX_SIZE) + opening->options->offset;
    for (size_t i = 0; i < count; i++) {
        double number = vk_load_number(numbers + i * bytes, header->type);
        result.lowest = number < result.lowest ? number : result.lowest;
        result.highest_count =
            number > result.highest ? 1 : result.highest_count + (number == result.highest);
        result.highest = number > result.highest ? number : result.highest;
        row_highest = number > row_highest ? number : row_highest;
        if ((i + 1) % width == 0) {
            result.rows++;
            result.low_rows += row_highest <= limit;
            row_highest = -1e9;
        }
    }
    free(gathered);
    return result;
}

/* Returns the side, or 0, and says how many axes a board takes. */
static unsigned choose_side(const vk_npy_header *header, census seen, vk_opening *opening,
                            size_t *board_axes) {
    unsigned fixed = vk_fixed_size(opening->options);
    uint64_t width = header->axes ? header->shape[header->axes - 1] : 1;
    uint64_t height = header->axes > 1 ? header->shape[header->axes - 2] : 1;
    unsigned root = vk_side_of(width, fixed ? 1 : 4, VALIDOKU_MAX_SIZE);
    bool may_be_rows = width >= (fixed ? 2 : 4) && width <= VALIDOKU_MAX_SIZE && (!fixed || fixed == width) &&
                       (height == width || (header->axes == 2 && height % width == 0));
    bool may_be_lines = root && (!fixed || fixed == root);
    *board_axes = 1;
    if (may_be_lines && may_be_rows && height == width && seen.low_rows < seen.rows &&
        seen.low_rows * 2 >= seen.rows && header->axes == 2)
        return VK_REFUSE(
            opening->error,
            "the rows of this array may be %ux%u boards, some of them malformed, or those of one "
            "larger board; give --size %u or --size %u",
            root, root, root, root * root);
    if (may_be_lines &&
        (!may_be_rows || (header->axes == 2 && (height != width || seen.low_rows == seen.rows))))
        return root;
    *board_axes = 2;
    return may_be_rows ? (unsigned)width : 0;
}

static bool is_one_hot(const vk_npy_header *header, census seen, unsigned side) {
    bool is_cube = header->axes == 3 && header->shape[0] == header->shape[2];
    return seen.lowest == 0 && seen.highest == 1 &&
           (header->axes > 3 || is_cube || side == 27 || (!side && header->axes == 3));
}

static bool adopt_side(array *a, vk_opening *opening, unsigned side, double highest) {
    vk_symbols symbols = opening->options->alphabet.given ? VK_GIVEN : VK_NUMBERS;
    vk_lesson lesson = {.layout = {.size = (uint8_t)side, .symbols = (uint8_t)symbols},
                        .tally.highest = highest >= 0 && highest < 256 ? (unsigned)highest : 256,
                        .whole = 1};
    a->dialect = vk_adopt(opening, &lesson);
    for (unsigned byte = 0; a->dialect && byte < 256; byte++)
        a->byte_cells[byte] =
            (int16_t)vk_cell_of_number(a->dialect, a->header.type.kind == 'i' ? (int8_t)byte : (int)byte);
    return a->dialect != NULL;
}

static bool open_npy(vk_opening *opening) {
    const validoku_options *options = opening->options;
    array *a = vk_starts_with(opening->head, "\x93NUMPY") ? vk_arena_take(opening->memory, sizeof *a) : NULL;
    if (!a || !vk_read_npy_header(opening->head, &a->header, opening->error))
        return false;
    vk_npy_header *header = &a->header;
    uint64_t total = product(header->shape, header->axes);
    if (vk_needs_fields(options))
        return VK_MISUSE(opening->error, "a NumPy array has no fields");
    a->source = opening->source;
    header->fortran_order &= header->axes > 1 && total > 0;
    if (header->fortran_order && !vk_source_is_seekable(a->source)) {
        if (!vk_source_make_seekable(a->source))
            return false;
        opening->head = vk_stream_peek(a->source->top, opening->head.end);
    }
    census seen = take_census(a, opening, total);
    size_t board_axes;
    unsigned side = opening->error->kind ? 0 : choose_side(header, seen, opening, &board_axes);
    if (opening->error->kind)
        return false;
    if (!vk_fixed_size(options) && is_one_hot(header, seen, side))
        return VK_REFUSE(opening->error,
                         "this array of shape %s is one-hot; save the values, with 0 for a blank, "
                         "as (array.argmax(-1) + 1) * array.any(-1) gives them",
                         header->shape_text);
    size_t outer_axes = header->axes - vk_min(header->axes, board_axes);
    if (!side || outer_axes > 2 || (outer_axes == 2 && header->shape[1] > 64))
        return VK_REFUSE(opening->error,
                         "an array of shape %s holds no boards%s: they take (N, n*n) or (N, n, n), "
                         "for a side n up to 255",
                         header->shape_text, vk_fixed_size(options) ? " of that side" : "");
    if (seen.lowest >= 1 && seen.highest == side + 1 && !options->offset &&
        seen.highest_count * side * side > seen.count)
        return VK_REFUSE(opening->error,
                         "the numbers run up to %u and none is 0; if these are tokens, with 1 for a "
                         "blank, give --offset 1",
                         side + 1);
    a->boards = total / ((uint64_t)side * side);
    a->boards_in_record = outer_axes == 2 && total ? (uint32_t)header->shape[1] : 1;
    opening->state = a;
    opening->binary = true;
    return adopt_side(a, opening, side, seen.highest);
}

const vk_form vk_npy_form = {"npy", open_npy, parse_npy, NULL};
