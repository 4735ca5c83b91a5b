/* Asks CaDiCaL whether a part of the search has a solution. It keeps what it learns between questions. */
#ifndef VK_SOLVE_SAT_H
#define VK_SOLVE_SAT_H

#include "solve/candidates.h"
#include "solve/effort.h"

typedef struct vk_sat vk_sat;

/* The last is for a quick search that has given up. */
typedef enum vk_answer { VK_NO_SOLUTION, VK_SOLUTION, VK_NO_ANSWER, VK_NO_MEMORY, VK_TOO_HARD } vk_answer;

/* False in a build without CaDiCaL, where nothing below may be called but vk_free_sat. */
bool vk_has_sat(void);

/* Encodes the candidates that remain. Returns NULL if memory is short. */
vk_sat *vk_new_sat(const vk_candidates *candidates, vk_effort *effort);
void vk_free_sat(vk_sat *sat);

/* For the next question only. The candidate's cell had several when they were encoded. */
void vk_assume(vk_sat *sat, vk_candidate candidate, bool holds);
/* Takes a step for each conflict. Fills `solution`, a board, if there is one. Memory that
 * ran out inside CaDiCaL, now or earlier, shows here. */
vk_answer vk_ask_sat(vk_sat *sat, uint8_t *solution);

#endif
