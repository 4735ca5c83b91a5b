#include "read/forms/numbers.h"

#include "read/find/make.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double from_half(uint64_t bits) {
    unsigned exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude = exponent == 31 ? (fraction ? (double)NAN : (double)INFINITY)
                       : exponent     ? (1024 + fraction) * (double)(1U << exponent) / (1 << 25)
                                      : fraction / (double)(1 << 24);
    return bits >> 15 ? -magnitude : magnitude;
}

static inline uint64_t load_bits(const uint8_t *bytes, size_t count, bool big_endian) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= (uint64_t)bytes[i] << 8 * (big_endian ? count - 1 - i : i);
    return bits;
}

double vk_load_number(const uint8_t *bytes, vk_number_type type) {
    /* With a constant count and order, this is one load. */
    uint64_t bits = type.big_endian   ? load_bits(bytes, type.bytes, true)
                    : type.bytes == 8 ? load_bits(bytes, 8, false)
                    : type.bytes == 4 ? load_bits(bytes, 4, false)
                                      : load_bits(bytes, type.bytes, false);
    uint64_t sign = UINT64_C(1) << ((8U * type.bytes - 1) % 64);
    if (type.kind != 'f')
        return type.kind == 'i' && bits & sign ? -(double)(2 * sign - bits) : (double)bits;
    if (type.bytes == 2)
        return from_half(bits);
    uint32_t narrow_bits = (uint32_t)bits;
    float narrow;
    double wide;
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return type.bytes == 4 ? narrow : wide;
}

/* ---- Many numbers at a time ---- */

typedef bool narrower(const uint8_t *restrict numbers, size_t count, int lowest, uint8_t *restrict bytes);

#define OF_INTEGERS(name, type, wide_type)                                                                   \
    static bool name(const uint8_t *restrict numbers, size_t count, int lowest, uint8_t *restrict bytes) {   \
        wide_type all = 0;                                                                                   \
        for (size_t i = 0; i < count; i++) {                                                                 \
            type number;                                                                                     \
            memcpy(&number, numbers + i * sizeof number, sizeof number);                                     \
            wide_type above = (wide_type)number - (wide_type)lowest;                                         \
            all |= above;                                                                                    \
            bytes[i] = (uint8_t)above;                                                                       \
        }                                                                                                    \
        return all <= UINT8_MAX;                                                                             \
    }

#define OF_FLOATS(name, type)                                                                                \
    static bool name(const uint8_t *restrict numbers, size_t count, int lowest, uint8_t *restrict bytes) {   \
        type least = (type)lowest, most = least + UINT8_MAX;                                                 \
        int strays = 0;                                                                                      \
        for (size_t i = 0; i < count; i++) {                                                                 \
            type number;                                                                                     \
            memcpy(&number, numbers + i * sizeof number, sizeof number);                                     \
            int whole = (int)(number >= least && number <= most ? number : least);                           \
            strays |= (type)whole != number;                                                                 \
            bytes[i] = (uint8_t)(whole - lowest);                                                            \
        }                                                                                                    \
        return !strays;                                                                                      \
    }

/* NOLINTBEGIN(bugprone-signed-char-misuse): it is a number */
OF_INTEGERS(from_int8, int8_t, uint32_t)
/* NOLINTEND(bugprone-signed-char-misuse) */
OF_INTEGERS(from_int16, int16_t, uint32_t)
OF_INTEGERS(from_int32, int32_t, uint32_t)
OF_INTEGERS(from_int64, int64_t, uint64_t)
OF_INTEGERS(from_uint8, uint8_t, uint32_t)
OF_INTEGERS(from_uint16, uint16_t, uint32_t)
OF_INTEGERS(from_uint32, uint32_t, uint64_t)
OF_FLOATS(from_float, float)
OF_FLOATS(from_double, double)

bool vk_narrow_numbers(const uint8_t *numbers, vk_number_type type, size_t count, int lowest,
                       uint8_t *bytes) {
    static narrower *const by_kind_and_width[][9] = {
        {[1] = from_int8, [2] = from_int16, [4] = from_int32, [8] = from_int64},
        {[1] = from_uint8, [2] = from_uint16, [4] = from_uint32},
        {[4] = from_float, [8] = from_double},
    };
    narrower *narrow = by_kind_and_width[type.kind == 'i' ? 0 : type.kind == 'f' ? 2 : 1][type.bytes];
    return narrow && type.big_endian == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) &&
           narrow(numbers, count, lowest, bytes);
}

/* ---- Boards ---- */

/* Floats have no template. Returns NULL, and adds nothing, unless each number is a digit and a cell. */
static vk_board *make_of_digits(vk_store *store, const vk_dialect *dialect, uint32_t at, const uint8_t *bytes,
                                vk_number_type type) {
    uint8_t digits[81];
    uint32_t area = vk_area(dialect);
    if (area > sizeof digits || !vk_narrow_numbers(bytes, type, area, 0, digits))
        return NULL;
    for (uint32_t i = 0; i < area; i++) {
        if (digits[i] > 9 || dialect->cells['0' + digits[i]] < 0)
            return NULL;
        digits[i] = (uint8_t)dialect->cells['0' + digits[i]];
    }
    vk_board *board = vk_add_board(store, dialect, at);
    if (board && board->dialect) {
        memcpy(store->cells.items + board->cells, digits, area);
        for (uint32_t i = 0, *places = store->places.items + board->places; i < area; i++)
            places[i] = i * type.bytes;
    }
    return board;
}

