/* Tells whether two boards have the same rules. */
#ifndef VK_BANK_DIGEST_H
#define VK_BANK_DIGEST_H

#include "validoku/core.h"

enum { VK_DIGEST_LENGTH = 32 };

/* A hash of the rules, in whatever order they and their cells are listed. It is zeros for the usual boxes
 * alone. */
void vk_digest_rules(const validoku_rules *rules, uint8_t digest[VK_DIGEST_LENGTH]);

#endif
