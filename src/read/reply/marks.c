/* What a reply marks as thought, and as its answer. */
#include "read/reply/reply.h"

#include <string.h>

enum { LONGEST_TAG = 200 };

static uint32_t take(vk_text *text) {
    return text->start < text->end ? vk_decode(text, &text->start) : 0;
}

static uint32_t find_byte(vk_text text, uint8_t byte) {
    const uint8_t *found = memchr(text.bytes + text.start, byte, text.end - text.start);
    return found ? (uint32_t)(found - text.bytes) : text.end;
}

/* ---- Tags ---- */

typedef struct tag {
    uint32_t start, end;
    const char *name;
    bool closes, is_escaped;
} tag;

/* Some writers escape a `<`, and then they escape all. */
static uint32_t find_bracket(vk_text text, uint8_t bracket, bool is_escaped) {
    for (uint32_t escape; is_escaped && (escape = find_byte(text, (uint8_t)text.escapes)) < text.end;) {
        text.start = escape;
        if (take(&text) == bracket)
            return escape;
    }
    return is_escaped ? text.end : find_byte(text, bracket);
}

static bool escapes_brackets(vk_text text) {
    return find_byte(text, '<') == text.end &&
           (text.escapes == VK_JSON_ESCAPES ? vk_contains(text, "\\u003") : text.escapes == VK_XML_ESCAPES);
}

/* `text` starts at a bracket. */
static bool read_tag(vk_text text, const char *name, tag *found) {
    found->start = text.start;
    found->name = name;
    uint32_t closer = take(&text) == '<' ? '>' : ']', c = take(&text);
    found->closes = c == '/';
    for (c = found->closes ? take(&text) : c; *name; c = take(&text)) {
        uint8_t bytes[5] = {0};
        size_t length = vk_encode(c, bytes);
        if (!c || !vk_same_but_for_case((const char *)bytes, name, length))
            return false;
        name += length;
    }
    bool has_attributes = c == ' ' && closer == '>';
    while (has_attributes && c && !vk_is_among(c, "<>\n") && text.start - found->start < LONGEST_TAG)
        c = take(&text);
    found->end = text.start;
    return c == closer;
}

/* As in "the <answer> tags" and "`<think>`". */
static bool is_mention(vk_text part, const tag *found) {
    vk_text after = vk_part(part, found->end, part.end);
    uint8_t before = found->start > part.start ? part.bytes[found->start - 1] : 0;
    return vk_starts_with(after, " tag") || (vk_is_among(before, "`'\"") && take(&after) == before);
}

/* Steps to the next tag of the part with one of these names. `found` starts as zeros. */
static bool next_tag(vk_text part, uint8_t bracket, const char *const *names, tag *found) {
    found->is_escaped |= !found->end && bracket == '<' && escapes_brackets(part);
    for (vk_text rest = vk_part(part, (uint32_t)vk_max(part.start, found->end), part.end);
         (rest.start = find_bracket(rest, bracket, found->is_escaped)) < rest.end; take(&rest))
        for (const char *const *name = names; *name; name++)
            if (read_tag(rest, *name, found))
                return true;
    return false;
}

/* ---- Thoughts ---- */

static void add_part(vk_texts *parts, vk_text part, uint32_t start, uint32_t end) {
    if (start < end)
        VK_APPEND(parts, vk_part(part, start, end));
}

/* The first of these tags opens a thought in the format of gpt-oss, and the second closes it. */
static const char analysis[] = "|channel|>analysis<|message|", final[] = "|channel|>final<|message|";

/* One with only a closing tag starts with the reply, as a prompt may have opened it. */
static void drop_between(vk_texts *parts, uint8_t bracket, const char *const *names) {
    size_t count = parts->count;
    const char *open = NULL;
    for (size_t i = 0; i < count; i++) {
        vk_text part = parts->items[i];
        uint32_t start = part.start;
        for (tag found = {0}; next_tag(part, bracket, names, &found);) {
            found.closes |= found.name == final;
            found.name = found.name == final ? analysis : found.name;
            if (is_mention(part, &found) || (open && open != found.name))
                continue;
            if (!open && found.closes)
                parts->count = count;
            else if (!open)
                add_part(parts, part, start, found.start);
            open = found.closes ? NULL : found.name;
            start = found.end;
        }
        add_part(parts, part, start, open ? start : part.end);
    }
    parts->count -= count;
    if (count)
        memmove(parts->items, parts->items + count, parts->count * sizeof *parts->items);
}

void vk_drop_thoughts(vk_texts *parts) {
    static const char *const names[] = {analysis, final, "thinking", "thought", "reasoning", "think", NULL};
    drop_between(parts, '<', names);
    drop_between(parts, '[', names + 5);
}

/* ---- Elements ---- */

