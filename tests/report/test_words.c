/* Findings and counts, where the command's tests cannot reach. */
#include "fixture.h"
#include "random_boards.h"
#include "report/counts.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST(one_report_serves_many_readers) {
    fixture first = judge_text(CONFLICT, ""), second = judge_text(UNSOLVABLE, "name=a\033b require=solvable");
    assert_string_equal(validoku_report_finding(first.report, first.batch, 0),
                        "<board>:1:4: conflict: 1 is repeated in row 1 (r1c1, r1c4)\n");
    assert_string_equal(validoku_report_finding(first.report, second.batch, 0),
                        "a\\x1bb:1:1: unsolvable: valid, but it has no solution: 3 has no place in row 1\n");
    assert_contains(validoku_report_finding(first.report, first.batch, 0), "<board>:1:4: conflict");
    close_fixture(&first);
    close_fixture(&second);
}

TEST(a_field_is_kept_once_and_by_is_not_shown) {
    fixture f = judge_text("id,level,puzzle\n7,hard," UNIQUE, "by=level keep=id keep=id format=jsonl");
    assert_contains(validoku_report_finding(f.report, f.batch, 0), ",\"kept\":{\"id\":\"7\"}}");
    for (int i = 0; i < 2; i++) { /* a summary does not end the counting */
        assert_true(validoku_report_count(f.report, f.batch, SIZE_MAX));
        assert_contains(validoku_report_summary(f.report, VALIDOKU_READ_ALL),
                        i ? "[{\"value\":\"hard\",\"boards\":2," : "[{\"value\":\"hard\",\"boards\":1,");
    }
    close_fixture(&f);
}

TEST(counting_stops_at_a_board) {
    fixture f = judge_text("First\n" CONFLICT "Second\n" MALFORMED UNIQUE "Third\n", "");
    assert_true(validoku_report_count(f.report, f.batch, 2));
    const validoku_totals *totals = validoku_report_totals(f.report);
    assert_true(totals->boards == 2 && totals->failed == 2 && totals->malformed == 1 &&
                totals->skipped_lines == 2);
    close_fixture(&f);
}

TEST(blocks_count_as_single_bytes_do) {
    uint64_t seed = 1;
    uint8_t failures[1000];
    for (unsigned rarity = 1; rarity < 1000; rarity *= 3) {
        vk_counts at_once = {0}, singly = {0};
        for (size_t i = 0; i < sizeof failures; i++) {
            unsigned failure =
                random_below(&seed, VK_UNMET_KINDS) << VK_STATUS_BITS | random_below(&seed, VK_GRADE_COUNT);
            failures[i] = random_below(&seed, rarity) ? 0 : (uint8_t)failure;
            vk_count_failures(&singly, failures + i, 1);
        }
        vk_count_failures(&at_once, failures, sizeof failures);
        assert_memory_equal(&at_once, &singly, sizeof singly);
    }
}

/* Only the first 16 pairs with a changed clue are suspected, however they are shared among reports. */
TEST(advice_survives_a_merge) {
    for (int before = 15; before <= 16; before++) {
        fixture changed = judge_text("2...............," SOLVED "\n", "grade=records");
        fixture swapped = judge_text(SOLVED "," UNIQUE, "grade=records");
        for (int i = 0; i < before; i++)
            validoku_report_count(changed.report, changed.batch, SIZE_MAX);
        validoku_report_count(swapped.report, swapped.batch, SIZE_MAX);
        assert_contains(validoku_report_totals(swapped.report)->advice->message, "swapped");
        assert_true(validoku_report_merge(changed.report, swapped.report));
        assert_int_equal(validoku_report_totals(swapped.report)->boards, 0);
        assert_int_equal(validoku_report_totals(changed.report)->failed, before + 1);
        assert_int_equal(validoku_report_totals(changed.report)->advice != NULL, before == 15);
        close_fixture(&changed);
        close_fixture(&swapped);
    }
}

static void assert_summary(const char *words, const char *part) {
    fixture f = judge_text("heat,puzzle,answer\n10," SOLVED "," SOLVED "\n9.5," SOLVED "," UNIQUE
                           "\"0,5\"," SOLVED "," UNIQUE,
                           words);
    validoku_report_count(f.report, f.batch, SIZE_MAX);
    assert_contains(validoku_report_summary(f.report, VALIDOKU_READ_ALL), part);
    close_fixture(&f);
}

/* Few systems have a locale with a comma installed, so it is made here. */
TEST(numbers_ignore_the_locale) {
    char folder[] = "/tmp/validoku-locale-XXXXXX", command[256];
    assert_non_null(mkdtemp(folder));
    snprintf(
        command, sizeof command,
        "printf 'LC_NUMERIC\\ndecimal_point \",\"\\nthousands_sep \"\"\\ngrouping -1\\nEND LC_NUMERIC\\n' | "
        "localedef -c %s/comma 2>/dev/null",
        folder);
    setenv("LOCPATH", folder, true);
    bool has_comma = system(command) >= 0 && setlocale(LC_NUMERIC, "comma");
    snprintf(command, sizeof command, "rm -r %s", folder);
    assert_int_equal(system(command), 0);
    if (!has_comma)
        skip();
    assert_summary("grade=records", "accuracy 33.33% (1 of 3)");
    assert_summary("grade=records format=jsonl", "\"accuracy\":0.3333333333333333,");
    assert_summary("grade=records format=csv by=heat", "complete\n\"heat\",\"9.5\",1,0,0,0,1,0,0,0.0,");
    assert_summary("grade=records format=csv by=heat", ",,true\n\"heat\",\"0,5\"");
    setlocale(LC_NUMERIC, "C");
}

TEST(escaping_is_cut_between_characters) {
    char out[8];
    assert_int_equal(validoku_escape("é\033\xFF\u2028", NULL, 0), 16);
    assert_int_equal(validoku_escape("é\033\xFFz", out, sizeof out), 11);
    assert_string_equal(out, "é\\x1b");
    assert_int_equal(validoku_escape("1234567", out, sizeof out), 7);
    assert_string_equal(out, "1234567");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_report_serves_many_readers),
        cmocka_unit_test(a_field_is_kept_once_and_by_is_not_shown),
        cmocka_unit_test(counting_stops_at_a_board),
        cmocka_unit_test(blocks_count_as_single_bytes_do),
        cmocka_unit_test(advice_survives_a_merge),
        cmocka_unit_test(numbers_ignore_the_locale),
        cmocka_unit_test(escaping_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
