/* Finds the least equivalent board row by row. A column that is blank so far can still stand anywhere among
 * its like, so only the order of new values makes the search branch. */
#include "bank/canonical.h"

#include "base/failure.h"
#include "rules/rules.h"
#include "validoku/bank.h"

#include <string.h>

/* A row is a key of four bits a cell: 0 for a blank, a value's label, or NEW for one that has none yet. */
enum { SIDE = VK_CANONICAL_SIDE, MOST_STACKS = 4, NEW = 15, UNPLACED = 0xFF };

typedef struct arrangement {
    uint8_t columns[SIDE];     /* at each position */
    uint8_t labels[SIDE + 1];  /* of each value */
    uint8_t open[MOST_STACKS]; /* how many of a stack's first columns are blank so far */
    uint8_t open_stacks;       /* how many of the first stacks are */
    uint8_t label_count;
    uint8_t band; /* its first row */
    uint16_t used_rows;
} arrangement;

typedef struct search {
    unsigned side, height, width;
    uint8_t rows[SIDE][SIDE];
    unsigned empty_rows;
    uint64_t best[SIDE + 1];
} search;

static void swap(uint8_t *a, uint8_t *b) {
    uint8_t first = *a;
    *a = *b;
    *b = first;
}

/* ---- Keys ---- */

/* With its open columns in the best order. */
static inline unsigned key_of_stack(unsigned width, const arrangement *a, const uint8_t *row,
                                    unsigned stack) {
    unsigned key = 0;
    for (unsigned i = 0; i < width; i++) {
        unsigned label = a->labels[row[a->columns[stack * width + i]]], shift = 0;
        while (i < a->open[stack] && (key >> shift & NEW) > label)
            shift += 4;
        key = ((key >> shift << 4 | label) << shift) | (key & ((1U << shift) - 1));
    }
    return key;
}

static inline uint64_t key_with_width(unsigned width, unsigned stacks, const arrangement *a,
                                      const uint8_t *row) {
    unsigned bits = 4 * width;
    uint64_t key = 0;
    for (unsigned stack = 0; stack < stacks; stack++) {
        uint64_t next = key_of_stack(width, a, row, stack);
        unsigned shift = 0;
        while (stack < a->open_stacks && (key >> shift & ((1U << bits) - 1)) > next)
            shift += bits;
        key = ((key >> shift << bits | next) << shift) | (key & ((UINT64_C(1) << shift) - 1));
    }
    return key;
}

static uint64_t key_of_row(const search *s, const arrangement *a, const uint8_t *row) {
    return s->side == SIDE ? key_with_width(3, 3, a, row) : key_with_width(s->width, s->height, a, row);
}

/* Returns false if the row is worse than the best at its depth. */
static bool offer(search *s, unsigned depth, uint64_t key) {
    if (key < s->best[depth]) {
        s->best[depth] = key;
        s->best[depth + 1] = UINT64_MAX;
    }
    return key == s->best[depth];
}

/* ---- The search ---- */

static void choose_row(search *s, const arrangement *a, unsigned depth);

static void label_new_values(search *s, arrangement a, const uint8_t *row, /* NOLINT(misc-no-recursion) */
                             unsigned depth) {
    for (unsigned position = 0; position < s->side && a.label_count < s->side; position++) {
        uint8_t *label = &a.labels[row[a.columns[position]]];
        *label = *label == NEW ? ++a.label_count : *label;
    }
    if (depth + 1 < s->side)
        choose_row(s, &a, depth + 1);
}

static void arrange_stack(search *s, arrangement a, const uint8_t *row, unsigned depth, unsigned stacks_left);

/* From the stack's end, fills its open positions with the columns that the best row has there. */
static void arrange_columns(search *s, arrangement a, const uint8_t *row, /* NOLINT(misc-no-recursion) */
                            unsigned depth, unsigned stack) {
    uint8_t *columns = a.columns + (size_t)stack * s->width;
    for (; a.open[stack]; a.open[stack]--) {
        unsigned last = a.open[stack] - 1U, position = stack * s->width + last, found = last;
        unsigned wanted = s->best[depth] >> 4 * (s->side - 1 - position) & NEW;
        if (!wanted)
            break;
        while (a.labels[row[columns[found]]] != wanted)
            found--;
        swap(columns + found, columns + last);
        for (unsigned other = 0; wanted == NEW && other < last; other++) {
            if (a.labels[row[columns[other]]] != NEW)
                continue;
            arrangement branch = a;
            swap(branch.columns + (size_t)stack * s->width + other, branch.columns + position);
            branch.open[stack]--;
            arrange_columns(s, branch, row, depth, stack);
        }
    }
    arrange_stack(s, a, row, depth, stack);
}