/* As in "between <answer> and </answer> goes the grid" and "it is in <answer>...</answer>, as asked". */
static bool is_example(vk_text part, uint32_t start, const tag *closer) {
    vk_text content = vk_part(part, start, closer->start), after = vk_part(part, closer->end, part.end);
    bool is_empty = start >= part.start;
    while (is_empty && content.start < content.end && !vk_equals(content, " and ")) {
        uint32_t c = take(&content);
        is_empty = !vk_is_letter(c) && !vk_is_digit(c);
    }
    return is_empty && vk_is_among(take(&after), " ,.`");
}

static bool keep_element(vk_texts *parts, uint8_t bracket, const char *name) {
    const char *const names[] = {name ? name : "answer", NULL};
    uint32_t open = VK_NOWHERE, start = VK_NOWHERE, end = 0;
    for (size_t i = 0; i < parts->count; i++) {
        vk_text part = parts->items[i];
        for (tag found = {0}; next_tag(part, bracket, names, &found);) {
            if (found.closes && open != VK_NOWHERE && !is_example(part, open, &found))
                start = open, end = found.start;
            open = found.closes ? VK_NOWHERE : is_mention(part, &found) ? open : found.end;
        }
    }
    if (open != VK_NOWHERE && !name)
        start = open, end = VK_NOWHERE;
    size_t count = parts->count;
    parts->count = start == VK_NOWHERE && !name ? count : 0;
    for (size_t i = 0; start != VK_NOWHERE && i < count; i++) {
        vk_text part = parts->items[i];
        add_part(parts, part, (uint32_t)vk_max(start, part.start), (uint32_t)vk_min(end, part.end));
    }
    return start != VK_NOWHERE;
}

bool vk_keep_element(vk_texts *parts, const char *name) {
    return keep_element(parts, '<', name) || (!name && keep_element(parts, '[', NULL));
}

/* ---- Boxes and keys ---- */

/* Just past the first of `stops` that stands in no brackets or quotes, or else the end. */
static uint32_t find_stop(vk_text text, const char *stops, const char *quotes) {
    for (uint32_t depth = 0, quote = 0, c; (c = take(&text));) {
        if (quote && c == '\\')
            take(&text);
        else if (quote || vk_is_among(c, quotes))
            quote = quote == c ? 0 : quote ? quote : c;
        else if (!depth && vk_is_among(c, stops))
            return text.start;
        else
            depth = depth + vk_is_among(c, "{[") - (depth && vk_is_among(c, "}]"));
    }
    return text.end;
}

void vk_list_boxes(const vk_texts *parts, vk_texts *places) {
    static const char word[] = "boxed";
    for (size_t i = 0; i < parts->count; i++) {
        for (vk_text rest = parts->items[i]; (rest.start = find_byte(rest, '{')) < rest.end;) {
            uint32_t brace = rest.start++;
            if (brace - parts->items[i].start < strlen(word) ||
                memcmp(rest.bytes + brace - strlen(word), word, strlen(word)) != 0)
                continue;
            rest.start = find_stop(rest, "}", "");
            add_part(places, rest, brace, rest.start);
        }
    }
}

/* `text` ends before a colon. The key may be `final_answer` too. */
static bool ends_in_key(vk_text text) {
    bool is_quoted = false;
    for (; text.end > text.start && vk_is_among(text.bytes[text.end - 1], "\"'\\ "); text.end--)
        is_quoted |= vk_is_among(text.bytes[text.end - 1], "\"'");
    char name[sizeof "_solution"] = "";
    size_t length = vk_min(text.end - text.start, sizeof name - 1);
    memcpy(name, text.bytes + text.end - length, length);
    return is_quoted && vk_ends_in_word(name, "answer solution ", true);
}

vk_text vk_list_keys(const vk_texts *parts, vk_texts *places) {
    vk_text after = {0};
    for (size_t i = 0; i < parts->count; i++) {
        vk_text part = parts->items[i], rest = vk_part(part, find_byte(part, '{'), part.end);
        bool has_key = false;
        for (uint32_t colon; (colon = find_byte(rest, ':')) < rest.end;) {
            rest.start = colon + 1;
            bool is_key = ends_in_key(vk_part(part, part.start, colon));
            if (!is_key && !has_key)
                continue;
            rest.start = find_stop(rest, ",}", "\"'");
            has_key = rest.bytes[rest.start - 1] == ','; /* so what its other members hold is not searched */
            if (!is_key)
                continue;
            add_part(places, rest, colon + 1, rest.start - vk_is_among(rest.bytes[rest.start - 1], ",}"));
            after = rest;
        }
    }
    if (after.bytes && after.bytes[after.start - 1] == ',')
        after.start = find_stop(after, "}", "\"'");
    return after;
}
