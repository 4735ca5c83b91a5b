#include "read/records/tree.h"

#include <stdlib.h>
#include <string.h>

enum { ENOUGH_BYTES = 1 << 16, ENOUGH_ITEMS = 256 };

void vk_empty_tree(vk_tree *tree) {
    tree->values.count = tree->open_count = 0;
    vk_arena_empty(&tree->names);
}

void vk_free_tree(vk_tree *tree) {
    vk_empty_tree(tree);
    free(tree->values.items);
}

const char *vk_copy_name(vk_tree *tree, vk_text name) {
    return vk_arena_copy(&tree->names, name.bytes + name.start, name.end - name.start);
}

size_t vk_add_value(vk_tree *tree, vk_value value) {
    size_t position = tree->values.count;
    value.size = 1;
    VK_APPEND(&tree->values, value);
    return position;
}

void vk_close_value(vk_tree *tree, size_t position, uint32_t end) {
    if (position == tree->values.count)
        return;
    vk_value *value = &tree->values.items[position];
    value->size = (uint32_t)(tree->values.count - position);
    value->text.end = end;
    size_t depth = value->kind == VK_LIST ? 1 : UINT8_MAX;
    VK_FOR_EACH_WITHIN (item, value)
        depth = vk_max(depth, item->depth + 1U);
    value->depth = (uint8_t)vk_min(depth, UINT8_MAX);
}

const vk_value *vk_member(const vk_value *value, const char *name) {
    if (value)
        VK_FOR_EACH_WITHIN (item, value)
            if (item->name && strcmp(item->name, name) == 0)
                return item;
    return NULL;
}

/* ---- JSON ---- */

/* A null that is kept is an absent value. */
static bool is_bare_word(const vk_dialect *dialect, const uint8_t *word, uint32_t length) {
    (void)dialect;
    return length && !(*word == 'n' && length == 4 && memcmp(word, "null", 4) == 0);
}

static bool is_flat_list(const vk_dialect *dialect, const uint8_t *items, uint32_t length) {
    (void)dialect;
    vk_json json = {items - 1, 0, length + 2, .unfinished = false};
    return vk_json_skip(&json) && json.at == json.end;
}

/* That of a list is for the text between its brackets. */
static const vk_label_rule *rule_for(uint8_t first) {
    static const vk_label_rule string = {"\"\\", NULL}, single_quoted = {"'\\", NULL},
                               list = {"[]{}()\\", is_flat_list}, bare = {" ,:\"'[]{}()", is_bare_word};
    return first == '"'            ? &string
           : first == '\''         ? &single_quoted
           : first == '['          ? &list
           : vk_json_closer(first) ? NULL
                                   : &bare;
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting has a limit */
bool vk_add_json(vk_tree *tree, vk_json *json, const vk_text *key, bool is_sample) {
    uint8_t first = vk_json_peek(json);
    vk_value value = {{json->bytes, json->at, json->at, VK_JSON_ESCAPES},
                      key ? vk_copy_name(tree, *key) : NULL,
                      .rule = rule_for(first),
                      .name_at = key ? key->start : 0};
    vk_json_level level = {0};
    if (vk_json_closer(first) ? !vk_json_enter(json, &level) : !vk_json_scalar(json, &value.text))
        return false;
    if (level.closer)
        value.kind = first == '{' ? VK_OBJECT : VK_LIST;
    else if (first == 'n' && vk_equals(value.text, "null"))
        value.kind = VK_NULL, value.rule = NULL;
    size_t position = vk_add_value(tree, value), count = 0;
    if (!level.closer)
        return true;
    for (vk_text inner; vk_json_next(json, &level, &inner); count++) {
        bool has_enough = is_sample && json->unfinished && json->at > ENOUGH_BYTES && count > ENOUGH_ITEMS;
        if (has_enough ? !vk_json_fail(json, vk_json_is_cut)
                       : !vk_add_json(tree, json, first == '{' ? &inner : NULL, is_sample))
            break;
    }
    vk_close_value(tree, position, json->at);
    if (position < tree->values.count)
        tree->values.items[position].is_cut = json->problem != NULL;
    return !json->problem;
}
