/* Grading on every kernel, against its definition. */
#include "harness.h"

#include "kernels/kernels.h"

#include <stdlib.h>

enum { GRADES = VALIDOKU_GRADE_BAD_PUZZLE + 1 };

static validoku_status status_of(board_form form, const uint8_t *board) {
    uint8_t *verdicts = verdicts_of(form, board, 0, 1);
    validoku_status status = (validoku_status)verdicts[0];
    free(verdicts);
    return status;
}

static validoku_grade grade_by_definition(board_form form, const uint8_t *puzzle, const uint8_t *answer) {
    validoku_status status = status_of(form, answer);
    if (status_of(form, puzzle) != VALIDOKU_VALID)
        return VALIDOKU_GRADE_BAD_PUZZLE;
    if (status == VALIDOKU_MALFORMED)
        return VALIDOKU_GRADE_UNREADABLE;
    bool has_blank = false;
    for (size_t cell = 0; cell < cell_count_of(form); cell++) {
        int clue = value_of_byte(form, puzzle[cell]), value = value_of_byte(form, answer[cell]);
        if (clue && clue != value)
            return VALIDOKU_GRADE_CHANGED_CLUE;
        has_blank |= !value;
    }
    if (status == VALIDOKU_CONFLICT)
        return VALIDOKU_GRADE_CONFLICT;
    return has_blank ? VALIDOKU_GRADE_INCOMPLETE : VALIDOKU_GRADE_CORRECT;
}

/* A puzzle and its solution, with up to two cells of either overwritten. */
static void write_pair(uint64_t *seed, board_form form, uint8_t *puzzle, uint8_t *answer) {
    size_t cells = cell_count_of(form);
    random_solution(seed, form.shape, answer);
    for (size_t cell = 0; cell < cells; cell++)
        puzzle[cell] = random_below(seed, 3) ? 0 : answer[cell];
    for (unsigned left = random_below(seed, 3); left > 0; left--) {
        uint8_t *board = random_below(seed, 4) ? answer : puzzle;
        size_t cell = random_below(seed, cells);
        board[cell] = (uint8_t)(random_below(seed, 2) ? 1 + random_below(seed, form.shape.size) : 0);
    }
    spell(seed, form, puzzle);
    spell(seed, form, answer);
    if (random_below(seed, 6) == 0) {
        uint8_t *board = random_below(seed, 2) ? answer : puzzle;
        size_t cell = random_below(seed, cells);
        board[cell] = (uint8_t)random_below(seed, 256);
    }
}

static size_t grade(const validoku_rules *rules, board_form form, const uint8_t *puzzles,
                    size_t puzzle_stride, const uint8_t *answers, size_t answer_stride, size_t count,
                    uint8_t *grades) {
    if (!form.symbols)
        return validoku_grade_numbers(rules, puzzles, puzzle_stride, answers, answer_stride, count, grades);
    return validoku_grade_text(rules, (const char *)puzzles, puzzle_stride, (const char *)answers,
                               answer_stride, count, grades);
}

static void expect_grades(board_form form, const uint8_t *puzzles, size_t puzzle_stride,
                          const uint8_t *answers, size_t answer_stride, size_t count, size_t seen[GRADES]) {
    validoku_rules *rules = rules_of(form);
    uint8_t *expected = malloc(count), *grades = malloc(count);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        expected[i] =
            (uint8_t)grade_by_definition(form, puzzles + i * puzzle_stride, answers + i * answer_stride);
        wrong += expected[i] != VALIDOKU_GRADE_CORRECT;
        seen[expected[i]]++;
    }
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        memset(grades, GRADES, count);
        assert_int_equal(grade(rules, form, puzzles, puzzle_stride, answers, answer_stride, count, grades),
                         wrong);
        assert_memory_equal(grades, expected, count);
        assert_int_equal(grade(rules, form, puzzles, puzzle_stride, answers, answer_stride, 1, NULL),
                         expected[0] != VALIDOKU_GRADE_CORRECT);
        for (size_t i = 0; i < count && !form.symbols; i++) {
            const uint8_t *puzzle = puzzles + i * puzzle_stride, *answer = answers + i * answer_stride;
            if (expected[i] != VALIDOKU_GRADE_BAD_PUZZLE)
                assert_int_equal(vk_grade_checked(rules, puzzle, answer, status_of(form, answer)),
                                 expected[i]);
        }
    }
    free(expected);
    free(grades);
    validoku_rules_free(rules);
}

