#include "read/find/words.h"

#include <string.h>

/* ---- Words of a known pattern ---- */

/* `pattern` has a 9 for each digit and an f for each hexadecimal one. */
static bool starts_like(vk_text text, const char *pattern) {
    for (uint32_t at = text.start; *pattern; pattern++, at++) {
        uint32_t c = at < text.end ? text.bytes[at] : 0;
        bool is_hex = vk_is_digit(c) || (c | 0x20) - 'a' < 6;
        if (*pattern == '9' ? !vk_is_digit(c) : *pattern == 'f' ? !is_hex : c != (uint8_t)*pattern)
            return false;
    }
    return true;
}

bool vk_is_all_digits(vk_text word) {
    for (uint32_t at = word.start; at < word.end;)
        if (!vk_is_digit(vk_next_plain(&word, &at)))
            return false;
    return word.start < word.end;
}

bool vk_is_id(vk_text word) {
    uint32_t length = word.end - word.start, letters = 0, digits = 0;
    if (length < 24 || length > 128 || length % 8)
        return starts_like(word, "ffffffff-ffff-ffff-ffff-ffffffffffff");
    for (uint32_t at = word.start; at < word.end; at++) {
        letters += (word.bytes[at] | 0x20U) - 'a' < 6;
        digits += vk_is_digit(word.bytes[at]);
    }
    return letters > 2 && letters + digits == length;
}

bool vk_is_rounded(vk_text word) {
    if (word.end - word.start < 5 || word.end - word.start > 24 || !vk_is_digit(word.bytes[word.start]))
        return false;
    const uint8_t *digits = word.bytes + word.end - 2, *plus = digits - 1 - vk_is_digit(digits[-1]);
    return (plus[-1] | 0x20) == 'e' && *plus == '+' && vk_is_digit(digits[1]) &&
           (digits[0] > '0' || plus[1] > '0');
}

bool vk_names_other_unit(const uint8_t *bytes, size_t length) {
    static const char *const units[] = {"col", "column",  "box",    "boxe",  "block",
                                        "sub", "subgrid", "square", "region"};
    size_t letters = 0;
    while (letters < length && vk_is_letter(bytes[letters]))
        letters++;
    if (letters == 1)
        return length > 1 && *bytes == 'C' && vk_is_digit(bytes[1]);
    letters -= letters && (bytes[letters - 1] | 0x20) == 's';
    for (size_t i = 0; i < VK_COUNT_OF(units); i++)
        if (letters == strlen(units[i]) && vk_same_but_for_case((const char *)bytes, units[i], letters))
            return true;
    return false;
}

/* ---- Cells or prose ---- */

typedef struct characters {
    uint32_t legal; /* digits, and the cells of the dialect in its own case */
    uint32_t upper, lower, repeated_letters, kinds_of_stray;
} characters;

static characters count_characters(const vk_dialect *dialect, vk_text word) {
    characters counts = {0};
    uint64_t strays = 0;
    for (uint32_t at = word.start; at < word.end;) {
        uint32_t c = vk_next_plain(&word, &at);
        uint64_t bit = UINT64_C(1) << c % 64;
        bool is_legal = c < 128 ? dialect->is_usual[c] : vk_cell_of(dialect, c) >= 0;
        counts.legal += is_legal;
        if (is_legal)
            continue;
        counts.upper += c - 'A' < 26;
        counts.lower += c - 'a' < 26;
        counts.repeated_letters += (strays & bit) != 0;
        strays |= bit;
    }
    counts.kinds_of_stray = (uint32_t)__builtin_popcountll(strays);
    return counts;
}

/* `53..7.l..`, `53xx7xxxx` and `AB..F` may be cells under some notation, while `Grid`, `c10`, `ERROR`, `0x1F`
 * and `2024-05-17` may not. */
static bool may_be_cells(const vk_dialect *dialect, vk_text word, uint32_t length, bool is_at_bar) {
    characters counts = count_characters(dialect, word);
    if (starts_like(word, "0xff") && counts.legal + 1 + counts.upper + counts.lower > length &&
        length % 2 == 0 && !vk_contains(vk_part(word, word.start + 2, word.end), "x"))
        return dialect->layout.size == length;
    if (length == 10 && starts_like(word, "9999-99-99"))
        return dialect->layout.size == length;
    if (vk_is_id(word) || starts_like(word, "v9.9") || (length == 9 && starts_like(word, "9999-2099")))
        return false;
    if (counts.legal * 4 >= length * 3 || (counts.kinds_of_stray == 1 && length >= (counts.legal ? 4 : 6)))
        return true;
    if (length <= 4 && counts.legal * 2 >= length &&
        (!vk_is_letter(word.bytes[word.start]) || vk_contains(word, ".") || is_at_bar))
        return true;
    bool is_in_one_case = counts.legal + vk_max(counts.upper, counts.lower) == length;
    if (is_in_one_case && length >= 16 && counts.kinds_of_stray <= vk_side_of(length, 4, VALIDOKU_MAX_SIZE))
        return true;
    if (length > 36)
        return counts.legal * 3 >= length;
    return is_in_one_case && counts.repeated_letters <= 1 + length / 16 && (counts.upper || length >= 12);
}

