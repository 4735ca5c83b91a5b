#include "base/text.h"

#include "os/encoding.h"

#include <stdlib.h>
#include <string.h>

enum { EXCERPT_CHARACTERS = 24 };

/* ---- Characters ---- */

static bool is_scalar(uint32_t character) {
    return character <= 0x10FFFF && (character < 0xD800 || character > 0xDFFF);
}

/* Reads up to `most` digits. */
static uint32_t read_number(const vk_text *text, uint32_t *at, uint32_t base, unsigned most) {
    uint32_t number = 0;
    for (; most && *at < text->end; most--, ++*at) {
        uint32_t c = text->bytes[*at];
        uint32_t digit = vk_is_digit(c) ? c - '0' : vk_is_letter(c) ? (c | 0x20) - 'a' + 10 : base;
        if (digit >= base)
            break;
        number = number * base + digit;
    }
    return number;
}

static uint32_t decode_json_escape(const vk_text *text, uint32_t *at) {
    static const char names[] = "bfnrt\"'\\/", meanings[] = "\b\f\n\r\t\"'\\/";
    uint8_t name = *at < text->end ? text->bytes[*at] : 0;
    if (name != 'u') {
        if (!vk_is_among(name, names))
            return '\\';
        ++*at;
        return (uint8_t)meanings[strchr(names, name) - names];
    }
    ++*at;
    uint32_t character = read_number(text, at, 16, 4), after = *at + 2;
    if (character >> 10 == 0x36 && vk_starts_with(vk_part(*text, *at, text->end), "\\u")) {
        uint32_t low = read_number(text, &after, 16, 4);
        if (low >> 10 == 0x37) {
            *at = after;
            return 0x10000 + ((character & 0x3FF) << 10 | (low & 0x3FF));
        }
    }
    return is_scalar(character) ? character : VK_REPLACEMENT_CHARACTER;
}

static uint32_t decode_xml_escape(const vk_text *text, uint32_t *at) {
    static const char *const entities[] = {"&amp;", "<lt;", ">gt;", "\"quot;", "'apos;"};
    vk_text rest = vk_part(*text, *at, text->end);
    for (size_t i = 0; i < VK_COUNT_OF(entities); i++) {
        if (vk_starts_with(rest, entities[i] + 1)) {
            *at += (uint32_t)strlen(entities[i] + 1);
            return (uint8_t)entities[i][0];
        }
    }
    if (!vk_starts_with(rest, "#"))
        return '&';
    bool hex = vk_starts_with(rest, "#x");
    *at += hex ? 2 : 1;
    uint32_t character = read_number(text, at, hex ? 16 : 10, 7);
    *at += *at < text->end && text->bytes[*at] == ';';
    return is_scalar(character) ? character : VK_REPLACEMENT_CHARACTER;
}

uint32_t vk_decode(const vk_text *text, uint32_t *at) {
    uint8_t byte = text->bytes[*at];
    if (byte >= 0x80) {
        vk_character character = vk_first_character(text->bytes + *at, text->end - *at);
        *at += character.length;
        return character.code;
    }
    ++*at;
    if (!VK_HAS_READERS || byte != text->escapes)
        return byte;
    if (byte == VK_JSON_ESCAPES)
        return decode_json_escape(text, at);
    if (byte == VK_XML_ESCAPES)
        return decode_xml_escape(text, at);
    *at += *at < text->end && text->bytes[*at] == '"';
    return byte;
}

static uint32_t plain_form(uint32_t c) {
    static const struct {
        uint16_t first, last;
        char plain;
    } ranges[] = {
        {0x00A0, 0x00A0, ' '}, {0x00A6, 0x00A6, '|'}, {0x2000, 0x200B, ' '}, {0x2018, 0x201E, '"'},
        {0x202F, 0x202F, ' '}, {0x2502, 0x2503, '|'}, {0x2506, 0x2507, '|'}, {0x250A, 0x250B, '|'},
        {0x254E, 0x254F, '|'}, {0x2551, 0x2551, '|'}, {0x2500, 0x257F, '='}, {0x3000, 0x3000, ' '},
        {0x3001, 0x3001, ','}, {0xFEFF, 0xFEFF, ' '},
    };
    if (c >= 0xFF01 && c <= 0xFF5E)
        return c - 0xFF01 + '!';
    for (size_t i = 0; c >= 0x80 && i < VK_COUNT_OF(ranges); i++)
        if (c >= ranges[i].first && c <= ranges[i].last)
            return (uint8_t)ranges[i].plain;
    return c;
}

/* Autocorrect makes an ellipsis of three dots. It has three bytes, and each is read as one of them. */
uint32_t vk_decode_plain(const vk_text *text, uint32_t *at) {
    static const char ellipsis[] = "\xE2\x80\xA6";
    uint32_t before = text->bytes[*at] == 0x80 ? 1 : text->bytes[*at] == 0xA6 ? 2 : 0;
    size_t length = vk_min(3, text->end - *at + before); /* the text may be just one of them */
    if (*at < before || length < 2 || memcmp(text->bytes + *at - before, ellipsis, length) != 0)
        return plain_form(vk_decode(text, at));
    ++*at;
    return '.';
}

size_t vk_encode(uint32_t character, uint8_t *bytes) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    for (size_t i = more; i > 0; i--, character >>= 6)
        bytes[i] = (uint8_t)(0x80 | (character & 0x3F));
    bytes[0] = (uint8_t)(leads[more] | character);
    return more + 1;
}

