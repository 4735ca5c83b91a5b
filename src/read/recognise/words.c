/* Tells words that may be cells, whole or damaged, from those that are prose. */
#include "read/recognise/parts.h"

#include <string.h>

enum { LONGEST_ID = 23 };

typedef struct census {
    uint32_t digits, upper, lower, hex_letters, fillers;
    bool repeats, several_strays;
} census;

static census count_characters(const vk_recogniser *r, const vk_token *word) {
    census counts = {0};
    bool seen[128] = {0};
    uint32_t stray = 0;
    for (uint32_t at = word->start; at < word->end;) {
        uint32_t c = vk_next_plain(&r->reading.text, &at);
        counts.digits += vk_is_digit(c);
        counts.upper += c - 'A' < 26;
        counts.lower += c - 'a' < 26;
        counts.hex_letters += (c | 0x20) - 'a' < 6;
        counts.fillers += vk_is_among(c, "._*-");
        counts.repeats |= seen[c & 127];
        seen[c & 127] = true;
        if (vk_cell_of(r->reading.dialect, c) < 0) {
            counts.several_strays |= stray && stray != c;
            stray = c;
        }
    }
    return counts;
}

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

static uint32_t date_length(vk_text text) {
    static const char *const dates[] = {"9999-99-99", "99-99-9999", "9999/99/99", "99/99/9999", "99.99.2099"};
    if (text.end - text.start > 10 && !vk_is_among(text.bytes[text.start + 10], " \t\r\n,;|\"T"))
        return 0;
    for (size_t i = 0; i < VK_COUNT_OF(dates); i++)
        if (starts_like(text, dates[i]))
            return 10;
    return 0;
}

bool vk_is_all_digits(vk_text word) {
    for (uint32_t at = word.start; at < word.end;)
        if (!vk_is_digit(vk_next_plain(&word, &at)))
            return false;
    return word.start < word.end;
}

unsigned vk_rounded_digits(vk_text word) {
    if (word.end - word.start < 5 || word.end - word.start > 24 || !vk_is_digit(word.bytes[word.start]))
        return 0;
    uint32_t exponent = word.end - 4;
    if (!starts_like(vk_part(word, exponent, word.end), "E+99") &&
        !starts_like(vk_part(word, exponent, word.end), "e+99"))
        return 0;
    unsigned digits = (unsigned)(word.bytes[exponent + 2] - '0') * 10 + word.bytes[exponent + 3] - '0' + 1;
    return digits >= VK_SHORTEST_BOARD_WORD ? digits : 0;
}

static bool is_square(uint32_t number) {
    return vk_side_of(number, 1, UINT16_MAX) != 0;
}

/* A row or a board of a larger side, whose letters are strays here. It must not pass for a title. */
static bool is_of_larger_side(const vk_token *word, census counts) {
    if (counts.digits + counts.fillers + vk_max(counts.upper, counts.lower) < word->length ||
        word->length < 12)
        return false;
    if (word->length >= 100)
        return is_square(word->length);
    return counts.fillers * 4 >= word->length || (!counts.repeats && counts.digits == 9);
}

/* MD5 or SHA. Below side 15, one that is nothing but cells is more likely a part of a board. */
static bool is_digest(const vk_recogniser *r, const vk_token *word, census counts) {
    static const uint32_t lengths[] = {32, 40, 56, 64, 96, 128};
    if (counts.hex_letters < 2 || counts.digits + counts.hex_letters < word->length ||
        (word->legal == word->length && r->size < 15))
        return false;
    for (size_t i = 0; i < VK_COUNT_OF(lengths); i++)
        if (word->length == lengths[i])
            return true;
    return false;
}

static bool is_prose(const vk_recogniser *r, const vk_token *word) {
    bool fits = word->length == r->size || word->length == r->area;
    if (word->length == 1 || word->cell != VK_STRAY ||
        (word->legal == word->length && (fits || r->reading.dialect->cells['a'] < 0)))
        return false;
    if (word->legal == 0 && !fits && word->length < 12)
        return !vk_is_all_digits(vk_text_of(r, word));
    census counts = count_characters(r, word);
    if (counts.digits == word->length || vk_rounded_digits(vk_text_of(r, word)))
        return false;
    bool is_name = counts.upper <= 1 && counts.lower >= 2 && counts.upper + counts.lower == word->length &&
                   (counts.upper || !r->reading.dialect->layout.lower_case);

    if (is_name && counts.several_strays)
        return true;
    if (!fits && (is_name || is_digest(r, word, counts) ||
                  starts_like(vk_text_of(r, word), "ffffffff-ffff-ffff-ffff-ffffffffffff")))
        return true;
    /* One stray character throughout is a blank mark that the user has not named. */
    bool has_unknown_blank = !counts.several_strays && (fits || vk_is_board_wide(r, word->length)) &&
                             (word->length >= 6 || counts.upper + counts.lower == 0);
    return word->legal * 4 < word->length * 3 && !has_unknown_blank && !is_of_larger_side(word, counts);
}

