/* The list of a board's conflicts, and the calls for games. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

static const board_shape shapes[] = {{9, 3}, {1, 0}, {2, 0},  {4, 2},  {6, 2},  {6, 3},
                                     {7, 0}, {9, 0}, {12, 3}, {16, 4}, {25, 5}, {66, 6}};

static void print_conflict(const validoku_conflict *conflict, void *stream) {
    (void)fprintf(stream, "%s %u has %u at", validoku_unit_name(conflict->unit), conflict->number,
                  conflict->value);
    for (unsigned i = 0; i < conflict->cell_count; i++)
        (void)fprintf(stream, " %u", conflict->cells[i]);
    (void)fputc('\n', stream);
}

static void expect_conflicts(const validoku_rules *rules, const uint8_t *cells, const char *expected) {
    char *text = NULL;
    size_t length = 0, lines = 0;
    FILE *stream = open_memstream(&text, &length);
    size_t found = validoku_conflicts(rules, cells, print_conflict, stream);
    assert_int_equal(fclose(stream), 0);
    assert_string_equal(text, expected);
    for (size_t i = 0; i < length; i++)
        lines += text[i] == '\n';
    assert_int_equal(found, lines);
    assert_int_equal(validoku_conflicts(rules, cells, NULL, NULL), lines);
    free(text);
}

static void print_unit(board_shape shape, const uint8_t *cells, validoku_unit kind, unsigned unit,
                       FILE *stream) {
    uint16_t members[VALIDOKU_MAX_SIZE], places[VALIDOKU_MAX_SIZE];
    unsigned count = 0;
    for (unsigned cell = 0; cell < shape.size * shape.size; cell++)
        if (unit_of(shape, kind, cell) == unit)
            members[count++] = (uint16_t)cell;
    for (unsigned value = 1; value <= shape.size; value++) {
        validoku_conflict conflict = {kind, unit + 1, value, 0, places};
        for (unsigned i = 0; i < count; i++)
            if (cells[members[i]] == value)
                places[conflict.cell_count++] = members[i];
        if (conflict.cell_count > 1)
            print_conflict(&conflict, stream);
    }
}

static void expect_conflicts_by_geometry(const validoku_rules *rules, board_shape shape,
                                         const uint8_t *cells) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    for (validoku_unit kind = VALIDOKU_ROW; kind <= VALIDOKU_BOX; kind++)
        for (unsigned unit = 0; unit < shape.size; unit++)
            print_unit(shape, cells, kind, unit, stream);
    assert_int_equal(fclose(stream), 0);
    expect_conflicts(rules, cells, text);
    free(text);
}

TEST(conflicts_of_the_example) {
    uint8_t cells[81];
    assert_int_equal(validoku_text_to_numbers(NULL, EXAMPLE, cells), 81);
    expect_conflicts(NULL, cells, "");
    cells[80] = 5;
    expect_conflicts(NULL, cells, "column 9 has 5 at 71 80\nbox 9 has 5 at 71 80\n");
    cells[2] = cells[3] = 3;
    cells[8] = 7;
    expect_conflicts(NULL, cells,
                     "row 1 has 3 at 1 2 3\nrow 1 has 7 at 4 8\ncolumn 9 has 5 at 71 80\n"
                     "box 1 has 3 at 1 2\nbox 9 has 5 at 71 80\n");
}

TEST(conflicts_of_random_boards) {
    uint64_t seed = 1;
    guarded memory = guarded_new((size_t)66 * 66);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        board_form form = {shapes[i], NULL, NULL};
        validoku_rules *rules = rules_of(form);
        size_t count = cell_count_of(form);
        uint8_t *cells = memory.end - count;
        for (size_t round = 0; round < 4 + 20000 / (count + 40); round++) {
            write_random_boards(&seed, form, cells, count, 1);
            expect_conflicts_by_geometry(rules, shapes[i], cells);
            /* Noise has many conflicts in a unit, and repeats of what is no value. */
            for (size_t cell = 0; cell < count; cell++)
                cells[cell] = (uint8_t)random_below(&seed, shapes[i].size + 3);
            expect_conflicts_by_geometry(rules, shapes[i], cells);
        }
        validoku_rules_free(rules);
    }
    guarded_free(memory);
}

