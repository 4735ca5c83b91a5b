/* Builds the tables that say what each byte of a board means. */
#include "rules/rules.h"

#include <string.h>

static void start_alphabet(vk_alphabet *alphabet, unsigned size) {
    if (size == VK_CLASSIC_SIZE) {
        alphabet->by_nibble = true;
        memset(alphabet->nibble_nine, VK_NIBBLE_UNUSED, sizeof alphabet->nibble_nine);
    }
}

static void define_byte(vk_alphabet *alphabet, unsigned size, uint8_t byte, unsigned value) {
    if (alphabet->known[byte])
        return;
    alphabet->values[byte] = (uint8_t)value;
    alphabet->known[byte] = 1;
    alphabet->pages |= (uint16_t)(1U << byte / 16);
    if (size != VK_CLASSIC_SIZE)
        return;
    if (byte >= 0x80 || alphabet->nibble_nine[byte % 16] != VK_NIBBLE_UNUSED)
        alphabet->by_nibble = false;
    alphabet->nibble_values[byte % 16] = (uint8_t)value;
    alphabet->nibble_eight[byte % 16] = VK_NIBBLE_EIGHT(value);
    alphabet->nibble_nine[byte % 16] = VK_NIBBLE_NINE(byte, value);
    alphabet->tallies[byte] = VK_TALLY(value);
}

/* A message is UTF-8, which a lone byte need not be. */
static bool refuse_byte(validoku_error *error, uint8_t byte, const char *cause) {
    if (byte >= ' ' && byte <= '~')
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "'%c' %s", byte, cause);
    return vk_core_fail(error, VALIDOKU_ERROR_USAGE, "byte 0x%02X %s", byte, cause);
}

static void define_default_symbols(vk_alphabet *alphabet, unsigned size) {
    for (unsigned value = 1; value <= size && value <= 9; value++)
        define_byte(alphabet, size, (uint8_t)('0' + value), value);
    for (unsigned value = 10; value <= size && value <= 35; value++) {
        define_byte(alphabet, size, (uint8_t)('A' + value - 10), value);
        define_byte(alphabet, size, (uint8_t)('a' + value - 10), value);
    }
}

static bool define_symbols(vk_alphabet *alphabet, unsigned size, const char *symbols, validoku_error *error) {
    if (strlen(symbols) != size)
        return vk_core_fail(error, VALIDOKU_ERROR_USAGE,
                            "the alphabet has %zu bytes, and a side of %u needs %u", strlen(symbols), size,
                            size);
    for (unsigned value = 1; value <= size; value++) {
        uint8_t byte = (uint8_t)symbols[value - 1];
        if (alphabet->known[byte])
            return refuse_byte(error, byte, "is in the alphabet twice");
        define_byte(alphabet, size, byte, value);
    }
    return true;
}

bool vk_text_alphabet(vk_alphabet *alphabet, unsigned size, const char *symbols, const char *blanks,
                      validoku_error *error) {
    start_alphabet(alphabet, size);
    if (!symbols)
        define_default_symbols(alphabet, size);
    else if (!define_symbols(alphabet, size, symbols, error))
        return false;
    for (const char *blank = blanks ? blanks : ".0"; *blank; blank++) {
        uint8_t byte = (uint8_t)*blank;
        if (blanks && alphabet->values[byte])
            return refuse_byte(error, byte, "is both a blank and in the alphabet");
        define_byte(alphabet, size, byte, 0);
    }
    return true;
}

void vk_number_alphabet(vk_alphabet *alphabet, unsigned size) {
    start_alphabet(alphabet, size);
    for (unsigned value = 0; value <= size; value++)
        define_byte(alphabet, size, (uint8_t)value, value);
}
