/* Every kernel on every side, with each shape of box and none. */
#include "harness.h"

#include <stdlib.h>

/* Checks random boards that end at a guard page. Returns how many are valid. */
static size_t check_random(uint64_t *seed, board_form form, size_t count) {
    size_t cells = cell_count_of(form);
    guarded memory = guarded_new(count * cells);
    uint8_t *boards = memory.end - count * cells;
    write_random_boards(seed, form, boards, cells, count);
    size_t valid = expect_kernels_agree(form, boards, count);
    guarded_free(memory);
    return valid;
}

/* Symbols from all over the range of a byte, none of which is the blank '.'. */
static const char *scattered_symbols(unsigned size, char symbols[256]) {
    for (unsigned i = 0; i < size; i++)
        symbols[i] = (char)(1 + ('.' - 1 + (i + 1) * 37) % 255);
    symbols[size] = '\0';
    return symbols;
}

/* This reaches past the last side that goes into lanes. */
TEST(each_shape_of_the_small_sides) {
    uint64_t seed = 1;
    size_t valid = 0, all = 0;
    for (unsigned size = 1; size <= 38; size++) {
        for (unsigned height = 0; height <= size; height++) {
            /* Boxes that are just rows or columns get their turn on the smallest sides. */
            if (height && (size % height || (size > 12 && (height == 1 || height == size))))
                continue;
            char symbols[256];
            board_form form = {{size, height}, NULL, NULL};
            if (random_below(&seed, 2))
                form = (board_form){form.shape, scattered_symbols(size, symbols), "."};
            size_t count = size <= 16 ? 75 : 22;
            valid += check_random(&seed, form, count);
            all += count;
        }
    }
    assert_in_range(valid, all / 8, all / 2);
}

static board_shape squarest(unsigned size) {
    board_shape shape = {size, 0};
    for (unsigned height = 2; height * height <= size; height++)
        if (size % height == 0)
            shape.box_height = height;
    return shape;
}

/* A sample, with the sides around each change of method or of the count of words in a mask. */
TEST(large_sides) {
    static const unsigned sizes[] = {42,  48,  49,  50,  63,  64,  65,  81, 100,
                                     127, 128, 129, 191, 192, 225, 254, 255};
    uint64_t seed = 2;
    size_t valid = 0, all = 0;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char symbols[256];
        board_form form = {squarest(sizes[i]), NULL, NULL};
        if (sizes[i] % 2 == 0)
            form = (board_form){form.shape, scattered_symbols(sizes[i], symbols), "."};
        size_t count = sizes[i] <= 65 ? 17 : 4;
        valid += check_random(&seed, form, count);
        all += count;
    }
    assert_in_range(valid, all / 8, all / 2);
}

/* No two values may share a bit, and none may lack one. */
TEST(each_value_is_told_from_every_other) {
    static const unsigned sizes[] = {8, 16, 17, 25, 36, 49, 64, 65};
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        board_form form = {squarest(sizes[i]), NULL, NULL};
        size_t size = sizes[i], cells = size * size;
        uint8_t *boards = calloc(size + 1, cells);
        random_solution(&seed, form.shape, boards);
        for (size_t value = 1; value <= size; value++)
            boards[value * cells + size - 1] = boards[value * cells + cells - 1] = (uint8_t)value;
        assert_int_equal(expect_kernels_agree(form, boards, size + 1), 1);
        free(boards);
    }
}

TEST(every_side_repeats_its_greatest_value_in_its_last_cell) {
    static uint8_t cells[VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE];
    for (unsigned size = 2; size <= VALIDOKU_MAX_SIZE; size++) {
        validoku_rules *rules = rules_of((board_form){squarest(size), NULL, NULL});
        size_t last = (size_t)size * size - 1;
        /* To keep this quick, the three kernels that every processor runs take turns. */
        assert_true(use_kernel_at(size % 3));
        cells[last] = (uint8_t)size;
        assert_int_equal(validoku_check_numbers(rules, cells, 0, 1, NULL), 0);
        cells[size - 1] = (uint8_t)size;
        assert_int_equal(validoku_check_numbers(rules, cells, 0, 1, NULL), 1);
        cells[last] = cells[size - 1] = 0;
        validoku_rules_free(rules);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_of_the_small_sides),
        cmocka_unit_test(large_sides),
        cmocka_unit_test(each_value_is_told_from_every_other),
        cmocka_unit_test(every_side_repeats_its_greatest_value_in_its_last_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
