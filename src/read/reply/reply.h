/* A reply is free text, with drafts that are exempt from the audit. Its answer is the last board or
 * near-board that it offers. */
#ifndef VK_READ_REPLY_H
#define VK_READ_REPLY_H

#include "read/records/record.h"

/* ---- reply.c ---- */

/* Never detected: the whole input is one reply. */
extern const vk_form vk_reply_form;

/* Adds one board to the record: the answer, or else a malformed one. Returns NULL if memory is short. */
vk_board *vk_read_reply(vk_scan *scan, vk_record *record, const char *name, vk_text reply,
                        const vk_dialect *dialect);

/* ---- tags.c ---- */

/* Lists the parts of the reply that may hold its answer: an answer's element, or all but its thoughts. With
 * `tag` that is the last closed element of this name, or nothing. Returns whether it is an element. */
bool vk_find_offered_parts(vk_text reply, const char *tag, vk_texts *parts);

/* ---- attempts.c ---- */

/* Where the text starts an answer that is too short to be even a near-board, or VK_NOWHERE. */
uint32_t vk_find_attempt(const vk_dialect *dialect, vk_text text);

/* ---- chat.c ---- */

/* Whether a JSON container is a message, a list of messages or of a message's parts, or an API's response. */
bool vk_is_chat(const vk_value *value);
/* The text of its last assistant message, which may be empty. */
vk_text vk_chat_text(const vk_value *value);

/* ---- paths.c: answers that do not stand plainly beside their puzzle in JSON ---- */

/* Adds a board for each answer to which the path leads from the record's value. */
void vk_follow_answers(vk_scan *scan, vk_record *record, const vk_field *answers, const vk_value *value);

#endif
