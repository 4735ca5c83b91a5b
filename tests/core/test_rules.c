/* From a spec to rules, or to an error. */
#include "harness.h"

#include "rules/rules.h"

#define SPEC(...) ((validoku_rules_spec){.struct_size = sizeof(validoku_rules_spec), __VA_ARGS__})

static void expect_box(validoku_rules_spec spec, unsigned expected_height, unsigned expected_width) {
    validoku_rules *rules = validoku_rules_new(&spec, NULL);
    assert_non_null(rules);
    unsigned height = 999, width = 999;
    assert_int_equal(validoku_rules_size(rules), spec.size);
    assert_int_equal(validoku_rules_box(rules, &height, &width), expected_height != 0);
    assert_int_equal(height, expected_height);
    assert_int_equal(width, expected_width);
    validoku_rules_free(rules);
}

TEST(the_default_box_is_the_squarest_and_wider_than_high) {
    static const unsigned cases[][3] = {{1, 0, 0},   {2, 0, 0},     {4, 2, 2},    {6, 2, 3},
                                        {7, 0, 0},   {8, 2, 4},     {9, 3, 3},    {12, 3, 4},
                                        {251, 0, 0}, {254, 2, 127}, {255, 15, 17}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_box(SPEC(.size = cases[i][0]), cases[i][1], cases[i][2]);
}

TEST(a_box_can_be_chosen) {
    expect_box(SPEC(.size = 6, .box_height = 3, .box_width = 2), 3, 2);
    expect_box(SPEC(.size = 12, .box_height = 6), 6, 2);
    expect_box(SPEC(.size = 12, .box_width = 6), 2, 6);
    expect_box(SPEC(.size = 9, .flags = VALIDOKU_NO_BOXES), 0, 0);
}

static void expect_refusal(const validoku_rules_spec *spec, const char *cause) {
    validoku_error error = {0};
    assert_null(validoku_rules_new(spec, &error));
    assert_int_equal(error.kind, VALIDOKU_ERROR_USAGE);
    if (!strstr(error.message, cause))
        fail_msg("\"%s\" lacks \"%s\"", error.message, cause);
    assert_null(validoku_rules_new(spec, NULL));
}

TEST(a_bad_spec_is_refused_with_its_cause) {
    expect_refusal(NULL, "struct_size");
    expect_refusal(&(validoku_rules_spec){.size = 9}, "struct_size");
    expect_refusal(&SPEC(.size = 0), "a side of 0 is not from 1 to 255");
    expect_refusal(&SPEC(.size = 256), "a side of 256");
    expect_refusal(&SPEC(.size = 9, .flags = 0xC2), "unknown flags 0xC0");
    expect_refusal(&SPEC(.size = 9, .flags = VALIDOKU_NO_BOXES, .box_width = 3), "no boxes and");
    expect_refusal(&SPEC(.size = 9, .box_height = 2, .box_width = 3), "2x3 do not fit a side of 9");
    expect_refusal(&SPEC(.size = 9, .box_height = 2), "a box height of 2 does not divide a side of 9");
    expect_refusal(&SPEC(.size = 9, .box_width = 10), "a box width of 10 does not divide a side of 9");
    /* In 32 bits their product is 4. */
    expect_refusal(&SPEC(.size = 4, .box_height = 2, .box_width = 0x80000002), "do not fit");
    expect_refusal(&SPEC(.size = 4, .alphabet = "123"), "has 3 bytes, and a side of 4 needs 4");
    expect_refusal(&SPEC(.size = 4, .alphabet = "1231"), "'1' is in the alphabet twice");
    expect_refusal(&SPEC(.size = 2, .alphabet = "\xC3\xC3"), "byte 0xC3 is in the alphabet twice");
    expect_refusal(&SPEC(.size = 4, .blanks = ".4"), "'4' is both a blank and in the alphabet");
    expect_refusal(&SPEC(.size = 16, .blanks = "g"), "'g' is both");
}

TEST(a_later_spec_passes_unless_it_uses_what_is_new) {
    struct {
        validoku_rules_spec spec;
        size_t added;
    } later = {{.struct_size = sizeof later, .size = 4}, 0};
    validoku_rules *rules = validoku_rules_new(&later.spec, NULL);
    assert_int_equal(validoku_rules_size(rules), 4);
    validoku_rules_free(rules);
    later.added = 1;
    expect_refusal(&later.spec, "lacks");
}

/* Expects each byte of `bytes` to mean the number below it, and every other byte to be stray. */
static void expect_meanings(validoku_rules_spec spec, const char *bytes, const uint8_t *values) {
    validoku_rules *rules = validoku_rules_new(&spec, NULL);
    size_t count = (size_t)spec.size * spec.size;
    for (int byte = 0; byte < 256; byte++) {
        char text[11 * 11];
        uint8_t cells[11 * 11];
        const char *known = byte ? strchr(bytes, byte) : NULL;
        assert_int_equal(validoku_text_to_numbers(rules, memset(text, byte, count), cells),
                         known ? count : 0);
        if (known)
            assert_int_equal(cells[count - 1], values[known - bytes]);
    }
    validoku_rules_free(rules);
}

TEST(default_symbols_and_blanks) {
    expect_meanings(SPEC(.size = 4), ".01234", (uint8_t[]){0, 0, 1, 2, 3, 4});
    expect_meanings(SPEC(.size = 11), ".0123456789AaBb",
                    (uint8_t[]){0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 11, 11});
    expect_meanings(SPEC(.size = 2, .alphabet = "0a"), ".0a", (uint8_t[]){0, 1, 2});
    expect_meanings(SPEC(.size = 2, .blanks = "__x"), "_x12", (uint8_t[]){0, 0, 1, 2});
    expect_meanings(SPEC(.size = 2, .blanks = ""), "12", (uint8_t[]){1, 2});
}

static void expect_same_alphabet(const vk_alphabet *built, const vk_alphabet *constant) {
    assert_memory_equal(built->values, constant->values, sizeof built->values);
    assert_memory_equal(built->known, constant->known, sizeof built->known);
    assert_int_equal(built->pages, constant->pages);
    assert_true(built->by_nibble && constant->by_nibble);
    assert_memory_equal(built->nibble_eight, constant->nibble_eight, sizeof built->nibble_eight);
    assert_memory_equal(built->nibble_nine, constant->nibble_nine, sizeof built->nibble_nine);
    assert_memory_equal(built->tallies, constant->tallies, sizeof built->tallies);
}

TEST(null_rules_are_the_classic_ones) {
    validoku_rules *built = validoku_rules_new(&SPEC(.size = 9), NULL);
    const validoku_rules *constant = &vk_classic_rules;
    unsigned height = 0, width = 0;
    assert_int_equal(validoku_rules_size(NULL), 9);
    assert_true(validoku_rules_box(NULL, &height, &width) && height == 3 && width == 3);
    assert_true(built->classic && constant->classic);
    assert_int_equal(built->unit_count, constant->unit_count);
    for (unsigned i = 0; i < built->unit_count; i++) {
        assert_int_equal(built->units[i].kind, constant->units[i].kind);
        assert_int_equal(built->units[i].number, constant->units[i].number);
        assert_memory_equal(built->units[i].cells, constant->units[i].cells, 9 * sizeof(uint16_t));
    }
    assert_memory_equal(built->box_of, constant->box_of, 81);
    expect_same_alphabet(built->text, constant->text);
    expect_same_alphabet(built->numbers, constant->numbers);
    validoku_rules_free(built);
    validoku_rules_free(NULL);
}

TEST(the_usual_blanks_keep_the_fastest_path) {
    validoku_rules *rules = validoku_rules_new(&SPEC(.size = 9, .blanks = ".0_*-"), NULL);
    assert_true(rules->classic && rules->text->by_nibble);
    validoku_rules_free(rules);
}

TEST(names) {
    assert_string_equal(validoku_unit_name(VALIDOKU_ROW), "row");
    assert_string_equal(validoku_unit_name(VALIDOKU_COLUMN), "column");
    assert_string_equal(validoku_unit_name(VALIDOKU_BOX), "box");
    assert_string_equal(validoku_unit_name((validoku_unit)99), "unit");
    assert_string_equal(validoku_version(), VALIDOKU_VERSION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_box_is_the_squarest_and_wider_than_high),
        cmocka_unit_test(a_box_can_be_chosen),
        cmocka_unit_test(a_bad_spec_is_refused_with_its_cause),
        cmocka_unit_test(a_later_spec_passes_unless_it_uses_what_is_new),
        cmocka_unit_test(default_symbols_and_blanks),
        cmocka_unit_test(null_rules_are_the_classic_ones),
        cmocka_unit_test(the_usual_blanks_keep_the_fastest_path),
        cmocka_unit_test(names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
