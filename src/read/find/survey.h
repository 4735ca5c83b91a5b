/* Trials of the finder on samples, which settle a layout and the habits of a file. */
#ifndef VK_READ_SURVEY_H
#define VK_READ_SURVEY_H

#include "read/find/finder.h"

typedef struct vk_detection {
    vk_layout layout;
    vk_tally tally;
    size_t samples; /* that are not empty */
    size_t whole;   /* samples with a whole board */
    size_t close;   /* other samples with a board that is close to whole */
    unsigned rival; /* another side that reads the samples as well, and differently; or 0 */
    bool is_too_wide;
} vk_detection;

/* For the values of a field. `side` is the one that their container states, or 0. With no board in sight, the
 * side is 9. */
vk_detection vk_detect_layout(vk_finder *finder, const vk_text *samples, size_t count, unsigned side);
/* `is_cut` says that the file goes on. `habits` must say whether it may be a bank. */
vk_detection vk_survey_file(vk_finder *finder, vk_text head, bool is_cut, vk_habits *habits);

/* Adds what another detection saw of the same side, as an alphabet is chosen for a whole file. */
void vk_pool_evidence(vk_detection *detection, const vk_detection *other);
/* Why boards in this layout cannot be trusted, or NULL. The message lasts until this thread's next call. */
const char *vk_refusal(const vk_detection *detection, const vk_options *options);

#endif
