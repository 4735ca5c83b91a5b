/* The classic rules as constants, so that NULL rules need no set-up. A test holds them to what
 * validoku_rules_new builds. */
#include "rules/rules.h"

#define RUN(first, step) (first), (first) + (step), (first) + 2 * (step)
#define CELLS(first, near, far)                                                                              \
    (const uint16_t[]) {                                                                                     \
        RUN(first, near), RUN((first) + (far), near), RUN((first) + 2 * (far), near)                         \
    }
#define ROW(i)                                                                                               \
    { VALIDOKU_ROW, (i) + 1, CELLS(9 * (i), 1, 3) }
#define COLUMN(i)                                                                                            \
    { VALIDOKU_COLUMN, (i) + 1, CELLS(i, 9, 27) }
#define BOX(i)                                                                                               \
    { VALIDOKU_BOX, (i) + 1, CELLS((i) / 3 * 27 + (i) % 3 * 3, 1, 9) }
#define NINE(F) F(0), F(1), F(2), F(3), F(4), F(5), F(6), F(7), F(8)
#define THRICE(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define BAND(box) THRICE(THRICE(box), THRICE((box) + 1), THRICE((box) + 2))

static const vk_unit classic_units[] = {NINE(ROW), NINE(COLUMN), NINE(BOX)};
static const uint8_t classic_box_of[] = {BAND(0), BAND(3), BAND(6)};

/* Each applies F to every known byte and its value. */
#define DIGITS(F, zero)                                                                                      \
    F((zero), 0), F((zero) + 1, 1), F((zero) + 2, 2), F((zero) + 3, 3), F((zero) + 4, 4), F((zero) + 5, 5),  \
        F((zero) + 6, 6), F((zero) + 7, 7), F((zero) + 8, 8), F((zero) + 9, 9)
#define TEXT(F) DIGITS(F, '0'), F('.', 0)
#define NUMBERS(F) DIGITS(F, 0)

#define VALUE(byte, value) [byte] = (value)
#define KNOWN(byte, value) [byte] = 1
#define NIBBLE(byte, value) [(byte) % 16] = (value)
#define EIGHT(byte, value) [(byte) % 16] = VK_NIBBLE_EIGHT(value)
#define NINTH(byte, value) [(byte) % 16] = VK_NIBBLE_NINE(byte, value)
#define TALLY(byte, value) [byte] = VK_TALLY(value)
#define UNUSED(nibble) [nibble] = VK_NIBBLE_UNUSED

static const vk_alphabet classic_text = {
    .values = {TEXT(VALUE)},
    .known = {TEXT(KNOWN)},
    .pages = 1 << '.' / 16 | 1 << '0' / 16,
    .by_nibble = true,
    .nibble_values = {TEXT(NIBBLE)},
    .nibble_eight = {TEXT(EIGHT)},
    .nibble_nine = {TEXT(NINTH), UNUSED(10), UNUSED(11), UNUSED(12), UNUSED(13), UNUSED(15)},
    .tallies = {TEXT(TALLY)},
};

static const vk_alphabet classic_numbers = {
    .values = {NUMBERS(VALUE)},
    .known = {NUMBERS(KNOWN)},
    .pages = 1,
    .by_nibble = true,
    .nibble_values = {NUMBERS(NIBBLE)},
    .nibble_eight = {NUMBERS(EIGHT)},
    .nibble_nine = {NUMBERS(NINTH), UNUSED(10), UNUSED(11), UNUSED(12), UNUSED(13), UNUSED(14), UNUSED(15)},
    .tallies = {NUMBERS(TALLY)},
};

const validoku_rules vk_classic_rules = {
    .size = VK_CLASSIC_SIZE,
    .box_height = 3,
    .box_width = 3,
    .classic = true,
    .unit_count = sizeof classic_units / sizeof *classic_units,
    .first_variant = sizeof classic_units / sizeof *classic_units,
    .units = classic_units,
    .box_of = classic_box_of,
    .text = &classic_text,
    .numbers = &classic_numbers,
};

/* The core may be joined into one source file. */
#undef RUN
#undef CELLS
#undef ROW
#undef COLUMN
#undef BOX
#undef NINE
#undef THRICE
#undef BAND
#undef DIGITS
#undef TEXT
#undef NUMBERS
#undef VALUE
#undef KNOWN
#undef NIBBLE
#undef EIGHT
#undef NINTH
#undef TALLY
#undef UNUSED
