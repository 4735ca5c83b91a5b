/* A board whose cells stand far apart, or out of order, is written anew as a list for the finder. Each
 * byte keeps the place that it came from. */
#ifndef VK_READ_REWRITTEN_H
#define VK_READ_REWRITTEN_H

#include "base/text.h"

typedef struct vk_rewritten {
    vk_bytes text;
    VK_ARRAY(uint32_t) origins;
} vk_rewritten;

void vk_rewrite_marks(vk_rewritten *board, const char *marks, uint32_t origin);
/* As a string, with a comma after it. */
void vk_rewrite_value(vk_rewritten *board, vk_text value);
void vk_free_rewritten(vk_rewritten *board);

#endif
