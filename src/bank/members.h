/* The first board of each class so far, with its place. */
#ifndef VK_BANK_MEMBERS_H
#define VK_BANK_MEMBERS_H

#include "bank/canonical.h"
#include "memory/memory.h"
#include "validoku/bank.h"

/* What is known of a board before its turn. */
typedef struct vk_deposit {
    const uint8_t *bytes; /* its cells, and its regions if they are its own */
    uint32_t length, hash;
    vk_shape shape; /* zeros, where only the identical counts */
    bool is_puzzle; /* it is valid, and has a blank */
    uint64_t line, index;
} vk_deposit;

/* A failed allocation is noted, in each. */

/* The boards that are added from now on are from this input. */
void vk_name_input(validoku_bank *bank, const char *name);
/* Fills in the duplicate and returns true, if there is one. */
bool vk_look_up(validoku_bank *bank, const vk_deposit *board, bool adds, validoku_twin *duplicate);
/* Makes a later look-up faster. */
void vk_expect_look_up(const validoku_bank *bank, uint32_t hash);

#endif
