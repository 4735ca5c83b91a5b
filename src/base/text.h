/* A stretch of the input, and its characters. Text is read where it stands, escapes and all, so that every
 * character keeps its place. */
#ifndef VK_BASE_TEXT_H
#define VK_BASE_TEXT_H

#include "memory/memory.h"

enum { VK_LONGEST_LINE = 16 << 20, VK_DEEPEST_NESTING = 256 };

/* Marks in a fault or an error, which judge/wording.c replaces on its way out. They start with a byte that
 * UTF-8 lacks. The last code counts, and so does the last option: its name, and perhaps a space and a value.
 *
 *     VK_TWO_READINGS "0 may be a value or a blank; give " VK_OPTION("offset -1") */
#define VK_OPTION(words) "\377\1" words "\377"
#define VK_WRONG_SHAPE "\377\2"
#define VK_OTHER_SIZE "\377\3"
#define VK_BAD_CELL "\377\4"
#define VK_BAD_RECORD "\377\5"
#define VK_OTHER_RULES "\377\6"
#define VK_TWO_READINGS "\377\7"

/* Each is the byte that starts an escape. */
typedef enum vk_escapes {
    VK_UNESCAPED = 0x80,
    VK_JSON_ESCAPES = '\\',
    VK_CSV_ESCAPES = '"',
    VK_XML_ESCAPES = '&'
} vk_escapes;

typedef struct vk_text {
    const uint8_t *bytes;
    uint32_t start, end; /* offsets into `bytes` */
    vk_escapes escapes;
} vk_text;

typedef VK_ARRAY(vk_text) vk_texts;

static inline vk_text vk_part(vk_text text, uint32_t start, uint32_t end) {
    return (vk_text){text.bytes, start, end, text.escapes};
}

/* Reads the character at `*at` and steps past it. A byte that is not UTF-8 is read as Windows-1252. */
uint32_t vk_decode(const vk_text *text, uint32_t *at);

/* The same, but it gives the ASCII character that stands for this one, if there is one: `5` for a full-width
 * five, `|` for an upright of a frame. */
uint32_t vk_decode_plain(const vk_text *text, uint32_t *at);

static inline uint32_t vk_next_plain(const vk_text *text, uint32_t *at) {
    uint8_t byte = text->bytes[*at];
    if (byte >= 0x80 || byte == text->escapes)
        return vk_decode_plain(text, at);
    ++*at;
    return byte;
}

/* Writes up to four bytes of UTF-8, and returns how many. */
size_t vk_encode(uint32_t character, uint8_t *bytes);

/* Appends the text as UTF-8 with no escapes. A NUL, which would end a C string, becomes U+FFFD. */
void vk_append_decoded(vk_bytes *out, vk_text text);
const char *vk_decoded(vk_arena *arena, vk_text text);
/* The same, cut to a length that suits a message. */
const char *vk_excerpt(vk_arena *arena, vk_text text);

vk_text vk_trimmed(vk_text text);
bool vk_starts_with(vk_text text, const char *prefix);
bool vk_equals(vk_text text, const char *word);
bool vk_equals_in_any_case(vk_text text, const char *word);
bool vk_has_letter(vk_text text);
bool vk_contains(vk_text text, const char *word); /* which is not empty */
/* Compares up to a NUL or `most` bytes. Only ASCII has case, whatever the locale. */
bool vk_same_but_for_case(const char *a, const char *b, size_t most);
bool vk_is_same(vk_text a, vk_text b);
/* Whether a test such as vk_equals holds for any of the words. The list ends in NULL. */
bool vk_any_word(bool (*test)(vk_text, const char *), vk_text text, const char *const *words);

/* Lines end in LF, CRLF or CR. Where the line that holds `at` ends, and where the next one starts: */
uint32_t vk_line_end(vk_text text, uint32_t at);
uint32_t vk_next_line(vk_text text, uint32_t at);
/* Where the last line starts that more input could still lengthen. */
uint32_t vk_open_line(vk_text text);

static inline vk_text vk_without_byte_order_mark(vk_text text) {
    text.start += vk_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    return text;
}

static inline bool vk_is_digit(uint32_t c) {
    return c - '0' < 10;
}

static inline bool vk_is_letter(uint32_t c) {
    return (c | 0x20) - 'a' < 26;
}

static inline bool vk_is_line_end(uint32_t c) {
    return c == '\n' || c == '\r';
}

static inline bool vk_is_space(uint32_t c) {
    return c == ' ' || c == '\t' || vk_is_line_end(c);
}

/* What parts the columns of a plain line. */
static inline bool vk_parts_columns(uint32_t c) {
    return c == ' ' || c == '\t' || c == ',' || c == ';' || c == ':' || c == '|';
}

/* Unlike strchr, this is false for a NUL and for characters past ASCII. */
static inline bool vk_is_among(uint32_t c, const char *set) {
    while (*set && (uint8_t)*set != c)
        set++;
    return *set != '\0';
}

#endif
