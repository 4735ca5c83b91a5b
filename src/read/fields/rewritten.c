#include "read/fields/rewritten.h"

#include <stdlib.h>

void vk_rewrite_marks(vk_rewritten *board, const char *marks, uint32_t origin) {
    for (; *marks; marks++) {
        VK_APPEND(&board->text, (uint8_t)*marks);
        VK_APPEND(&board->origins, origin);
    }
}

void vk_rewrite_value(vk_rewritten *board, vk_text value) {
    vk_rewrite_marks(board, "\"", value.start);
    for (uint32_t at = value.start; at < value.end;) {
        uint32_t origin = at, character = vk_decode(&value, &at);
        uint8_t bytes[5] = {0};
        /* These would end the string, or part its cells where the input did not. */
        vk_encode(character < ' ' ? '?' : vk_is_among(character, "\"\\[]") ? '?' : character, bytes);
        vk_rewrite_marks(board, character == '\t' ? " " : (const char *)bytes, origin);
    }
    vk_rewrite_marks(board, "\",", value.start);
}

void vk_free_rewritten(vk_rewritten *board) {
    free(board->text.items);
    free(board->origins.items);
}
