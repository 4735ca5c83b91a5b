/* Variants on every kernel, against definitions by row and column that use no table of units. */
#include "harness.h"

#include <stdlib.h>

enum { KINDS = VALIDOKU_REGION + 1, MOST_CELLS = 64 * 64, MOST_UNITS = 64 };

typedef struct variant {
    board_shape shape;
    unsigned flags;
    bool is_jigsaw;
    uint8_t labels[MOST_CELLS];
    uint64_t units[KINDS][MOST_CELLS]; /* a bit for each unit of that kind that has the cell */
    validoku_rules *rules;
} variant;

static uint64_t window_of(unsigned size, unsigned row, unsigned column) {
    unsigned k = 1;
    while (k * k < size)
        k++;
    if (row % (k + 1) == 0 || column % (k + 1) == 0)
        return 0;
    return UINT64_C(1) << (row / (k + 1) * (k - 1) + column / (k + 1));
}

static void define_units(variant *v) {
    unsigned size = v->shape.size, height = v->shape.box_height, numbers[256] = {0}, regions = 0;
    for (unsigned cell = 0; size && cell < size * size; cell++) {
        unsigned row = cell / size, column = cell % size;
        for (validoku_unit kind = VALIDOKU_ROW; kind <= (height ? VALIDOKU_BOX : VALIDOKU_COLUMN); kind++)
            v->units[kind][cell] = UINT64_C(1) << unit_of(v->shape, kind, cell);
        if (v->flags & VALIDOKU_WITH_DIAGONALS)
            v->units[VALIDOKU_DIAGONAL][cell] =
                (row == column ? 1U : 0) | (row + column == size - 1 ? 2U : 0);
        if (v->flags & VALIDOKU_WITH_WINDOWS)
            v->units[VALIDOKU_WINDOW][cell] = window_of(size, row, column);
        if (v->flags & VALIDOKU_WITH_GROUPS && height)
            v->units[VALIDOKU_GROUP][cell] = UINT64_C(1)
                                             << (row % height * (size / height) + column % (size / height));
        if (!v->is_jigsaw)
            continue;
        if (!numbers[v->labels[cell]])
            numbers[v->labels[cell]] = ++regions;
        v->units[VALIDOKU_REGION][cell] = UINT64_C(1) << (numbers[v->labels[cell]] - 1);
    }
}

static variant *new_variant(uint64_t *seed, board_shape shape, unsigned flags, bool is_jigsaw) {
    variant *v = calloc(1, sizeof *v);
    v->shape = shape;
    v->flags = flags;
    v->is_jigsaw = is_jigsaw;
    for (unsigned cell = 0; cell < shape.size * shape.size; cell++) {
        unsigned other = random_below(seed, cell + 1);
        v->labels[cell] = v->labels[other];
        v->labels[other] = (uint8_t)(cell / shape.size * 37);
    }
    define_units(v);
    validoku_rules_spec spec = {.struct_size = sizeof spec,
                                .size = shape.size,
                                .flags = flags | (shape.box_height || is_jigsaw ? 0 : VALIDOKU_NO_BOXES),
                                .box_height = shape.box_height,
                                .regions = is_jigsaw ? v->labels : NULL};
    v->rules = validoku_rules_new(&spec, NULL);
    assert_non_null(v->rules);
    return v;
}

static bool are_peers(const variant *v, size_t cell, size_t other) {
    for (size_t kind = 0; kind < KINDS; kind++)
        if (v->units[kind][cell] & v->units[kind][other])
            return cell != other;
    return false;
}

static bool fits(const variant *v, const uint8_t *cells, size_t cell, unsigned value) {
    for (size_t other = 0; other < (size_t)v->shape.size * v->shape.size; other++)
        if (cells[other] == value && are_peers(v, cell, other))
            return false;
    return true;
}

/* A valid board, and then for most one more value anywhere, so that no other conflict covers for a missed
 * one. */
static validoku_status write_board(uint64_t *seed, const variant *v, uint8_t *cells) {
    size_t size = v->shape.size, count = size * size;
    memset(cells, 0, count);
    for (size_t left = random_below(seed, size <= 16 ? 2 * count : 4 * size); left > 0; left--) {
        size_t cell = random_below(seed, count);
        unsigned value = 1 + random_below(seed, size);
        if (fits(v, cells, cell, value))
            cells[cell] = (uint8_t)value;
    }
    size_t cell = random_below(seed, count);
    cells[cell] = (uint8_t)random_below(seed, size + 2);
    if (cells[cell] > size)
        return VALIDOKU_MALFORMED;
    return !cells[cell] || fits(v, cells, cell, cells[cell]) ? VALIDOKU_VALID : VALIDOKU_CONFLICT;
}

static void expect_verdicts(const variant *v, const uint8_t *boards, size_t count, const uint8_t *verdicts) {
    board_form form = {v->shape, NULL, NULL};
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        expect_batch(v->rules, form, boards, cell_count_of(form), count, verdicts);
        expect_batch(v->rules, form, boards, cell_count_of(form), 9, verdicts);
    }
}

static void random_boards_agree(uint64_t *seed, const variant *v) {
    size_t cells = (size_t)v->shape.size * v->shape.size, count = cells <= 256 ? 75 : 17;
    uint8_t *boards = malloc(count * cells), verdicts[75];
    for (size_t i = 0; i < count; i++) {
        uint8_t *board = boards + i * cells;
        verdicts[i] = (uint8_t)write_board(seed, v, board);
        unsigned size = v->shape.size, cell = random_below(seed, cells), value = 1 + random_below(seed, size);
        assert_int_equal(validoku_can_place(v->rules, board, cell / size, cell % size, value),
                         fits(v, board, cell, value));
    }
    expect_verdicts(v, boards, count, verdicts);
    free(boards);
}

