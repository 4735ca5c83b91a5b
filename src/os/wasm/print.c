/* The formats that the library uses. wasi-libc's printf is a seventh of the core module, and asks for WASI.
 */
#include "os/wasm/host.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct output {
    char *text;
    size_t room, length;
} output;

static void put(output *out, char c) {
    if (++out->length < out->room)
        out->text[out->length - 1] = c;
}

static int take_count(const char **format, va_list *arguments) {
    if (**format == '*')
        return ++*format, va_arg(*arguments, int);
    int count = 0;
    while (**format >= '0' && **format <= '9')
        count = 10 * count + *(*format)++ - '0';
    return count;
}

/* Returns where the digits start. They end at `end`. */
static char *spell_whole(char *end, char kind, bool is_long, va_list *arguments) {
    int64_t number = is_long       ? va_arg(*arguments, int64_t)
                     : kind == 'd' ? va_arg(*arguments, int)
                                   : (int64_t)va_arg(*arguments, unsigned);
    bool is_negative = kind == 'd' && number < 0;
    unsigned base = kind == 'x' || kind == 'X' ? 16 : 10;
    uint64_t rest = is_negative ? -(uint64_t)number : (uint64_t)number;
    do
        *--end =
            (char)(rest % base < 10 ? '0' + rest % base : (unsigned)(kind - 'x' + 'a') + rest % base - 10);
    while (rest /= base);
    end[-1] = '-';
    return end - is_negative;
}

/* `format` is past the percent sign. Returns what follows. */
static const char *convert(output *out, const char *format, va_list *arguments) {
    char room[VK_LONGEST_NUMBER] = "", pad = *format == '0' ? '0' : ' ';
    int width = take_count(&format, arguments),
        precision = *format == '.' ? (format++, take_count(&format, arguments)) : -1;
    bool is_long = format[0] == 'l' && format[1] == 'l';
    format += is_long ? 2 : *format == 'l' || *format == 'z';
    const char *text = room;
    if (*format == 's')
        text = va_arg(*arguments, const char *);
    else if (*format == 'g' || *format == 'f')
        vk_host_spell_number(va_arg(*arguments, double), *format == 'f', precision, room);
    else if (*format == 'c' || *format == '%')
        *room = (char)(*format == 'c' ? va_arg(*arguments, int) : '%');
    else
        text = spell_whole(room + sizeof room - 1, *format, is_long, arguments);
    int length = 0;
    while ((*format != 's' || length != precision) && text[length])
        length++;
    for (; width > length; width--)
        put(out, pad);
    while (length--)
        put(out, *text++);
    return format + 1;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int vsnprintf(char *text, size_t room, const char *format, va_list arguments) {
    output out = {text, room, 0};
    while (*format) {
        if (*format == '%')
            format = convert(&out, format + 1, &arguments);
        else
            put(&out, *format++);
    }
    if (room)
        text[out.length < room ? out.length : room - 1] = '\0';
    return (int)out.length;
}

int snprintf(char *text, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, room, format, arguments);
    va_end(arguments);
    return length;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
