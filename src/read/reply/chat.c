/* Chat messages, as the common APIs and trainers store them. */
#include "read/reply/reply.h"

/* The first that an object has leads to its text. */
static const vk_value *find_inner(const vk_value *object) {
    static const char *const keys[] = {"choices", "candidates", "message", "messages", "output",
                                       "content", "parts",      "text",    "body",     "response"};
    const vk_value *inner = NULL;
    for (size_t i = 0; !inner && i < VK_COUNT_OF(keys); i++)
        inner = vk_member(object, keys[i]);
    return inner;
}

static bool is_assistants(const vk_value *object) {
    static const char *const roles[] = {"assistant", "model", NULL};
    static const char *const hidden[] = {"thinking", "reasoning", "tool_use", "tool_result", NULL};
    const vk_value *role = vk_member(object, "role"), *type = vk_member(object, "type"),
                   *thought = vk_member(object, "thought");
    return !(role && !vk_any_word(vk_equals, role->text, roles)) &&
           !(type && vk_any_word(vk_equals, type->text, hidden)) &&
           !(thought && vk_equals(thought->text, "true"));
}

bool vk_is_chat(const vk_value *value) {
    if (value->kind == VK_LIST && value->size > 1)
        return vk_member(value + 1, "role") || vk_member(value + 1, "type");
    return find_inner(value) != NULL;
}

static bool has_digit(vk_text text) {
    while (text.start < text.end && !vk_is_digit(text.bytes[text.start]))
        text.start++;
    return text.start < text.end;
}

vk_text vk_chat_text(const vk_value *value) { /* NOLINT(misc-no-recursion): the nesting has a limit */
    vk_text text = vk_part(value->text, value->text.start, value->text.start);
    if (vk_is_scalar(value))
        return value->kind == VK_NULL ? text : value->text;
    if (value->kind == VK_OBJECT)
        return is_assistants(value) && find_inner(value) ? vk_chat_text(find_inner(value)) : text;
    /* The parts of one message are one text, in which closing words do not hide the board before them. */
    VK_FOR_EACH_WITHIN (item, value) {
        bool is_part = !vk_member(item, "role") && vk_member(item, "text");
        vk_text next = is_assistants(item) ? vk_chat_text(item) : text;
        text = !is_part || has_digit(next) || !has_digit(text) ? next : text;
    }
    return text;
}
