/* Finds a layout by trial: the recogniser reads samples in each likely one, and the best tally wins. */
#ifndef VK_READ_LEARN_H
#define VK_READ_LEARN_H

#include "read/recognise/recognise.h"

typedef struct vk_lesson {
    vk_layout layout;
    vk_tally tally;
    size_t samples;  /* that are not empty */
    size_t whole;    /* samples with a whole board */
    size_t close;    /* other samples with a board that is close to whole */
    size_t too_wide; /* the cells of rows that are past the limit of a side; or 0 */
    unsigned rival;  /* another side that reads the samples as well, and differently; or 0 */
} vk_lesson;

/* `cut` says that the last sample stops in the middle of its input. With no board in sight, the side is 9. */
vk_lesson vk_learn(vk_recogniser *recogniser, const vk_text *samples, size_t count, bool cut);

/* Adds what another lesson saw of the same side, as an alphabet is chosen for a whole file. */
void vk_pool_evidence(vk_lesson *lesson, const vk_lesson *other);

/* Text that failed at one side is nothing but whole boards of another, which may stand among those. */
bool vk_shows_other_side(const vk_lesson *lesson, unsigned size, const validoku_options *options);

/* Why boards in this layout cannot be trusted, or NULL. The message lasts until this thread's next call. */
const char *vk_refusal(const vk_lesson *lesson, const validoku_options *options);

#endif
