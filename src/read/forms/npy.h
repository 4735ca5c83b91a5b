/* The header of a NumPy file. */
#ifndef VK_READ_NPY_H
#define VK_READ_NPY_H

#include "read/forms/numbers.h"

enum { VK_MOST_AXES = 8 };

typedef struct vk_npy_header {
    uint32_t length;
    vk_number_type type;
    bool fortran_order;
    size_t axes; /* those of length 1 are left out, but for (1, n, n), which is not n boards */
    uint64_t shape[VK_MOST_AXES];
    uint64_t total; /* of numbers. It stops growing at 2 to the 56th. */
    char shape_text[128];
} vk_npy_header;

bool vk_read_npy_header(vk_text head, vk_npy_header *header, validoku_error *error);

/* Puts a stream on the source that gives an array in Fortran's order in reading order, under the same header.
 * Returns false with the source's error set. */
bool vk_reorder_array(vk_source *source, const vk_npy_header *header);

/* What arrays must share to be joined along their first axis. */
typedef struct vk_npy_rows {
    char type[4], shape[128]; /* as in `<i8` and `, 9, 9)` */
    uint64_t bytes;           /* of one step along that axis */
} vk_npy_rows;

vk_npy_rows vk_rows_of_npy(const vk_plan *plan);
void vk_append_npy_header(vk_bytes *out, const vk_npy_rows *rows, uint64_t count);

#endif