vk_cell vk_read_word(const vk_dialect *dialect, vk_text text) {
    uint32_t at = text.start, length = 0, unusual = 0, lower = 0;
    for (uint32_t next = at, before = 0; next < text.end; at = next, length++) {
        uint32_t c = vk_next_plain(&text, &next);
        if (vk_mark_of(dialect, c) &&
            !(c == '+' && (before | 0x20) == 'e' && vk_is_digit(text.bytes[text.start])))
            break;
        bool is_usual = c < 128 && dialect->is_usual[c];
        unusual += !is_usual;
        lower += !is_usual && c - 'a' < 26;
        before = c;
    }
    vk_text word = vk_part(text, text.start, at);
    const uint8_t *bytes = text.bytes + text.start;
    /* Most words are plainly prose. */
    if (lower >= 2 && lower * 2 > length && bytes[0] != bytes[1] && length < 12 &&
        !vk_is_among(bytes[0] | 0x20, "nu") && vk_is_letter(bytes[1]) && unusual + 1 >= length)
        return (vk_cell){text.start, at, VK_PROSE_SYMBOL, length, .gap = ' '};
    uint32_t symbol = vk_symbol_of_word(word);
    if (symbol == VK_CELLS_SYMBOL && (unusual || (length - 9 < 2 && bytes[4] == '-')) &&
        !vk_is_rounded(word) &&
        !may_be_cells(dialect, word, length,
                      (at < text.end && text.bytes[at] == '|') || (text.start && bytes[-1] == '|')))
        symbol = VK_PROSE_SYMBOL;
    return (vk_cell){text.start, at, symbol, length, .gap = ' '};
}

/* ---- Runs ---- */

/* Cells that are spread over many words. Each earns credit, and other words spend it. */
typedef struct run {
    vk_text text, other_word;
    uint32_t cells, credit, cells_before_bracket;
} run;

/* One word over and over is a tag, a key or an unknown blank, and costs nothing. The rows of a small board
 * are too like other numbers to bear any more. */
static bool ends_run(run *r, vk_text word, unsigned side) {
    uint32_t cost = side < 6 ? side + 1 : 4;
    if (r->other_word.bytes && vk_is_same(word, r->other_word))
        return false;
    r->other_word = word;
    bool ends = r->credit < cost;
    r->credit -= ends ? r->credit : cost;
    return ends;
}

/* Two or three numbers in brackets are a position or a move. */
static void pass_mark(run *r, uint8_t mark) {
    uint32_t enclosed = r->cells - r->cells_before_bracket;
    if (mark == ']' && enclosed >= 2 && enclosed <= 3)
        r->cells -= enclosed;
    if (mark == '[' || mark == ']')
        r->cells_before_bracket = r->cells;
}

/* A word brings one cell, a row, or a row's part in a box. */
static uint32_t cells_in(const vk_dialect *dialect, const vk_cell *word) {
    if (vk_cell_of(dialect, word->symbol) >= 0)
        return word->length > 2 && word->symbol >= VK_NUMBER_SYMBOL ? word->length : 1;
    bool is_packed = word->symbol != VK_PROSE_SYMBOL && word->length > 2;
    return is_packed && dialect->layout.size % word->length == 0 ? word->length : 0;
}

bool vk_find_run(const vk_dialect *dialect, vk_text text, size_t fewest, vk_text *first) {
    const uint8_t *bytes = text.bytes + text.start;
    if (!vk_may_have_run(dialect, bytes, text.end - text.start) && !memchr(bytes, '+', text.end - text.start))
        return false;
    run r = {0};
    for (uint32_t at = text.start; at < text.end;) {
        vk_cell word = vk_read_word(dialect, vk_part(text, at, text.end));
        vk_text spelt = vk_part(text, at, word.end);
        uint32_t cells = word.length ? cells_in(dialect, &word) : 0;
        /* Where spaces are blanks, any digits but 0 may stand together. */
        if (!cells && fewest == VK_FEWEST_IN_RUN && word.length < 7 && word.symbol >= VK_NUMBER_SYMBOL &&
            !vk_contains(spelt, "0"))
            cells = word.length;
        at = word.end;
        if (!word.length) {
            pass_mark(&r, vk_mark_of(dialect, vk_next_plain(&text, &at)));
        } else if (cells) {
            r.text = vk_part(text, r.cells ? r.text.start : word.at, at);
            r.cells += cells;
            r.credit = (uint32_t)vk_min(r.credit + cells, dialect->layout.size);
        } else if (word.symbol != VK_PROSE_SYMBOL && r.cells < fewest &&
                   (word.length >= vk_min(fewest, VK_LONGEST_ID + 1) || vk_is_rounded(spelt))) {
            r = (run){spelt, .cells = UINT32_MAX};
            break;
        } else if (ends_run(&r, spelt, dialect->layout.size)) {
            if (r.cells >= fewest)
                break;
            r = (run){.other_word = spelt};
        }
    }
    if (first)
        *first = r.text;
    return r.cells >= fewest;
}
