/* Every kernel on each batch length, stride and alignment, with a guard page at each end. */
#include "harness.h"

#include <stdlib.h>

/* One for each path: by nibbles, as text and as numbers; the smallest side in lanes; and a ragged one. */
static const board_form forms[] = {
    {{9, 3}, "123456789", ".0"}, {{9, 3}, NULL, NULL}, {{4, 2}, "1234", "."}, {{6, 2}, NULL, NULL}};

typedef struct bank {
    board_form form;
    size_t stride;
    validoku_rules *rules;
    uint8_t *boards, *verdicts;
    guarded memory;
} bank;

static bank bank_new(board_form form, size_t stride, size_t count) {
    uint64_t seed = stride;
    uint8_t *boards = malloc(count * stride);
    /* What lies between boards must not count, whether or not it looks like a value. */
    for (size_t i = 0; i < count * stride; i++)
        boards[i] = (uint8_t) "\n\x01\x09"
                              "19\xFF"[random_below(&seed, 6)];
    write_random_boards(&seed, form, boards, stride, count);
    return (bank){form,
                  stride,
                  rules_of(form),
                  boards,
                  verdicts_of(form, boards, stride, count),
                  guarded_new(count * stride + 64)};
}

static void bank_free(bank *boards) {
    validoku_rules_free(boards->rules);
    free(boards->boards);
    free(boards->verdicts);
    guarded_free(boards->memory);
}

/* Checks the first `count` boards, `gap` bytes from one guard page and then from the other. */
static void check_at_both_ends(const bank *boards, size_t count, size_t gap) {
    size_t length = count ? (count - 1) * boards->stride + cell_count_of(boards->form) : 0;
    uint8_t *places[] = {boards->memory.start + gap, boards->memory.end - gap - length};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        memcpy(places[i], boards->boards, length);
        for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
            expect_batch(boards->rules, boards->form, places[i], boards->stride, count, boards->verdicts);
        }
    }
}

TEST(each_length) {
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        bank boards = bank_new(forms[i], cell_count_of(forms[i]) + i % 2, 1000);
        for (size_t count = 0; count <= 140; count++)
            check_at_both_ends(&boards, count, 0);
        check_at_both_ends(&boards, 1000, 0);
        bank_free(&boards);
    }
}

TEST(each_stride) {
    static const size_t long_gaps[] = {119, 175, 4015, 70000};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        for (size_t gap = 0; gap < 84 + COUNT_OF(long_gaps); gap++) {
            bank boards =
                bank_new(forms[i], cell_count_of(forms[i]) + (gap < 84 ? gap : long_gaps[gap - 84]), 75);
            check_at_both_ends(&boards, gap % 2 ? 75 : 29, 0);
            bank_free(&boards);
        }
    }
}

TEST(each_alignment) {
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        bank boards = bank_new(forms[i], cell_count_of(forms[i]) + 1, 65);
        for (size_t gap = 0; gap < 64; gap++)
            check_at_both_ends(&boards, 65, gap);
        bank_free(&boards);
    }
}

TEST(boards_may_overlap) {
    uint8_t cells[81 + 99 * 9] = {[500] = 7, [518] = 7, [900] = 10};
    for (size_t stride = 0; stride <= 9; stride++) {
        uint8_t *verdicts = verdicts_of(forms[1], cells, stride, 100);
        for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
            expect_batch(NULL, forms[1], cells, stride, 100, verdicts);
        }
        free(verdicts);
    }
}

/* Groups of boards overlap, which must neither hide a failure nor count it twice. */
TEST(one_failure_counts_once_wherever_it_stands) {
    static const size_t counts[] = {1, 15, 16, 17, 18, 19, 31, 33, 47, 63, 64, 65, 73, 127};
    static uint8_t boards[127][16];
    validoku_rules *rules = rules_of(forms[2]);
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            for (size_t bad = 0; bad < counts[i]; bad++) {
                boards[bad][0] = boards[bad][1] = 4;
                assert_int_equal(validoku_check_numbers(rules, (uint8_t *)boards, 16, counts[i], NULL), 1);
                boards[bad][0] = boards[bad][1] = 0;
            }
        }
    }
    validoku_rules_free(rules);
}

TEST(statuses_are_optional) {
    bank boards = bank_new(forms[0], 82, 150);
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        assert_int_equal(validoku_check_text(NULL, NULL, 82, 0, NULL), 0);
        for (size_t count = 1, failed = 0; count <= 150; count++) {
            failed += boards.verdicts[count - 1] != VALIDOKU_VALID;
            assert_int_equal(validoku_check_text(NULL, (const char *)boards.boards, 82, count, NULL), failed);
        }
    }
    bank_free(&boards);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_length),
        cmocka_unit_test(each_stride),
        cmocka_unit_test(each_alignment),
        cmocka_unit_test(boards_may_overlap),
        cmocka_unit_test(one_failure_counts_once_wherever_it_stands),
        cmocka_unit_test(statuses_are_optional),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