TEST(random_pairs_that_end_at_a_guard_page) {
    static const board_form forms[] = {
        {{9, 3}, NULL, NULL},        {{9, 3}, "123456789", ".0"}, {{9, 3}, "123456789", ".0 x"},
        {{9, 0}, "IHGFEDCBA", "-_"}, {{4, 2}, "1234", ".0"},      {{3, 0}, NULL, NULL},
        {{6, 2}, NULL, NULL},        {{8, 2}, NULL, NULL},        {{16, 4}, "0123456789ABCDEF", ".-"},
        {{25, 5}, NULL, NULL},       {{42, 6}, NULL, NULL}};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        size_t cells = cell_count_of(forms[i]), count = i < 2 ? 2100 : 100, seen[GRADES] = {0};
        guarded left = guarded_new(count * cells), right = guarded_new(count * (cells + 3));
        uint8_t *puzzles = left.end - count * cells, *answers = right.end - count * (cells + 3) + 3;
        for (size_t pair = 0; pair < count; pair++)
            write_pair(&seed, forms[i], puzzles + pair * cells, answers + pair * (cells + 3));
        expect_grades(forms[i], puzzles, cells, answers, cells + 3, count, seen);
        expect_grades(forms[i], puzzles, 0, answers, cells + 3, 70, seen);
        expect_grades(forms[i], puzzles, cells, answers, 0, 70, seen);
        for (size_t kind = 0; kind < GRADES; kind++)
            assert_true(seen[kind] > 0);
        guarded_free(left);
        guarded_free(right);
    }
}

#define SOLVED "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
#define EMPTY "................................................................................."

static void expect_grade(const validoku_rules *rules, const char *puzzle, const char *answer,
                         const char *name) {
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        uint8_t grades[70];
        validoku_grade_text(rules, puzzle, 0, answer, 0, sizeof grades, grades);
        for (size_t i = 0; i < sizeof grades; i++)
            assert_string_equal(validoku_grade_name((validoku_grade)grades[i]), name);
    }
}

TEST(each_cell_can_decide_the_grade) {
    for (size_t cell = 0; cell < 81; cell++) {
        char puzzle[] = EMPTY, answer[] = SOLVED;
        answer[cell] = '0';
        expect_grade(NULL, puzzle, answer, "incomplete");
        expect_grade(NULL, SOLVED, answer, "changed_clue");
        answer[cell] = 'A';
        expect_grade(NULL, puzzle, answer, "unreadable");
        puzzle[cell] = (char)(SOLVED[cell] + 0x10);
        expect_grade(NULL, puzzle, SOLVED, "bad_puzzle");
    }
}

TEST(units_that_sum_to_45_are_not_enough) {
    char answer[81];
    memset(answer, '5', sizeof answer);
    expect_grade(NULL, EMPTY, answer, "conflict");
}

TEST(a_valid_answer_that_replaced_every_clue) {
    char answer[] = SOLVED;
    for (size_t cell = 0; cell < 81; cell++)
        answer[cell] = (char)('1' + (answer[cell] - '0') % 9);
    assert_true(validoku_is_valid(answer));
    expect_grade(NULL, EXAMPLE, answer, "changed_clue");

    uint8_t clues[81], values[81];
    uint16_t changed[81];
    validoku_text_to_numbers(NULL, EXAMPLE, clues);
    validoku_text_to_numbers(NULL, answer, values);
    assert_int_equal(validoku_changed_clues(NULL, clues, values, NULL), 30);
    validoku_text_to_numbers(NULL, SOLVED, values);
    values[1] = values[2] = 0;
    values[80] = 1;
    assert_int_equal(validoku_changed_clues(NULL, clues, values, changed), 2);
    assert_memory_equal(changed, ((uint16_t[]){1, 80}), 2 * sizeof *changed);
}

TEST(every_solution_is_correct) {
    char puzzle[] = SOLVED, other[] = SOLVED;
    for (size_t cell = 0; cell < 81; cell++) {
        if (puzzle[cell] <= '2') {
            other[cell] = puzzle[cell] == '1' ? '2' : '1';
            puzzle[cell] = '.';
        }
    }
    expect_grade(NULL, puzzle, SOLVED, "correct");
    expect_grade(NULL, puzzle, other, "correct");
}

TEST(a_variant_binds_both_boards) {
    validoku_rules_spec spec = {.struct_size = sizeof spec, .size = 4, .flags = VALIDOKU_WITH_DIAGONALS};
    validoku_rules *rules = validoku_rules_new(&spec, NULL);
    expect_grade(rules, "1...............", "1234341243212143", "correct");
    expect_grade(rules, "1...............", "1234341221434321", "conflict");
    expect_grade(rules, "1..............1", "1234341221434321", "bad_puzzle");
    validoku_rules_free(rules);
}

TEST(conversion_finds_each_stray_byte_in_each_cell) {
    board_form form = {CLASSIC, "123456789", ".0"};
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        for (size_t i = 0; i < (size_t)81 * 256; i++) {
            uint8_t text[] = EXAMPLE, cells[81];
            text[i % 81] = (uint8_t)(i / 81);
            int value = value_of_byte(form, text[i % 81]);
            assert_int_equal(validoku_text_to_numbers(NULL, (const char *)text, cells),
                             value < 0 ? i % 81 : 81);
            assert_int_equal(cells[i % 81], value < 0 ? 0 : value);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pairs_that_end_at_a_guard_page),
        cmocka_unit_test(each_cell_can_decide_the_grade),
        cmocka_unit_test(units_that_sum_to_45_are_not_enough),
        cmocka_unit_test(a_valid_answer_that_replaced_every_clue),
        cmocka_unit_test(every_solution_is_correct),
        cmocka_unit_test(a_variant_binds_both_boards),
        cmocka_unit_test(conversion_finds_each_stray_byte_in_each_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