vk_board *vk_make_of_numbers(vk_section *section, const vk_dialect *dialect, uint32_t at,
                             const uint8_t *bytes, vk_number_type type, const uint8_t *blanks) {
    vk_board *board = blanks || dialect->options->without_templates
                          ? NULL
                          : make_of_digits(&section->store, dialect, at, bytes, type);
    if (board)
        return board;
    uint32_t area = vk_area(dialect);
    double *numbers = vk_allocate(area * (sizeof *numbers + sizeof(vk_cell)));
    if (!numbers)
        return NULL;
    vk_cell *cells = (vk_cell *)(numbers + area);
    for (uint32_t i = 0; i < area; i++) {
        numbers[i] = vk_load_number(bytes + (size_t)i * type.bytes, type);
        cells[i] = (vk_cell){at + i * type.bytes,
                             .symbol = blanks && blanks[i] ? VK_EMPTY_SYMBOL : vk_symbol_of_real(numbers[i])};
    }
    board = vk_make_board(section, dialect, &(vk_candidate){.cells = cells, area, .numbers = numbers});
    free(numbers);
    return board;
}

/* ---- Detection ---- */

void vk_count_number(vk_number_counts *seen, double number) {
    if (!seen->count++ || isnan(seen->highest))
        seen->lowest = seen->highest = number;
    seen->highest_count = number > seen->highest ? 1 : seen->highest_count + (number == seen->highest);
    seen->lowest = number < seen->lowest ? number : seen->lowest;
    seen->highest = number > seen->highest ? number : seen->highest;
    seen->zeros += number == 0;
}

vk_layout vk_layout_of_numbers(const vk_options *options, unsigned side) {
    vk_symbols symbols = options->alphabet.given ? VK_GIVEN : side > 9 ? VK_NUMBERS : VK_DIGITS;
    return (vk_layout){.size = (uint8_t)side, .symbols = (uint8_t)symbols};
}

bool vk_detect_numbers(vk_detector *detector, unsigned side, vk_number_counts seen, bool is_answer,
                       vk_detection *detection) {
    size_t area = (size_t)side * side, boards = vk_max((seen.count + area - 1) / area, 1);
    vk_evidence evidence = {.highest = seen.highest >= 0 && seen.highest < 256 ? (unsigned)seen.highest : 256,
                            .most_zeros = (unsigned)((seen.zeros + boards - 1) / boards),
                            .has_zero_beside_null =
                                seen.zeros && (seen.has_null || seen.lowest == -1) && seen.highest < side,
                            .has_placed_values = true};
    *detection = (vk_detection){vk_layout_of_numbers(detector->options, side),
                                {.score = boards * area, .evidence = evidence},
                                .samples = boards,
                                .whole = boards};
    /* Among answers, one number too high is a mask token. */
    const vk_options *options = detector->options;
    bool is_told = options->has_offset || options->is_alone || (is_answer && options->has_answer_offset);
    return seen.lowest < 1 + is_answer || seen.highest != side + 1 || is_told ||
           seen.highest_count * area <= seen.count ||
           VK_REFUSE(detector->error,
                     VK_TWO_READINGS "the numbers run up to %u and none is 0; if these are tokens, with 1 "
                                     "for a blank, give " VK_OPTION("%s 1"),
                     side + 1, is_answer ? "answer-offset" : "offset");
}

/* An axis of n + 1 classes has the blank as class 0. With n, a blank has no class. */
bool vk_refuse_one_hot(vk_detector *detector, const uint64_t *shape, size_t axes, const char *shape_text) {
    uint64_t last = axes ? shape[axes - 1] : 0, second = axes > 1 ? shape[axes - 2] : 0;
    const char *recipe = "(array.argmax(-1) + 1) * array.any(-1)";
    if (last == 729)
        recipe = "(array.reshape(-1, 81, 9).argmax(-1) + 1) * array.reshape(-1, 81, 9).any(-1)";
    else if (last == 810)
        recipe = "array.reshape(-1, 81, 10).argmax(-1)";
    else if (second == last - 1 || second == (last - 1) * (last - 1))
        recipe = "array.argmax(-1)";
    else if (last == (second - 1) * (second - 1))
        recipe = "array.argmax(-2)";
    else if (last == second * second)
        recipe = "(array.argmax(-2) + 1) * array.any(-2)";
    else if (axes > 2 && second == last && shape[axes - 3] == last + 1)
        recipe = "array.argmax(-3)";
    return VK_REFUSE(detector->error,
                     "this array of shape %s is one-hot; give the values, with 0 for a blank, as %s does",
                     shape_text, recipe);
}

bool vk_refuse_shape(vk_detector *detector, const char *shape_text) {
    return VK_REFUSE(detector->error,
                     "an array of shape %s holds no boards%s: they take (N, n*n) or (N, n, n), for a side n "
                     "up to 255; of a model's scores, give the argmax",
                     shape_text, vk_fixed_size(detector->options) ? " of that side" : "");
}
