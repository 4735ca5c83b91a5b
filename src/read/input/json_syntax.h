/* Steps through JSON and keeps its places. It also takes what people write for JSON: single quotes, tuples,
 * bare words and a comma after the last item. */
#ifndef VK_READ_JSON_SYNTAX_H
#define VK_READ_JSON_SYNTAX_H

#include "base/text.h"

typedef struct vk_json {
    const uint8_t *bytes;
    uint32_t at, end;
    bool unfinished; /* more text follows */
    unsigned depth;
    const char *problem; /* why the last call failed, at `at` */
} vk_json;

/* The problem when the text ends too soon. */
extern const char vk_json_is_cut[];

static inline vk_json vk_json_in(vk_text text) {
    return (vk_json){text.bytes, text.start, text.end, .unfinished = false};
}

static inline bool vk_json_fail(vk_json *json, const char *problem) {
    json->problem = problem;
    return false;
}

/* Skips blank space, and returns the next byte, or 0 at the end. */
static inline uint8_t vk_json_peek(vk_json *json) {
    while (json->at < json->end && vk_is_space(json->bytes[json->at]))
        json->at++;
    return json->at < json->end ? json->bytes[json->at] : 0;
}

/* The bracket that closes this one, or 0. */
static inline uint8_t vk_json_closer(uint8_t opener) {
    return opener == '[' ? ']' : opener == '{' ? '}' : opener == '(' ? ')' : 0;
}

/* A string without its quotes, or a bare word. */
bool vk_json_scalar(vk_json *json, vk_text *value);

/* An open array or object. */
typedef struct vk_json_level {
    uint8_t closer;
    bool has_items;
} vk_json_level;

/* Steps into the container that the last peek saw. */
bool vk_json_enter(vk_json *json, vk_json_level *level);
/* Steps to the next item, past its key if it has one. Returns false after the last, or with `problem` set. */
bool vk_json_next(vk_json *json, vk_json_level *level, vk_text *key);

bool vk_json_skip(vk_json *json);
/* Skips an array of scalars, or of such arrays. Returns false, and stays, at any other or with `problem` set.
 */
bool vk_json_skip_grid(vk_json *json);

/* ---- Whole values, for small documents ---- */

/* A scalar as vk_json_scalar gives it, or all of a container, which is then VK_UNESCAPED. */
bool vk_json_value(vk_json *json, vk_text *value);

/* The bracket that a value starts with, or 0 for a scalar. */
static inline uint8_t vk_json_opener(vk_text value) {
    return value.escapes == VK_UNESCAPED && value.start < value.end ? value.bytes[value.start] : 0;
}

typedef struct vk_json_items {
    vk_json json;
    vk_json_level level;
    vk_text key, value; /* of the item at hand */
} vk_json_items;

/* A value that does not start with this bracket has no items. */
vk_json_items vk_items_of(vk_text value, uint8_t opener);
bool vk_next_item(vk_json_items *items);
bool vk_json_member(vk_text object, const char *key, vk_text *value);
size_t vk_count_items(vk_text value, uint8_t opener);
/* Fills `words` with the items and counts them. Returns SIZE_MAX unless all are scalars, and fit. */
size_t vk_json_scalars(vk_text value, uint8_t opener, vk_text *words, size_t room);
/* An item that is up to 15 digits; otherwise UINT64_MAX. */
uint64_t vk_json_number(vk_text item);
/* True for null, false and an empty container. */
bool vk_json_is_unset(vk_text value);

#endif
