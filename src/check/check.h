/* The two textbook checkers. Everything faster is held to them. */
#ifndef VK_CHECK_CHECK_H
#define VK_CHECK_CHECK_H

#include "rules/rules.h"

#ifdef __GNUC__
#define VK_UNROLL _Pragma("GCC unroll 27")
#else
#define VK_UNROLL
#endif

/* Gives the verdict on one board, of one byte a cell. */
typedef validoku_status vk_checker(const validoku_rules *rules, const vk_alphabet *alphabet,
                                   const uint8_t *board);

vk_checker vk_check_reference;
vk_checker vk_check_onepass;

#endif
