/* The quick way past text that has nothing like a board, which is most of a folder of code. */
#include "read/find/words.h"

enum { FEWEST_CELLS = 12, FEWEST_SYMBOLS = 3, COST_OF_PROSE = 3, MOST_CREDIT = 9, LONG_WORD = 16 };
enum { RECENT_WORDS = 4, LONGEST_BLANK = 9 };

/* A word's bytes are counted by kind in one sum. */
enum { DIGITS = 0, BLANKS = 16, UPPER = 32, LOWER = 48 };

void vk_sort_bytes(const vk_dialect *dialect, vk_byte_kinds *kinds) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        bool is_letter =
            vk_is_letter(byte) && !(dialect->is_usual[byte] && dialect->layout.symbols == VK_GIVEN);
        unsigned kind = vk_is_digit(byte) ? DIGITS : !is_letter ? BLANKS : byte < 'a' ? UPPER : LOWER;
        kinds->counts[byte] = vk_mark_of(dialect, byte) ? 0 : UINT64_C(1) << kind;
    }
}

typedef struct word {
    uint64_t counts, symbols; /* the second has a bit for each */
    uint32_t start, length;
} word;

/* Letters are cells if they stand alone, among digits and dots, or in a long word of one case. */
static bool may_be_cells(const uint8_t *bytes, const word *w) {
    uint32_t upper = (uint16_t)(w->counts >> UPPER), lower = (uint16_t)(w->counts >> LOWER),
             letters = upper + lower;
    bool has_underscore = w->symbols >> ('_' - '0') & 1;
    if (letters * 4 <= w->length || w->length == 1)
        return !(lower == 1 && w->length % 2 == 0 && bytes[w->start] == '0' && bytes[w->start + 1] == 'x');
    return !(upper && lower) && (has_underscore ? letters * 2 <= w->length
                                                : letters * 4 <= w->length * 3 || w->length >= LONG_WORD);
}

/* A word that comes over and over is a blank, a tag or a call: `null`, `td` or `Some`. */
static bool is_recent(uint64_t recent[RECENT_WORDS], const word *w) {
    uint64_t hash = w->counts ^ w->symbols << 1;
    if (w->length <= LONGEST_BLANK &&
        (hash == recent[0]) | (hash == recent[1]) | (hash == recent[2]) | (hash == recent[3]))
        return true;
    for (size_t i = RECENT_WORDS - 1; i > 0; i--)
        recent[i] = recent[i - 1];
    recent[0] = hash;
    return false;
}

vk_text vk_skip_prose(const vk_byte_kinds *kinds, vk_text text) {
    uint32_t start = text.start, cells = 0, credit = 0;
    uint64_t symbols = 0, recent[RECENT_WORDS] = {0};
    for (uint32_t at = start; at < text.end; at++) {
        word w = {.start = at};
        for (uint64_t kind; at < text.end && (kind = kinds->counts[text.bytes[at]]); at++) {
            w.counts += kind;
            w.symbols |= UINT64_C(1) << (text.bytes[at] - '0') % 64U;
        }
        w.length = at - w.start;
        if (!w.length) {
            cells += cells && text.bytes[at] == '|';
        } else if (w.length > UINT16_MAX || may_be_cells(text.bytes, &w)) {
            cells += w.length;
            credit = (uint32_t)vk_min(credit + w.length, MOST_CREDIT);
            symbols |= w.counts >> BLANKS == w.length ? 0 : w.symbols;
        } else if (is_recent(recent, &w)) {
            cells++;
        } else if (credit >= COST_OF_PROSE) {
            credit -= COST_OF_PROSE;
        } else if (cells >= FEWEST_CELLS && __builtin_popcountll(symbols) >= FEWEST_SYMBOLS) {
            return vk_part(text, start, w.start);
        } else {
            start = at;
            symbols = cells = credit = 0;
        }
    }
    return vk_part(text, start, text.end);
}

bool vk_is_mostly_prose(const vk_dialect *dialect, vk_text text) {
    vk_byte_kinds kinds;
    vk_sort_bytes(dialect, &kinds);
    size_t length = text.end - text.start, in_runs = 0;
    for (vk_text run; text.start < text.end && in_runs * 16 < length; text.start = run.end) {
        run = vk_skip_prose(&kinds, text);
        in_runs += run.end - run.start;
    }
    return in_runs * 16 < length;
}
