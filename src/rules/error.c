/* How the core reports a failure. */
#include "rules/rules.h"

#include <stdarg.h>
#include <stdio.h>

bool vk_core_fail(validoku_error *error, validoku_error_kind kind, const char *format, ...) {
    if (error) {
        *error = (validoku_error){.kind = kind};
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return false;
}
