#include "base/failure.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void vk_drop_last_character(char *message) {
    size_t end = strlen(message);
    while (end && (message[end - 1] & 0xC0) == 0x80)
        end--;
    message[end ? end - 1 : 0] = '\0';
}

bool vk_fail(validoku_error *error, validoku_error_kind kind, const char *format, ...) {
    if (!error)
        return false;
    *error = (validoku_error){.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof error->message)
        vk_drop_last_character(error->message);
    return false;
}

bool vk_fail_system(validoku_error *error, int code) {
    if (!error)
        return false;
    vk_fail(error, VALIDOKU_ERROR_SYSTEM, "%s", strerror(code));
    error->message[0] = (char)tolower((unsigned char)error->message[0]);
    error->system_code = code;
    return false;
}

bool vk_fail_memory(validoku_error *error) {
    return vk_fail(error, VALIDOKU_ERROR_MEMORY, "out of memory");
}
