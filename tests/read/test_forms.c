/* Random boards in every form are read back, and damage to one makes just that one malformed. */
#include "sample.h"
#include "testing.h"

enum { RECORDS = 5 };

static const board_shape shapes[] = {{4, 2}, {6, 2}, {9, 3}, {12, 3}, {16, 4}, {25, 5}};

static bool is_misread(recipe plan) {
    if (!is_possible(plan))
        return false;
    sample file = write_sample(plan);
    outcome result = read_memory(file.text.items, file.text.count, NULL);
    const char *wrong = misreading(&file, &result);
    if (wrong)
        print_error("%s: %s\n", file.name, wrong);
    outcome_free(&result);
    sample_free(&file);
    return wrong != NULL;
}

TEST(every_form_is_read_back) {
    size_t misread = 0;
    uint64_t seed = 0;
    for (const form *style = forms; style < forms + form_count; style++)
        for (size_t i = 0; i < COUNT_OF(shapes); i++)
            misread += is_misread((recipe){style, shapes[i], RECORDS, .seed = ++seed});
    assert_int_equal(misread, 0);
}

/* Large boards are slow, so they take turns at the first, the middle and the last record. */
TEST(only_the_damaged_board_is_malformed) {
    size_t misread = 0;
    uint64_t seed = 1000;
    for (const form *style = forms; style < forms + form_count; style++) {
        for (size_t i = 0; i < COUNT_OF(shapes); i++) {
            for (damage harm = STRAY_LETTER; harm < DAMAGE_COUNT; harm++) {
                size_t turn = random_below(&(uint64_t){seed * seed}, shapes[i].size > 16 ? 9 : 3);
                for (size_t k = 0; k < 3; k++) {
                    recipe plan = {style, shapes[i], RECORDS, harm, k * (RECORDS / 2), ++seed};
                    misread += (shapes[i].size <= 9 || k == turn) && is_misread(plan);
                }
            }
        }
    }
    assert_int_equal(misread, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_is_read_back),
        cmocka_unit_test(only_the_damaged_board_is_malformed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
