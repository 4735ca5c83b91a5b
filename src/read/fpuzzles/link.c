/* Links carry JSON that lz-string has packed into Base64. No C library for that is packaged. */
#include "read/fpuzzles/fpuzzles.h"

#include <stdlib.h>
#include <string.h>

enum { SHORTEST_ADDRESS = 8, LONGEST_ADDRESS = 200, SHORTEST_PUZZLE = 40 };

/* Any JSON object that starts with a key in lower case packs into this. */
#define PACKED_START "N4"

static bool skip(const char **at, const char *word) {
    bool is_there = vk_same_but_for_case(*at, word, strlen(word));
    *at += is_there ? strlen(word) : 0;
    return is_there;
}

typedef struct address {
    bool is_link, is_native;
    uint32_t packed_at; /* or 0, if it carries no f-puzzle */
} address;

static address read_address(vk_text text) {
    static const char *const hosts[] = {"f-puzzles.com", "sudokupad.app", "sudokupad.svencodes.com",
                                        "crackingthecryptic.com"};
    char start[LONGEST_ADDRESS + 1];
    uint32_t places[LONGEST_ADDRESS + 1], at = text.start;
    size_t length = 0;
    if (text.end - at < SHORTEST_ADDRESS || !vk_is_letter(text.bytes[at]) ||
        memchr(text.bytes + at, ' ', SHORTEST_ADDRESS))
        return (address){0};
    for (; length < LONGEST_ADDRESS && at < text.end; length++) {
        places[length] = at;
        start[length] = (char)vk_min(vk_decode(&text, &at), '~');
    }
    start[length] = '\0';
    const char *rest = start;
    (void)(skip(&rest, "https://") || skip(&rest, "http://"));
    (void)(skip(&rest, "www.") || skip(&rest, "app.") || skip(&rest, "alpha.") || skip(&rest, "beta."));
    address found = {0};
    for (size_t i = 0; i < VK_COUNT_OF(hosts); i++)
        found.is_link = found.is_link || skip(&rest, hosts[i]);
    const char *query = strstr(rest, "load=") ? strstr(rest, "load=") : strstr(rest, "puzzleid=");
    while (found.is_link && (skip(&rest, "/") || skip(&rest, "sudoku/"))) {
    }
    rest = found.is_link && query ? strchr(query, '=') + 1 : rest;
    found.is_native =
        found.is_link && (skip(&rest, "scl") || skip(&rest, "ctc")) && strlen(rest) > SHORTEST_PUZZLE;
    (void)(skip(&rest, "fpuzzles") || skip(&rest, "fpuz"));
    bool is_packed = !found.is_native && strlen(rest) > SHORTEST_PUZZLE &&
                     strncmp(rest, PACKED_START "Ig", found.is_link ? strlen(PACKED_START) : 4) == 0;
    found.is_link |= is_packed;
    found.packed_at = is_packed ? places[rest - start] + 1 : 0;
    return found;
}

bool vk_is_link(vk_text text) {
    return read_address(vk_trimmed(text)).is_link;
}

bool vk_may_pack_puzzle(vk_text text) {
    text = vk_trimmed(text);
    return text.end - text.start > SHORTEST_PUZZLE &&
           (text.bytes[text.start] == '{' ? vk_contains(text, "grid") && vk_contains(text, "size")
                                          : read_address(text).packed_at);
}

vk_text vk_link_in(vk_text line) {
    if (vk_is_link(line))
        return line;
    bool may_have_one = vk_contains(line, PACKED_START "Ig");
    for (vk_text word = line; may_have_one && word.start < line.end; word.start = word.end + 1) {
        for (word.end = word.start;
             word.end < line.end && !vk_is_among(line.bytes[word.end], " \t\"'()<>[],;|");)
            word.end++;
        if (!vk_starts_with(word, PACKED_START) && read_address(word).packed_at)
            return word;
    }
    return vk_part(line, line.end, line.end);
}

bool vk_quotes_puzzle(vk_text text) {
    return (vk_contains(text, "{}") && vk_contains(text, "\"grid")) || vk_contains(text, PACKED_START "Igz");
}

