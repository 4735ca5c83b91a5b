/* What js/src/native.ts gives to the module. */
#ifndef VK_OS_WASM_HOST_H
#define VK_OS_WASM_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

/* Of UTF-8, or else of Windows-1252. U+FFFD if the bytes start with no character. */
FROM_HOST("firstCode") uint32_t vk_host_first_code(bool is_utf8, const uint8_t *bytes, size_t length);
/* To UTF-8, in room for twice the length. Returns how many bytes it wrote. */
FROM_HOST("fromUtf16")
size_t vk_host_from_utf16(bool is_big, const uint8_t *units, size_t length, uint8_t *text);
/* NaN if it is no number. */
FROM_HOST("numberIn") double vk_host_number_in(const char *text);

enum { VK_LONGEST_NUMBER = 64 };
/* With that many decimals, or else significant digits. It writes no NUL. */
FROM_HOST("spellNumber") void vk_host_spell_number(double number, bool is_fixed, int digits, char *text);

#endif