bool vk_is_damaged_board(const vk_recogniser *r, const vk_token *word) {
    if (word->mark || word->prose)
        return false;
    unsigned digits = vk_rounded_digits(vk_text_of(r, word));
    if (digits)
        return digits <= r->area && digits * 2 > r->area;
    if (word->length < VK_SHORTEST_BOARD_WORD || vk_is_row_wide(r, word->length))
        return false;
    if (word->length > LONGEST_ID + 1 && vk_is_board_wide(r, word->length))
        return true;
    if (vk_is_within(word->length, r->area, 2))
        return word->legal * 4 >= word->length * 3 || word->length == r->area;
    census counts = count_characters(r, word);
    if (word->length >= 100 && is_square(word->length))
        return true;
    bool is_decimal = counts.fillers == 1 && counts.digits + 1 == word->length && word->length < 32;
    return word->legal == word->length && !is_decimal && (word->length > LONGEST_ID || counts.fillers >= 3);
}

vk_token vk_read_word(const vk_recogniser *r, uint32_t start, uint32_t limit) {
    const vk_dialect *dialect = r->reading.dialect;
    vk_text text = vk_part(r->reading.text, start, limit);
    uint32_t at = start;
    while (at < limit && dialect->is_cell[text.bytes[at]])
        at++;
    vk_token word = {.start = start, .length = at - start, .legal = at - start, .cell = VK_STRAY};
    for (uint32_t next = at; next < limit; at = next, word.length++) {
        uint32_t character = vk_next_plain(&text, &next);
        if (character < 128 && dialect->marks[character])
            break;
        word.legal += vk_cell_of(dialect, character) >= 0;
    }
    word.end = at;
    if (word.length == 1 && at == start + 1 && text.bytes[start] < 0x80) {
        word.cell = dialect->cells[text.bytes[start]];
        return word;
    }
    uint32_t date = word.length <= 13 && word.length != r->size ? date_length(text) : 0;
    if (date && r->size != 10)
        return (vk_token){start, (uint32_t)vk_max(at, start + date), date, 0, VK_STRAY, 0, true};
    if (word.length < 32)
        word.cell = (int16_t)vk_cell_of_word(dialect, vk_text_of(r, &word));
    word.prose = is_prose(r, &word);
    return word;
}

/* ---- Punctuation ---- */

static bool holds(const vk_recogniser *r, uint32_t start, uint32_t end, char byte) {
    return start < end && memchr(r->reading.text.bytes + start, byte, end - start);
}

static void trim_bold(const vk_recogniser *r, vk_token *word, bool both_ends) {
    const uint8_t *bytes = r->reading.text.bytes;
    uint32_t start = word->start, end = word->end;
    if (end - start > 2 && memcmp(bytes + start, "**", 2) == 0)
        start += 2;
    uint32_t stop = !both_ends && end - start > 3 && memcmp(bytes + end - 3, "**.", 3) == 0;
    if (end - start > 2 && memcmp(bytes + end - stop - 2, "**", 2) == 0)
        end -= 2 + stop;
    if (start == word->start && end == word->end)
        return;
    if (both_ends && (start == word->start || end == word->end || end - start > 2))
        return;
    if (!holds(r, start, end, '*') || end - start == r->area)
        *word = vk_read_word(r, start, end);
}

static void trim_full_stop(const vk_recogniser *r, vk_token *word, bool in_sentence) {
    if (word->length < 2 || r->reading.text.bytes[word->end - 1] != '.')
        return;
    bool is_only_dot = !holds(r, word->start, word->end - 1, '.');
    if (word->length == r->area + 1 ||
        (is_only_dot && (word->length == r->size + 1 || (in_sentence && word->length > r->size))))
        *word = vk_read_word(r, word->start, word->end - 1);
}

void vk_trim_punctuation(vk_recogniser *r) {
    bool is_reply = r->reading.purpose == VK_REPLY, in_sentence = false;
    for (size_t i = 0; i < r->tokens.count; i++) {
        vk_token *word = &r->tokens.items[i];
        if (word->mark)
            continue;
        /* Elsewhere stars are blanks, but for a bold cell of a Markdown table. */
        bool in_table = i && word[-1].mark == '|' && word[-1].end < word->start && word->length != r->size;
        if (is_reply && word->length == 2 && vk_equals(vk_text_of(r, word), "**") &&
            (r->size > 4 || in_sentence))
            word->mark = '/';
        else if ((is_reply && (word->length != r->size || r->tokens.count > 1)) || in_table)
            trim_bold(r, word, !is_reply);
        /* A tick or the like closes a row, and is no cell of it. */
        word->prose |= is_reply && i + 1 == r->tokens.count && !word->legal &&
                       word->end - word->start > 2 * word->length;
        if (is_reply)
            trim_full_stop(r, word, in_sentence);
        in_sentence |= word->prose && !(i && word[-1].mark == '/'); /* a tag starts no sentence */
    }
}