/* The same for the stacks, from the last. */
static void arrange_stack(search *s, arrangement a, const uint8_t *row, /* NOLINT(misc-no-recursion) */
                          unsigned depth, unsigned stacks_left) {
    while (stacks_left && !a.open[stacks_left - 1])
        stacks_left--;
    unsigned stack = stacks_left - 1, width = s->width;
    unsigned wanted =
        (unsigned)(s->best[depth] >> 4 * width * (s->height - stacks_left)) & ((1U << 4 * width) - 1);
    if (!stacks_left || (stack < a.open_stacks && !wanted)) {
        label_new_values(s, a, row, depth);
        return;
    }
    if (stack >= a.open_stacks) {
        arrange_columns(s, a, row, depth, stack);
        return;
    }
    for (unsigned other = 0; other <= stack; other++) {
        if (key_of_stack(width, &a, row, other) != wanted)
            continue;
        arrangement branch = a;
        for (size_t i = 0; i < width; i++)
            swap(branch.columns + (size_t)other * width + i, branch.columns + (size_t)stack * width + i);
        branch.open_stacks--;
        arrange_columns(s, branch, row, depth, stack);
    }
}

/* Of a band's empty rows one is as good as another, and so is one empty band. */
static unsigned list_choices(const search *s, const arrangement *a, unsigned depth) {
    unsigned choices = 0, band = (1U << s->height) - 1;
    bool has_empty_band = false, starts_band = depth % s->height == 0;
    for (unsigned first = starts_band ? 0 : a->band; first < s->side;
         first += starts_band ? s->height : s->side) {
        unsigned rows = band << first & ~(unsigned)a->used_rows, empty = rows & s->empty_rows;
        if (!(has_empty_band && rows == empty))
            choices |= rows & ~(empty & (empty - 1));
        has_empty_band |= rows && rows == empty;
    }
    return choices;
}

static void choose_row(search *s, const arrangement *a, unsigned depth) { /* NOLINT(misc-no-recursion) */
    uint64_t least = UINT64_MAX;
    unsigned best_rows = 0;
    for (unsigned rest = list_choices(s, a, depth); rest; rest &= rest - 1) {
        uint64_t key = key_of_row(s, a, s->rows[__builtin_ctz(rest)]);
        best_rows = (key < least ? 0 : best_rows) | (key <= least ? rest & -rest : 0);
        least = key < least ? key : least;
    }
    for (best_rows = offer(s, depth, least) ? best_rows : 0; best_rows; best_rows &= best_rows - 1) {
        unsigned row = (unsigned)__builtin_ctz(best_rows);
        arrangement next = *a;
        next.used_rows |= (uint16_t)(1U << row);
        next.band = (uint8_t)(row - row % s->height);
        arrange_stack(s, next, s->rows[row], depth, s->height);
    }
}

/* ---- Full boards: every order of the first row is as good, so the second chooses it ---- */

typedef struct pairing {
    uint8_t columns[SIDE], positions[SIDE]; /* each of the other, or UNPLACED */
    uint8_t slots[MOST_STACKS];             /* the first position of each stack, or UNPLACED */
    uint8_t taken;                          /* positions of the stacks that are placed */
} pairing;

/* At the first position that it can have. */
static unsigned place_column(const search *s, pairing *p, unsigned column) {
    uint8_t *slot = &p->slots[column / s->width];
    if (p->positions[column] != UNPLACED)
        return p->positions[column];
    if (*slot == UNPLACED) {
        *slot = p->taken;
        p->taken = (uint8_t)(p->taken + s->width);
    }
    unsigned position = *slot;
    while (p->columns[position] != UNPLACED)
        position++;
    p->columns[position] = (uint8_t)column;
    return p->positions[column] = (uint8_t)position;
}

