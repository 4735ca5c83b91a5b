#include "read/input/json_syntax.h"

#include <stdlib.h>
#include <string.h>

const char vk_json_is_cut[] = "the JSON is cut short";

static bool fail_at_byte(vk_json *json, const char *problem) {
    return vk_json_fail(json, json->at < json->end ? problem : vk_json_is_cut);
}

static bool read_string(vk_json *json, vk_text *value) {
    const uint8_t *start = json->bytes + json->at + 1, *end = json->bytes + json->end, *quote = start;
    for (;; quote++) {
        quote = memchr(quote, start[-1], (size_t)(end - quote));
        if (!quote)
            return vk_json_fail(json, vk_json_is_cut);
        const uint8_t *escapes = quote;
        while (escapes > start && escapes[-1] == '\\')
            escapes--;
        if ((quote - escapes) % 2 == 0)
            break;
    }
    *value = (vk_text){json->bytes, json->at + 1, (uint32_t)(quote - json->bytes), VK_JSON_ESCAPES};
    json->at = value->end + 1;
    return true;
}

bool vk_json_scalar(vk_json *json, vk_text *value) {
    static const bool ends_word[256] = {
        [','] = true, [':'] = true, ['"'] = true, ['['] = true,  [']'] = true,  ['{'] = true, ['}'] = true,
        ['('] = true, [')'] = true, [' '] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true};
    uint8_t first = vk_json_peek(json);
    if (first == '"' || first == '\'')
        return read_string(json, value);
    uint32_t end = json->at;
    while (end < json->end && !ends_word[json->bytes[end]])
        end++;
    if (end == json->end && json->unfinished)
        return vk_json_fail(json, vk_json_is_cut);
    if (end == json->at)
        return fail_at_byte(json, "the JSON lacks a value here");
    *value = (vk_text){json->bytes, json->at, end, VK_JSON_ESCAPES};
    json->at = end;
    return true;
}

bool vk_json_enter(vk_json *json, vk_json_level *level) {
    if (json->depth == VK_DEEPEST_NESTING)
        return vk_json_fail(json, "the JSON is nested deeper than the limit of 256");
    json->depth++;
    *level = (vk_json_level){vk_json_closer(json->bytes[json->at++]), false};
    return true;
}

bool vk_json_next(vk_json *json, vk_json_level *level, vk_text *key) {
    uint8_t next = vk_json_peek(json);
    if (level->has_items && next != level->closer) {
        if (next != ',')
            return fail_at_byte(json, level->closer == '}' ? "the JSON lacks a ',' or a '}' here"
                                                           : "the JSON lacks a ',' or a ']' here");
        json->at++;
        next = vk_json_peek(json);
    }
    if (next == level->closer) {
        json->at++;
        json->depth--;
        return false;
    }
    level->has_items = true;
    if (level->closer == '}') {
        if (!vk_json_scalar(json, key))
            return false;
        if (vk_json_peek(json) != ':')
            return fail_at_byte(json, "the JSON lacks a ':' here");
        json->at++;
        vk_json_peek(json);
    }
    return json->at < json->end || vk_json_fail(json, vk_json_is_cut);
}

/* Returns false with no problem at an object, unless they are allowed, and at more than `most` levels. */
static bool skip_levels(vk_json *json, size_t most, bool allows_objects) {
    vk_json_level levels[VK_DEEPEST_NESTING + 1];
    size_t depth = 0;
    vk_text ignored;
    do {
        uint8_t first = vk_json_peek(json);
        if (!vk_json_closer(first)) {
            if (!vk_json_scalar(json, &ignored))
                return false;
        } else if (depth == most || (first == '{' && !allows_objects) ||
                   !vk_json_enter(json, &levels[depth++])) {
            return false;
        }
        while (depth && !vk_json_next(json, &levels[depth - 1], &ignored) && !json->problem)
            depth--;
    } while (depth && !json->problem);
    return !json->problem;
}

bool vk_json_skip(vk_json *json) {
    return skip_levels(json, SIZE_MAX, true);
}

bool vk_json_skip_grid(vk_json *json) {
    vk_json start = *json;
    if (skip_levels(json, 2, false))
        return true;
    if (!json->problem)
        *json = start;
    return false;
}

/* ---- Whole values ---- */

bool vk_json_value(vk_json *json, vk_text *value) {
    if (!vk_json_closer(vk_json_peek(json)))
        return vk_json_scalar(json, value);
    uint32_t start = json->at;
    bool is_whole = vk_json_skip(json);
    *value = (vk_text){json->bytes, start, json->at, VK_UNESCAPED};
    return is_whole;
}

vk_json_items vk_items_of(vk_text value, uint8_t opener) {
    vk_json_items items = {.json = vk_json_in(value)};
    if (opener && vk_json_opener(value) == opener)
        vk_json_enter(&items.json, &items.level);
    return items;
}

bool vk_next_item(vk_json_items *items) {
    return items->json.depth && vk_json_next(&items->json, &items->level, &items->key) &&
           vk_json_value(&items->json, &items->value);
}

bool vk_json_member(vk_text object, const char *key, vk_text *value) {
    vk_json_items members = vk_items_of(object, '{');
    while (vk_next_item(&members))
        if (vk_equals(members.key, key)) {
            *value = members.value;
            return true;
        }
    return false;
}

size_t vk_count_items(vk_text value, uint8_t opener) {
    size_t count = 0;
    for (vk_json_items items = vk_items_of(value, opener); vk_next_item(&items);)
        count++;
    return count;
}

size_t vk_json_scalars(vk_text value, uint8_t opener, vk_text *words, size_t room) {
    size_t count = 0;
    for (vk_json_items items = vk_items_of(value, opener); vk_next_item(&items); words[count++] = items.value)
        if (count == room || vk_json_opener(items.value))
            return SIZE_MAX;
    return vk_json_opener(value) == opener ? count : SIZE_MAX;
}

uint64_t vk_json_number(vk_text item) {
    const char *digits = (const char *)item.bytes + item.start;
    char *end; /* at the latest, the bracket that closes the item's container */
    uint64_t number = strtoull(digits, &end, 10);
    return vk_is_digit((uint8_t)*digits) && (size_t)(end - digits) == item.end - item.start &&
                   end - digits <= 15
               ? number
               : UINT64_MAX;
}

bool vk_json_is_unset(vk_text value) {
    uint8_t opener = vk_json_opener(value);
    return opener ? !vk_count_items(value, opener) : vk_equals(value, "null") || vk_equals(value, "false");
}
