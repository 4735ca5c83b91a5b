#include "random_boards.h"

#include <stdlib.h>
#include <string.h>

/* The high bits of Knuth's 64-bit linear congruential generator. */
unsigned random_below(uint64_t *seed, size_t limit) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)((*seed >> 32) * limit >> 32);
}

static void shuffle(uint64_t *seed, uint8_t *order, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        unsigned other = random_below(seed, i + 1);
        order[i] = (uint8_t)i;
        order[i] = order[other];
        order[other] = (uint8_t)i;
    }
}

/* Each line's shift of the values: group * group_step + line * line_step, in an order that keeps groups. */
static void shuffle_lines(uint64_t *seed, unsigned groups, unsigned lines, unsigned group_step,
                          unsigned line_step, uint8_t *shifts) {
    uint8_t group_order[VALIDOKU_MAX_SIZE], line_order[VALIDOKU_MAX_SIZE];
    shuffle(seed, group_order, groups);
    for (unsigned group = 0; group < groups; group++) {
        shuffle(seed, line_order, lines);
        for (unsigned line = 0; line < lines; line++)
            *shifts++ = (uint8_t)(group_order[group] * group_step + line_order[line] * line_step);
    }
}

void random_solution(uint64_t *seed, board_shape shape, uint8_t *cells) {
    unsigned size = shape.size, height = shape.box_height ? shape.box_height : 1, width = size / height;
    uint8_t rows[VALIDOKU_MAX_SIZE] = {0}, columns[VALIDOKU_MAX_SIZE] = {0}, values[VALIDOKU_MAX_SIZE] = {0};
    shuffle_lines(seed, width, height, 1, width, rows);
    shuffle_lines(seed, height, width, width, 1, columns);
    shuffle(seed, values, size);
    for (unsigned row = 0; row < size; row++)
        for (unsigned column = 0; column < size; column++)
            *cells++ = (uint8_t)(values[(rows[row] + columns[column]) % size] + 1);
}

void random_puzzle(uint64_t *seed, board_shape shape, uint8_t *cells) {
    random_solution(seed, shape, cells);
    unsigned eighths_blank = random_below(seed, 9);
    for (unsigned cell = 0; cell < shape.size * shape.size; cell++)
        if (random_below(seed, 8) < eighths_blank)
            cells[cell] = 0;
}

void random_board(uint64_t *seed, board_shape shape, uint8_t *cells) {
    if (shape.size == 0 || shape.box_height > shape.size)
        abort();
    random_puzzle(seed, shape, cells);
    unsigned count = shape.size * shape.size, kind = random_below(seed, 5);
    uint8_t value = (uint8_t)(1 + random_below(seed, shape.size));
    if (kind > VALIDOKU_BOX + 1)
        return;
    if (kind > VALIDOKU_BOX) {
        for (unsigned left = 1 + random_below(seed, shape.size); left > 0; left--)
            cells[random_below(seed, count)] = (uint8_t)(1 + random_below(seed, shape.size));
        return;
    }
    /* With the value gone from the rest of the board, no other conflict covers for a missed one. */
    for (unsigned cell = 0; cell < count; cell++)
        if (cells[cell] == value)
            cells[cell] = 0;
    unsigned cell = random_below(seed, count), other = random_below(seed, count);
    while (unit_of(shape, (validoku_unit)kind, other) != unit_of(shape, (validoku_unit)kind, cell))
        other = random_below(seed, count);
    cells[cell] = cells[other] = value;
}

unsigned unit_of(board_shape shape, validoku_unit kind, unsigned cell) {
    unsigned row = cell / shape.size, column = cell % shape.size, height = shape.box_height;
    if (kind != VALIDOKU_BOX)
        return kind == VALIDOKU_ROW ? row : column;
    return height ? row / height * height + column * height / shape.size : cell;
}

bool share_a_unit(board_shape shape, unsigned cell, unsigned other) {
    for (validoku_unit kind = VALIDOKU_ROW; kind <= VALIDOKU_BOX; kind++)
        if (unit_of(shape, kind, cell) == unit_of(shape, kind, other))
            return true;
    return false;
}

validoku_status status_by_geometry(board_shape shape, const uint8_t *cells) {
    unsigned size = shape.size;
    for (unsigned cell = 0; cell < size * size; cell++)
        if (cells[cell] > size)
            return VALIDOKU_MALFORMED;
    validoku_unit last = shape.box_height ? VALIDOKU_BOX : VALIDOKU_COLUMN;
    for (validoku_unit kind = VALIDOKU_ROW; kind <= last; kind++) {
        bool held[VALIDOKU_MAX_SIZE * VALIDOKU_MAX_SIZE];
        memset(held, false, (size_t)size * size);
        for (unsigned cell = 0; cell < size * size; cell++) {
            if (!cells[cell])
                continue;
            bool *is_held = &held[unit_of(shape, kind, cell) * size + cells[cell] - 1];
            if (*is_held)
                return VALIDOKU_CONFLICT;
            *is_held = true;
        }
    }
    return VALIDOKU_VALID;
}