/* ---- Bits ---- */

typedef struct bit_source {
    vk_text text;
    unsigned held, count;
    bool has_ended;
} bit_source;

/* Returns -1 at the end. A browser may have made a space of a plus, or escaped any character. */
static int next_digit(vk_text *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t c = text->start < text->end ? vk_decode(text, &text->start) : 0;
    if (c == '%' && text->end - text->start >= 2) {
        c = (uint32_t)strtoul((char[]){(char)text->bytes[text->start], (char)text->bytes[text->start + 1], 0},
                              NULL, 16);
        text->start += 2;
    }
    const char *digit = c && c < 128 ? strchr(digits, c == ' ' ? '+' : (int)c) : NULL;
    return digit ? (int)(digit - digits) : -1;
}

/* A digit gives its highest bit first, and a number takes its lowest first. */
static uint32_t take_bits(bit_source *bits, unsigned count) {
    uint32_t number = 0;
    for (unsigned i = 0; i < count && !bits->has_ended; i++) {
        int digit = bits->count ? 0 : next_digit(&bits->text);
        bits->has_ended = digit < 0;
        bits->held = bits->count ? bits->held : (unsigned)digit;
        bits->count = (bits->count ? bits->count : 6) - 1;
        number |= (bits->held >> bits->count & 1) << i;
    }
    return number;
}

/* ---- Phrases ---- */

/* A code is a new character, the end, or a phrase: one that came before with the character after it. */
enum { NARROW_CHARACTER, WIDE_CHARACTER, END, FIRST_PHRASE };

typedef struct phrase {
    uint32_t start, length; /* in the output */
} phrase;

static unsigned width_of(size_t highest_code) {
    return 64 - (unsigned)__builtin_clzll(highest_code);
}

/* The output is UTF-16, with ASCII as it is. Another character can only stand in prose, so it becomes a `?`.
 */
static const char *expand(bit_source *bits, vk_bytes *out) {
    VK_ARRAY(phrase) phrases = {0};
    const char *fault = "the link is cut short or damaged";
    for (phrase before = {0}; !vk_memory_is_short();) {
        uint32_t code = take_bits(bits, width_of(FIRST_PHRASE + phrases.count)), start = (uint32_t)out->count;
        uint32_t character = code < END ? take_bits(bits, code == WIDE_CHARACTER ? 16 : 8) : 0;
        fault = code == END && !bits->has_ended ? NULL : fault;
        if (code == END || bits->has_ended || code >= FIRST_PHRASE + phrases.count + (before.length > 0))
            break;
        if (code < END) {
            VK_APPEND(out, character < 128 ? (uint8_t)character : '?');
            VK_APPEND(&phrases, (phrase){start, 1});
        }
        if (before.length)
            VK_APPEND(&phrases, (phrase){before.start, before.length + 1});
        phrase known = code > END && !vk_memory_is_short() ? phrases.items[code - FIRST_PHRASE] : (phrase){0};
        if (out->count + known.length > VK_LONGEST_LINE) {
            fault = "the link unpacks to more than the limit of 16 MiB";
            break;
        }
        for (size_t i = 0; i < known.length && VK_RESERVE(out, 1); i++, out->count++)
            out->items[out->count] = out->items[known.start + i];
        before = (phrase){start, (uint32_t)out->count - start};
    }
    free(phrases.items);
    return fault;
}

const char *vk_unpack_puzzle(vk_text text, vk_bytes *json) {
    text = vk_trimmed(text);
    address found = read_address(text);
    if (found.packed_at)
        return expand(&(bit_source){.text = vk_part(text, found.packed_at - 1, text.end)}, json);
    if (found.is_native)
        return "this link holds SudokuPad's own format, which has drawings and no rules; export the puzzle "
               "as f-puzzles";
    if (found.is_link)
        return "this link holds no puzzle, and only names one; open it, and export the full link or the JSON";
    vk_append_decoded(json, text);
    return NULL;
}
