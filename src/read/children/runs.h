/* Runs of like children, and what their keys mean. */
#ifndef VK_READ_RUNS_H
#define VK_READ_RUNS_H

#include "read/children/children.h"

enum { VK_SHORTEST_RUN = 4 };

typedef VK_ARRAY(const vk_value *) vk_run;

/* Appends the children from `first` on that are named alike, and returns the one after them. */
const vk_value *vk_take_run(const vk_value *container, const vk_value *first, vk_run *run);
/* Appends the longest run, unless that is pencil marks. Returns its length. `run` may be NULL. */
size_t vk_take_inner_run(const vk_value *container, vk_run *run);

/* What the child has under this key, or NULL. Under "" it has its own text, or its own run. */
const vk_value *vk_value_under(const vk_value *child, const char *key);
/* The number that an item holds, or -1. */
long vk_number_held(const vk_value *item);

typedef struct vk_choice {
    const char *key;   /* NULL if no key holds cells or rows */
    const char *rival; /* another that does, or NULL */
    bool holds_rows;
    bool is_named; /* as a value, by itself or by the user */
} vk_choice;

/* `row_length` is 0 where the children cannot be rows. */
vk_choice vk_choose_key(const vk_run *run, size_t row_length, const vk_options *options);

/* Returns false unless the child states both. */
bool vk_find_coordinates(const vk_value *child, long *row, long *column);
/* False if the children are numbered, by their names or a key, and stand in another order. */
bool vk_is_in_order(const vk_value *const *children, size_t count, const vk_choice *choice);

/* Whether the name, less any number at its end, ends in one of the words, which each have a space after them.
 * It may be NULL. */
bool vk_is_named(const char *name, const char *words);

/* ---- Gathering ---- */

typedef struct vk_gathered {
    const char *fault; /* why it cannot be read, or NULL */
    uint32_t fault_at;
    bool is_unmistakable;
    bool is_regular; /* other cells would be gathered alike: their key is named, and they stand in order */
} vk_gathered;

/* Lists the run's cells in the scan, or none if it is no board. `usual_side` is that of the field's other
 * boards, or 0. */
vk_gathered vk_gather(vk_scan *scan, vk_run *run, const char *name, unsigned usual_side);

#endif
