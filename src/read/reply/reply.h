/* A reply is free text, with drafts that are exempt from the audit. Its answer is the last board or
 * near-board in the places that it marks, or else in all of it. */
#ifndef VK_READ_REPLY_H
#define VK_READ_REPLY_H

#include "read/records/record.h"

/* ---- reply.c ---- */

/* Never detected: the whole input is one reply. */
extern const vk_form vk_reply_form;

/* Adds one board to the record: the answer, or else a malformed one. The reply is a chat, or else its text.
 * Returns NULL if memory is short. */
vk_board *vk_read_reply(vk_scan *scan, vk_record *record, const char *name, const vk_value *reply,
                        const vk_dialect *dialect);

/* ---- marks.c: the parts of a reply stand in one input, in order ---- */

void vk_drop_thoughts(vk_texts *parts);
/* Leaves only the last <answer> element, and returns whether there is one. With a `name`, it is the last
 * closed element of that name, or nothing. */
bool vk_keep_element(vk_texts *parts, const char *name);
/* Lists each `\boxed{}`, with its braces. */
void vk_list_boxes(const vk_texts *parts, vk_texts *places);
/* Lists the value of each key `answer` or `solution`. Returns the text after the JSON of the last. */
vk_text vk_list_keys(const vk_texts *parts, vk_texts *places);

/* ---- attempts.c ---- */

/* What follows a whole answer. */
typedef struct vk_sequel {
    uint32_t attempt;     /* where another starts, if only with one cell; or VK_NOWHERE */
    bool has_other_cells; /* about a row or more, which are no check of the answer */
} vk_sequel;

vk_sequel vk_read_sequel(const vk_dialect *dialect, const uint8_t *answer, const vk_text *part,
                         const vk_text *end);
/* Whether the text's last words, such as "Columns:", may head a check. */
bool vk_may_head_check(const vk_dialect *dialect, vk_text text);

/* ---- chat.c ---- */

/* Whether a JSON container is a message, a list of messages or of a message's parts, or an API's response. */
bool vk_is_chat(const vk_value *value);
/* Adds the parts of its last message that is the assistant's. */
void vk_add_assistants_parts(const vk_value *chat, vk_texts *parts);
/* The part of the user's last message that may hold a puzzle, which is empty if there is none. */
vk_text vk_prompt_of(const vk_value *chat);

/* ---- paths.c: paths that lead through lists, such as `choices.0.text` ---- */

/* One below 0 counts from the end. */
static inline bool vk_is_index(const char *path) {
    return vk_is_digit((uint8_t)path[*path == '-']);
}
/* Returns NULL if the value has nothing there. */
const vk_value *vk_value_at(const vk_value *value, const char *path);
/* Adds a board for each answer to which the path leads from the record's value. */
void vk_follow_answers(vk_scan *scan, vk_record *record, const vk_field *answers, const vk_value *value);

#endif
