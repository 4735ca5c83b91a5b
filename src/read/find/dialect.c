/* What each character and word means as a cell. Every form of input reads its cells here. */
#include "read/find/dialect.h"

#include <stdio.h>
#include <string.h>

enum { MIDDLE_DOT = 0xB7, LONGEST_NUMBER = 32 };

static const char *const built_in_symbols[] = {
    [VK_DIGITS] = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    [VK_NUMBERS] = "",
    [VK_LETTERS] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    [VK_HEX] = "0123456789ABCDEF",
};

static bool reads_numbers(const vk_dialect *dialect) {
    vk_layout layout = dialect->layout;
    return layout.symbols == VK_NUMBERS || (layout.symbols == VK_DIGITS && layout.size <= 9);
}

/* Returns 0 if the value has no symbol of one character. */
static uint32_t symbol_of(const vk_dialect *dialect, unsigned value) {
    vk_layout layout = dialect->layout;
    if (layout.symbols == VK_GIVEN)
        return dialect->options->alphabet.items[value - 1];
    if (reads_numbers(dialect)) {
        int stored = (int)value + dialect->options->offset;
        return stored >= 0 && stored <= 9 ? '0' + (uint32_t)stored : 0;
    }
    if (value > strlen(built_in_symbols[layout.symbols]))
        return 0;
    uint32_t symbol = (uint8_t)built_in_symbols[layout.symbols][value - 1];
    return layout.lower_case ? symbol | 0x20 : symbol;
}

void vk_write_symbol(const vk_dialect *dialect, unsigned value, char symbol[VK_SYMBOL_BYTES]) {
    uint32_t character = value >= 1 && value <= dialect->layout.size ? symbol_of(dialect, value) : 0;
    if (character)
        symbol[vk_encode(character, (uint8_t *)symbol)] = '\0';
    else
        snprintf(symbol, VK_SYMBOL_BYTES, "%d", (int)(value & 0xFFFF) + dialect->options->offset);
}

/* ---- Cells ---- */

int vk_cell_of_wide(const vk_dialect *dialect, uint32_t symbol) {
    const vk_characters *blanks = &dialect->options->blanks;
    if (symbol >= VK_NUMBER_SYMBOL)
        return vk_cell_of_number(dialect, (int64_t)symbol - VK_NUMBER_SYMBOL - 1);
    /* Grids of two-digit numbers pad their blanks to match. */
    if (symbol >= VK_DOUBLED_SYMBOL)
        return reads_numbers(dialect) && dialect->layout.size > 9 &&
                       !dialect->cells[symbol - VK_DOUBLED_SYMBOL]
                   ? 0
                   : VK_STRAY;
    if (symbol >= VK_EMPTY_SYMBOL)
        return symbol == VK_EMPTY_SYMBOL || (symbol == VK_NULL_SYMBOL && !blanks->given) ? 0 : VK_STRAY;
    unsigned value = vk_position_in(&dialect->options->alphabet, symbol);
    if (value || vk_position_in(blanks, symbol))
        return (int)value;
    return symbol == MIDDLE_DOT && !blanks->given ? 0 : VK_STRAY;
}

int vk_cell_of_number(const vk_dialect *dialect, int64_t number) {
    const vk_options *options = dialect->options;
    if (number >= 0 && number <= 9)
        return dialect->cells['0' + number] == VK_STRAY ? VK_OUT_OF_RANGE : dialect->cells['0' + number];
    if (number == -1 && !options->offset && !options->blanks.given)
        return 0;
    if (!reads_numbers(dialect) || number < options->offset ||
        number > options->offset + dialect->layout.size)
        return VK_OUT_OF_RANGE;
    return (int)(number - options->offset);
}

uint32_t vk_symbol_of_real(double number) {
    enum { OUT_OF_RANGE = 1000000000 };
    if (!(number >= -1 && number < (double)OUT_OF_RANGE))
        return VK_NUMBER_SYMBOL + OUT_OF_RANGE;
    return number == (double)(int64_t)number ? VK_NUMBER_SYMBOL + (uint32_t)(number + 1) : VK_CELLS_SYMBOL;
}

