/* Turns the marks in a message (see base/text.h) into words for the caller, a code and an option. */
#ifndef VK_JUDGE_WORDING_H
#define VK_JUDGE_WORDING_H

#include "judge/options.h"
#include "options/option.h"

/* It fits in the message of a validoku_error, which has no other room for the last two. */
typedef struct vk_wording {
    char text[sizeof((validoku_error *)0)->message - 2];
    uint8_t code, option; /* of the last such marks, from 1 */
} vk_wording;

void vk_word(vk_wording *out, const char *marked, const validoku_options *options);
/* Every error passes through this before a caller sees it. Either may be NULL. */
void vk_word_error(validoku_error *error, const validoku_options *options);
/* These names last for ever. */
const char *vk_code_of(const vk_wording *wording, const char *otherwise);
const char *vk_option_of(const vk_wording *wording);

/* From set_option.c; NULL past the last. */
const struct option *vk_option_at(size_t row);

#endif