TEST(one_byte_in_every_cell) {
    uint8_t cells[81];
    for (int byte = 0; byte < 256; byte++)
        expect_conflicts_by_geometry(NULL, CLASSIC, memset(cells, byte, sizeof cells));
}

static void expect_whole_unit(const validoku_conflict *conflict, void *last_cell) {
    assert_int_equal(conflict->value, 255);
    assert_int_equal(conflict->cell_count, 255);
    *(unsigned *)last_cell = conflict->cells[254];
}

TEST(the_largest_conflicts) {
    static uint8_t cells[255 * 255];
    validoku_rules *rules = rules_of((board_form){{255, 15}, NULL, NULL});
    unsigned last_cell = 0;
    memset(cells, 255, sizeof cells);
    assert_int_equal(validoku_conflicts(rules, cells, expect_whole_unit, &last_cell), 3 * 255);
    assert_int_equal(last_cell, sizeof cells - 1);
    validoku_rules_free(rules);
}

TEST(candidates_in_the_example) {
    uint8_t cells[81], values[9];
    validoku_text_to_numbers(NULL, EXAMPLE, cells);
    assert_int_equal(validoku_candidates(NULL, cells, 0, 2, values), 3);
    assert_memory_equal(values, "\1\2\4", 3);
    /* The cell's own 5 is ignored. */
    assert_int_equal(validoku_candidates(NULL, cells, 0, 0, values), 3);
    assert_memory_equal(values, "\1\2\5", 3);
    assert_true(validoku_can_place(NULL, cells, 8, 8, 9));
    assert_false(validoku_can_place(NULL, cells, 8, 8, 5));
}

TEST(arguments_out_of_range) {
    uint8_t cells[81] = {0}, values[9];
    assert_true(validoku_can_place(NULL, cells, 8, 8, 9));
    assert_false(validoku_can_place(NULL, cells, 9, 0, 1));
    assert_false(validoku_can_place(NULL, cells, 0, 9, 1));
    assert_false(validoku_can_place(NULL, cells, 0, 0, 0));
    assert_false(validoku_can_place(NULL, cells, 0, 0, 10));
    assert_false(validoku_can_place(NULL, cells, 0, 0, 257));
    assert_int_equal(validoku_candidates(NULL, cells, 9, 0, values), 0);
    assert_int_equal(validoku_candidates(NULL, cells, 0, (unsigned)-1, values), 0);
}

static void expect_candidates(const validoku_rules *rules, board_shape shape, const uint8_t *cells,
                              unsigned cell) {
    unsigned size = shape.size, row = cell / size, column = cell % size, count = 0;
    bool taken[256] = {false};
    uint8_t expected[VALIDOKU_MAX_SIZE], values[VALIDOKU_MAX_SIZE];
    for (unsigned other = 0; other < size * size; other++)
        taken[cells[other]] |= other != cell && share_a_unit(shape, cell, other);
    for (unsigned value = 1; value <= size; value++) {
        assert_int_equal(validoku_can_place(rules, cells, row, column, value), !taken[value]);
        if (!taken[value])
            expected[count++] = (uint8_t)value;
    }
    assert_int_equal(validoku_candidates(rules, cells, row, column, values), count);
    assert_memory_equal(values, expected, count);
}

TEST(candidates_on_random_boards) {
    static uint8_t cells[66 * 66];
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        board_form form = {shapes[i], NULL, NULL};
        validoku_rules *rules = rules_of(form);
        size_t count = cell_count_of(form);
        for (size_t round = 0; round < (count <= 81 ? 4 * count : 20); round++) {
            write_random_boards(&seed, form, cells, count, 1);
            expect_candidates(rules, shapes[i], cells,
                              count <= 81 ? (unsigned)round / 4 : random_below(&seed, count));
        }
        validoku_rules_free(rules);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conflicts_of_the_example),    cmocka_unit_test(conflicts_of_random_boards),
        cmocka_unit_test(one_byte_in_every_cell),      cmocka_unit_test(the_largest_conflicts),
        cmocka_unit_test(candidates_in_the_example),   cmocka_unit_test(arguments_out_of_range),
        cmocka_unit_test(candidates_on_random_boards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
