/* What the user has asked of a reader. Zero is the default of every member. */
#ifndef VK_READ_OPTIONS_H
#define VK_READ_OPTIONS_H

#include "read/base/memory.h"
#include "validoku/read.h"

typedef VK_ARRAY(const char *) vk_names;

typedef struct vk_characters {
    bool given;
    unsigned count;
    uint32_t items[VALIDOKU_MAX_SIZE]; /* in their plain forms */
} vk_characters;

struct validoku_options {
    unsigned size;
    bool any_size;
    unsigned box_height, box_width;
    bool no_boxes;
    vk_characters alphabet, blanks;
    int offset;
    const char *input_format;
    vk_names fields, kept;
    vk_arena strings;

    /* For tests, which hold the fast paths to the plain one, and make every record straddle two blocks. */
    bool without_short_cuts;
    size_t block_size;
};

/* The side that the options fix, or 0 if it is to be inferred. */
static inline unsigned vk_fixed_size(const validoku_options *options) {
    return options->size ? options->size : options->alphabet.count;
}

static inline bool vk_names_fields(const validoku_options *options) {
    return options->fields.count || options->kept.count;
}

/* A copy that lasts as long as `memory`, and is not to be freed. Returns NULL if memory is short. */
validoku_options *vk_copy_options(const validoku_options *options, vk_arena *memory);

/* The position of `name` in the list, or -1. */
int vk_find_name(const vk_names *names, const char *name);

#endif
