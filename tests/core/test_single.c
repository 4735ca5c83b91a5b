/* The calls that take one board, and the choice of kernel. */
#include "harness.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Puts one board of text through each call that needs no set-up, against both guard pages. */
static void expect_validity(guarded memory, const char *text, bool valid) {
    char *places[] = {(char *)memory.start, (char *)memory.end - 81};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        char *board = memcpy(places[i], text, 81), *rows[9];
        assert_int_equal(validoku_is_valid(board), valid);
        assert_int_equal(validoku_is_valid_grid((const char(*)[9])(const void *)board), valid);
        for (size_t row = 0; row < 9; row++)
            rows[row] = memcpy(board + 9 * (8 - row), text + 9 * row, 9);
        assert_int_equal(validoku_is_valid_rows(rows), valid);
        for (size_t cell = 0; cell < 81; cell++)
            board[cell] = (char)(text[cell] == '.' ? 0 : text[cell] - '0');
        assert_int_equal(validoku_is_valid_numbers((const uint8_t *)board), valid);
    }
}

TEST(known_boards) {
    static const struct {
        const char *text;
        bool valid;
    } cases[] = {
        {EXAMPLE, true},
        {"53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..75", false},
        {"534678912672195348198342567859761423426853791713924856961537284287419635345286179", true},
        /* It has no solution, as the first row needs a 9 where the last column has one. */
        {"12345678.........9...............................................................", true},
        /* Its first row makes 45. */
        {"155456559........................................................................", false},
        {"53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..7x", false},
    };
    guarded memory = guarded_new(81);
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            assert_int_equal(strlen(cases[i].text), 81);
            expect_validity(memory, cases[i].text, cases[i].valid);
        }
    }
    guarded_free(memory);
}

TEST(random_boards) {
    guarded memory = guarded_new(81);
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        uint8_t board[81];
        random_board(&seed, CLASSIC, board);
        bool valid = status_by_geometry(CLASSIC, board) == VALIDOKU_VALID;
        spell(&seed, (board_form){CLASSIC, "123456789", ".0"}, board);
        for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
            expect_validity(memory, (const char *)board, valid);
        }
    }
    guarded_free(memory);
}

static void expect_numbers(const validoku_rules *rules, board_form form, const uint8_t *text,
                           uint8_t *cells) {
    size_t count = cell_count_of(form), stray = 0;
    uint8_t expected[16 * 16];
    for (; stray < count && value_of_byte(form, text[stray]) >= 0; stray++)
        expected[stray] = (uint8_t)value_of_byte(form, text[stray]);
    for (size_t kernel = 0; use_kernel_at(kernel); kernel++) {
        memset(cells, 0xAA, count);
        assert_int_equal(validoku_text_to_numbers(rules, (const char *)text, cells), stray);
        assert_memory_equal(cells, expected, stray);
    }
}

TEST(text_becomes_numbers_up_to_the_first_stray) {
    static const board_form forms[] = {
        {{1, 0}, "1", "."},        {{4, 2}, "1234", ".0"},         {{6, 2}, "\xF1\xE2\xD3xyz", " "},
        {{8, 2}, "12345678", "."}, {{9, 3}, "123456789", ".0_*-"}, {{16, 4}, "0123456789ABCDEF", "."},
    };
    guarded in = guarded_new(256), out = guarded_new(256);
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        validoku_rules *rules = rules_of(forms[i]);
        size_t count = cell_count_of(forms[i]);
        for (unsigned byte = 0; byte < 256; byte++) {
            uint8_t *text = byte % 2 ? in.start : in.end - count,
                    *cells = byte % 2 ? out.start : out.end - count;
            random_puzzle(&seed, forms[i].shape, text);
            spell(&seed, forms[i], text);
            expect_numbers(rules, forms[i], text, cells);
            text[byte % count] = (uint8_t)byte;
            expect_numbers(rules, forms[i], text, cells);
            text[random_below(&seed, count)] = '#';
            expect_numbers(rules, forms[i], text, cells);
        }
        validoku_rules_free(rules);
    }
    guarded_free(in);
    guarded_free(out);
}

TEST(the_kernels_are_those_of_this_processor) {
    const char *expected[6] = {"reference", "onepass", "portable"};
    size_t count = 3;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2"))
        expected[count++] = "avx2";
    if (__builtin_cpu_supports("avx512bw"))
        expected[count++] = "avx512";
#elif defined(__AARCH64EL__)
    expected[count++] = "neon";
#endif
    for (size_t i = 0; i < count; i++) {
        assert_true(use_kernel_at(i));
        assert_string_equal(validoku_kernel(), expected[i]);
    }
    assert_null(validoku_kernel_at(count));
    assert_null(validoku_kernel_at(SIZE_MAX));
}

TEST(an_unknown_kernel_is_refused) {
    validoku_error error;
    assert_true(validoku_use_kernel("onepass", &error));
    assert_false(validoku_use_kernel("mmx", &error));
    assert_int_equal(error.kind, VALIDOKU_ERROR_USAGE);
    assert_non_null(strstr(error.message, "'mmx'"));
    assert_non_null(strstr(error.message, "reference, onepass, portable"));
    assert_false(validoku_use_kernel(NULL, NULL));
    assert_string_equal(validoku_kernel(), "onepass");
}

/* A process chooses only once, so each case gets its own. */
static void expect_first_kernel(const char *setting, const char *expected) {
    pid_t child = fork();
    if (child == 0) {
        int failed = setting ? setenv("VALIDOKU_KERNEL", setting, 1) : unsetenv("VALIDOKU_KERNEL");
        _exit(failed || !expected || strcmp(validoku_kernel(), expected) != 0);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

TEST(the_first_kernel_is_the_named_one_or_the_fastest) {
    const char *fastest = NULL;
    for (size_t i = 0; validoku_kernel_at(i); i++) {
        fastest = validoku_kernel_at(i);
        expect_first_kernel(fastest, fastest);
    }
    expect_first_kernel(NULL, fastest);
    expect_first_kernel("", fastest);
    expect_first_kernel("mmx", fastest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        /* This must run before any other makes a choice. */
        cmocka_unit_test(the_first_kernel_is_the_named_one_or_the_fastest),
        cmocka_unit_test(the_kernels_are_those_of_this_processor),
        cmocka_unit_test(an_unknown_kernel_is_refused),
        cmocka_unit_test(known_boards),
        cmocka_unit_test(random_boards),
        cmocka_unit_test(text_becomes_numbers_up_to_the_first_stray),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
