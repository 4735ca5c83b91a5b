/* Tells whether two boards have the same rules. */
#ifndef VK_BANK_DIGEST_H
#define VK_BANK_DIGEST_H

#include "validoku/core.h"

enum { VK_DIGEST_LENGTH = 32 };

/* A hash of the rules, in whatever order they and their cells are listed. Its bytes are below 16, as a bank
 * packs them like cells. The first is 0 just for the usual boxes. */
void vk_digest_rules(const validoku_rules *rules, uint8_t digest[VK_DIGEST_LENGTH]);

#endif
