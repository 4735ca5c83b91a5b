/* Every kernel on each pair of cells, each byte in each cell, and random boards. */
#include "harness.h"

#include <stdlib.h>

#define DIGITS "123456789"

static const board_form numbers = {{9, 3}, NULL, NULL};

/* The vector kernels have one path for bytes that differ in their low nibbles, and one for all others. */
static const board_form classic_forms[] = {
    {{9, 3}, NULL, NULL},       {{9, 3}, DIGITS, ".0"},
    {{9, 3}, DIGITS, ".0_*-"},  {{9, 3}, "IHGFEDCBA", "."},
    {{9, 3}, "012345678", "?"}, {{9, 3}, DIGITS, ".0 x"},
    {{9, 3}, DIGITS, ".\xAC"},  {{9, 3}, "\x01\x11!1AQaq\xFF", "\x80\x7F"},
};

static const board_form other_forms[] = {
    {{4, 2}, "1234", ".0"}, {{5, 0}, NULL, NULL}, {{6, 2}, "abcdef", "-"}, {{6, 3}, NULL, NULL}};

/* Two equal values on an empty board, in every two cells. Returns how many of those boards are valid. */
static size_t check_pairs(board_form form, uint8_t value) {
    size_t cells = cell_count_of(form), count = 0;
    uint8_t *boards = calloc(cells * cells, cells);
    uint64_t seed = value;
    for (size_t first = 0; first < cells; first++) {
        for (size_t second = 0; second < first; second++) {
            uint8_t *board = boards + count++ * cells;
            board[first] = board[second] = value;
            spell(&seed, form, board);
        }
    }
    size_t valid = expect_kernels_agree(form, boards, count);
    free(boards);
    return valid;
}

TEST(each_pair_of_classic_cells) {
    /* Each of the 81 cells shares no unit with 60 others. */
    for (uint8_t value = 1; value <= 9; value++) {
        assert_int_equal(check_pairs(numbers, value), 81 * 60 / 2);
        assert_int_equal(check_pairs(classic_forms[1 + value % 7], value), 81 * 60 / 2);
    }
    for (size_t i = 1; i < COUNT_OF(classic_forms); i++)
        assert_int_equal(check_pairs(classic_forms[i], 9), 81 * 60 / 2);
}

TEST(each_pair_of_cells_on_other_shapes) {
    static const size_t unrelated[COUNT_OF(other_forms)] = {8, 16, 23, 23};
    for (size_t i = 0; i < COUNT_OF(other_forms); i++)
        for (uint8_t value = 1; value <= other_forms[i].shape.size; value++)
            assert_int_equal(check_pairs(other_forms[i], value),
                             cell_count_of(other_forms[i]) * unrelated[i] / 2);
    assert_int_equal(check_pairs((board_form){{9, 0}, DIGITS, ".0"}, 9), 81 * 64 / 2);
}

/* On a full board a cell may only keep its value or be blank, and on an empty one it may take any. */
static void check_bytes(board_form form, bool full) {
    size_t cells = cell_count_of(form), blanks = form.blanks ? strlen(form.blanks) : 1;
    uint8_t board[81] = {0}, *boards = malloc(cells * 256 * cells);
    uint64_t seed = 1;
    if (full)
        random_solution(&seed, form.shape, board);
    spell(&seed, form, board);
    for (size_t i = 0; i < cells * 256; i++) {
        memcpy(boards + i * cells, board, cells);
        boards[i * cells + i / 256] = (uint8_t)i;
    }
    assert_int_equal(expect_kernels_agree(form, boards, cells * 256),
                     cells * (blanks + (full ? 1 : form.shape.size)));
    free(boards);
}

TEST(each_byte_in_each_cell) {
    for (size_t i = 0; i < COUNT_OF(classic_forms); i++)
        check_bytes(classic_forms[i], i % 2 == 0);
    check_bytes(classic_forms[0], false);
    check_bytes(classic_forms[1], true);
    for (size_t i = 0; i < COUNT_OF(other_forms); i++)
        check_bytes(other_forms[i], true);
}

/* Counters must not overflow, nor two strays cancel out. */
TEST(one_byte_in_every_cell) {
    uint8_t boards[256][81];
    for (size_t byte = 0; byte < 256; byte++)
        memset(boards[byte], (int)byte, 81);
    for (size_t i = 0; i < COUNT_OF(classic_forms); i++) {
        const char *blanks = classic_forms[i].blanks;
        assert_int_equal(expect_kernels_agree(classic_forms[i], (uint8_t *)boards, 256),
                         blanks ? strlen(blanks) : 1);
    }
}

TEST(random_classic_boards) {
    enum { COUNT = 3000 };
    static uint8_t boards[COUNT * 81];
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(classic_forms); i++) {
        write_random_boards(&seed, classic_forms[i], boards, 81, COUNT);
        assert_in_range(expect_kernels_agree(classic_forms[i], boards, COUNT), COUNT / 8, COUNT / 2);
    }
}

TEST(random_alphabets) {
    enum { COUNT = 80 };
    uint8_t boards[COUNT * 81];
    uint64_t seed = 3;
    for (unsigned round = 0; round < 120; round++) {
        /* Nine symbols and up to seven blanks; every other round, ASCII ones of different low nibbles. */
        char bytes[17] = "", symbols[10] = "";
        unsigned taken[256] = {0}, range = round % 2 ? 127 : 255, modulus = round % 2 ? 16 : 256;
        for (unsigned count = 0, wanted = 10 + round % 7; count < wanted;) {
            unsigned byte = 1 + random_below(&seed, range);
            if (!taken[byte % modulus]++)
                bytes[count++] = (char)byte;
        }
        board_form form = {CLASSIC, memcpy(symbols, bytes, 9), bytes + 9};
        write_random_boards(&seed, form, boards, 81, COUNT);
        assert_in_range(expect_kernels_agree(form, boards, COUNT), 1, COUNT - 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pair_of_classic_cells), cmocka_unit_test(each_pair_of_cells_on_other_shapes),
        cmocka_unit_test(each_byte_in_each_cell),     cmocka_unit_test(one_byte_in_every_cell),
        cmocka_unit_test(random_classic_boards),      cmocka_unit_test(random_alphabets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
