/* Growing text. Reports are built with these, since printf would take longer than the check. What finds no
 * room is left out, and the failed allocation is noted. */
#ifndef VK_REPORT_BUFFER_H
#define VK_REPORT_BUFFER_H

#include "memory/memory.h"

#include <string.h>

static inline void vk_put_bytes(vk_bytes *out, const void *bytes, size_t count) {
    if (count && VK_RESERVE(out, count)) {
        memcpy(out->items + out->count, bytes, count);
        out->count += count;
    }
}

static inline void vk_put(vk_bytes *out, const char *text) {
    vk_put_bytes(out, text, strlen(text));
}

static inline void vk_put_char(vk_bytes *out, char byte) {
    VK_APPEND(out, (uint8_t)byte);
}

size_t vk_digits_of(uint64_t number);
void vk_put_digits(vk_bytes *out, uint64_t number);
/* With spaces before it, up to `width`. */
void vk_put_aligned(vk_bytes *out, uint64_t number, size_t width);

static inline void vk_put_number(vk_bytes *out, uint64_t number) {
    if (number < 10)
        vk_put_char(out, (char)('0' + number));
    else
        vk_put_digits(out, number);
}

/* "1 board" or "2 boards". */
void vk_put_count(vk_bytes *out, uint64_t count, const char *noun);
void vk_put_repeated(vk_bytes *out, const char *text, size_t times);
/* For what is short, and holds neither users' text nor a fraction. */
__attribute__((format(printf, 2, 3))) void vk_put_format(vk_bytes *out, const char *format, ...);

/* The bytes as a C string, until they next change. */
const char *vk_string(vk_bytes *bytes);

/* ---- Fractions have a point, whatever the locale ---- */

/* With the digits that it takes to read the same number back, and always a point or an exponent. */
void vk_put_fraction(vk_bytes *out, double number);
/* For a number from 0 to 100. */
void vk_put_two_decimals(vk_bytes *out, double number, size_t width);
/* Infinity unless all of the text is a finite number. */
double vk_number_in(const char *text);

#endif
