/* Boards as binary numbers, in a NumPy file or in a program's memory. */
#ifndef VK_READ_NUMBERS_H
#define VK_READ_NUMBERS_H

#include "read/forms/forms.h"

typedef struct vk_number_type {
    char kind; /* 'i', 'u', 'f', or 'b' for booleans */
    uint8_t bytes;
    bool big_endian;
} vk_number_type;

/* Any value of any type, exactly, but for integers far out of any board's range. */
double vk_load_number(const uint8_t *bytes, vk_number_type type);

/* Writes how far each number is above `lowest`. Returns false if that is no byte, and for a rare type. */
bool vk_narrow_numbers(const uint8_t *numbers, vk_number_type type, size_t count, int lowest, uint8_t *bytes);

/* Adds the board that stands at this offset, as vk_make_board does. `blanks` may be NULL. */
vk_board *vk_make_of_numbers(vk_section *section, const vk_dialect *dialect, uint32_t at,
                             const uint8_t *bytes, vk_number_type type, const uint8_t *blanks);

/* ---- Detection ---- */

/* Of the first numbers. Start with all zeros. */
typedef struct vk_number_counts {
    double lowest, highest;
    size_t count, highest_count, zeros;
    bool has_null; /* a masked cell, which is not counted */
} vk_number_counts;

void vk_count_number(vk_number_counts *seen, double number);
vk_layout vk_layout_of_numbers(const vk_options *options, unsigned side);
/* What the numbers show of boards of this side. Returns false, with the error set, if they seem tokens. */
bool vk_detect_numbers(vk_detector *detector, unsigned side, vk_number_counts seen, bool is_answer,
                       vk_detection *detection);

/* Each sets the error for an array that holds no boards, and returns false. */
bool vk_refuse_one_hot(vk_detector *detector, const uint64_t *shape, size_t axes, const char *shape_text);
bool vk_refuse_shape(vk_detector *detector, const char *shape_text);

#endif
