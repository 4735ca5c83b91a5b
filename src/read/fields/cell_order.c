#include "read/fields/cell_order.h"
#include "read/records/record.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

enum { MOST_NUMBERS = 4, NO_NAME = UINT16_MAX };

/* One of the numbers that each name has. */
typedef struct axis {
    unsigned position; /* among them */
    size_t lowest, highest;
} axis;

/* Where that number starts, or else the end of the name. */
static const char *find_number(const char *name, unsigned position) {
    for (name += strcspn(name, DIGITS); position--; name += strcspn(name, DIGITS))
        name += strspn(name, DIGITS);
    return name;
}

static size_t number_of(const char *name, axis a) {
    return strtoul(find_number(name, a.position), NULL, 10);
}

/* A number that all names share, as in `p2_r1c1`, is no axis. */
static size_t find_axes(const char *const *names, size_t count, axis *axes) {
    size_t found = 0;
    for (unsigned position = 0; position < MOST_NUMBERS; position++) {
        axis a = {position, SIZE_MAX, 0};
        for (size_t i = 0; i < count; i++) {
            size_t number = number_of(names[i], a);
            a.lowest = vk_min(a.lowest, number);
            a.highest = vk_max(a.highest, number);
        }
        if (a.lowest < a.highest)
            axes[found++] = a;
    }
    return found;
}

/* The first letter, in lower case, of the word before a number: `r` in `row_3`. Or 0. */
static int label_of(const char *name, axis a) {
    int label = 0;
    for (const char *at = name, *end = find_number(name, a.position); at < end; at++) {
        if (vk_is_digit((uint8_t)*at))
            label = 0;
        else if (vk_is_letter((uint8_t)*at) && (at == name || !vk_is_letter((uint8_t)at[-1])))
            label = *at | 0x20;
    }
    return label;
}

static bool place(uint16_t *order, unsigned side, size_t row, size_t column, size_t position) {
    if (row >= side || column >= side || order[row * side + column] != NO_NAME)
        return false;
    order[row * side + column] = (uint16_t)position;
    return true;
}

/* `c0` to `c80`; or `c11` to `c99`, with a digit for the row and one for the column. */
static bool order_by_number(const char *const *names, unsigned side, axis a, uint16_t *order) {
    bool has_two_digits =
        side <= 9 && a.highest - a.lowest == (size_t)11 * (side - 1) && (a.lowest == 0 || a.lowest == 11);
    size_t width = has_two_digits ? 10 : side;
    for (size_t i = 0; i < (size_t)side * side; i++) {
        size_t number = number_of(names[i], a) - a.lowest;
        if (!place(order, side, number / width, number % width, i))
            return false;
    }
    return true;
}

/* The row comes first, but in `c1r1` and `x1y1`. */
static bool order_by_pair(const char *const *names, unsigned side, const axis *axes, uint16_t *order) {
    int first = label_of(*names, axes[0]), second = label_of(*names, axes[1]);
    bool is_swapped = second == 'r' || second == 'y', is_transposed = true;
    axis row = axes[is_swapped], column = axes[!is_swapped];
    for (size_t i = 0; i < (size_t)side * side; i++) {
        size_t down = number_of(names[i], row) - row.lowest,
               across = number_of(names[i], column) - column.lowest;
        if (!place(order, side, down, across, i))
            return false;
        is_transposed &= across * side + down == i;
    }
    /* `cell_0_0, cell_1_0` may go across or down, and `box1_cell1` has no row. */
    return second ? first != 'b' : !is_transposed;
}

/* Letters tell rows in some files and columns in others, so `A1` to `I9` count only as they stand, in runs.
 */
static bool keep_runs(const char *const *names, unsigned side, axis a, uint16_t *order) {
    bool counts_across = true, counts_down = true, counts_cells = true;
    for (size_t i = 0; i < (size_t)side * side; i++) {
        size_t number = number_of(names[i], a) - a.lowest;
        bool starts_run = i % side == 0, is_alike = starts_run || vk_share_stem(names[i], names[i - 1]);
        counts_across &= number == i % side && is_alike;
        counts_down &= number == i / side && vk_share_stem(names[i], names[i % side]);
        counts_cells &= number == i;
        order[i] = (uint16_t)i;
    }
    return counts_across || counts_down || counts_cells;
}

bool vk_share_stem(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, DIGITS);
        b += strspn(b, DIGITS);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

bool vk_order_cells(const char *const *names, unsigned side, uint16_t *order) {
    axis axes[MOST_NUMBERS];
    size_t area = (size_t)side * side, axis_count = find_axes(names, area, axes);
    bool has_one_stem = true;
    for (size_t i = 0; i < area; i++) {
        has_one_stem &= vk_share_stem(*names, names[i]);
        order[i] = NO_NAME;
    }
    if (axis_count == 1)
        return (has_one_stem ? order_by_number : keep_runs)(names, side, *axes, order);
    return axis_count == 2 && has_one_stem && order_by_pair(names, side, axes, order);
}