/* `above` has, for each column, the one where the first row has the second row's value. */
static void pair_rows(search *s, arrangement *a, const uint8_t *first, /* NOLINT(misc-no-recursion) */
                      const uint8_t *above, pairing p, unsigned position, uint64_t key) {
    for (; position < s->side && p.columns[position] != UNPLACED; position++) {
        key = key << 4 | (place_column(s, &p, above[p.columns[position]]) + 1);
        if (key > s->best[1] >> 4 * (s->side - 1 - position))
            return;
    }
    for (unsigned column = 0; position < s->side && column < s->side; column++) {
        unsigned slot = p.slots[column / s->width];
        pairing branch = p;
        if (p.positions[column] == UNPLACED &&
            (slot == UNPLACED ? position == p.taken : position - slot < s->width)) {
            place_column(s, &branch, column);
            pair_rows(s, a, first, above, branch, position, key);
        }
    }
    if (position < s->side || !offer(s, 1, key))
        return;
    memcpy(a->columns, p.columns, SIDE);
    for (unsigned column = 0; column < s->side; column++)
        a->labels[first[column]] = (uint8_t)(p.positions[column] + 1);
    choose_row(s, a, 2);
}

static void start_full_board(search *s) {
    s->best[0] = (UINT64_C(1) << 4 * s->side) - 1;
    pairing nothing;
    memset(&nothing, UNPLACED, sizeof nothing);
    nothing.taken = 0;
    for (unsigned first = 0; first < s->side; first++) {
        unsigned band = first - first % s->height;
        uint8_t column_of[SIDE + 1] = {0}, above[SIDE];
        for (unsigned column = 0; column < s->side; column++)
            column_of[s->rows[first][column]] = (uint8_t)column;
        for (unsigned second = band; second < band + s->height; second++) {
            arrangement a = {
                .label_count = (uint8_t)s->side, (uint8_t)band, (uint16_t)(1U << first | 1U << second)};
            for (unsigned column = 0; column < s->side; column++)
                above[column] = column_of[s->rows[second][column]];
            if (second != first)
                pair_rows(s, &a, s->rows[first], above, nothing, 0, 0);
        }
    }
}

/* ---- Any board ---- */

static void start(search *s, const uint8_t *cells, size_t row_step, size_t column_step) {
    arrangement a = {.open_stacks = (uint8_t)s->height};
    memset(a.labels + 1, NEW, SIDE);
    memset(a.open, (int)s->width, MOST_STACKS);
    s->empty_rows = 0;
    for (unsigned row = 0; row < s->side; row++) {
        unsigned any = 0;
        for (unsigned column = 0; column < s->side; column++)
            any |= s->rows[row][column] = cells[row * row_step + column * column_step];
        s->empty_rows |= (unsigned)!any << row;
        a.columns[row] = (uint8_t)row;
    }
    if (memchr(cells, 0, (size_t)s->side * s->side))
        choose_row(s, &a, 0);
    else
        start_full_board(s);
}

void vk_canonical(vk_shape shape, const uint8_t *cells, uint8_t *canonical) {
    search s = {(unsigned)shape.height * shape.width, shape.height, shape.width,
                .best = {UINT64_MAX, UINT64_MAX}};
    start(&s, cells, s.side, 1);
    if (shape.height == shape.width)
        start(&s, cells, 1, s.side);
    uint8_t labels = 0;
    for (unsigned row = 0; row < s.side; row++) {
        for (unsigned column = s.side; column--;) {
            uint8_t label = s.best[row] >> 4 * column & NEW;
            *canonical++ = label == NEW ? ++labels : label;
        }
    }
}

bool vk_shape_of(const validoku_rules *rules, vk_shape *shape, validoku_error *error) {
    rules = vk_rules_or_classic(rules);
    unsigned height, width;
    validoku_rules_box(rules, &height, &width);
    *shape = (vk_shape){(uint8_t)height, (uint8_t)width};
    if (rules->size > SIDE)
        return VK_MISUSE(error, "equivalence is known up to a side of %d, not %u", SIDE, rules->size);
    if (height < 2 || width < 2 || rules->unit_count != 3 * rules->size || rules->constraint_count)
        return VK_MISUSE(
            error, "equivalence is known for plain boxes, and not for variants or boards without boxes");
    return true;
}

bool validoku_canonical(const validoku_rules *rules, const uint8_t *cells, uint8_t *canonical,
                        validoku_error *error) {
    vk_shape shape;
    if (!vk_shape_of(rules, &shape, error))
        return false;
    if (validoku_check_numbers(rules, cells, 0, 1, NULL))
        return VK_MISUSE(error, "only a valid board has a canonical form");
    vk_canonical(shape, cells, canonical);
    return true;
}
