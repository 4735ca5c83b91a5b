/* Holds the solvers to the checkers. */
#ifndef VK_SOLVE_WITNESSES_H
#define VK_SOLVE_WITNESSES_H

#include "solve/classic.h"

/* Fails unless each witness of a finished job solves its board, and the two of a board differ. */
bool vk_check_witnesses(const validoku_rules *rules, const vk_classic_job *job, validoku_error *error);

#endif
