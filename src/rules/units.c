/* Lays out the table of units. Diagonals, windows, groups and regions are nothing but more entries in it. */
#include "rules/rules.h"

typedef struct unit_table {
    unsigned size, count;
    vk_unit *units;
    uint16_t *cells;
} unit_table;

/* Returns the room for the new unit's cells. */
static uint16_t *add_unit(unit_table *table, validoku_unit kind) {
    vk_unit *unit = table->units + table->count;
    uint16_t *cells = table->cells + (size_t)table->count * table->size;
    *unit = (vk_unit){kind, table->count && unit[-1].kind == kind ? unit[-1].number + 1 : 1, cells};
    table->count++;
    return cells;
}

/* A unit of `height` lines, `down` apart, whose cells are `across` apart. */
static void add_lattice(unit_table *table, validoku_unit kind, unsigned first, unsigned height, unsigned down,
                        unsigned across) {
    uint16_t *cells = add_unit(table, kind);
    unsigned width = table->size / height;
    for (unsigned line = 0; line < height; line++)
        for (unsigned i = 0; i < width; i++)
            *cells++ = (uint16_t)(first + line * down + i * across);
}

/* The rectangles that tile the board: rows and columns are thin boxes. */
static void add_tiles(unit_table *table, validoku_unit kind, unsigned height) {
    unsigned size = table->size;
    for (unsigned top = 0; top < size; top += height)
        for (unsigned left = 0; left < size; left += size / height)
            add_lattice(table, kind, top * size + left, height, size, 1);
}

static void add_windows(unit_table *table) {
    unsigned size = table->size, side = vk_window_side(size);
    for (unsigned top = 1; top < size; top += side + 1)
        for (unsigned left = 1; left < size; left += side + 1)
            add_lattice(table, VALIDOKU_WINDOW, top * size + left, side, size, 1);
}

/* `labels` has one for each cell, the same within a unit. */
static void add_labelled(unit_table *table, validoku_unit kind, const uint8_t *labels) {
    uint16_t *next_of[256] = {NULL};
    for (unsigned cell = 0; cell < table->size * table->size; cell++) {
        if (!next_of[labels[cell]])
            next_of[labels[cell]] = add_unit(table, kind);
        *next_of[labels[cell]]++ = (uint16_t)cell;
    }
}

/* A cell's group is its position in its box or region. */
static void add_groups(unit_table *table, const uint8_t *regions, uint8_t *labels) {
    uint8_t seen[256] = {0};
    for (unsigned box = 0, size = table->size; box < size; box++) {
        for (unsigned i = 0; i < size; i++) {
            unsigned cell = regions ? box * size + i : table->units[2 * size + box].cells[i];
            labels[cell] = seen[regions ? regions[cell] : box]++;
        }
    }
    add_labelled(table, VALIDOKU_GROUP, labels);
}

static bool has_diagonal(const validoku_rules_spec *spec, unsigned flag) {
    return spec->flags & (VALIDOKU_WITH_DIAGONALS | flag);
}

unsigned vk_window_side(unsigned size) {
    for (unsigned side = 2; side * side <= size; side++)
        if (side * side == size)
            return side;
    return 0;
}

size_t vk_count_units(const validoku_rules_spec *spec) {
    size_t size = spec->size, windows = (size_t)vk_window_side(spec->size) - 1;
    return (spec->box_height || spec->regions ? 3 : 2) * size +
           has_diagonal(spec, VALIDOKU_WITH_FALLING_DIAGONAL) +
           has_diagonal(spec, VALIDOKU_WITH_RISING_DIAGONAL) +
           (spec->flags & VALIDOKU_WITH_WINDOWS ? windows * windows : 0) +
           (spec->flags & VALIDOKU_WITH_GROUPS ? size : 0);
}

void vk_lay_out_units(const validoku_rules_spec *spec, vk_unit *units, uint16_t *cells, uint8_t *box_of) {
    unsigned size = spec->size;
    unit_table table = {.size = size, .units = units};
    table.cells = cells;
    add_tiles(&table, VALIDOKU_ROW, 1);
    add_tiles(&table, VALIDOKU_COLUMN, size);
    if (spec->box_height)
        add_tiles(&table, VALIDOKU_BOX, spec->box_height);
    if (has_diagonal(spec, VALIDOKU_WITH_FALLING_DIAGONAL))
        add_lattice(&table, VALIDOKU_DIAGONAL, 0, size, size + 1, 0);
    if (has_diagonal(spec, VALIDOKU_WITH_RISING_DIAGONAL)) {
        add_lattice(&table, VALIDOKU_DIAGONAL, size - 1, size, size - 1, 0);
        units[table.count - 1].number = 2;
    }
    if (spec->flags & VALIDOKU_WITH_WINDOWS)
        add_windows(&table);
    if (spec->flags & VALIDOKU_WITH_GROUPS)
        add_groups(&table, spec->regions, box_of); /* which is only room so far */
    if (spec->regions)
        add_labelled(&table, VALIDOKU_REGION, spec->regions);

    const vk_unit *boxes = units + (spec->regions ? table.count - size : spec->box_height ? 2 * size : 0);
    for (unsigned box = 0; box < size; box++)
        for (unsigned i = 0; i < size; i++)
            box_of[boxes[box].cells[i]] = (uint8_t)box;
}
