#include "report/escape.h"

#include "os/encoding.h"
#include "validoku/report.h"

#include <stdio.h>

enum { SPELLING_BYTES = 12 };

/* The code of a stray byte is the byte itself, as it is spelt out and never shown. */
static vk_character next_character(const char *text) {
    const char *end = memchr(text, 0, 4);
    vk_character next = vk_first_character((const uint8_t *)text, end ? (size_t)(end - text) : 4);
    if (!next.is_utf8)
        next.code = (uint8_t)*text;
    return next;
}

/* C0, DEL and C1 drive a terminal; the others break a line or reorder the text around them. */
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x61C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/* Copies the printable ASCII that no form escapes, which is nearly all text, and returns what is left. */
static const char *put_plain_start(vk_bytes *out, const char *text) {
    const char *end = text;
    while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
        end++;
    vk_put_bytes(out, text, (size_t)(end - text));
    return end;
}

/* Writes the visible form of the first character, steps past that, and returns the form's length. */
static size_t spell(const char **text, char spelling[SPELLING_BYTES]) {
    vk_character next = next_character(*text);
    memcpy(spelling, *text, next.length);
    *text += next.length;
    if (next.is_utf8 && !is_control(next.code))
        return next.length;
    return (size_t)snprintf(spelling, SPELLING_BYTES, next.length == 1 ? "\\x%02x" : "\\u%04x",
                            (unsigned)next.code);
}

static void put_spelt_out(vk_bytes *out, const char *text, bool doubles_quotes) {
    for (char spelling[SPELLING_BYTES]; *(text = put_plain_start(out, text));) {
        if (*text == '"' && doubles_quotes)
            vk_put_char(out, '"');
        vk_put_bytes(out, spelling, spell(&text, spelling));
    }
}

void vk_put_visible(vk_bytes *out, const char *text) {
    put_spelt_out(out, text, false);
}

void vk_put_json_string(vk_bytes *out, const char *text) {
    vk_put_char(out, '"');
    while (*(text = put_plain_start(out, text))) {
        vk_character next = next_character(text);
        if (next.code == '"' || next.code == '\\')
            vk_put_char(out, '\\');
        if (!next.is_utf8)
            vk_put(out, "\\ufffd");
        else if (is_control(next.code))
            vk_put_format(out, "\\u%04x", (unsigned)next.code);
        else
            vk_put_bytes(out, text, next.length);
        text += next.length;
    }
    vk_put_char(out, '"');
}

/* Some spreadsheets trim spaces first, and some take the full-width signs for ASCII ones. */
static bool starts_formula(const char *text) {
    text += strspn(text, " ");
    uint32_t code = *text ? (uint32_t)next_character(text).code : 0;
    if (code > 0xFF00)
        code -= 0xFF00 - ' ';
    return code == '=' || code == '+' || code == '-' || code == '@';
}

void vk_put_csv_cell(vk_bytes *out, const char *text) {
    vk_put(out, starts_formula(text) ? "\"'" : "\"");
    put_spelt_out(out, text, true);
    vk_put_char(out, '"');
}

void vk_put_html(vk_bytes *out, const char *text) {
    for (char spelling[SPELLING_BYTES]; *text;) {
        if (strchr("&<>\"'", *text))
            vk_put_format(out, "&#%d;", *text++);
        else
            vk_put_bytes(out, spelling, spell(&text, spelling));
    }
}

size_t vk_visible_width(const char *text) {
    size_t width = 0;
    for (char spelling[SPELLING_BYTES]; *text;) {
        vk_character next = next_character(text);
        size_t length = spell(&text, spelling);
        width += length == next.length ? vk_character_width(next.code) : length;
    }
    return width;
}

size_t validoku_escape(const char *text, char *out, size_t room) {
    size_t length = 0, written = 0;
    for (char spelling[SPELLING_BYTES]; *text;) {
        size_t more = spell(&text, spelling);
        length += more;
        if (length < room) {
            memcpy(out + written, spelling, more);
            written = length;
        }
    }
    if (room)
        out[written] = '\0';
    return length;
}
