#include "regions.h"

#include "output.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_MAP_BYTES = 16 << 20, CHUNK = 1 << 16 };

static _Noreturn void refuse(const char *path, validoku_place place, const char *cause) {
    struct buffer message = {0};
    put_error(&message, path, place, cause);
    write_messages(&message);
    _Exit(EXIT_TROUBLE);
}

static struct buffer read_file(const char *path) {
    struct buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    while (file && !feof(file) && !ferror(file)) {
        size_t length = fread(buffer_extend(&bytes, CHUNK), 1, CHUNK, file);
        bytes.length -= CHUNK - length;
        if (bytes.length > MAX_MAP_BYTES)
            refuse(path, (validoku_place){0}, "over 16 MiB, which is too long for a map of regions");
    }
    if (!file || ferror(file)) {
        struct buffer cause = {0};
        put_format(&cause, "cannot read the map of regions: %s", strerror(errno));
        refuse(path, (validoku_place){0}, buffer_string(&cause));
    }
    (void)fclose(file);
    return bytes;
}

/* By the byte order mark, or by the zero byte of a first character that is ASCII. NULL for UTF-8. */
static const char *utf16_form(const struct buffer *bytes) {
    if (bytes->length < 2)
        return NULL;
    if (memcmp(bytes->bytes, "\xFF\xFE", 2) == 0 || !bytes->bytes[1])
        return "UTF-16LE";
    return memcmp(bytes->bytes, "\xFE\xFF", 2) == 0 || !bytes->bytes[0] ? "UTF-16BE" : NULL;
}

static bool convert_to_utf8(struct buffer *text, const char *form) {
    iconv_t converter = iconv_open("UTF-8", form);
    if ((intptr_t)converter == -1)
        return false;
    struct buffer utf8 = {0};
    size_t left = text->length, room = 2 * left;
    char *from = text->bytes, *to = buffer_extend(&utf8, room);
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    utf8.length -= room;
    buffer_free(text);
    *text = utf8;
    return left == 0;
}

void set_regions_from_file(validoku_options *options, const char *path) {
    struct buffer text = read_file(path);
    const char *form = utf16_form(&text);
    if ((form && !convert_to_utf8(&text, form)) || strlen(buffer_string(&text)) < text.length)
        refuse(path, (validoku_place){0}, "a map of regions must be text, in UTF-8 or UTF-16");

    const char *map = buffer_string(&text);
    validoku_error error = {0};
    if (!validoku_options_set(options, "regions", map + (strncmp(map, "\xEF\xBB\xBF", 3) ? 0 : 3), &error))
        refuse(path, (validoku_place){error.line, error.column}, error.message);
    buffer_free(&text);
}