/* Takes `12`, `-1` and `05`, and whole numbers as programs print floats: `5.`, `5.0`, `5.000e+00`. */
static bool read_whole_number(const char *word, int64_t *number) {
    const char *at = word + (*word == '-');
    size_t digits = strspn(at, "0123456789"), decimals = 0, shift = 0;
    const char *fraction = at + digits + (at[digits] == '.'), *rest = fraction;
    if (at[digits] == '.')
        rest += decimals = strspn(fraction, "0123456789");
    if ((*rest | 0x20) == 'e') {
        rest += 1 + (rest[1] == '+');
        rest += *rest == '0' && rest[1];
        shift = vk_is_among((uint8_t)*rest, "012") ? (size_t)(*rest++ - '0') : SIZE_MAX;
    }
    size_t moved = vk_min(shift, decimals);
    if (*rest || digits == 0 || digits > (*at == '0' ? 3U : 7U) || shift == SIZE_MAX ||
        strspn(fraction + moved, "0") < decimals - moved)
        return false;
    *number = 0;
    for (size_t i = 0; i < digits + shift; i++)
        *number = *number * 10 + (i < digits           ? at[i] - '0'
                                  : i - digits < moved ? fraction[i - digits] - '0'
                                                       : 0);
    if (*word == '-')
        *number = -*number;
    return true;
}

uint32_t vk_symbol_of_word(vk_text word) {
    static const char *const nothing[] = {"null", "none", "nil", "undefined"};
    char plain[LONGEST_NUMBER + 1] = "";
    size_t length = 0;
    /* A cell of a Markdown table may be bold. */
    if (word.end - word.start - 5 < 2 && vk_starts_with(word, "**") &&
        memcmp(word.bytes + word.end - 2, "**", 2) == 0)
        word = vk_part(word, word.start + 2, word.end - 2);
    for (uint32_t at = word.start; at < word.end;) {
        uint32_t character = vk_next_plain(&word, &at);
        if (length == 1 && vk_is_letter((uint8_t)*plain) && !vk_is_among((uint8_t)*plain | 0x20, "nu"))
            return VK_CELLS_SYMBOL;
        if (length == 0 && at == word.end)
            return character;
        if (length == LONGEST_NUMBER || character >= 0x80 || !character)
            return VK_CELLS_SYMBOL;
        plain[length++] = (char)character;
    }
    int64_t number;
    for (size_t i = 0; vk_is_letter((uint8_t)*plain) && i < VK_COUNT_OF(nothing); i++)
        if (vk_same_but_for_case(plain, nothing[i], SIZE_MAX))
            return VK_NULL_SYMBOL;
    if (!vk_is_letter((uint8_t)*plain) && read_whole_number(plain, &number))
        return vk_symbol_of_real((double)number);
    return length == 2 && plain[0] == plain[1] && !vk_is_letter((uint8_t)*plain)
               ? VK_DOUBLED_SYMBOL + (uint8_t)*plain
               : VK_CELLS_SYMBOL;
}

/* ---- Tables ---- */

static void fill_cells(vk_dialect *dialect) {
    const vk_options *options = dialect->options;
    int16_t *cells = dialect->cells;
    for (size_t c = 0; c < 128; c++)
        cells[c] = VK_STRAY;
    for (size_t c = '0'; c <= '9' && reads_numbers(dialect); c++)
        cells[c] = VK_OUT_OF_RANGE;
    for (const char *blank = "._*-"; *blank && !options->blanks.given; blank++)
        cells[(uint8_t)*blank] = 0;
    if (options->offset >= 0 && options->offset <= 9 && (options->offset || !options->blanks.given))
        cells['0' + options->offset] = 0;

    /* The other case first, so that an alphabet which has both keeps them apart. */
    for (uint32_t flip = 0x20, pass = 0; pass < 2; pass++, flip = 0) {
        for (unsigned value = 1; value <= dialect->layout.size; value++) {
            uint32_t symbol = symbol_of(dialect, value);
            if (symbol && symbol < 128)
                cells[vk_is_letter(symbol) ? symbol ^ flip : symbol] = (int16_t)value;
        }
    }
    for (unsigned i = 0; i < options->blanks.count; i++)
        if (options->blanks.items[i] < 128)
            cells[options->blanks.items[i]] = 0;
}

