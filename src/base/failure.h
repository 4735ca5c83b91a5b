/* Filling a validoku_error, which may be NULL. Each call returns false. */
#ifndef VK_BASE_FAILURE_H
#define VK_BASE_FAILURE_H

#include "base/text.h"
#include "validoku/core.h"

__attribute__((format(printf, 3, 4))) bool vk_fail(validoku_error *error, validoku_error_kind kind,
                                                   const char *format, ...);
bool vk_fail_system(validoku_error *error, int code);
bool vk_fail_memory(validoku_error *error);
/* A message that was cut to fit must not end inside a character. */
void vk_drop_last_character(char *message);

#define VK_REFUSE(error, ...) vk_fail(error, VALIDOKU_ERROR_INPUT, __VA_ARGS__)
#define VK_NO_BOARDS(error, ...) vk_fail(error, VALIDOKU_ERROR_NO_BOARDS, __VA_ARGS__)
#define VK_MISUSE(error, ...) vk_fail(error, VALIDOKU_ERROR_USAGE, __VA_ARGS__)

#endif