/* ---- Copies ---- */

void vk_append_decoded(vk_bytes *out, vk_text text) {
    for (uint32_t at = text.start; at < text.end && VK_RESERVE(out, 4);) {
        uint8_t byte = text.bytes[at];
        if (byte && byte < 0x80 && byte != text.escapes) {
            out->items[out->count++] = text.bytes[at++];
        } else {
            uint32_t character = vk_decode(&text, &at);
            out->count +=
                vk_encode(character ? character : VK_REPLACEMENT_CHARACTER, out->items + out->count);
        }
    }
}

const char *vk_decoded(vk_arena *arena, vk_text text) {
    uint32_t at = text.start;
    while (at < text.end && (int8_t)text.bytes[at] > 0 && text.bytes[at] != text.escapes)
        at++;
    if (at == text.end)
        return vk_arena_copy(arena, text.bytes + text.start, text.end - text.start);
    vk_bytes decoded = {0};
    vk_append_decoded(&decoded, text);
    const char *copy = vk_arena_copy(arena, decoded.items, decoded.count);
    free(decoded.items);
    return copy;
}

const char *vk_excerpt(vk_arena *arena, vk_text text) {
    uint32_t end = text.start;
    for (unsigned i = 0; i < EXCERPT_CHARACTERS && end < text.end; i++)
        vk_decode(&text, &end);
    const char *start = vk_decoded(arena, vk_part(text, text.start, end));
    return end < text.end ? vk_arena_print(arena, "%s\xE2\x80\xA6", start) : start;
}

/* ---- Searches ---- */

vk_text vk_trimmed(vk_text text) {
    while (text.start < text.end && vk_is_space(text.bytes[text.start]))
        text.start++;
    while (text.start < text.end && vk_is_space(text.bytes[text.end - 1]))
        text.end--;
    return text;
}

bool vk_starts_with(vk_text text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.end - text.start >= length && memcmp(text.bytes + text.start, prefix, length) == 0;
}

bool vk_equals(vk_text text, const char *word) {
    return text.end - text.start == strlen(word) && vk_starts_with(text, word);
}

bool vk_equals_in_any_case(vk_text text, const char *word) {
    return strlen(word) == text.end - text.start &&
           vk_same_but_for_case((const char *)text.bytes + text.start, word, text.end - text.start);
}

bool vk_has_letter(vk_text text) {
    while (text.start < text.end && !vk_is_letter(text.bytes[text.start]))
        text.start++;
    return text.start < text.end;
}

bool vk_contains(vk_text text, const char *word) {
    enum { BLOCK = 64 }; /* which becomes vector code */
    for (size_t last = strlen(word) - 1; last && text.end - text.start >= BLOCK + last; text.start += BLOCK) {
        const uint8_t *block = text.bytes + text.start;
        uint8_t may_start = 0;
        for (size_t i = 0; i < BLOCK; i++)
            may_start |= (block[i] == (uint8_t)*word) & (block[i + last] == (uint8_t)word[last]);
        for (size_t i = 0; may_start && i < BLOCK; i++)
            if (block[i] == (uint8_t)*word && memcmp(block + i, word, last + 1) == 0)
                return true;
    }
    for (const uint8_t *first; (first = memchr(text.bytes + text.start, *word, text.end - text.start));
         text.start++) {
        text.start = (uint32_t)(first - text.bytes);
        if (vk_starts_with(text, word))
            return true;
    }
    return false;
}

bool vk_same_but_for_case(const char *a, const char *b, size_t most) {
    for (size_t i = 0; i < most && (a[i] || b[i]); i++)
        if (a[i] != b[i] && !(vk_is_letter((uint8_t)a[i]) && (a[i] ^ b[i]) == 'a' - 'A'))
            return false;
    return true;
}

bool vk_is_same(vk_text a, vk_text b) {
    return a.end - a.start == b.end - b.start &&
           memcmp(a.bytes + a.start, b.bytes + b.start, a.end - a.start) == 0;
}

bool vk_any_word(bool (*test)(vk_text, const char *), vk_text text, const char *const *words) {
    while (*words && !test(text, *words))
        words++;
    return *words != NULL;
}

uint32_t vk_line_end(vk_text text, uint32_t at) {
    /* In steps, or each line of a file with only one kind of line end would search all the rest. */
    while (at < text.end) {
        size_t step = vk_min(text.end - at, 1024);
        const uint8_t *feed = memchr(text.bytes + at, '\n', step);
        const uint8_t *back = memchr(text.bytes + at, '\r', feed ? (size_t)(feed - text.bytes) - at : step);
        if (back || feed)
            return (uint32_t)((back ? back : feed) - text.bytes);
        at += (uint32_t)step;
    }
    return text.end;
}

uint32_t vk_next_line(vk_text text, uint32_t at) {
    at = vk_line_end(text, at);
    if (at + 1 < text.end && text.bytes[at] == '\r' && text.bytes[at + 1] == '\n')
        at++;
    return at + (at < text.end);
}

uint32_t vk_open_line(vk_text text) {
    uint32_t at = text.end;
    if (at > text.start && text.bytes[at - 1] == '\r') /* an LF may follow */
        at--;
    while (at > text.start && !vk_is_line_end(text.bytes[at - 1]))
        at--;
    return at;
}
