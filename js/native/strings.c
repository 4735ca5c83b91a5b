/* The core module's strings are short, and the C library's searches take 700 bytes more to be quick on long
 * ones. */
#include <string.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void *memchr(const void *bytes, int byte, size_t count) {
    for (const unsigned char *at = bytes; count--; at++)
        if (*at == (unsigned char)byte)
            return (void *)at;
    return NULL;
}

char *strchr(const char *text, int character) {
    return memchr(text, character, strlen(text) + 1);
}

size_t strspn(const char *text, const char *set) {
    size_t length = 0;
    while (text[length] && strchr(set, text[length]))
        length++;
    return length;
}

size_t strcspn(const char *text, const char *set) {
    size_t length = 0;
    while (!strchr(set, text[length]))
        length++;
    return length;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