/* One cell against every other: two equal values conflict just where they share a unit. */
static void pairs_agree(uint64_t *seed, const variant *v) {
    size_t cells = (size_t)v->shape.size * v->shape.size;
    if (cells < 9 || cells > 256)
        return;
    uint8_t *boards = calloc(cells, cells), verdicts[256];
    size_t cell = (size_t)random_below(seed, v->shape.size) * (v->shape.size + 1);
    for (size_t other = 0; other < cells; other++) {
        boards[other * cells + cell] = boards[other * cells + other] =
            (uint8_t)(1 + random_below(seed, v->shape.size));
        verdicts[other] = are_peers(v, cell, other) ? VALIDOKU_CONFLICT : VALIDOKU_VALID;
    }
    expect_verdicts(v, boards, cells, verdicts);
    free(boards);
}

typedef struct listing {
    const variant *v;
    size_t last, cells;
} listing;

static void expect_unit(const validoku_conflict *conflict, void *context) {
    listing *list = context;
    size_t place = (size_t)conflict->unit * MOST_UNITS + conflict->number;
    assert_true(place > list->last);
    list->last = place;
    list->cells += conflict->cell_count;
    for (unsigned i = 0; i < conflict->cell_count; i++) {
        assert_true(list->v->units[conflict->unit][conflict->cells[i]] >> (conflict->number - 1) & 1);
        assert_true(i == 0 || conflict->cells[i - 1] < conflict->cells[i]);
    }
}

/* A board of nothing but ones lists every unit in full. */
static void units_agree(const variant *v) {
    static uint8_t ones[MOST_CELLS];
    memset(ones, 1, sizeof ones);
    listing list = {v, 0, 0};
    validoku_conflicts(v->rules, ones, expect_unit, &list);
    size_t expected = 0, cells = (size_t)v->shape.size * v->shape.size;
    for (size_t cell = 0; cell < cells; cell++) {
        for (size_t kind = 0; kind < KINDS; kind++)
            expected += (size_t)__builtin_popcountll(v->units[kind][cell]);
        unsigned region = validoku_rules_region(v->rules, cell);
        assert_int_equal(region ? UINT64_C(1) << (region - 1) : 0,
                         v->units[VALIDOKU_BOX][cell] | v->units[VALIDOKU_REGION][cell]);
    }
    assert_int_equal(list.cells, expected);
    assert_int_equal(validoku_rules_region(v->rules, cells), 0);
}

TEST(each_mix_of_variants_on_several_sides) {
    static const board_shape shapes[] = {{2, 0}, {4, 2},  {4, 0},  {5, 0},  {6, 2},  {6, 3},  {6, 0}, {9, 3},
                                         {9, 0}, {12, 3}, {16, 4}, {16, 0}, {25, 5}, {49, 7}, {64, 0}};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        unsigned size = shapes[i].size;
        bool is_square = size == 4 || size == 9 || size >= 16;
        for (unsigned mix = 0; mix < 16; mix++) {
            bool is_jigsaw = mix & 1, has_boxes = shapes[i].box_height;
            if ((mix & VALIDOKU_WITH_WINDOWS && !is_square) ||
                (has_boxes ? is_jigsaw : mix & VALIDOKU_WITH_GROUPS) ||
                (size > 25 && mix != (has_boxes ? 14 : 7)))
                continue;
            variant *v = new_variant(&seed, shapes[i], mix & ~1U, is_jigsaw);
            units_agree(v);
            random_boards_agree(&seed, v);
            pairs_agree(&seed, v);
            validoku_rules_free(v->rules);
            free(v);
        }
    }
}

static void expect_refusal(validoku_rules_spec spec, const char *words) {
    validoku_error error;
    spec.struct_size = sizeof spec;
    assert_null(validoku_rules_new(&spec, &error));
    assert_int_equal(error.kind, VALIDOKU_ERROR_USAGE);
    if (!strstr(error.message, words))
        fail_msg("'%s' lacks '%s'", error.message, words);
}

#define REFUSED(words, ...) expect_refusal((validoku_rules_spec){__VA_ARGS__}, words)
#define LABELS(text) ((const uint8_t *)(text))

TEST(variants_that_cannot_be) {
    REFUSED("not 6", .size = 6, .flags = VALIDOKU_WITH_WINDOWS);
    REFUSED("not 1", .size = 1, .flags = VALIDOKU_WITH_WINDOWS);
    REFUSED("need boxes", .size = 7, .flags = VALIDOKU_WITH_GROUPS);
    REFUSED("need boxes", .size = 9, .flags = VALIDOKU_WITH_GROUPS | VALIDOKU_NO_BOXES);
    REFUSED("box shape", .size = 4, .box_width = 2, .regions = LABELS("aaababbbcccdcddd"));
    REFUSED("region 3 of 4, which starts at r3c1, has 5 cells", .size = 4,
            .regions = LABELS("aaababbbcccdccdd"));
    REFUSED("region 4 of 5, which starts at r3c4, has 3 cells", .size = 4,
            .regions = LABELS("aaababbbcccdcdde"));
    REFUSED("region 1 of 1", .size = 2, .regions = LABELS("aaaa"));
}

TEST(names_of_the_units) {
    assert_string_equal(validoku_unit_name(VALIDOKU_DIAGONAL), "diagonal");
    assert_string_equal(validoku_unit_name(VALIDOKU_WINDOW), "window");
    assert_string_equal(validoku_unit_name(VALIDOKU_GROUP), "group");
    assert_string_equal(validoku_unit_name(VALIDOKU_REGION), "region");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mix_of_variants_on_several_sides),
        cmocka_unit_test(variants_that_cannot_be),
        cmocka_unit_test(names_of_the_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