void vk_dialect_init(vk_dialect *dialect, vk_layout layout, const vk_options *options) {
    static const char characters[] = " \f\v\n\r\t,;|!&:=/<>\"'`$[]{}()\\+";
    static const char marks[] = "   \n\n\t,;||&:=///\"\"\"\"[][][]\\/";
    *dialect = (vk_dialect){.layout = layout, .options = options};
    fill_cells(dialect);
    for (size_t i = 0; characters[i]; i++)
        if (dialect->cells[(uint8_t)characters[i]] < 0)
            dialect->marks[(uint8_t)characters[i]] = (uint8_t)marks[i];
    /* These loops have no branches, as a trial makes many dialects. */
    uint8_t other_case = layout.symbols == VK_GIVEN ? 0x80 : layout.lower_case ? 'A' : 'a';
    for (uint8_t c = 0; c < 128; c++) {
        bool is_cell = dialect->is_cell[c] = dialect->cells[c] >= 0, is_digit = (uint8_t)(c - '0') < 10;
        dialect->is_usual[c] = is_digit | (is_cell & ((uint8_t)(c - other_case) >= 26));
        dialect->cell_bytes.has[c] = is_cell | is_digit;
    }
    memset(dialect->cell_bytes.has + 128, 1, 128);
    for (const char *blank = "._*-"; *blank; blank++)
        dialect->is_usual[(uint8_t)*blank] = true;
    dialect->is_cell[VK_JSON_ESCAPES] = dialect->is_cell[VK_CSV_ESCAPES] = dialect->is_cell[VK_XML_ESCAPES] =
        false;
    dialect->cell_bytes.has[VK_JSON_ESCAPES] = dialect->cell_bytes.has[VK_XML_ESCAPES] = 1;
}

/* ---- Rules ---- */

/* A kernel must never take a rule, a comment or a container's own syntax for cells. */
static bool suits_kernels(const vk_dialect *dialect, uint32_t c) {
    return c < 128 && dialect->is_cell[c] && c > ' ' && !vk_is_among(c, "-#,;:|'[]{}");
}

static bool spell_for_kernels(const vk_dialect *dialect, char *alphabet, char *blanks) {
    for (unsigned value = 1; value <= dialect->layout.size; value++) {
        uint32_t symbol = symbol_of(dialect, value);
        if (!suits_kernels(dialect, symbol) || dialect->cells[symbol] != (int)value)
            return false;
        alphabet[value - 1] = (char)symbol;
    }
    for (uint32_t c = 0; c < 128; c++)
        if (dialect->cells[c] == 0 && suits_kernels(dialect, c))
            *blanks++ = (char)c;
    return true;
}

static void make_rules(vk_dialects *dialects, vk_dialect *dialect) {
    const vk_options *options = dialects->options;
    char alphabet[VALIDOKU_MAX_SIZE + 1] = "", blanks[129] = "";
    dialect->suits_kernels = spell_for_kernels(dialect, alphabet, blanks);
    validoku_rules_spec spec = {.size = dialect->layout.size,
                                .alphabet = dialect->suits_kernels ? alphabet : NULL,
                                .blanks = dialect->suits_kernels ? blanks : NULL};
    validoku_error error;
    dialect->rules = vk_new_rules(options, NULL, spec, &error);
    if (dialect->rules)
        return;
    dialect->suits_kernels = false;
    dialect->misfit = vk_arena_print(&dialects->memory, VK_WRONG_SHAPE "%s", error.message);
}

const vk_dialect *vk_dialect_for(vk_dialects *dialects, vk_layout layout) {
    layout.is_answer &= dialects->answer_options != NULL;
    vk_lock(&dialects->lock);
    vk_dialect *dialect = dialects->first;
    while (dialect && memcmp(&dialect->layout, &layout, sizeof layout) != 0)
        dialect = dialect->next;
    if (!dialect) {
        dialect = vk_arena_take(&dialects->memory, sizeof *dialect);
        if (dialect) {
            vk_dialect_init(dialect, layout, layout.is_answer ? dialects->answer_options : dialects->options);
            make_rules(dialects, dialect);
            dialect->next = dialects->first;
            dialects->first = dialect;
        }
    }
    vk_unlock(&dialects->lock);
    return dialect;
}

const vk_dialect *vk_for_answers(vk_dialects *dialects, const vk_dialect *dialect) {
    if (!dialect || !dialects->answer_options)
        return dialect;
    vk_layout layout = dialect->layout;
    layout.is_answer = true;
    return vk_dialect_for(dialects, layout);
}

void vk_dialects_init(vk_dialects *dialects, const vk_options *options) {
    *dialects = (vk_dialects){options, .lock = VK_NEW_MUTEX};
    dialects->answer_options =
        options->has_answer_offset ? vk_arena_take(&dialects->memory, sizeof *options) : NULL;
    if (dialects->answer_options) {
        *dialects->answer_options = *options;
        dialects->answer_options->offset = options->answer_offset;
    }
}

void vk_dialects_free(vk_dialects *dialects) {
    for (vk_dialect *dialect = dialects->first; dialect; dialect = dialect->next)
        validoku_rules_free(dialect->rules);
    vk_arena_empty(&dialects->memory);
    vk_destroy_mutex(&dialects->lock);
}
