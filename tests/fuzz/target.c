/* A libFuzzer target for each form, named by FUZZED_FORM, whose input is a file of that form. */
#include "compare.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const char *const choices[][2] = {{"size", "any"},
                                             {"size", "4"},
                                             {"size", "2"},
                                             {"keep", "id"},
                                             {"field", "1"},
                                             {"field", "puzzle"},
                                             {"alphabet", "ab\xC3\xA9#"},
                                             {"blank", "x "},
                                             {"offset", "1"},
                                             {"box", "none"},
                                             {"grade", "records"},
                                             {"grade", "pairs"},
                                             {"regions-field", "id"}};
    validoku_options *options = validoku_options_new();
    /* This fails for "wrapped" and "fpuzzles", which go through archives, links and detection. */
    validoku_options_set(options, "input-format", FUZZED_FORM, NULL);
    /* The length picks the options, so that an input stays a plain file of its form. */
    size_t choice = length % (2 * VK_COUNT_OF(choices));
    if (choice == VK_COUNT_OF(choices)) {
        validoku_options_set(options, "grade", "records", NULL);
        validoku_options_set(options, "answer", "solution", NULL);
    }
    if (choice < VK_COUNT_OF(choices))
        validoku_options_set(options, choices[choice][0], choices[choice][1], NULL);
    compare_readings(bytes, length, options);
    validoku_options_free(options);
    return 0;
}
