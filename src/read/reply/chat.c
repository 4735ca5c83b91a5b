/* Chat messages, as the common APIs and trainers store them. */
#include "read/reply/reply.h"

#include <stdlib.h>

typedef enum speaker { UNKNOWN, USER, ASSISTANT, OTHER } speaker;

/* The first of these members that the object has. The list ends in NULL. */
static const vk_value *first_member(const vk_value *object, const char *const *keys) {
    const vk_value *member = NULL;
    for (; !member && *keys; keys++)
        member = vk_member(object, *keys);
    return member;
}

/* LangChain writes a message as `["user", "text"]`. */
static bool is_pair(const vk_value *value) {
    return value->kind == VK_LIST && value->size == 3 && vk_is_scalar(value + 1);
}

/* It leads to the object's text. */
static const vk_value *find_inner(const vk_value *object) {
    static const char *const keys[] = {
        "choices", "candidates", "message", "messages", "conversations", "output", "content",  "parts",
        "text",    "value",      "body",    "response", "result",        "data",   "contents", NULL};
    return first_member(object, keys);
}

/* A tool, a thought and an item of an unknown type are OTHER. */
static speaker speaker_of(const vk_value *object) {
    static const char *const keys[] = {"role", "from", "speaker", "sender", "type", NULL};
    static const char *const users[] = {"user", "human", NULL}, *const assistants[] = {"assistant", "model",
                                                                                       "gpt",       "ai",
                                                                                       "bot",       "chatbot",
                                                                                       NULL},
                             *const unknown[] = {"text",    "output_text", "input_text",
                                                 "message", "succeeded",   NULL};
    const vk_value *name = is_pair(object) ? object + 1 : first_member(object, keys);
    const vk_value *thought = first_member(object, (const char *const[]){"thought", "channel", NULL});
    if (thought && (vk_equals(thought->text, "true") || vk_equals(thought->text, "analysis")))
        return OTHER;
    if (!name || vk_any_word(vk_equals_in_any_case, name->text, unknown))
        return UNKNOWN;
    return vk_any_word(vk_equals_in_any_case, name->text, assistants) ? ASSISTANT
           : vk_any_word(vk_equals_in_any_case, name->text, users)    ? USER
           : is_pair(object) && !vk_equals(name->text, "system")      ? UNKNOWN
                                                                      : OTHER;
}

bool vk_is_chat(const vk_value *value) {
    if (value->kind == VK_LIST && value->size > 1)
        return speaker_of(value + 1) || vk_member(value + 1, "type");
    return find_inner(value) && !vk_member(value, "answer") && !vk_member(value, "solution");
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting has a limit */
static void add_parts(const vk_value *value, speaker wanted, vk_texts *parts) {
    if (value->kind == VK_TEXT)
        VK_APPEND(parts, value->text);
    if (value->kind == VK_OBJECT && (!speaker_of(value) || speaker_of(value) == wanted) && find_inner(value))
        add_parts(find_inner(value), wanted, parts);
    if (is_pair(value) && speaker_of(value) == wanted)
        add_parts(value + 2, wanted, parts);
    if (value->kind != VK_LIST || (is_pair(value) && speaker_of(value)))
        return;
    /* Among messages only the last counts, and among an API's choices too. Anything else is a part. */
    const vk_value *last = NULL;
    bool has_speakers = false;
    VK_FOR_EACH_WITHIN (item, value) {
        speaker own = speaker_of(item);
        has_speakers |= own == USER || own == ASSISTANT;
        bool is_choice = !own && item->kind == VK_OBJECT && !vk_member(item, "text") && find_inner(item);
        last = own == wanted || (is_choice && !has_speakers) ? item : last;
    }
    VK_FOR_EACH_WITHIN (item, value)
        if (last ? item == last : !has_speakers)
            add_parts(item, wanted, parts);
}

void vk_add_assistants_parts(const vk_value *chat, vk_texts *parts) {
    add_parts(chat, ASSISTANT, parts);
}

static size_t count_cells(vk_text text) {
    size_t count = 0;
    for (uint32_t at = text.start; at < text.end; at++)
        count += vk_is_digit(text.bytes[at]) || vk_is_among(text.bytes[at], "._*");
    return count;
}

vk_text vk_prompt_of(const vk_value *chat) {
    vk_texts parts = {0};
    vk_text prompt = vk_part(chat->text, chat->text.start, chat->text.start);
    add_parts(chat, USER, &parts);
    for (size_t i = 0; i < parts.count; i++)
        prompt = !i || count_cells(parts.items[i]) >= VK_SMALLEST_BOARD ? parts.items[i] : prompt;
    free(parts.items);
    return prompt;
}
