/* A whole input that is one model's reply. */
#include "read/forms/fields.h"

static uint32_t parse_reply(void *state, vk_chunk *chunk) {
    if (!chunk->last)
        return chunk->text.start;
    vk_record record = vk_begin_record(chunk, chunk->text.start);
    vk_read_reply(chunk, &record, state, NULL, chunk->text);
    vk_end_record(chunk, &record, chunk->text.end, true);
    return chunk->text.end;
}

const vk_form vk_reply_form = {"text", NULL, parse_reply, NULL};
